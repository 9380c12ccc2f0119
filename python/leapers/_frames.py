"""What the labels and the layout of a data frame, or of its columns, say about their meaning.

Neither pandas nor Polars is imported: their objects are known by their attributes.
"""

import re
from collections.abc import Sequence
from numbers import Number
from typing import Any, NoReturn

import numpy as np

# What may be run together with the name of an axis, as in `sx` or `tocol`.
_ROLE = "(?:from|start|source|src|to|target|end|goal|dest|destination|dst|pos|[stdepn])?"
_AXES = ("x|col|column|file|width", "y|row|rank|height")
# These tell an axis only if the other label tells the other.
_INITIALS = ("c|w", "r|h")
# What Polars and R call unnamed columns, and the leaps after a merge.
_NEUTRAL = r"(?:[Cc]ol|[Cc]olumn|X)[_ ]?\d+|[ab]_[xy]"


class Columns:
    """Two columns side by side: x and y, or the width and the height."""

    def __init__(self, columns: Sequence[Any]) -> None:
        self.columns = list(columns)
        self.shape = len(columns[0]), 2

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self) -> NoReturn:
        raise TypeError("as one array, some of the numbers could be rounded")


def columns_of(values: Any) -> list[Any]:
    """The columns of a frame, or anything else as its own one column."""
    if isinstance(values, Columns):
        return values.columns
    if not hasattr(type(values), "columns"):
        return [values]
    if hasattr(values, "iloc"):
        return [column for _, column in values.items()]
    return [values[label] for label in values.columns]


def arranged(values: Any, name: str, takes_numbers: bool) -> Any:
    """Squares, pieces or boards, in a form that means the same for any number of rows.

    A column of plain numbers is refused unless the argument `takes_numbers`.
    """
    if isinstance(values, tuple | list):
        return _joined(values, name)
    if getattr(values, "nlevels", 1) > 1:
        values = values.to_frame()
    elif hasattr(getattr(values, "dtype", None), "to_schema"):
        values = values.struct.unnest()
    columns = columns_of(values)
    _refuse_missing(columns, name)
    if len(columns) == 2:
        is_reversed = _is_reversed([column.name for column in columns], name)
        return Columns(columns[::-1] if is_reversed else columns)
    if len(columns) != 1:
        return values
    column = columns[0]
    if _is_row(column):
        return tuple(column.array)[:: -1 if _is_reversed(list(column.index), name) else 1]
    if is_column(column) and not takes_numbers:
        raise ValueError(
            f"{name} is one column of numbers: give two, as frame[['x', 'y']], "
            "or one pair as a tuple"
        )
    return column


def is_column(values: Any) -> bool:
    """Whether this is a column of numbers, which is no pair even if it has two rows."""
    return _is_series(values) and len(values) > 0 and _holds_numbers(values) and not _is_row(values)


def pair_order(values: Any) -> int:
    """For two items where one pair is wanted: 1 for x first, -1 for y first, 0 for no pair."""
    if not _is_series(values):
        columns = columns_of(values)
        return 0 if len(columns) == 1 and is_column(columns[0]) else 1
    if _is_row(values):
        return -1 if _axes(list(values.index)) == [1, 0] else 1
    # Polars hands out each pair of a list column as a series with no name.
    return 0 if isinstance(values.name, str) and values.name and _holds_numbers(values) else 1


def holds_boards(values: Any) -> bool:
    """Whether an array or a frame is several boards, and not one grid."""
    columns = columns_of(values)
    if len(columns) == 2:
        return set(_axes([column.name for column in columns])) == {0, 1}
    return len(columns) == 1 and np.ndim(columns[0]) in (1, 3) and not _is_row(values)


def _joined(two: Sequence[Any], name: str) -> Any:
    """A tuple of two columns as a frame. With two rows, they would pass for two pairs."""
    if not all(_holds_numbers(each) and not _is_row(each) for each in two):
        return two
    has_series = any(map(_is_series, two))
    if isinstance(two, list) and not has_series:
        return two
    if isinstance(two, list) or not has_series:
        raise ValueError(
            f"{name} could be two columns or two pairs: join columns with np.column_stack, "
            "or give pairs as a list of tuples"
        )
    labels = [getattr(each, "name", None) for each in two]
    if labels[0] != labels[1] and _is_reversed(labels, name):
        raise ValueError(f"{name} is (x, y), but its columns are {labels[0]!r} and {labels[1]!r}")
    if len(two[0]) != len(two[1]):
        raise ValueError(f"the two columns of {name} differ in length")
    _refuse_missing(two, name)
    return Columns(two)


def _is_series(values: Any) -> bool:
    return hasattr(type(values), "to_frame")


def _is_row(values: Any) -> bool:
    """Whether this is two numbers from one row of a pandas frame, as `row[["x", "y"]]`."""
    if not (hasattr(values, "iloc") and values.shape == (2,) and _holds_numbers(values)):
        return False
    labels = list(values.index)
    is_numbered = not isinstance(values.name, str | None)
    return all(isinstance(label, str) for label in labels) and (
        is_numbered or set(labels) == {"a", "b"} or set(_axes(labels)) == {0, 1}
    )


def _holds_numbers(values: Any) -> bool:
    if len(getattr(values, "shape", ())) != 1:
        return False
    first = np.asarray(values.head(1) if hasattr(values, "head") else values[:1])
    if first.shape == (0,):
        return first.dtype.kind in "iuf"
    return first.shape == (1,) and isinstance(first[0], Number)


def _is_reversed(labels: Sequence[Any], name: str) -> bool:
    """Whether two labels put y first. Refused if only one does, or both name the same axis."""
    if all(isinstance(label, str) and re.fullmatch(_NEUTRAL, label) for label in labels):
        return False
    first, second = _axes(labels)
    if (first == 1) != (second == 0):
        raise ValueError(
            f"{name} has the labels {labels[0]!r} and {labels[1]!r}, which do not tell x from y: "
            "rename them"
        )
    return first == 1


def _axes(labels: Sequence[Any]) -> list[int | None]:
    """For each label, 0 if it names x, 1 if it names y, or None."""
    if {*(axes := [_axis(label, _AXES) for label in labels])} != {None}:
        return axes
    initials = [_axis(label, _INITIALS) for label in labels]
    return initials if set(initials) == {0, 1} else axes


def _axis(label: Any, names: Sequence[str]) -> int | None:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", label) if isinstance(label, str) else []
    found = [
        axis
        for axis, name in enumerate(names)
        if any(re.fullmatch(f"{_ROLE}(?:{name}){_ROLE}", word.lower()) for word in words)
    ]
    return found[0] if len(found) == 1 else None


def _refuse_missing(columns: Sequence[Any], name: str) -> None:
    """NumPy would turn a column with a null into floats, and round its other numbers."""
    for position, column in enumerate(columns):
        if index := _first_missing(column):
            raise ValueError(f"{name}{index + [position] * (len(columns) > 1)} is missing")


def _first_missing(column: Any) -> list[int]:
    if hasattr(column, "null_count") and _is_series(column):
        if column.null_count():
            return [column.is_null().arg_max()]
        if column.dtype.is_nested() and column.explode().null_count():
            rows = enumerate(column.to_list())
            return next(([y, row.index(None)] for y, row in rows if None in row), [])
    elif hasattr(column, "hasnans"):
        is_plain = isinstance(column.dtype, np.dtype) and column.dtype.kind != "O"
        if not is_plain and column.hasnans:
            return [int(np.argmax(column.isna()))]
    return []
