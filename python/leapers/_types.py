"""What the functions accept."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias


class Array(Protocol):
    """A NumPy array, or a column or a frame of pandas or Polars."""

    def __array__(self) -> Any: ...


Number: TypeAlias = SupportsIndex | SupportsFloat

Pair: TypeAlias = tuple[int, int]
"""A square or a move as (x, y), or the two leaps of a piece."""

SquareLike: TypeAlias = str | Sequence[Number] | Array
"""(x, y), a chess name such as "d5", or a letter of the grid."""

SquaresLike: TypeAlias = SquareLike | Iterable[SquareLike | Sequence[object]] | PathLike[str]
"""One square, several, a text such as "a1 c1:c7", or a boolean mask. `block` may also be a file.

To a type checker, a list of names and pairs holds `Sequence[object]`.
"""

PieceLike: TypeAlias = str | Sequence[Number] | Iterable[Sequence[Number]] | Array | None
"""The leaps (a, b), a text such as "gnu", "knight+camel" or "fN", or a list of exact moves."""

PlainBoard: TypeAlias = (
    Number | tuple[Number | None, Number | None] | str | PathLike[str] | bytes | Array | None
)
"""A board in any form but a list of rows."""

BoardLike: TypeAlias = PlainBoard | Sequence[Sequence[str] | Sequence[Number] | Array]
"""A side, (width, height), a text such as "3xinf", or a grid as a file, rows or an array."""

Column: TypeAlias = str | Number | Array | Sequence["Column | None"]
"""Squares, pieces or boards: one for all rows, or one for each."""

Method: TypeAlias = Literal["auto", "formula", "gaussian", "search"]
Parity: TypeAlias = Literal["even", "odd"]
Wrap: TypeAlias = Literal["x", "y", "xy"]

Size: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex]
"""A picture's longer side in pixels, or its width and height."""
