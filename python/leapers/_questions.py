"""Single questions, each put to a solver of its own, and surveys."""

from __future__ import annotations

import leapers

from . import _lazy, _native
from ._route import Route
from ._solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from ._types import (
        BoardLike,
        Column,
        Method,
        Parity,
        PieceLike,
        PlainBoard,
        SquareLike,
        SquaresLike,
        Wrap,
    )
else:

    def __getattr__(name):
        """Pickles of version 1 look for `Explanation` here."""
        return _lazy.attribute(name, {"Explanation": "_answers"})


def route(
    start: SquareLike,
    target: SquareLike,
    piece: PieceLike = None,
    board: BoardLike = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
) -> Route | None:
    """A shortest route, or None if there is none. `Solver` describes the arguments.

    >>> import leapers
    >>> route = leapers.route("a1", "e3")
    >>> assert route
    >>> list(route), list(route.names())
    ([(1, 1), (3, 2), (5, 3)], ['a1', 'c2', 'e3'])
    """
    solver = _native.prepare(piece, board, base, block, wrap, wall, method, (start, target))
    found = solver.route(start, target)
    return found and Route(found)


def distances(
    starts: Column,
    targets: Column,
    piece: Column | None = None,
    board: BoardLike = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
    boards: Column | None = None,
) -> NDArray[np.int64]:
    """The distance for each start, target and piece, with -1 where there is no route.

    Each of the three is a list, an array or a data frame's columns: of pairs of integers up to
    10^18, or of texts. They broadcast as in NumPy. `boards` gives each row a board of its own: a
    side, (width, height) or a text. `Solver` describes the other arguments.

    >>> import leapers
    >>> leapers.distances((0, 0), [(1, 2), (2, 2), (1, 0)]).tolist()
    [1, 4, 3]
    >>> leapers.distances("a1", "c3", piece=["knight", "camel", "rook"], boards=[3, 8, 8]).tolist()
    [4, 4, 2]
    """
    if getattr(board, "shape", None) == (2,) and _native.is_single(list(board), "board"):  # type: ignore[arg-type]
        raise ValueError("board is one board, such as (3, 8); give a board for each row as boards")
    is_column = not _native.is_single(piece, "piece")
    shared, pieces = (None, piece) if is_column else (piece, None)
    ends = starts, targets
    solver = _native.prepare(shared, board, base, block, wrap, wall, method, ends, is_column)
    return solver.distances(starts, targets, pieces, boards)


def distance_map(
    start: SquaresLike,
    piece: PieceLike = None,
    board: BoardLike = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
    window: SupportsIndex | None = None,
    moves: SupportsIndex | None = None,
    parity: Parity | None = None,
) -> NDArray[np.int64]:
    """Every square's distance from `start`, indexed [y, x] from the least y and x.

    A square that is unreachable, blocked or left out holds -1. This is the array of `Solver.map`,
    which describes `window`, `moves` and `parity`. `Solver` describes the other arguments.

    >>> import leapers
    >>> leapers.distance_map((1, 1), board=3).tolist()
    [[0, 3, 2], [3, -1, 1], [2, 1, 4]]
    """
    solver = _native.prepare(piece, board, base, block, wrap, wall, method, (start, None))
    return _native.MapQuestion(solver, start, window, moves, parity).array()


def count_routes(
    start: SquareLike,
    target: SquareLike,
    piece: PieceLike = None,
    board: BoardLike = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
) -> int:
    """The number of shortest routes, as different sequences of squares; 0 if there is none.

    A rider on an unbounded board may have `math.inf` of them. `Solver` describes the arguments.

    >>> import leapers
    >>> leapers.count_routes("a1", "h8")
    108
    """
    solver = _native.prepare(piece, board, base, block, wrap, wall, method, (start, target))
    return solver.count_routes(start, target)


def explain(
    start: SquareLike, target: SquareLike, piece: PieceLike = None, board: BoardLike = None
) -> leapers.Explanation:
    """Derives one leaper's distance on the plane, step by step. Any other board is refused.

    >>> import leapers
    >>> explanation = leapers.explain((0, 0), (1000, 7), piece=(3, 8))
    >>> explanation.distance, explanation.m, explanation.n
    (127, (1, -64), (61, 1))
    """
    return Solver(piece, board).explain(start, target)


def survey(
    piece: PieceLike | Sequence[object] = None,
    board: PlainBoard | Sequence[object] = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
    means: bool = False,
) -> list[leapers.Survey]:
    """The components and the diameter for each piece on each board (by default, 8 x 8).

    Give several pieces or boards as a list, or as a range such as "..4,5", "..16x16" or "4..12".
    A column, or an array of one axis, is such a list. So two sides go in a tuple, and one grid that
    is a list of rows goes in a list of its own.

    >>> import leapers
    >>> [(row["components"], row["diameter"]) for row in leapers.survey(board=[3, (3, 4), 8])]
    [(2, 4), (1, 5), (1, 6)]
    """
    return _native.survey(piece, board, base, block, wrap, wall, method, means)
