"""The distances from some starts, or to some targets, for every square in view."""

from __future__ import annotations

from . import _lazy, _native
from ._errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import Any, NoReturn

    import numpy as np
    from numpy.typing import NDArray

    from ._types import Pair, Size, SquareLike


class Map:
    """A rectangle of squares with their distances, as `Solver.map` and `map_to` return it.

    `field[x, y]` and `field["e4"]` give a square's distance. It is None if the square is
    unreachable, blocked, or left out by `moves` or `parity`.
    """

    array: NDArray[np.int64]
    """The distances, indexed [y, x] from `origin`, with -1 in place of None."""
    origin: Pair
    """The square with the least x and y."""

    def __init__(self, question: _native.MapQuestion) -> None:
        self.origin = question.origin()
        self._question = question

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """Makes `array` on first use. Filling it may take far longer than the search did."""
            if name != "array":
                raise AttributeError(f"a map has no attribute {name!r}")
            return vars(self).setdefault(name, self._question.array())

    @property
    def _has_array(self) -> bool:
        """Once the array is made, the user may change it, and so it has the last word."""
        return "array" in vars(self)

    @property
    def _shape(self) -> tuple[int, ...]:
        return self.array.shape if self._has_array else self._question.shape()

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The left, right, lower and upper edges, for `imshow(..., origin="lower")`."""
        (x, y), (height, width) = self.origin, self._shape
        return x - 0.5, x + width - 0.5, y - 0.5, y + height - 0.5

    def step(self, square: SquareLike) -> Pair | None:
        """The next square on a shortest route to the nearest target.

        It is None at a target, or if there is no route. `square` itself may be blocked, so the
        pieces that follow a map can block each other.
        """
        return self._question.step(square)

    def histogram(self) -> dict[int, int]:
        """The number of the map's squares at each distance, nearest first."""
        if not self._has_array:
            return dict(self._question.histogram())
        counts: dict[int, int] = _lazy.load("_arrays").histogram(self.array)
        return counts

    def save(
        self, path: str | PathLike[str], *, title: str | None = None, size: Size | None = None
    ) -> None:
        """Draws the map into a file whose name ends in .png, .svg, .txt or .csv.

        `size` is the longer side in pixels, or (width, height). An empty `title` leaves it out.
        """
        _native.save(path, self._question.draw(path, title, size))

    def svg(self, *, title: str | None = None, size: Size | None = None) -> str:
        """The picture that `save` draws, as SVG."""
        return self._question.draw("map.svg", title, size).decode()

    def __getitem__(self, square: SquareLike) -> int | None:
        x, y = self._question.locate(square)
        (left, low), (height, width) = self.origin, self._shape
        if not (left <= x < left + width and low <= y < low + height):
            last = left + width - 1, low + height - 1
            raise IndexError(f"the square is outside the map, which is {self.origin} to {last}")
        distance = (
            int(self.array[y - low, x - left]) if self._has_array else self._question.get(x, y)
        )
        return None if distance < 0 else distance

    def __iter__(self) -> NoReturn:
        # Otherwise Python would try field[0], field[1] and so on.
        raise TypeError("a map is indexed by squares, as field[x, y]; its rows are in field.array")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.array.astype(self.array.dtype if dtype is None else dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Map):
            return NotImplemented
        is_alike = (self.origin, self.array.shape) == (other.origin, other.array.shape)
        return is_alike and bool((self.array == other.array).all())

    def __repr__(self) -> str:
        height, width = self._shape
        return f"<Map of {width} x {height} squares from {self.origin}>"

    def _repr_png_(self) -> bytes | None:
        try:
            return self._question.draw("map.png", None, None)
        except LimitError:
            return None
