"""Helps the native half with arrays, columns, and numbers that are not Python's integers.

Nothing here rounds a number or drops a mask. `_lazy` imports it, and NumPy with it.
"""

import operator
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import LimitError
from ._frames import Columns, arrays_of, columns_of
from ._frames import holds_boards as holds_boards
from ._frames import unlabelled as unlabelled
from ._native import DIGITS, GRID_SQUARES, prepare_numpy

prepare_numpy()


def integer(value: Any) -> int:
    """The integer that a number is exactly."""
    if isinstance(value, np.integer):
        return operator.index(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        if np.any(getattr(value, "mask", False)):
            raise ValueError("the number is missing")
        return integer(value[()])
    if value is None:
        raise TypeError("None is not an integer")
    if isinstance(value, bool | np.bool_):
        raise TypeError(f"{value} is a truth value, not an integer")
    if isinstance(value, Decimal):
        if value.is_finite() and value.adjusted() >= DIGITS:
            raise LimitError(f"a number is past the limit of {DIGITS} digits")
        is_whole = value.is_finite() and value == int(value)
    elif isinstance(value, Fraction):
        is_whole = value.denominator == 1
    elif isinstance(value, float | np.floating):
        is_whole = value.is_integer()
        significant_bits = int(np.finfo(np.asarray(value).dtype).nmant) + 1
        if is_whole and int(value).bit_length() > significant_bits:
            raise LimitError(f"the float {value} may have been rounded; pass an integer")
    else:
        return operator.index(value)
    if not is_whole:
        raise ValueError(f"{value} is not a whole number")
    return int(value)


def empty(shape: Sequence[int]) -> NDArray[np.int64]:
    """An array for answers. Unlike the native constructors, this one can raise `MemoryError`."""
    try:
        return np.empty(shape, np.int64)
    except ValueError:
        raise MemoryError(f"no machine can hold an array of the shape {tuple(shape)}") from None


def numbers(values: Any, name: str) -> tuple[tuple[int, ...], list[NDArray[Any]]] | None:
    """The shape of an array or of `Columns`, and its rows as 2-D arrays side by side.

    The arrays are views where they can be. None means that the entries must be read one by one.
    """
    parts = values.parts if isinstance(values, Columns) else [values]
    for part in parts:
        if part.dtype.kind in "bcmMSV":
            raise TypeError(f"{name} must hold integers or texts, not {part.dtype}")
        if len(parts) == 2 and part.ndim != 1:
            raise ValueError(f"{name} has two columns, so each must hold plain numbers")
    if not all(part.dtype.char in "bhilqBHILQfd" for part in parts):
        return None
    width = 2 if len(parts) == 1 and values.shape[-1:] == (2,) else 1
    return values.shape, [_in_machine_form(part).reshape(-1, width) for part in parts]


def _in_machine_form(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def entries(values: Any) -> Any:
    """The items of an array, or the rows of `Columns`. A float keeps its type, and so its limit."""
    if isinstance(values, Columns):
        return zip(*map(entries, values.parts), strict=True)
    array = np.asarray(values)
    return array.tolist() if array.dtype.kind in "iuUO" else array


def lines_of(board: Any, name: str, wall: str | None) -> list[str] | None:
    """A table of characters as lines of text. None if the board is no such table."""
    is_list = isinstance(board, list | tuple)
    if is_list:
        first_row = board[0] if board and isinstance(board[0], Iterable) else []
    elif len(getattr(board, "shape", ())) == 2 and min(board.shape):
        first_row = np.asarray(columns_of(board)[1][0])[:1].flat
    else:
        return None
    if not isinstance(next(iter(first_row), None), str):
        return None
    _check_area(len(board) * (len(board[0]) if is_list else board.shape[1]), name)
    rows = board if is_list else _table(board, name).tolist()
    for y, row in enumerate(rows):
        for x, cell in enumerate(row if isinstance(row, Iterable) else [row]):
            if not (isinstance(cell, str) and len(cell) == 1 and cell not in "\t\r\n"):
                raise ValueError(f"{name}[{y}, {x}] is {cell!r}, but must be one character")
    if wall is None:
        return ["\t".join(row) for row in rows]
    # A free cell that could pass for a separator, or for no cell at all, gets another mark.
    free = next((mark for mark in "._~=" if mark not in wall), " ")
    marks = {ord(mark): free for mark in ' ,;|"' if mark not in wall}
    return ["".join(row).translate(marks) for row in rows]


def holds_truths(values: Any) -> bool:
    """Whether an array, or the first column of a frame, is boolean."""
    columns = columns_of(values)[1]
    kind = getattr(columns[0], "dtype", getattr(columns[0], "type", None)) if columns else None
    return str(kind).lower() in ("bool", "boolean")


def blocked_squares(board: Any, name: str) -> NDArray[np.uint8]:
    """A board's array as bytes, 1 where a square is blocked."""
    if isinstance(board, list | tuple):
        rows = [_table(row, f"{name}[{y}]") for y, row in enumerate(board[:1])]
        _check_area(len(board) * sum(row.size for row in rows), name)
        board = [_table(row, f"{name}[{y}]") for y, row in enumerate(board)]
        if len({row.shape for row in board}) > 1:
            raise ValueError(f"the rows of {name} differ in length")
    array = _table(board, name)
    if array.ndim == 1 and array.size and name == "board":
        raise ValueError("board is one board; give distances a board for each row as boards")
    if array.ndim != 2 or array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must be 2-D and boolean, not {array.ndim}-D of {array.dtype}")
    _check_area(array.size, name)
    if array.dtype.kind == "b":
        return array.view(np.uint8)
    # Not every object can be compared with a number.
    if array.dtype.kind == "O":
        is_known = np.frompyfunc(lambda cell: isinstance(cell, Real | np.bool_), 1, 1)(array)
        comparable = np.where(is_known.astype(bool), array, -1)
    else:
        comparable = array
    blocked: NDArray[np.bool_] = comparable != 0
    if not np.array_equal(blocked, comparable):
        y, x = np.argwhere(blocked != comparable)[0]
        raise ValueError(f"{name}[{y}, {x}] is {array[y, x]}, but must be 0 or 1")
    return blocked.view(np.uint8)


def histogram(array: NDArray[np.int64]) -> dict[int, int]:
    """How often each number that is not negative occurs, the least first."""
    flat = np.asarray(array, np.int64).ravel()
    if flat.min() >= -1 and flat.max() < flat.size:
        # The usual map has few enough distances for a bin each, which is much faster than sorting.
        bins = np.bincount(flat + 1)[1:]
        values, counts = np.flatnonzero(bins), bins[bins > 0]
    else:
        values, counts = np.unique(flat[flat >= 0], return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def _check_area(squares: int, name: str) -> None:
    if squares > GRID_SQUARES:
        raise LimitError(f"{name} has {squares} squares, past the limit of {GRID_SQUARES}")


def _table(values: Any, name: str) -> NDArray[Any]:
    """An array, a frame or a row as one array."""
    arrays = arrays_of(columns_of(values)[1], name)
    return (
        np.column_stack(arrays)
        if arrays and hasattr(type(values), "columns")
        else np.asarray(values)
    )
