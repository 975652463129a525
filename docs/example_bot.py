"""Heads for the nearest food, and with none for the longest free run."""

import json
import sys

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "tick":
        world = message
    elif message["type"] == "step":
        taken = {(x, y) for cells in [world["walls"], *(s["body"] for s in world["snakes"])] for x, y in cells}
        worth = {}
        for move, (dx, dy) in MOVES.items():
            x, y, run = message["head"][0] + dx, message["head"][1] + dy, 0
            to_food = min((abs(x - fx) + abs(y - fy) for fx, fy in world["food"]), default=0)
            while 2 < x < world["width"] - 3 and 2 < y < world["height"] - 3 and (x, y) not in taken:
                x, y, run = x + dx, y + dy, run + 1
            worth[move] = (run > 0, -to_food, run)
        print(max(MOVES, key=worth.__getitem__), flush=True)
