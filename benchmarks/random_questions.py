"""The sweep's questions: every command, kind of piece and kind of board, in random mixes."""

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from inputs import Grid, maze, scattered, write_grid, write_table

Pair = tuple[int, int]

KINDS = [
    *["distance", "route", "nearest", "count", "routes", "map", "map-to", "window", "histogram"],
    *["survey", "means", "growth"],
    *["batch-from", "batch-to", "batch-pairs", "batch-pairs"] * 2,
]
MOST_SIDES = {"routes": 24, "means": 120, "survey": 500, "count": 1000}
ENDLESS = 0


@dataclass(frozen=True, order=True)
class Move:
    step: Pair
    repeats: int = 1
    passed: tuple[Pair, ...] = ()

    def for_queue(self, y_sign: int) -> str:
        passed = "".join(f":{x},{y * y_sign}" for x, y in self.passed)
        return f"{self.step[0]},{self.step[1] * y_sign},{self.repeats}{passed}"


def leaps(a: int, b: int, repeats: int = 1, via: tuple[Pair, ...] = ()) -> set[Move]:
    """A move in all eight directions."""

    def images(x: int, y: int) -> list[Pair]:
        return [(u * s, v * t) for u, v in [(x, y), (y, x)] for s in (1, -1) for t in (1, -1)]

    return {
        Move(step, repeats, tuple(sorted(passed)))
        for step, *passed in zip(images(a, b), *(images(*square) for square in via), strict=True)
    }


def forward(moves: set[Move]) -> set[Move]:
    most = max(move.step[1] for move in moves)
    return {move for move in moves if move.step[1] == most}


ROOK, BISHOP = leaps(0, 1, ENDLESS), leaps(1, 1, ENDLESS)
PIECES = {
    "knight": leaps(1, 2),
    "wazir": leaps(0, 1),
    "camel": leaps(1, 3),
    "zebra": leaps(2, 3),
    "5,8": leaps(5, 8),
    "20,41": leaps(20, 41),
    "king": leaps(0, 1) | leaps(1, 1),
    "gnu": leaps(1, 2) | leaps(1, 3),
    "fiveleaper": leaps(0, 5) | leaps(3, 4),
    "phoenix": leaps(0, 1) | leaps(2, 2),
    "gold": leaps(0, 1) | forward(leaps(1, 1)),
    "silver": leaps(1, 1) | forward(leaps(0, 1)),
    "shogi-knight": forward(leaps(1, 2)),
    "horse": leaps(1, 2, via=((0, 1),)),
    "moa": leaps(1, 2, via=((1, 1),)),
    "xiangqi-elephant": leaps(2, 2, via=((1, 1),)),
    "8-way-no-corners": leaps(0, 1) | leaps(1, 1, via=((0, 1), (1, 0))),
    "rook": ROOK,
    "bishop": BISHOP,
    "queen": ROOK | BISHOP,
    "archbishop": BISHOP | leaps(1, 2),
    "nightrider": leaps(1, 2, ENDLESS),
    "lance": forward(ROOK),
    "R4": leaps(0, 1, 4),
}


def moves_for_queue(piece: str, y_sign: int = 1) -> str:
    """A piece as baselines/queue.cpp takes it."""
    return " ".join(move.for_queue(y_sign) for move in sorted(PIECES[piece]))


@dataclass(frozen=True)
class Question:
    number: int
    kind: str
    arguments: list[str]
    for_queue: list[str] | None
    """The arguments of baselines/queue.cpp, if that can answer."""


@dataclass(frozen=True)
class Board:
    name: str
    """What `--board` takes."""
    blocked: Grid
    wrap: str
    blocks: list[Pair]


def between(rng: random.Random, least: int, most: int) -> int:
    """A number whose logarithm is uniform."""
    return round(math.exp(rng.uniform(math.log(least), math.log(most))))


