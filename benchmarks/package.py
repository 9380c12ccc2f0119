"""The Python package beside numba, NumPy and python-chess, and a PNG beside Pillow."""

import itertools
from collections.abc import Iterator

import chess
import compiled
import numpy as np
from compiled import NO_GOAL
from inputs import Integers, integers, scattered
from numpy.typing import NDArray
from PIL import Image
from programs import Bench
from report import Report, require, timer

import leapers

Pair = tuple[int, int]

FORMULA, SEARCH = "the knight's formula in numba", "a queue in numba"
CHESSBOARD = np.zeros((8, 8), np.bool_)
KNIGHT_MOVES = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]


def new_solver(piece: leapers.PieceLike, board: leapers.BoardLike = None) -> leapers.Solver:
    """The package keeps its last few solvers, but none that was given a list, which may change."""
    return leapers.Solver(piece, board, block=[])


def plain_knight(start: Pair, target: Pair) -> int:
    x, y = abs(target[0] - start[0]), abs(target[1] - start[1])
    if x + y == 1 or x == y == 2:
        return x + y + 2 * (x != y)
    least = (x + 1) // 2 if x > 2 * y else (y + 1) // 2 if y > 2 * x else (x + y + 2) // 3
    return least + ((least ^ x ^ y) & 1)


def plain_routes(side: int) -> list[list[Pair]]:
    """The knight's shortest routes across a board, by a walk down the distances to the target."""
    grid = np.zeros((side, side), np.bool_)
    left = compiled.field(grid, 1, 2, side - 1, side - 1, 0, 0).tolist()

    def extend(route: list[Pair]) -> Iterator[list[Pair]]:
        x, y = route[-1]
        if left[y][x] == 0:
            yield route
            return
        for dx, dy in KNIGHT_MOVES:
            u, v = x + dx, y + dy
            if 0 <= u < side and 0 <= v < side and left[v][u] == left[y][x] - 1:
                yield from extend([*route, (u, v)])

    return list(extend([(0, 0)]))


def guessed_shell(a: int, b: int, terms: int, n: int) -> int:
    """Counts the first shells, and extends the last two in a straight line."""
    radius = b * terms
    grid = np.zeros((2 * radius + 1, 2 * radius + 1), np.bool_)
    distances = compiled.field(grid, a, b, radius, radius, NO_GOAL, NO_GOAL)
    before, last = (int(np.count_nonzero(distances == terms - back)) for back in (2, 1))
    return last + (n - (terms - 1)) * (last - before)


def batches(report: Report) -> None:
    rows = report.size(10**6, 1000)

    def on_plane(work: str, targets: Integers, goal: float | None) -> None:
        flat = targets.ravel()
        report.calls(
            f"`distances`, {len(targets):,} rows{work}",
            lambda: leapers.distances((0, 0), targets),
            FORMULA,
            lambda: compiled.knights(flat),
            goal,
        )

    def on_chessboard(piece: str, pairs: NDArray[np.int32]) -> None:
        starts, targets = (integers(0, 7, rows, 2, seed) for seed in (1, 2))
        report.calls(
            f"`distances`, {rows:,} rows for the {piece} on 8x8",
            lambda: leapers.distances(starts, targets, piece, 8, base=0),
            "a ready table in numba",
            lambda: compiled.look_up(pairs, starts, targets),
            1,
        )

    targets = integers(-(10**9), 10**9, rows, 2)
    on_plane("", targets[:10].copy(), 4)
    on_plane("", targets, 1)
    on_plane(" in Fortran order", np.asfortranarray(targets), None)
    on_plane(" at 10^18", integers(-(10**18), 10**18, rows, 2), 1)

    y, x = np.indices((8, 8))
    starts = list(itertools.product(range(8), repeat=2))
    antelope = [compiled.field(CHESSBOARD, 3, 4, u, v, NO_GOAL, NO_GOAL) for v, u in starts]
    king = [np.maximum(abs(x - u), abs(y - v)) for v, u in starts]
    for piece, fields in [("antelope", antelope), ("king", king)]:
        on_chessboard(piece, np.array(fields, np.int32).reshape(8, 8, 8, 8))


def single_distances(report: Report) -> None:
    pairs = list(itertools.product(chess.SQUARES, repeat=2))
    names = [(chess.square_name(start), chess.square_name(target)) for start, target in pairs]
    report.calls(
        "`distance` between chess names",
        lambda: [leapers.distance(start, target) for start, target in names],
        "python-chess",
        lambda: [chess.square_knight_distance(start, target) for start, target in pairs],
        queries=len(pairs),
    )

    def search() -> object:
        return compiled.field(CHESSBOARD, 3, 4, 0, 0, 7, 7)[7, 7]

    work = "`distance` for the antelope on 8x8, with a kept solver"
    report.calls(work, lambda: leapers.distance((1, 1), (8, 8), "antelope", 8), SEARCH, search, 2)
    work = "The same with a new solver"
    report.calls(work, lambda: new_solver("antelope", 8).distance((1, 1), (8, 8)), SEARCH, search)
    report.calls_on_each(
        "`distance` on a new array of 49²",
        [scattered(49, 0.15, seed) for seed in range(20)],
        lambda grid: leapers.distance((0, 0), (48, 48), board=grid, base=0) or -1,
        SEARCH,
        lambda grid: compiled.field(grid, 1, 2, 0, 0, 48, 48)[48, 48],
    )
    far = 10**29 + 7, 7 * 10**28
    report.calls(
        "`distance` at 30 digits",
        lambda: leapers.distance((0, 0), far),
        "the knight's formula in Python",
        lambda: plain_knight((0, 0), far),
        5,
    )


