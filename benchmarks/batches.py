"""`leapers batch`: each kind of table beside its baseline, and on two threads beside one."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from inputs import Grid, free_pairs, integers, maze, moving_ai, scattered, write_grid, write_table
from numpy.typing import NDArray
from programs import Bench
from random_questions import moves_for_queue
from report import require

PAIRS = "x1,y1,x2,y2"
TWO_THREADS_GOAL = 0.59
"""Two threads should be 1.7 times as fast as one."""


@dataclass(frozen=True)
class Table:
    name: str
    header: str
    values: Callable[[], NDArray[Any]]
    row: str | None = None
    """A %-format for a row, where plain values between commas will not do."""

    def write(self, folder: Path) -> None:
        if not (folder / self.name).exists():
            row = self.row or ",".join("%s" for _ in self.header.split(","))
            write_table(folder / self.name, self.header, row, self.values())


@dataclass(frozen=True)
class Job:
    work: str
    table: Table
    options: str
    peer: str
    baseline: str
    """A command line, with {} for the table."""
    goal: float | None = None
    is_large: bool = True

    @property
    def line(self) -> str:
        return f"leapers batch {self.table.name} {self.options}"


def long_numbers(digits: int, rows: int, columns: int) -> NDArray[np.object_]:
    """The first two numbers of a row have an odd sum, so that as a leaper they change colour."""
    numbers = random.Random(digits)
    values = [numbers.randrange(10 ** (digits - 1), 10**digits) for _ in range(rows * columns)]
    table = np.array(values, object).reshape(rows, columns)
    table[:, 1] += (table[:, 0] + table[:, 1] + 1) % 2
    return table


def with_labels(labels: list[str], values: NDArray[np.int64]) -> NDArray[np.object_]:
    chosen = np.array(labels, object)[integers(0, len(labels) - 1, len(values), 1, seed=2)]
    return np.hstack([chosen, values])


def on_boards(rows: int, sides: int) -> NDArray[np.int64]:
    """Rows of one side or two, and then two squares of that board."""
    boards = integers(5, 10**4, rows, sides, seed=2)
    return np.hstack([boards, integers(0, 10**9, rows, 4) % np.tile(boards, 4 // sides) + 1])


def plane_jobs(rows: int) -> list[Job]:
    targets = partial(integers, -(10**9), 10**9, rows, 2)
    plain, formula = Table("plain", "x,y", targets), "the knight's formula"

    def knight(work: str, table: Table, layout: str, options: str = "") -> Job:
        return Job(work, table, options, formula, f"batch {layout} {{}}")

    few = Table("few", "x,y", partial(integers, -(10**9), 10**9, 10, 2))
    leapers = Table("pieces", "a,b,x,y", partial(integers, 1, 5 * 10**8, rows, 4))
    huge = Table("huge", "x,y", partial(integers, -(10**18), 10**18, rows, 2))
    names = ["knight", "camel", "zebra", "giraffe"]
    named = Table("named", "piece,x,y", lambda: with_labels(names, targets()))
    notes = ['"Leeds, north"', '"York, east"', "Hull"]
    quoted = Table("quoted", "note,x,y", lambda: with_labels(notes, targets()))
    side = Table("side", f"n,{PAIRS}", partial(on_boards, rows, 1))
    sides = Table("sides", f"width,height,{PAIRS}", partial(on_boards, rows, 2))
    general = "a leaper's formula"
    return [
        Job("`x,y`, 10 rows", few, "", formula, "batch knight {}", is_large=False),
        Job("`x,y`", plain, "", formula, "batch knight {}", 1),
        Job("`a,b,x,y`", leapers, "", general, "batch leapers {}"),
        Job("3,8 at 10^18", huge, "--piece 3,8", general, "batch leaper {} 3,8"),
        Job("The gnu, a union", plain, "--piece gnu", "periods and a table", "batch gnu {}"),
        knight("`7.0`", Table("points", "x,y", targets, "%d.0,%d.0"), "decorated"),
        knight("`x, y`", Table("blanks", "x, y", targets, "%d, %d"), "decorated"),
        knight("`+7`", Table("signs", "x,y", targets, "%+d,%+d"), "decorated"),
        knight("`%.18e`", Table("floats", "x,y", targets, "%.18e,%.18e"), "floats"),
        Job("Piece names", named, "", general, "batch piece-names {}"),
        knight("`--format csv`", plain, "csv", "--format csv"),
        knight("`--format jsonl`", plain, "jsonl", "--format jsonl"),
        knight("Quoted text", quoted, "quoted"),
        knight("A column `n`", side, "side"),
        knight("Columns `width,height`", sides, "sides"),
    ]


def board_jobs(rows: int) -> list[Job]:
    squares = partial(integers, 1, 8, rows, 4)
    numbers = Table("numbers", PAIRS, squares)
    names = Table(
        "names", "from,to", lambda: squares() + np.tile([ord("a") - 1, 0], 2), "%c%d,%c%d"
    )
    along = partial(integers, [1, 100, 1, 100], [3, 10**9, 3, 10**9], rows, 4)
    strip, look_up = Table("strip", PAIRS, along), "a table of all pairs"

    def chessboard(name: str, leaps: str) -> Job:
        options = f"--board 8 --piece {name}"
        return Job(
            f"The {name} on 8x8", numbers, options, look_up, f"batch chessboard {{}} {leaps}"
        )

    return [
        Job("Chess names", names, "", look_up, "batch chess-names {}"),
        chessboard("knight", "1,2"),
        chessboard("antelope", "3,4"),
        chessboard("gnu", "1,2+1,3"),
        Job("The knight on 3xinf", strip, "--board 3xinf", "one period", "batch strip {}"),
    ]


def big_jobs(rows: int) -> list[Job]:
    wide = Table("wide", "x,y", partial(long_numbers, 30, rows // 5, 2))
    giant = Table("giant", "a,b,x,y", partial(long_numbers, 10_000, 10, 4))
    return [
        Job(f"3,8 at 30 digits, {rows // 5:,} rows", wide, "--piece 3,8", "GMP", "big {} 3,8", 2),
        Job("`a,b,x,y` of 10,000 digits, 10 rows", giant, "", "GMP", "big {}", 3),
    ]


def table_jobs(bench: Bench) -> list[Job]:
    rows = bench.report.size(10**6, 2000)
    return plane_jobs(rows) + board_jobs(rows) + big_jobs(rows)


def grid_jobs(bench: Bench) -> list[Job]:
    size = bench.report.size
    small, large = scattered(size(49, 17), 0.15), maze(size(16, 3), room_side=32)
    write_grid(bench.folder / "small.txt", small)
    write_grid(bench.folder / "maze.txt", large)
    many, some = size(10**6, 2000), size(8000, 50)
    on_small = Table("on-small", PAIRS, partial(free_pairs, small, many))
    on_maze = Table("on-maze", PAIRS, partial(free_pairs, large, some))

    def pairs(name: str, method: str) -> Job:
        work = f"The {name}, {many:,} pairs on {len(small)}²"
        options, baseline = f"--board small.txt --piece {name}", f"grid {method} small.txt {{}}"
        return Job(work, on_small, options, "a table of all pairs", baseline, 1.5)

    def by_queue(work: str, piece: str, side: int, wrap: str, table: Table) -> Job:
        steps = moves_for_queue(piece)
        options = f"--piece {piece} --board {side}" + (f" --wrap {wrap}" if wrap else "")
        baseline = f"queue '{steps}' {side}x{side} '{wrap}' '' batch {{}}"
        return Job(f"The {piece}, {work}", table, options, "a queue for each start", baseline)

    side = size(100, 20)
    on_empty = Table("on-empty", PAIRS, partial(integers, 1, side, many, 4))
    corner = Table("corner", PAIRS, partial(integers, 1, [1, 1, side, side], many, 4))
    return [
        pairs("knight", "all-pairs 1,2"),
        pairs("rook", "rook 0,1"),
        Job(
            f"The knight, {some:,} pairs on a maze of {len(large)}²",
            on_maze,
            "--board maze.txt",
            "A*",
            "grid astar 1,2 maze.txt {}",
        ),
        by_queue(f"{many:,} rows from the corner of {side}²", "gnu", side, "", corner),
        by_queue(f"{many:,} pairs on a torus of {side}²", "zebra", side, "xy", on_empty),
        by_queue(f"{many:,} pairs on a cylinder of {side}²", "shogi-knight", side, "x", on_empty),
    ]


def scenario_jobs(bench: Bench, name: str, grid: Grid, pairs: NDArray[np.int64]) -> list[Job]:
    """Many pairs on one map, with four neighbours and with eight."""
    write_grid(bench.folder / f"{name}.txt", grid)
    table = Table(f"{name}.csv", PAIRS, lambda: pairs)
    return [
        Job(
            f"`{piece}`, {len(pairs):,} pairs on {name}",
            table,
            f"--board {name}.txt --piece {piece}",
            "jump point search",
            f"jump {leaps} {name}.txt {{}}",
            1.25,
        )
        for piece, leaps in [("4-way", "0,1"), ("8-way", "0,1+1,1")]
    ]


def map_jobs(bench: Bench) -> list[Job]:
    """The user's real maps, or else made-up ones."""
    size = bench.report.size
    if bench.maps:
        scenarios = {path.stem: moving_ai(path) for path in sorted(bench.maps.glob("*.map"))}
    else:
        grids = {"rooms": maze(size(16, 3), 32), "corridors": maze(size(200, 10), 1)}
        scenarios = {name: (grid, free_pairs(grid, size(3000, 50))) for name, grid in grids.items()}
    return [job for name, it in scenarios.items() for job in scenario_jobs(bench, name, *it)]


