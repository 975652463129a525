#!/usr/bin/env python3
"""Makes play.gif: steers the real window with key presses until it catches a bug, and films the seconds around that.

Run it after `./run build`. It needs Xvfb, xdotool and ImageMagick.
"""
import collections
import contextlib
import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE.parent.parent / "build" / "bin"
SIZE = "1024x576"
NAME = "Zoë"
FRAMES_PER_SECOND = 12.5
FILM_SECONDS = 9
TRON_TICKS = 75  # the least that is worth showing
MOST_SECONDS = 240
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}

Cell = tuple[int, int]
Json = dict[str, Any]


@contextlib.contextmanager
def running(*command: object) -> Iterator[IO[str]]:
    with subprocess.Popen(
        [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            yield process.stdout
        finally:
            process.terminate()


def best_way(world: Json, me: Json) -> str:
    """The first step of the shortest path to a bug or, failing one, to food."""
    taken = {tuple(cell) for snake in world["snakes"] for cell in snake["body"]}
    for rival in world["snakes"]:
        if rival is not me:
            taken |= {(rival["body"][0][0] + x, rival["body"][0][1] + y) for x, y in WAYS.values()}
    goals = {tuple(cell) for cell in (world["bugs"] if me["eaten"] >= 10 and world["bugs"] else world["food"])}
    head_x, head_y = me["body"][0]
    queue: collections.deque[tuple[Cell, str | None]] = collections.deque([((head_x, head_y), None)])
    way: str = me["heading"]
    while queue:
        (x, y), first = queue.popleft()
        way = first or way
        if (x, y) in goals:
            break
        for name, (across, down) in WAYS.items():
            cell = (x + across, y + down)
            if cell not in taken and 2 < cell[0] < world["width"] - 3 and 2 < cell[1] < world["height"] - 3:
                taken.add(cell)
                queue.append((cell, first or name))
    return way


def play(ticks: IO[str]) -> None:
    """Returns two seconds after a good stretch of TRON mode."""
    steps, tron_ticks = -1, 0
    for count, line in enumerate(ticks):
        world = json.loads(line)
        me = next((snake for snake in world.get("snakes", []) if snake["name"] == NAME), None)
        tron_ticks = tron_ticks + 1 if tron_ticks >= TRON_TICKS or (me and me["tron"]) else 0
        if tron_ticks > TRON_TICKS + 60:
            return
        if count > MOST_SECONDS * 30:
            break
        if me and me["steps"] != steps:
            steps = me["steps"]
            if (way := best_way(world, me)) != me["heading"]:
                subprocess.run(["xdotool", "key", "--delay", "0", way.title()], check=True)
    raise SystemExit("The snake caught no bug. Try again.")


def film(screen: Path, frames: collections.deque[bytes], done: threading.Event) -> None:
    while not done.wait(-time.monotonic() % (1 / FRAMES_PER_SECOND)):
        frames.append(screen.read_bytes())


def record(folder: Path) -> list[bytes]:
    frames: collections.deque[bytes] = collections.deque(maxlen=int(FILM_SECONDS * FRAMES_PER_SECOND))
    with contextlib.ExitStack() as stack:
        display = stack.enter_context(
            running("Xvfb", "-displayfd", 1, "-screen", 0, f"{SIZE}x24", "-nolisten", "tcp", "-fbdir", folder)
        )
        os.environ.update(DISPLAY=":" + display.readline().strip(), ALSOFT_DRIVERS="null")
        log = stack.enter_context(
            running(
                PROGRAMS / "snake-server",
                "--bind",
                "127.0.0.1",
                "--port",
                0,
                "--data-dir",
                folder / "server",
                "--set",
                "room.bot_strength=easy",
                "--set",
                "room.bug_percent=100",
                "--set",
                "room.portal_percent=25",
            )
        )
        address = next(found[1] for line in log if (found := re.search(r"listening on ([\d.:]+)", line)))
        stack.enter_context(
            running(PROGRAMS / "snake-client", address, "--name", NAME, "--size", SIZE, "--profile", folder / "player")
        )
        done = threading.Event()
        camera = threading.Thread(target=film, args=(folder / "Xvfb_screen0", frames, done))
        camera.start()
        stack.callback(camera.join)
        stack.callback(done.set)
        play(stack.enter_context(running(PROGRAMS / "snake-bot", address, "--spectate", "--stdio")))
    return list(frames)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, frame in enumerate(record(folder)):
            subprocess.run(
                ["convert", "xwd:-", "+dither", "-colors", "128", folder / f"{number:03}.gif"], input=frame, check=True
            )
        subprocess.run(
            [
                "convert",
                "-delay",
                str(round(100 / FRAMES_PER_SECOND)),
                *sorted(folder.glob("*.gif")),
                "-layers",
                "Optimize",
                HERE / "play.gif",
            ],
            check=True,
        )


if __name__ == "__main__":
    main()
