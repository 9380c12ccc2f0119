"""Helps the native half with arrays, columns, and numbers that are not Python's integers.

Nothing here rounds a number or drops a mask.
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
from ._frames import columns_of
from ._native import DIGITS, GRID_SQUARES

# Fingerprints are copied on every call and several are kept, so they must be small.
_FINGERPRINT_BYTES = 1 << 18

_SEPARATORS = ' \t,;|"'

# A histogram sorts so few numbers, and counts more in parts of so many.
_FEW_NUMBERS = 1 << 10
_CACHED_NUMBERS = 1 << 15

_Fingerprint = tuple[tuple[int, ...], np.dtype[Any], bytes]


def integer(value: Any) -> int:
    """The integer that a number is exactly."""
    if isinstance(value, np.integer):
        return operator.index(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        if _is_masked(value):
            raise ValueError("the number is masked")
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
    """The shape of an array or a frame of numbers, and its rows as 2-D arrays side by side.

    The arrays are views where they can be. None means that the entries must be read one by one.
    """
    # A frame's columns keep their own types: as one array, some could be rounded.
    parts = [_unmasked(column, name) for column in columns_of(values)]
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
    columns = columns_of(values)
    if len(columns) != 1:
        return zip(*map(entries, columns), strict=True)
    array = np.asanyarray(columns[0])
    is_plain = array.dtype.kind in "iuUO" and not _is_masked(array)
    return array.tolist() if is_plain else array


def joined_rows(board: Any, name: str, wall: str | None) -> list[str] | None:
    """A board's rows as texts, if it is a table of characters."""
    if isinstance(board, list | tuple):
        first = next(iter(entries(board[0]) if hasattr(board[0], "shape") else board[0]), None)
    elif len(getattr(board, "shape", ())) == 2 and min(board.shape):
        first = np.asarray(columns_of(board)[0])[:1].flat[0]
    else:
        return None
    if not isinstance(first, str):
        return None
    _check_area(len(board) * (board.shape[1] if hasattr(board, "shape") else len(board[0])), name)
    rows = board if isinstance(board, list | tuple) else _unmasked(board, name).tolist()
    for y, row in enumerate(rows):
        for x, cell in enumerate(row if isinstance(row, Iterable) else [row]):
            if not (isinstance(cell, str) and len(cell) == 1 and cell not in "\r\n"):
                raise ValueError(f"{name}[{y}, {x}] is {cell!r}, but must be one character")
            if cell in _SEPARATORS and wall is None:
                raise ValueError(
                    f"{name}[{y}, {x}] is {cell!r}, which needs wall to say what is free"
                )
    # In a text, these could be taken to stand between the squares.
    free = next((mark for mark in "._~=" if mark not in (wall or "")), " ")
    marks = {ord(mark): free for mark in _SEPARATORS if mark not in (wall or "")}
    return ["".join(row).translate(marks) for row in rows]


def blocked_squares(board: Any, name: str) -> NDArray[np.uint8]:
    """A board's array as bytes, 1 where a square is blocked."""
    if isinstance(board, list | tuple):
        rows = [_unmasked(row, f"{name}[{y}]") for y, row in enumerate(board[:1])]
        _check_area(len(board) * sum(row.size for row in rows), name)
        board = [_unmasked(row, f"{name}[{y}]") for y, row in enumerate(board)]
        if len({row.shape for row in board}) > 1:
            raise ValueError(f"the rows of {name} differ in length")
    array = _unmasked(board, name)
    if array.ndim == 1 and array.size and name == "board":
        raise ValueError("board is one board; give distances a board for each row as boards")
    if array.ndim != 2 or array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must be 2-D and boolean, not {array.ndim}-D of {array.dtype}")
    _check_area(array.size, name)
    if array.dtype.kind == "b":
        return array.view(np.uint8)
    # A frame of nullable or mixed types comes as objects, and pandas' null cannot be compared.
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
    counted = _counted(flat) if flat.size > _FEW_NUMBERS else None
    values, counts = counted or np.unique(flat[flat >= 0], return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def _counted(flat: NDArray[np.int64]) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """The same as two arrays, unless the numbers lie too far apart for a bin each."""
    # Without its sign, a negative number is larger than any other.
    least, most = int(flat.view(np.uint64).min()), int(flat.max())
    if not 0 <= most - least <= flat.size:
        return None
    # The first bin takes what is left out. A part stays in the cache, unless the bins are more.
    bins = np.zeros(most - least + 2, np.int64)
    length = max(_CACHED_NUMBERS, bins.size)
    for first in range(0, flat.size, length):
        part = flat[first : first + length] - (least - 1)
        bins += np.bincount(np.maximum(part, 0, out=part), minlength=bins.size)
    found = np.flatnonzero(bins[1:])
    return found + least, bins[found + 1]


def fingerprint(board: Any) -> _Fingerprint | None:
    """All that there is to a small 2-D array, in a form that is quick to compare."""
    if type(board) is not np.ndarray or board.ndim != 2 or board.nbytes > _FINGERPRINT_BYTES:
        return None
    return (board.shape, board.dtype, board.tobytes()) if board.dtype.kind in "biuf" else None


def array_of(fingerprint: _Fingerprint) -> NDArray[Any]:
    shape, dtype, contents = fingerprint
    return np.frombuffer(contents, dtype).reshape(shape)


def _check_area(squares: int, name: str) -> None:
    if squares > GRID_SQUARES:
        raise LimitError(f"{name} has {squares} squares, past the limit of {GRID_SQUARES}")


def _unmasked(values: Any, name: str) -> NDArray[Any]:
    if _is_masked(values):
        index = ", ".join(map(str, np.argwhere(np.ma.getmaskarray(values))[0]))
        raise ValueError(f"{name}[{index}] is masked")
    return np.asarray(values)


def _is_masked(values: Any) -> bool:
    # The first test spares plain arrays the import of `numpy.ma`.
    is_subclass = isinstance(values, np.ndarray) and type(values) is not np.ndarray
    return is_subclass and bool(np.ma.is_masked(values))