def same_fields(ours: bytes, theirs: bytes) -> bool:
    """Whether the lines are equal, but for further fields at the end of ours."""
    lines = zip(ours.splitlines(), theirs.splitlines(), strict=True)
    return ours == theirs or all(
        (our.rstrip(b"}") + b",").startswith(their.rstrip(b"}") + b",") for our, their in lines
    )


def compare(bench: Bench, jobs: list[Job]) -> None:
    for job in jobs:
        job.table.write(bench.folder)
        baseline = job.baseline.format(job.table.name)
        bench.compare(job.work, job.line, job.peer, baseline, job.goal, agree=same_fields)


def layouts(bench: Bench) -> None:
    bench.report.heading("layouts")
    compare(bench, table_jobs(bench))


def grids(bench: Bench) -> None:
    bench.report.heading("grids")
    compare(bench, grid_jobs(bench))


def scenarios(bench: Bench) -> None:
    bench.report.heading("scenarios")
    compare(bench, map_jobs(bench))


def threads(bench: Bench) -> None:
    bench.report.heading("threads", "two threads", "beside", "its time", "ratio", "goal")
    for job in table_jobs(bench) + grid_jobs(bench) + map_jobs(bench)[:2]:
        if not job.is_large:
            continue
        job.table.write(bench.folder)
        with bench.report.attempt(f"{job.work}, on two threads"):
            require(bench.output(job.line, threads=2) == bench.output(job.line))
            two, one = (bench.timer(job.line, count, clock="wall") for count in (2, 1))
            bench.report.row(job.work, "one", bench.report.race(two, one), TWO_THREADS_GOAL)
