"""Helps the native half with NumPy, data frames, and numbers that are not Python's integers.

Nothing here rounds a number or drops a mask.
"""

import operator
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import LimitError
from ._native import DIGITS, GRID_SQUARES

# Fingerprints are copied on every call and several are kept, so they must be small.
_FINGERPRINT_BYTES = 1 << 18

_Fingerprint = tuple[tuple[int, ...], np.dtype[Any], bytes]


def integer(value: Any) -> int:
    """The integer that a number is exactly."""
    if isinstance(value, np.integer):
        return operator.index(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        if _is_masked(value):
            raise ValueError("the number is masked")
        return integer(value[()])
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
    """The shape of an array or a frame of numbers, and its rows as 2-D arrays side by side.

    The arrays are views where they can be. None means that the entries must be read one by one.
    """
    # A frame's columns keep their own types: as one array, some could be rounded.
    parts = [_unmasked(column, name) for column in _columns(values)]
    shape = parts[0].shape if len(parts) == 1 else values.shape
    for part in parts:
        if part.dtype.kind in "bcmMSV":
            raise TypeError(f"{name} must hold integers or texts, not {part.dtype}")
    if len(parts) > 1 and (len(parts) > 2 or any(part.ndim > 1 for part in parts)):
        raise ValueError(f"{name} must have one or two plain columns, not {len(parts)}")
    if not parts or not all(part.dtype.char in "bhilqBHILQfd" for part in parts):
        return None
    width = 2 if len(parts) == 1 and shape[-1:] == (2,) else 1
    return shape, [_in_machine_form(part).reshape(-1, width) for part in parts]


def _in_machine_form(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def entries(values: Any) -> Any:
    """The items of an array or a column, or the rows of a frame, with their types and masks."""
    columns = _columns(values)
    if len(columns) != 1:
        return zip(*map(entries, columns), strict=True)
    array = np.asanyarray(columns[0])
    is_plain = array.dtype.kind in "iuUO" and not _is_masked(array)
    return array.tolist() if is_plain else array


def _columns(values: Any) -> list[Any]:
    """The columns of a frame, or anything else as its own one column."""
    if not hasattr(type(values), "columns"):
        return [values]
    if hasattr(values, "iloc"):
        return [column for _, column in values.items()]
    return [values[label] for label in values.columns]


def blocked_squares(board: Any) -> NDArray[np.uint8]:
    """A board's array as bytes, 1 where a square is blocked."""
    if isinstance(board, list | tuple):
        rows = [_unmasked(row, f"board[{y}]") for y, row in enumerate(board[:1])]
        _check_area(len(board) * sum(row.size for row in rows))
        board = [_unmasked(row, f"board[{y}]") for y, row in enumerate(board)]
        if len({row.shape for row in board}) > 1:
            raise ValueError("the rows of board differ in length")
    array = _unmasked(board, "board")
    if array.ndim == 1 and array.size:
        raise ValueError("board is one board; give distances a board for each row as boards")
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise ValueError(f"board must be 2-D and boolean, not {array.ndim}-D of {array.dtype}")
    _check_area(array.size)
    if array.dtype.kind != "b":
        array, given = array != 0, array
        if not np.array_equal(array, given):
            y, x = np.argwhere(array != given)[0]
            raise ValueError(f"board[{y}, {x}] is {given[y, x]}, but must be 0 or 1")
    return array.view(np.uint8)


def fingerprint(board: Any) -> _Fingerprint | None:
    """All that there is to a small 2-D array, in a form that is quick to compare."""
    if type(board) is not np.ndarray or board.ndim != 2 or board.nbytes > _FINGERPRINT_BYTES:
        return None
    return (board.shape, board.dtype, board.tobytes()) if board.dtype.kind in "biuf" else None


def array_of(fingerprint: _Fingerprint) -> NDArray[Any]:
    shape, dtype, contents = fingerprint
    return np.frombuffer(contents, dtype).reshape(shape)


def _check_area(squares: int) -> None:
    if squares > GRID_SQUARES:
        raise LimitError(f"board has {squares} squares, past the limit of {GRID_SQUARES}")


def _unmasked(values: Any, name: str) -> NDArray[Any]:
    if _is_masked(values):
        index = ", ".join(map(str, np.argwhere(np.ma.getmaskarray(values))[0]))
        raise ValueError(f"{name}[{index}] is masked")
    return np.asarray(values)


def _is_masked(values: Any) -> bool:
    # The first test spares plain arrays the import of `numpy.ma`.
    is_subclass = isinstance(values, np.ndarray) and type(values) is not np.ndarray
    return is_subclass and bool(np.ma.is_masked(values))