def random_board(rng: random.Random, most_side: int, folder: Path) -> Board:
    layout = rng.choice(["empty", "empty", "blocks", "blocks", "thin", "scattered", "maze"])
    side, wrap = between(rng, most_side // 12 + 4, most_side), rng.choice(["", "", "", "x", "xy"])
    if layout in ("scattered", "maze"):
        if layout == "maze":
            room = rng.choice([1, 3, 16])
            grid = maze(min(max(side // (room + 1), 3), 150), room)
            name = f"maze-{len(grid)}-rooms-{room}.txt"
        else:
            percent = rng.choice([1, 10, 20, 35])
            grid, name = scattered(side, percent / 100), f"grid-{side}-blocked-{percent}.txt"
        write_grid(folder / name, grid)
        return Board(name, grid, wrap if rng.random() < 0.3 else "", [])

    width, height = side, side - rng.choice([0, 0, 1, side // 3])
    if layout == "thin":
        width = rng.randint(2, 9)
        height = min(side * side // width, 100_000)
    count = rng.choice({"empty": [0], "thin": [0, 0, 1], "blocks": [1, 1, 5, 40]}[layout])
    count = min(count, width * height // 4)
    blocks = [(rng.randint(2, width), rng.randint(1, height)) for _ in range(count)]
    grid = np.zeros((height, width), np.bool_)
    for x, y in blocks:
        grid[y - 1, x - 1] = True
    return Board(f"{width}x{height}", grid, wrap, blocks)


def spelled(squares: list[Pair]) -> str:
    return " ".join(f"{x},{y}" for x, y in squares)


def random_question(seed: int, number: int, kinds: list[str], folder: Path) -> Question | None:
    """Writes the question's files. None if it is not of these kinds; an empty list allows all."""
    rng = random.Random(f"{seed} {number}")
    kind, piece = rng.choice(KINDS), rng.choice(list(PIECES))
    if kinds and not kind.startswith(tuple(kinds)):
        return None
    if kind == "growth":
        board_name = rng.choice(["plane", "quadrant"])
        arguments = ["growth", "1,1", "--piece", piece, "--board", board_name]
        return Question(number, kind, arguments, None)

    board = random_board(rng, MOST_SIDES.get(kind, 1000 if "batch" in kind else 3000), folder)
    free, width = np.flatnonzero(~board.blocked), board.blocked.shape[1]
    picker = np.random.default_rng(rng.getrandbits(32))

    def squares(count: int) -> list[Pair]:
        chosen = picker.choice(free, count).tolist()
        return [(index % width + 1, index // width + 1) for index in chosen]

    corner = (free[0] % width + 1, free[0] // width + 1)
    start, target = spelled([corner] if rng.random() < 0.3 else squares(1)), spelled(squares(1))
    several, moves = spelled(squares(between(rng, 2, 300))), str(between(rng, 4, 3000))
    table = f"table-{number}.csv"
    if kind.startswith("batch"):
        rows = between(rng, 500, 20_000 if kind == "batch-pairs" and len(free) > 10**4 else 10**5)
        starts = [corner] * rows if kind == "batch-from" else squares(rows)
        targets = squares(1) * rows if kind == "batch-to" else squares(rows)
        write_table(folder / table, "x1,y1,x2,y2", "%d,%d,%d,%d", np.hstack([starts, targets]))

    as_csv = ["--format", "csv"]
    histogram = ["--moves", moves, "--format", "histogram"]
    ours, theirs = {
        "distance": (["distance", start, target], ["distance", start, target]),
        "nearest": (["distance", start, several], ["distance", start, several]),
        "route": (["route", start, target], ["route", start, target]),
        "routes": (["route", start, target, "--all"], ["routes", start, target]),
        "count": (["count", start, target], ["count", start, target]),
        "map": (["map", start, *as_csv], ["map", start]),
        "map-to": (["map", "--to", several, *as_csv], ["map-to", several]),
        "window": (["map", start, "--window", str(between(rng, 3, 200)), *as_csv], None),
        "histogram": (["map", start, *histogram], ["histogram", start, moves]),
        "survey": (["survey", *as_csv], ["survey"]),
        "means": (["survey", "--means", *as_csv], ["survey"]),
    }.get(kind, (["batch", table], ["batch", table]))

    setting = ["--piece", piece, "--board", board.name]
    setting += ["--wrap", board.wrap] if board.wrap else []
    setting += ["--block", spelled(board.blocks)] if board.blocks else []
    # A grid's rows run down, and forward is up.
    steps = moves_for_queue(piece, y_sign=-1 if board.name.endswith(".txt") else 1)
    for_queue = theirs and [steps, board.name, board.wrap, spelled(board.blocks), *theirs]
    # The lists of squares go last, where a report may cut them short.
    return Question(number, kind, [ours[0], *setting, *ours[1:]], for_queue)
