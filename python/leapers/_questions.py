"""Single questions, each put to a solver of its own, and surveys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._answers import Explanation
from ._solver import Solver
from ._types import (
    BoardLike,
    Column,
    Method,
    Pair,
    Parity,
    PieceLike,
    PlainBoard,
    SquareLike,
    SquaresLike,
    Wrap,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def distances(
    starts: Column,
    targets: Column,
    piece: Column | None = None,
    board: BoardLike = None,
    *,
    base: int | None = None,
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
    if hasattr(board, "__array__") and _native.is_single(board):
        raise ValueError("board is one board, such as (3, 8); give a board for each row as boards")
    shared, pieces = (piece, None) if _native.is_single(piece) else (None, piece)
    solver = _native.prepare(shared, board, base, block, wrap, wall, method, (starts, targets))
    return solver.distances(starts, targets, pieces, boards)


def distance_map(
    start: SquaresLike,
    piece: PieceLike = None,
    board: BoardLike = None,
    *,
    base: int | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
    window: int | None = None,
    moves: int | None = None,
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
    return _native.MapQuestion(solver, start, window, moves, parity).answer()[0]


def count_routes(
    start: SquareLike,
    target: SquareLike,
    piece: PieceLike = None,
    board: BoardLike = None,
    *,
    base: int | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Method = "auto",
) -> int:
    """The number of shortest routes, as different sequences of squares; 0 if there is none.

    `Solver` describes the arguments.

    >>> import leapers
    >>> leapers.count_routes("a1", "h8")
    108
    """
    solver = _native.prepare(piece, board, base, block, wrap, wall, method, (start, target))
    return solver.count_routes(start, target)


def explain(
    start: SquareLike, target: SquareLike, piece: PieceLike = None, board: BoardLike = None
) -> Explanation:
    """Derives one leaper's distance on the plane, step by step. Any other board is refused.

    >>> import leapers
    >>> explanation = leapers.explain((0, 0), (1000, 7), piece=(3, 8))
    >>> explanation.distance, explanation.m, explanation.n
    (127, (1, -64), (61, 1))
    """
    return Solver(piece, board).explain(start, target)


class _Means(TypedDict, total=False):
    mobility: float | None
    total_distance: int
    mean_distance: float | None


class Survey(_Means):
    """One piece on one board. `reason` says why there are several components, if there are.

    `piece` is (a, b) for one leaper, and a text for any other piece. With `means=True` there are
    also `mobility`, the mean number of squares one move away; `total_distance`, summed over the
    ordered pairs of squares that have a route; and `mean_distance`.
    """

    piece: Pair | str
    board: Pair
    components: int
    reason: str | None
    diameter: int
    farthest: tuple[Pair, Pair] | None


def survey(
    piece: PieceLike | Sequence[PieceLike] = None,
    board: PlainBoard | Sequence[BoardLike] = None,
    *,
    base: int | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Literal["auto", "search"] = "auto",
    means: bool = False,
) -> list[Survey]:
    """The components and the diameter for each piece on each board (by default, 8 x 8).

    Give several pieces or boards as a list, or as a range such as "..4,5", "..16x16" or "4..12".
    So here a list is never one board: give that as a tuple or an array.

    >>> import leapers
    >>> [(row["components"], row["diameter"]) for row in leapers.survey(board=[3, (3, 4), 8])]
    [(2, 4), (1, 5), (1, 6)]
    """
    if method not in ("auto", "search"):
        raise ValueError(f"method: only a search finds components and diameters, not {method!r}")
    pieces = [piece] if _native.is_single(piece) else piece
    boards = board if isinstance(board, list | range) else [board]
    return _native.survey(pieces, boards, base, block, wrap, wall, means)
