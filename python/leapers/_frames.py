"""The one path by which frames, their columns and rows, and named tuples lose their labels.

pandas, Polars and Arrow are not imported: their objects are known by their attributes.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from numbers import Number
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._native import axis_named

X, Y = 0, 1

# A frame's label may hold these words beside the names of a table's columns.
_MORE_WORDS = {"file": X, "rank": Y}
# An initial names an axis only if the other label's names the other axis.
_INITIALS = {"c": X, "w": X, "r": Y, "h": Y}


class Columns:
    """Two arrays side by side, each with its own type: x and y, or the width and the height."""

    def __init__(self, first: NDArray[Any], second: NDArray[Any]) -> None:
        self.parts = [first, second]
        self.shape = len(first), 2

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self) -> NoReturn:
        raise TypeError("as one array, some of the numbers could be rounded")


def unlabelled(values: Any, name: str, wanted: Literal["pair", "pairs", "boards"]) -> Any:
    """Squares, pieces or boards as a tuple, a list, a plain array or `Columns`, with x first.

    One column of numbers is refused, unless `boards` are wanted: with two rows it would pass for a
    pair. Where one `pair` is wanted, a series that has no text for its name is one.
    """
    if isinstance(values, Columns):
        return values
    if hasattr(type(values), "_fields"):
        # `itertuples` puts the frame's index first.
        first = int(values._fields[:1] == ("Index",))
        return tuple(_x_first(values._fields[first:], values[first:], name))
    if isinstance(values, tuple | list):
        return _joined(values, name)
    if _is_row(values):
        return tuple(_x_first(tuple(values.index), tuple(values.array), name))
    labels, columns = columns_of(values)
    if len(columns) == 2:
        return Columns(*_x_first(labels, arrays_of(columns, name), name))
    if len(columns) != 1:
        raise ValueError(f"{name} must have one or two columns, not {len(columns)}")
    (array,) = arrays_of(columns, name)
    is_named = isinstance(labels[0], str) and labels[0] != ""
    is_refused = wanted == "pairs" or (wanted == "pair" and is_named)
    if is_refused and _is_column(columns[0]) and len(array) and _holds_numbers(array):
        raise ValueError(
            f"{name} is one column of numbers: give two, as frame[['x', 'y']], "
            "or one pair as a tuple"
        )
    return array


def columns_of(values: Any) -> tuple[tuple[Any, ...], list[Any]]:
    """The labels and the columns of a frame. Anything else is its own one column."""
    kind = getattr(values, "dtype", None)
    if getattr(values, "nlevels", 1) > 1:  # pandas' MultiIndex
        values = values.to_frame()
    elif hasattr(kind, "to_schema"):  # Polars' struct
        values = values.struct.unnest()
    if hasattr(type(values), "column_names"):  # Arrow's table
        return tuple(values.column_names), list(values.columns)
    if hasattr(type(values), "columns"):
        if hasattr(values, "iloc"):
            return tuple(values.columns), [column for _, column in values.items()]
        return tuple(values.columns), values.get_columns()
    if fields := getattr(kind, "names", None):  # NumPy's records
        return fields, [values[field] for field in fields]
    return (getattr(values, "name", None),), [values]


def arrays_of(columns: Sequence[Any], name: str) -> list[NDArray[Any]]:
    """Each column as an array that rounds nothing. A missing or masked value is refused."""
    for position, column in enumerate(columns):
        if index := _first_missing(column):
            raise ValueError(f"{name}{index + [position] * (len(columns) > 1)} is missing")
    return [_exact_array(column) for column in columns]


def holds_boards(values: Any) -> bool:
    """Whether an array or a frame is several boards, and not one grid."""
    labels, columns = columns_of(values)
    if len(columns) == 2:
        return set(_axes(labels)) == {X, Y}
    return len(columns) == 1 and np.ndim(columns[0]) in (1, 3) and not _is_row(values)


def _exact_array(column: Any) -> NDArray[Any]:
    if hasattr(column, "is_null") and "Int128" in str(getattr(column, "dtype", None)):
        # Polars has integers that NumPy lacks.
        return np.fromiter(column.to_list(), object)
    # pandas before 2.2 would widen a nullable Float32, which hides that it may have been rounded.
    kind = getattr(getattr(column, "dtype", None), "numpy_dtype", None)
    return np.asarray(column, kind if kind == np.float32 else None)


def _first_missing(column: Any) -> list[int]:
    """The index of the first null. NumPy would make it NaN, and round the integers beside it."""
    if hasattr(column, "is_null"):  # Polars and Arrow
        count = column.null_count() if callable(column.null_count) else column.null_count
        nulls = np.asarray(column.is_null() if count else [])
    elif hasattr(column, "hasnans") and column.dtype not in (np.float32, np.float64):  # pandas
        nulls = np.asarray(column.isna())
    else:
        nulls = np.asarray(getattr(column, "mask", []) if isinstance(column, np.ndarray) else [])
    return np.argwhere(nulls)[0].tolist() if nulls.any() else []


def _joined(two: Sequence[Any], name: str) -> Any:
    """Two columns in a tuple as `Columns`. With two rows, they would pass for two pairs."""
    if not all(_holds_numbers(each) and not _is_row(each) for each in two):
        return two
    has_columns = any(map(_is_column, two))
    if isinstance(two, list) and not has_columns:
        return two
    if isinstance(two, list) or not has_columns:
        raise ValueError(
            f"{name} could be two columns or two pairs: join columns with np.column_stack, "
            "or give pairs as a list of tuples"
        )
    first, second = labels = tuple(getattr(each, "name", None) for each in two)
    if _axes(labels) == (Y, X):
        raise ValueError(f"{name} is (x, y), but its columns are {first!r} and {second!r}")
    if len(two[0]) != len(two[1]):
        raise ValueError(f"the two columns of {name} differ in length")
    return Columns(*arrays_of(two, name))


def _is_column(values: Any) -> bool:
    """Whether this is a series of pandas or Polars, or an array of Arrow."""
    return hasattr(values, "to_frame") or hasattr(values, "to_pylist")


def _is_row(values: Any) -> bool:
    """Whether this is two numbers from one row of a pandas frame, as `row[["x", "y"]]`."""
    if not (hasattr(values, "iloc") and values.shape == (2,) and _holds_numbers(values)):
        return False
    labels = tuple(values.index)
    # A row takes its name from the frame's index, and a column from its label.
    return all(isinstance(label, str) for label in labels) and (
        not isinstance(values.name, str) or {*labels} == {"a", "b"} or {*_axes(labels)} == {X, Y}
    )


def _holds_numbers(values: Any) -> bool:
    """Whether this has one axis, and numbers along it."""
    first = _exact_array(values.head(1) if hasattr(values, "head") else values[:1])
    if first.shape == (0,):
        return first.dtype.kind in "iuf"
    return first.shape == (1,) and isinstance(first[0], Number)


def _x_first(labels: tuple[Any, ...], items: Sequence[Any], name: str) -> Sequence[Any]:
    """Two items by their labels if both name an axis, and in order if neither does."""
    axes = _axes(labels) if len(labels) == 2 else (None, None)
    if axes not in ((X, Y), (Y, X), (None, None)):
        raise ValueError(
            f"{name} has the labels {labels[0]!r} and {labels[1]!r}, which do not tell x from y: "
            "rename them"
        )
    return items[::-1] if axes == (Y, X) else items


@lru_cache
def _axes(labels: tuple[Any, ...]) -> tuple[int | None, ...]:
    """The axis that each label names, if it names one."""
    texts = [label if isinstance(label, str) else "" for label in labels]
    if all(re.fullmatch(r"col(umn)?[_ ]?\d+", text.lower()) for text in texts):
        # Polars and many people number their columns so.
        return (None,) * len(labels)
    words = [
        [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]
        for text in texts
    ]
    axes = tuple(_only({*map(_axis_of_word, each)}) for each in words)
    initials = tuple(_only({*map(_INITIALS.get, each)}) for each in words)
    return initials if {*axes} == {None} and {*initials} == {X, Y} else axes


def _axis_of_word(word: str) -> int | None:
    bare = re.sub("^(pos|[dpn])|pos$", "", word)
    return _only({_MORE_WORDS.get(word), axis_named(word), axis_named(bare)})


def _only(axes: set[int | None]) -> int | None:
    named = axes - {None}
    return named.pop() if len(named) == 1 else None
