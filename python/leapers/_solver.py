"""One piece on one board, prepared for questions."""

from __future__ import annotations

import leapers

from . import _native
from ._map import Map
from ._route import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import SupportsIndex

    import numpy as np
    from numpy.typing import NDArray

    from ._types import (
        Array,
        BoardLike,
        Column,
        Method,
        Pair,
        Parity,
        PieceLike,
        SquareLike,
        SquaresLike,
        Wrap,
    )


class Solver:
    """One piece on one board, prepared once. It can be pickled, and threads may share it.

    piece
        A name such as "gnu" or "4-way"; the leaps (a, b); a union such as "knight+camel"; Betza
        notation such as "fN"; or a list of exact moves. By default the knight.
    board
        A side; (width, height), with None for no end; a text such as "3xinf" or "quadrant"; or a
        grid: a file's path or bytes, rows of characters, or a 2-D array that is true where a square
        is blocked. By default chess names mean 8 x 8, and numbers mean the plane.
    base
        Where a board with an edge starts counting: 0, or by default 1. With an array as the board
        there is no default, and squares given as numbers need it.
    block
        Further blocked squares, or a file that lists them.
    wrap
        The sides that wrap round: "x" or "y" for a cylinder, "xy" for a torus.
    wall
        The characters that are blocked in a grid of text. All others are then free.
    method
        "auto", "formula", "gaussian" or "search". One that cannot answer says so.

    A square is (x, y), which is (column, row); a chess name; or a letter of the grid. Several are a
    list or an array of those, a text such as "a1 c1:c7", or a boolean mask indexed [y, x].

    >>> import leapers
    >>> gnu = leapers.Solver("gnu", board=10, wrap="x")
    >>> gnu.distance((1, 1), (10, 10))
    3
    """

    def __init__(
        self,
        piece: PieceLike = None,
        board: BoardLike = None,
        *,
        base: SupportsIndex | None = None,
        block: SquaresLike | None = None,
        wrap: Wrap | None = None,
        wall: str | None = None,
        method: Method = "auto",
    ) -> None:
        self._native = _native.prepare(piece, board, base, block, wrap, wall, method, None)

    def distance(self, start: SquareLike, target: SquareLike) -> int | None:
        """The least number of moves from `start` to `target`, or None if there is no route."""
        return self._native.distance(start, target)

    def answer(self, start: SquareLike, target: SquareLike) -> leapers.Answer:
        """The distance with the method that found it, or the reason why there is no route."""
        return leapers.Answer(*self._native.answer(start, target))

    def distances(
        self,
        starts: Column,
        targets: Column,
        *,
        pieces: Column | None = None,
        boards: Column | None = None,
    ) -> NDArray[np.int64]:
        """The distance for each start and target, with -1 where there is no route.

        Each is a list, an array or a data frame's columns, of pairs or of chess names, and they
        broadcast as in NumPy. `pieces` and `boards` give each row a piece or a board of its own.
        """
        return self._native.distances(starts, targets, pieces, boards)

    def route(self, start: SquareLike, target: SquareLike) -> Route | None:
        """A shortest route, or None if there is none. Its squares are made on demand."""
        found = self._native.route(start, target)
        return found and Route(found)

    def nearest(self, starts: SquaresLike, targets: SquaresLike) -> Route | None:
        """A shortest route from any start to any target, or None if there is none.

        >>> import leapers
        >>> route = leapers.Solver("gold").nearest("e2", "a8:h8")
        >>> route and route.distance
        6
        """
        found = self._native.nearest(starts, targets)
        return found and Route(found)

    def routes(self, start: SquareLike, target: SquareLike) -> Iterator[Route]:
        """Every shortest route, each made on demand, in a fixed order."""
        return map(Route, self._native.routes(start, target))

    def count_routes(self, start: SquareLike, target: SquareLike) -> int:
        """The number of shortest routes, as different sequences of squares; 0 if there is none.

        A rider on an unbounded board may have `math.inf` of them.
        """
        return self._native.count_routes(start, target)

    def check(
        self,
        squares: Iterable[SquareLike | Sequence[object]] | Array | str | bytes | None,
        start: SquareLike | None = None,
        target: SquareLike | None = None,
    ) -> leapers.Check:
        """Judges a route, given as its squares with both ends, or as a `Route` of any length.

        With `start` and `target` it must join those two. It may then also be a list of runs, a
        text as the command `leapers route` prints it, or None, which claims that there is no route.
        A text that is no route at all is "unreadable".

        >>> import leapers
        >>> leapers.Solver().check(["a1", "b3", "c5"]).verdict
        'shortest'
        """
        claim = squares._native if isinstance(squares, Route) else squares
        return leapers.Check(*self._native.check(claim, start, target))

    def moves(self, start: SquareLike) -> list[Pair]:
        """The squares that are one move away from `start`."""
        return self._native.moves(start)

    def map(
        self,
        start: SquaresLike,
        *,
        window: SupportsIndex | None = None,
        moves: SupportsIndex | None = None,
        parity: Parity | None = None,
    ) -> Map:
        """Every square's distance from `start`, or from the nearest of several starts.

        `window` keeps the squares within that of the start, `moves` those within so many moves, and
        `parity` every other distance. An unbounded board needs `window` or `moves`.
        """
        return Map(_native.MapQuestion(self._native, start, window, moves, parity))

    def map_to(
        self,
        targets: SquaresLike,
        *,
        window: SupportsIndex | None = None,
        moves: SupportsIndex | None = None,
        parity: Parity | None = None,
    ) -> Map:
        """Every square's distance to the nearest target. `Map.step` then leads any piece there.

        The options are those of `map`.

        >>> import leapers
        >>> field = leapers.Solver("4-way", ["..#G", "...."]).map_to("G")
        >>> field[1, 1], field.step((2, 1))
        (5, (2, 2))
        """
        return Map(_native.MapQuestion(self._native, targets, window, moves, parity, True))

    def growth(self, start: SquareLike) -> leapers.Law:
        """The proved law for the number of squares at each distance, on the plane or the quadrant.

        >>> import leapers
        >>> leapers.Solver("zebra").growth((0, 0))
        <Law: 68n - 72, from n = 8>
        """
        return leapers.Law(*self._native.growth(start))

    def explain(self, start: SquareLike, target: SquareLike) -> leapers.Explanation:
        """Derives one leaper's distance on the plane, step by step."""
        fields = self._native.explain(start, target)
        return leapers.Explanation(
            **{**fields, "runs": [leapers.Run(*run) for run in fields["runs"]]}
        )

    def __repr__(self) -> str:
        return f"<Solver: {self._native}>"
