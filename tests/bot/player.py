"""A PLAYER with the habit that its argument names. It goes straight on, and says on standard error what it sees."""

import json
import os
import subprocess
import sys
import time
from typing import Any

CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}


def say(text: str) -> None:
    os.write(2, f"{text}\n".encode())


def write(text: str) -> None:
    os.write(1, text.encode())


def answer(habit: str, heading: str, count: int) -> None:
    """`count` is of the steps that this process has been sent, from 1."""
    turn = CLOCKWISE[heading]
    if habit == "crash" and count == 2:
        sys.exit(3)
    elif habit == "hang" and count == 2:
        say("hanging")
        time.sleep(100)
    elif habit == "late" and count in (2, 3):
        write("" if count == 2 else f"{turn}\n{heading}\n")
    elif habit == "nonsense" or (habit == "stumped" and count == 2):
        write("north\x1b[2J\n")
    elif habit == "chatty":
        write(f"{turn}\n{turn}\n")
    elif habit == "late-talker" and count in (2, 3):
        write("thinking\n" if count == 2 else f"{turn}\nthinking\n{heading}\n")
    elif habit in ("banner", "stumped", "talker"):
        write("thinking\n" * (habit == "talker"))
        time.sleep(0.01)
        write(f"{turn if count % 4 == 1 else heading}\n")
    elif habit == "untidy":
        write(f"\n  {heading.upper()} \r\n")
    elif habit != "silent":
        write(f"{heading}\n")


def main(habit: str) -> None:
    say(f"started {os.getpid()}")
    if habit == "banner":
        write("Hello from a library\n")
    if habit == "hang":
        say(f"started {subprocess.Popen(['sleep', '100']).pid}")
    count = 0
    before: dict[str, Any] = {}
    last_step: dict[str, Any] = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "step":
            own = [snake for snake in before.get("snakes", []) if snake["id"] == before["you"]]
            if not own or own[0]["body"][0] != message["head"]:
                say("a step without its tick")
            if last_step.get("step") == message["step"] - 1 and last_step["heading"] != message["heading"]:
                say(f"the snake turned {'as asked' if count % 4 == 1 else 'at another step'}")
            last_step = message
            count += 1
            answer(habit, message["heading"], count)
        elif message.get("result"):
            say(f"result of round {message['round']}")
            last_step = {}
            if habit == "one-game":
                return
        before = message
    say("input ended")


if __name__ == "__main__":
    main(sys.argv[1])
