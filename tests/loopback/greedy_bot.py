"""A small bot. Run it as: python3 greedy_bot.py snake-bot ADDRESS [FLAG]..."""

import json
import subprocess
import sys
from typing import Any

Cell = tuple[int, int]
MOVES: dict[str, Cell] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def choose(world: dict[str, Any], head: Cell, heading: str) -> str:
    taken = {(x, y) for snake in world["snakes"] for x, y in snake["body"]} | {(x, y) for x, y in world["walls"]}

    def cost(move: str) -> tuple[bool, int]:
        dx, dy = MOVES[move]
        x, y = head[0] + dx, head[1] + dy
        inside = 2 < x < world["width"] - 3 and 2 < y < world["height"] - 3
        deadly = not inside or (x, y) in taken or (-dx, -dy) == MOVES[heading]
        return deadly, min((abs(x - fx) + abs(y - fy) for fx, fy in world["food"]), default=0)

    return min(MOVES, key=cost)


def main() -> int:
    with subprocess.Popen([*sys.argv[1:], "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdout is not None
        world: dict[str, Any] = {}
        for line in bot.stdout:
            message = json.loads(line)
            if message.get("type") == "tick":
                world = message
            elif message.get("type") == "step":
                x, y = message["head"]
                print(choose(world, (x, y), message["heading"]), file=bot.stdin, flush=True)
            else:
                print(line, end="")
    return bot.returncode


if __name__ == "__main__":
    sys.exit(main())
