"""A Battlesnake that checks every request against the models in client/models.go of BattlesnakeOfficial/rules.

The first part of a request's path names its habit. It prints a line for each game, and one for each thing that is wrong.
"""

import json
import os
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

POINT = {"x": int, "y": int}
SNAKE: dict[str, Any] = {
    **dict.fromkeys(["id", "name", "latency", "shout", "squad"], str),
    **{"health": int, "length": int, "body": [POINT], "head": POINT},
    "customizations": dict.fromkeys(["color", "head", "tail"], str),
}
SETTINGS: dict[str, Any] = {
    **dict.fromkeys(["foodSpawnChance", "minimumFood", "hazardDamagePerTurn"], int),
    **{"hazardMap": str, "hazardMapAuthor": str, "royale": {"shrinkEveryNTurns": int}},
    "squad": dict.fromkeys(["allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"], bool),
}
RULESET = {"name": str, "version": str, "settings": SETTINGS}
REQUEST = {
    "game": {"id": str, "ruleset": RULESET, "map": str, "timeout": int, "source": str},
    "turn": int,
    "board": {"height": int, "width": int, "snakes": [SNAKE], "food": [POINT], "hazards": [POINT]},
    "you": SNAKE,
}
MOVES = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


@dataclass
class Game:
    moves: int = 0
    obeyed: int = 0  # moves after which the head was where the answer had sent it
    turns: int = 0  # changes of heading
    heading: tuple[int, int] | None = None
    expected: tuple[int, int] | None = None
    callers: set[int] = field(default_factory=set)
    moved_on: threading.Event = field(default_factory=threading.Event)


games: dict[str, Game] = {}


def say(text: str) -> None:
    os.write(1, f"{text}\n".encode())


def expect(holds: bool, what: str) -> None:
    if not holds:
        say(f"wrong: {what}")


def check_types(value: Any, model: Any, where: str) -> None:
    if isinstance(model, dict) and isinstance(value, dict):
        expect(value.keys() == model.keys(), f"the fields of {where}")
        for name in model.keys() & value.keys():
            check_types(value[name], model[name], f"{where}.{name}")
    elif isinstance(model, list) and isinstance(value, list):
        for item in value:
            check_types(item, model[0], where)
    else:
        expect(type(value) is model, f"the type of {where}")


def on_board(board: Any, x: int, y: int) -> bool:
    return x in range(board["width"]) and y in range(board["height"])


def solid_points(board: Any) -> list[Any]:
    return [*board["hazards"], *(point for snake in board["snakes"] for point in snake["body"])]


def check_board(request: Any) -> None:
    board = request["board"]
    expect(all(on_board(board, **point) for point in solid_points(board) + board["food"]), "a point off the board")
    expect(request["you"] in board["snakes"], "you are not on the board")
    expect(request["you"]["customizations"]["color"] == "#123456", "your colour")
    for snake in board["snakes"]:
        expect(snake["head"] == snake["body"][0] and snake["length"] == len(snake["body"]), "a head or a length")
        expect(1 <= snake["health"] <= 100, "health")
        if request["game"]["ruleset"]["name"] == "constrictor":
            expect(snake["body"][-1] == snake["body"][-2], "a tail that stays is not repeated")


def choose(request: Any, game: Game) -> str:
    """A safe move, and a turn where there is one."""
    head, neck = request["you"]["body"][:2]
    heading = (head["x"] - neck["x"], head["y"] - neck["y"])
    game.moves += 1
    game.obeyed += game.expected == (head["x"], head["y"])
    game.turns += game.heading not in (None, heading)
    game.heading = heading
    ahead = {move: (head["x"] + dx, head["y"] + dy) for move, (dx, dy) in MOVES.items()}
    taken = {(point["x"], point["y"]) for point in solid_points(request["board"])}
    safe = {move: on_board(request["board"], *cell) and cell not in taken for move, cell in ahead.items()}
    move = max(MOVES, key=lambda one: (safe[one], MOVES[one] != heading))
    game.expected = ahead[move]
    return move


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_: Any) -> None:
        pass

    def reply(self, body: str, status: int = 200) -> None:
        habit = self.path.split("/")[1]
        if habit == "continue":
            self.handle_expect_100()
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        if habit == "close":
            self.send_header("Connection", "close")  # and the body ends with the connection
        else:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())
        self.close_connection |= habit == "drop"  # without a word, as after an idle time

    def do_GET(self) -> None:
        expect(self.path != "/elsewhere", "a redirect was followed")
        say(f"GET {self.path}")
        self.reply('{"apiversion":"1","color":"#123456"}', 302 if self.path == "/moved" else 200)

    def do_POST(self) -> None:
        expect(self.path != "/elsewhere", "a redirect was followed")
        habit, route = self.path.removesuffix("?key=a%20b")[1:].rpartition("/")[::2]
        expect(habit != "query" or "?" in self.path, "the query is lost")
        expect(self.headers["Content-Type"] == "application/json", "the content type")
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        check_types(request, REQUEST, "request")
        game_id = request["game"]["id"]
        expect((game_id in games) == (route != "start"), f"/{route} out of order")
        game = games.setdefault(game_id, Game())
        game.callers.add(self.client_address[1])
        if route == "end":
            game.moved_on.set()
            del games[game_id]
            counts = {"moves": game.moves, "obeyed": game.obeyed, "turns": game.turns, "callers": len(game.callers)}
            say(json.dumps({**counts, "timeout": request["game"]["timeout"]}))
        else:
            check_board(request)
        if route == "move":
            expect(habit == "live" or request["turn"] == game.moves, "the turn")
            self.move(habit, request, game)
        else:
            self.reply("ok")

    def move(self, habit: str, request: Any, game: Game) -> None:
        answer = json.dumps({"move": choose(request, game), "shout": ""})
        if habit == "late" and request["turn"] == 0:
            game.moved_on.wait()
        elif habit == "late":
            game.moved_on.set()
            answer = json.dumps({"move": next(move for move in MOVES if MOVES[move] == game.heading)})
        faulty = {"nonsense": '{"move":7}', "deep": "[" * 30_000 + "]" * 30_000, "huge": answer + " " * 100_000}
        try:
            self.reply(faulty.get(habit, answer), {"redirect": 307, "broken": 500}.get(habit, 200))
        except ConnectionError:
            self.close_connection = True


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 0))), Handler) as server:
        say(f"http://127.0.0.1:{server.server_port}")
        server.serve_forever()
