"""A game's jobs in Python, beside the libraries that a game would pick instead.

Each call gets another grid than the call before it.
"""

from collections import deque
from dataclasses import dataclass

import compiled
import numpy as np
import pyastar2d
import tcod.path
from inputs import Grid, free_pairs, maze, scattered
from numpy.typing import NDArray
from programs import Bench
from report import Report, looped

import leapers

Pair = tuple[int, int]


@dataclass(frozen=True)
class Level:
    """A grid in the form that each library takes, which is made before the timing."""

    walls: Grid
    weights: NDArray[np.float32]
    costs: NDArray[np.int8]
    start: Pair
    target: Pair


def level(walls: Grid) -> Level:
    """From the first free square to the last."""
    (y1, x1), (y2, x2) = np.argwhere(~walls)[[0, -1]].tolist()
    weights = np.where(walls, np.inf, 1).astype(np.float32)
    return Level(walls, weights, (~walls).astype(np.int8), (x1, y1), (x2, y2))


def routes(report: Report, name: str, grids: list[Grid]) -> None:
    def by_pyastar2d(one: Level, diagonals: bool) -> int:
        path = pyastar2d.astar_path(one.weights, one.start[::-1], one.target[::-1], diagonals)
        return 0 if path is None else len(path)

    def by_leapers(one: Level, piece: str) -> int:
        route = leapers.route(one.start, one.target, piece, one.walls, base=0)
        return 0 if route is None else len(np.asarray(route))

    def row(piece: str, diagonals: bool) -> None:
        report.calls_on_each(
            f"A route for `{piece}` as an array, on {name}",
            [level(grid) for grid in grids],
            lambda one: by_leapers(one, piece),
            "pyastar2d",
            lambda one: by_pyastar2d(one, diagonals),
            0.5,
        )

    row("4-way", diagonals=False)
    row("8-way", diagonals=True)


def corridor_map(report: Report, grids: list[Grid]) -> None:
    report.calls_on_each(
        f"A `4-way` map of corridors, {len(grids[0])}²",
        grids,
        lambda grid: leapers.distance_map((1, 1), "4-way", grid, base=0),
        "a queue in numba",
        lambda grid: compiled.walled_field(grid, 1, 1),
        1,
    )


def open_map(report: Report, side: int) -> None:
    def by_tcod(one: Level) -> NDArray[np.int32]:
        field = tcod.path.maxarray(one.walls.shape, np.int32)
        field[0, 0] = 0
        tcod.path.dijkstra2d(field, one.costs, 1, 1, out=field)
        return np.where(field == np.iinfo(np.int32).max, -1, field)

    report.calls_on_each(
        f"An `8-way` map of {side}², 20% blocked",
        [level(scattered(side, 0.2, seed)) for seed in range(4)],
        lambda one: leapers.distance_map((0, 0), "8-way", one.walls, base=0),
        "tcod",
        by_tcod,
    )


def small_reach(report: Report, side: int, moves: int) -> None:
    grid = scattered(side, 0.2)
    solver, is_wall = leapers.Solver("4-way", grid, base=0), grid.tolist()

    def by_deque(start: Pair) -> int:
        seen, queue = {start: 0}, deque([start])
        while queue and seen[queue[0]] < moves:
            x, y = square = queue.popleft()
            for u, v in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= u < side and 0 <= v < side and not is_wall[v][u] and (u, v) not in seen:
                    seen[u, v] = seen[square] + 1
                    queue.append((u, v))
        return len(seen)

    report.calls_on_each(
        f"The squares within {moves} moves on {side}², with a kept solver",
        [(x - 1, y - 1) for x, y, _, _ in free_pairs(grid, 50).tolist()],
        lambda start: np.count_nonzero(solver.map(start, window=moves, moves=moves).array >= 0),
        "a deque in Python",
        by_deque,
    )


def beside_ourselves(report: Report, side: int) -> None:
    """What several targets and uncut corners cost. These rows compare no answers."""
    grid = scattered(side, 0.2)
    targets = free_pairs(grid, 1000)[:, :2] - 1

    def solver(piece: str) -> leapers.Solver:
        return leapers.Solver(piece, grid.copy(), base=0)

    def one_map(piece: str) -> object:
        return solver(piece).map((0, 0))

    for work, job, goal in [
        ("`nearest` of 1,000 targets", lambda: solver("8-way").nearest((0, 0), targets), 1.5),
        ("`map_to` 1,000 targets", lambda: solver("8-way").map_to(targets), 1.5),
        ("An `8-way-no-corners` map", lambda: one_map("8-way-no-corners"), 2),
    ]:
        with report.attempt(work):
            times = report.race(looped(job), looped(lambda: one_map("8-way")))
            report.row(f"{work}, on {side}²", "our own `8-way` map", times, goal)


def games(bench: Bench) -> None:
    report, seeds = bench.report, range(bench.report.size(20, 2))
    report.heading("games")
    for side, share in [(32, 0.1), (100, 0.2)]:
        name = f"{side}², {share:.0%} blocked"
        routes(report, name, [scattered(side, share, seed) for seed in seeds])
    for rooms in (15, 50):
        grids = [maze(rooms, 1, seed) for seed in seeds]
        routes(report, f"corridors of {len(grids[0])}²", grids)
        corridor_map(report, grids)
    large = [maze(report.size(400, 20), 1, seed) for seed in (1, 2)]
    corridor_map(report, large)
    open_map(report, 50)
    open_map(report, report.size(512, 60))
    small_reach(report, report.size(4000, 100), moves=8)
    beside_ourselves(report, report.size(2000, 100))
