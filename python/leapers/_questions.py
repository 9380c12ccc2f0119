"""Single questions, each put to a solver of its own, and surveys."""

from __future__ import annotations

import re
from collections.abc import Sequence
from os.path import isfile
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, cast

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
    if getattr(board, "shape", None) == (2,) and _native.is_single(list(cast(Any, board))):
        raise ValueError("board is one board, such as (3, 8); give a board for each row as boards")
    shared, pieces = (piece, None) if _native.is_single(piece) else (None, piece)
    solver = _native.prepare(shared, board, base, block, wrap, wall, method, (starts, targets))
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
    return _native.MapQuestion(solver, start, window, moves, parity).answer()[0]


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
    piece: PieceLike | Sequence[object] = None,
    board: PlainBoard | Sequence[object] = None,
    *,
    base: SupportsIndex | None = None,
    block: SquaresLike | None = None,
    wrap: Wrap | None = None,
    wall: str | None = None,
    method: Literal["auto", "search"] = "auto",
    means: bool = False,
) -> list[Survey]:
    """The components and the diameter for each piece on each board (by default, 8 x 8).

    Give several pieces or boards as a list, or as a range such as "..4,5", "..16x16" or "4..12".
    A column, or an array of one axis, is such a list. So two sides go in a tuple, and one grid that
    is a list of rows goes in a list of its own.

    >>> import leapers
    >>> [(row["components"], row["diameter"]) for row in leapers.survey(board=[3, (3, 4), 8])]
    [(2, 4), (1, 5), (1, 6)]
    """
    if method not in ("auto", "search"):
        raise ValueError(f"method: only a search finds components and diameters, not {method!r}")
    pieces = (piece,) if _native.is_single(piece) else piece
    return _native.survey(pieces, _several(board), base, block, wrap, wall, means)


def _several(board: object) -> object:
    """The boards of a survey, as something to iterate over. A lone one comes in a tuple."""
    if isinstance(board, list) and board and _is_grid_row(board[0]):
        raise ValueError(
            "board lists boards, but board[0] is a grid's row: give one grid as [grid]"
        )
    if isinstance(board, tuple) and len(board) != 2 and all(map(_is_number, board)):
        raise ValueError("board is (width, height) if it is a tuple: give several sides as a list")
    if hasattr(board, "__array__"):
        from ._frames import holds_boards

        return board if holds_boards(board) else (board,)
    if isinstance(board, tuple) and (
        hasattr(board[0], "to_frame") or getattr(board[0], "ndim", 0) == 2
    ):
        return board
    return board if isinstance(board, list | range) else (board,)


def _is_grid_row(row: object) -> bool:
    if isinstance(row, str):
        return bool(re.fullmatch(r"[.#*@xA-Z]*[.#][.#*@xA-Z]*", row)) and not isfile(row)
    if not isinstance(row, list):
        return False
    has_characters = all(isinstance(cell, str) and len(cell) == 1 for cell in row)
    return has_characters or (len(row) > 2 and all(map(_is_number, row)))


def _is_number(value: object) -> bool:
    return not hasattr(value, "__len__")
