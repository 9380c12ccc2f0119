"""Shortest routes."""

from __future__ import annotations

import leapers

from . import _lazy, _native
from ._errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from os import PathLike
    from typing import Any, SupportsIndex, overload

    from numpy.typing import NDArray

    from ._types import Pair, Size, SquareLike
else:

    def __getattr__(name):
        """Pickles of versions 1 and 2 look for `Run` here."""
        return _lazy.attribute(name, {"Run": "_answers"})


# The first squares tell routes apart well enough for a hash, and there may be 10^18 more.
_HASHED_SQUARES = 1000

# `reversed` fetches so many squares at a time.
_BLOCK = 4096


class Route:
    """A shortest route: a sequence of squares (x, y), both ends included, made on demand.

    It can be iterated, indexed, sliced, searched and turned into an array. Two routes are equal if
    they have the same squares.
    """

    def __init__(self, native: _native.Route) -> None:
        self._native = native

    @property
    def distance(self) -> int:
        """The number of moves."""
        return self._native.distance

    def runs(self) -> list[leapers.Run]:
        """The compact form. Raises `LimitError` if it would have more than 10,000 runs."""
        return [leapers.Run(*run) for run in self._native.runs()]

    def names(self) -> Iterator[str]:
        """The squares as chess names, or as "x,y" where they have none."""
        return self._native.names()

    def index(self, square: SquareLike) -> int:
        """The number of moves after which the route stands on `square`, found without walking.

        Raises `ValueError` if it never does.
        """
        index = self._native.position(square)
        if index is None:
            raise ValueError("square is not on the route")
        return index

    def save(
        self,
        path: str | PathLike[str],
        *,
        title: str | None = None,
        size: Size | None = None,
        solved: bool = True,
    ) -> None:
        """Draws the route into a file whose name ends in .png, .svg or .txt.

        `size` is the longer side in pixels, or (width, height). An empty `title` leaves it out.
        With `solved=False` the picture is a puzzle, which shows only the two ends.
        """
        _native.save(path, self._native.draw(path, title, size, solved))

    def svg(
        self, *, title: str | None = None, size: Size | None = None, solved: bool = True
    ) -> str:
        """The picture that `save` draws, as SVG. Raises `LimitError` if it is too big to draw."""
        return self._native.draw("route.svg", title, size, solved).decode()

    def __iter__(self) -> Iterator[Pair]:
        return self._native.squares(0, 1, self.distance + 1)

    def __contains__(self, square: object) -> bool:
        try:
            return self._native.position(square) is not None
        except (TypeError, ValueError) as error:
            # As in a list, what is no square is just absent. One that may be rounded is in doubt.
            if isinstance(error, LimitError):
                raise
            return False

    def __reversed__(self) -> Iterator[Pair]:
        for stop in range(self.distance + 1, 0, -_BLOCK):
            yield from reversed(self[max(stop - _BLOCK, 0) : stop])

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> Pair: ...
        @overload
        def __getitem__(self, index: slice) -> list[Pair]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Pair | list[Pair]:
        try:
            chosen = range(self.distance + 1)[index]
        except IndexError:
            raise IndexError("route index out of range") from None
        if isinstance(chosen, int):
            return self._native.square(chosen)
        if not chosen:
            return []
        # A route can only be walked forwards. `len` would overflow for the longest ranges.
        count = (chosen[-1] - chosen[0]) // chosen.step + 1
        squares = list(self._native.squares(min(chosen[0], chosen[-1]), abs(chosen.step), count))
        if chosen.step < 0:
            squares.reverse()
        return squares

    def __len__(self) -> int:
        return self.distance + 1

    def __bool__(self) -> bool:
        return True

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a route holds no array, so it cannot give one without a copy")
        array = self._native.array()
        if dtype is None:
            return array
        converted = array.astype(dtype, copy=False)
        if converted is not array and (converted != array).any():
            raise LimitError(f"the route's squares do not fit {converted.dtype}")
        return converted

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self is other or self._native.has_squares_of(other._native)

    def __hash__(self) -> int:
        return hash((self.distance, *self[:_HASHED_SQUARES]))

    def __repr__(self) -> str:
        # Python refuses to print an integer of thousands of digits.
        moves = self.distance if self.distance < 10**100 else "over 10^100"
        return f"<Route of {moves} moves>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except LimitError:
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        # A route with too many runs to hold is found again from its ends.
        runs = self._native.all_runs()
        return _restore, (self._native.solver, *self._native.ends(), runs)


def _restore(
    solver: _native.Solver,
    start: SquareLike,
    target: SquareLike,
    runs: list[tuple[int, list[Pair]]] | None,
) -> Route | None:
    found = solver.route(start, target) if runs is None else solver.replay(start, target, runs)
    return found and Route(found)


def _find(question: tuple[SquareLike, SquareLike, tuple[Any, ...]]) -> Route | None:
    """Loads a route that version 0.1.0 pickled, which held only its question."""
    start, target, (piece, board, base, block, method) = question
    if isinstance(board, list) and _native.is_single(board, "board"):
        board = tuple(board)
    return leapers.route(start, target, piece, board, base=base, block=block, method=method)