def maps(report: Report) -> None:
    def knight(side: int, goal: float | None) -> None:
        empty = np.zeros((side, side), np.bool_)
        report.calls(
            f"`distance_map` of {side}², with a kept solver",
            lambda: leapers.distance_map((1, 1), board=side),
            SEARCH,
            lambda: compiled.field(empty, 1, 2, 0, 0, NO_GOAL, NO_GOAL),
            goal,
        )

    def rook(side: int) -> None:
        report.calls_on_each(
            f"`distance_map` for the rook on a new array of {side}²",
            [scattered(side, 0.2, seed) for seed in range(20 if side < 100 else 2)],
            lambda grid: leapers.distance_map((0, 0), "rook", grid, base=0),
            SEARCH,
            lambda grid: compiled.rook_field(grid, 0, 0),
        )

    large = report.size(2000, 100)
    knight(8, 4)
    knight(large, None)
    rook(30)
    rook(large)


def routes(report: Report, moves: int, side: int) -> None:
    plane, board = leapers.Solver(), leapers.Solver(board=side, base=0)

    def by_numpy() -> Integers:
        squares = np.empty((moves + 1, 2), np.int64)
        squares[:, 0], squares[:, 1] = np.arange(0, 2 * moves + 1, 2), np.arange(moves + 1)
        return squares

    report.calls(
        f"A route of {moves:,} moves as an array",
        lambda: np.asarray(plane.route((0, 0), (2 * moves, moves))),
        "`np.arange`",
        by_numpy,
    )
    squares = by_numpy()
    report.calls(
        f"`check` of {moves:,} moves",
        lambda: plane.check(squares).verdict == "shortest",
        "a loop in numba",
        lambda: compiled.is_shortest(squares),
    )
    report.calls(
        f"`routes` across {side}², as sorted lists",
        lambda: sorted(map(list, board.routes((0, 0), (side - 1, side - 1)))),
        "a walk in Python",
        lambda: sorted(plain_routes(side)),
    )


def totals(report: Report, side: int, piece: Pair) -> None:
    report.calls(
        f"`survey` with means on {side}²",
        lambda: leapers.survey(board=side, means=True)[0]["total_distance"],
        SEARCH,
        lambda: compiled.total_distance(side),
    )
    work, moves = "`growth` of {},{}".format(*piece), 10**9
    with report.attempt(work):
        terms = leapers.Solver(piece).growth((0, 0)).holds_from + 2
        report.calls(
            work,
            lambda: new_solver(piece).growth((0, 0)).at(moves),
            f"{SEARCH}, and no proof",
            lambda: guessed_shell(*piece, terms, moves),
        )


def king_routes(far: int, near: int) -> int:
    """A trinomial coefficient, by the recurrence along one row of their triangle."""
    before, count = 0, 1
    for k in range(far - near):
        before, count = count, ((far - k) * count + (2 * far - k + 1) * before) // (k + 1)
    return count


def python(bench: Bench) -> None:
    report = bench.report
    report.heading("python")
    bench.compare("`import leapers`", "python -c 'import leapers'", "Python", "python -c pass", 1.7)
    batches(report)
    single_distances(report)
    maps(report)
    routes(report, moves=6, side=8)
    routes(report, moves=report.size(10**6, 1000), side=report.size(22, 10))
    near, far = report.size((3000, 8000), (30, 80))
    report.calls(
        f"The king's `count_routes` to {near},{far}",
        lambda: leapers.count_routes((0, 0), (near, far), "king"),
        "a recurrence in Python",
        lambda: king_routes(far, near),
        2,
    )
    totals(report, side=8, piece=(1, 2))
    totals(report, side=report.size(60, 12), piece=report.size((7, 10), (2, 3)))


def png(bench: Bench) -> None:
    report, radius = bench.report, bench.report.size(2000, 300)
    report.heading("png", "leapers", "beside", "its figure", "ratio", "goal")
    ours, theirs = bench.folder / "ours.png", bench.folder / "theirs.png"
    work, peer = f"`map` of {2 * radius + 1}² as PNG", "numba, and Pillow with a palette"

    def by_pillow() -> None:
        picture = Image.fromarray(compiled.knight_shades(radius))
        picture.putpalette([value for shade in range(256) for value in (shade, 255 - shade, 128)])
        picture.save(theirs)

    with report.attempt(work):
        by_pillow()
        draw = bench.timer(f"leapers map 0,0 --window {radius} --output {ours.name}")
        times = report.race(draw, timer(by_pillow))
        # Ours has axes and a legend around the squares, so the pixels cannot be equal.
        with Image.open(ours) as picture:
            require(min(picture.size) > 2 * radius)
        report.row(work, peer, times, 1)
        sizes = ours.stat().st_size, theirs.stat().st_size
        report.row("Its size", peer, sizes, 1.25, lambda size: f"{size / 1000:.0f} kB")
