"""The columns of pandas' and Polars' data frames, as they are."""

from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import leapers

ROWS = {
    "piece": ["knight", "rook", "2,3", "gnu"],
    "start": ["a1", "b2", "c1", "a1"],
    "target": ["b2", "e5", "c2", "e5"],
    "x": [2, 5, 3, 5],
    "y": [2.0, 5.0, 2.0, 5.0],
    "n": [3, 5, 9, 6],
    "height": [4, 5, 6, 7],
    "board": ["3x4", "quadrant", "9xinf", "plane"],
}

each_library = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


def one_by_one(boards):
    questions = zip(ROWS["start"], ROWS["target"], ROWS["piece"], boards, strict=True)
    distances = [leapers.distance(*question) for question in questions]
    return [-1 if distance is None else distance for distance in distances]


@each_library
def test_pieces_squares_and_boards_for_each_row(library):
    frame = library.DataFrame(ROWS)
    for boards, plain in [
        (None, [None] * 4),
        (frame["n"], ROWS["n"]),
        (frame[["n"]], ROWS["n"]),
        (frame["board"], ROWS["board"]),
        ((frame["n"], frame["height"]), zip(ROWS["n"], ROWS["height"], strict=True)),
    ]:
        found = leapers.distances(frame["start"], frame["target"], frame["piece"], boards=boards)
        assert found.tolist() == one_by_one(plain)
    found = leapers.distances(frame["start"], frame[["x", "y"]], frame["piece"], boards=frame["n"])
    assert found.tolist() == one_by_one(ROWS["n"])


@pytest.mark.parametrize("length", [0, 1, 2])
@each_library
def test_a_short_column_is_not_taken_for_a_pair(library, length):
    frame = library.DataFrame(ROWS).head(length)
    found = leapers.distances(frame["start"], frame[["x", "y"]], frame["piece"], boards=frame["n"])
    assert found.tolist() == one_by_one(ROWS["n"])[:length]


@each_library
def test_a_column_is_not_taken_for_the_sides_of_one_board(library):
    for sides in [[3, 8], [3, 8, 9]]:
        with pytest.raises(ValueError, match="boards"):
            leapers.distances("a1", "c3", board=library.Series(sides))


@each_library
def test_columns_of_categories_and_of_pairs(library):
    kind = "category" if library is pd else pl.Categorical
    pieces = library.Series(["rook", "zebra", "rook"], dtype=kind)
    targets = library.Series([(4, 4), (2, 3), (0, 9)])
    assert leapers.distances((0, 0), targets, pieces).tolist() == [2, 1, 1]


@each_library
def test_each_column_keeps_its_own_precision(library):
    exact = library.DataFrame({"x": [2**55 + 1], "y": [0.0]})
    assert leapers.distances((0, 0), exact, "wazir").tolist() == [2**55 + 1]
    rounded = library.DataFrame({"x": [1, 1], "y": np.array([1, 2**24 + 1], "f4")})
    with pytest.raises(leapers.LimitError, match=r"targets\[1, 1\]"):
        leapers.distances((0, 0), rounded)


@each_library
def test_a_missing_value_is_named(library):
    frame = library.DataFrame({"name": ["a1", None, "b2"], "x": [1, None, 3], "y": [1, 2, 3]})
    pieces = library.Series(["rook", None, "king"])
    for call, label in [
        (lambda: leapers.distances(frame["name"], "a1"), r"starts\[1\]"),
        (lambda: leapers.distances((0, 0), frame[["x", "y"]]), r"targets\[1, 0\]"),
        (lambda: leapers.distances("a1", "a1", pieces), r"piece\[1\]"),
        (lambda: leapers.distances("a1", "a1", boards=frame["x"]), r"boards\[1\]"),
    ]:
        with pytest.raises(ValueError, match=label):
            call()


# The piece moves along x alone, so an answer shows which column was taken for x.
ALONG_X = leapers.Solver("only 1,0")


@pytest.mark.parametrize(
    "labels",
    [
        "x y",
        "col row",
        "Column Row",
        "to_x to_y",
        "sx sy",
        "x1 y1",
        "posX posY",
        "c r",
        "dx dy",
        "knight_file knight_rank",
        "gx gy",
        "c1 r1",
    ],
)
@pytest.mark.parametrize("rows", [1, 2, 3])
@each_library
def test_columns_are_read_by_name(library, labels, rows):
    x, y = labels.split()
    frame = library.DataFrame({x: [1, 2, 3], y: [0, 0, 0]}).head(rows)
    for given in [frame, frame[[y, x]]]:
        assert ALONG_X.distances((0, 0), given).tolist() == [1, 2, 3][:rows]
        assert ALONG_X.check(given, (1, 0), (rows, 0)).verdict == "shortest"
        assert ALONG_X.map(given, window=1)[1, 0] == 0
        assert leapers.distance((0, 0), (4, 0), "wazir", block=given) == 6


@each_library
def test_sides_are_read_by_name(library):
    frame = library.DataFrame({"height": [1, 2], "width": [5, 6]})
    assert leapers.distances("a1", "e1", "wazir", boards=frame).tolist() == [4, 4]
    assert [row["board"] for row in leapers.survey("wazir", frame)] == [(5, 1), (6, 2)]


@each_library
def test_labels_inside_a_column_count_too(library):
    frame = library.DataFrame({"row": [0, 0], "col": [4, 5]})
    if library is pl:
        squares = frame.select(pl.struct("row", "col")).to_series()
    else:
        squares = frame.set_index(["row", "col"]).index
    assert ALONG_X.distances((0, 0), squares).tolist() == [4, 5]


@pytest.mark.parametrize("labels", ["column_0 column_1", "col1 col2", "p q", "b a"])
@each_library
def test_labels_that_only_count_leave_the_columns_in_order(library, labels):
    frame = library.DataFrame(dict(zip(labels.split(), [[4, 5], [0, 0]], strict=True)))
    assert ALONG_X.distances((0, 0), frame).tolist() == [4, 5]


@pytest.mark.parametrize("labels", ["from_x to_x", "y1 y2", "row n", "n x", "x n"])
@each_library
def test_labels_that_contradict_their_places_are_refused(library, labels):
    frame = library.DataFrame({label: [1, 2, 3] for label in labels.split()})
    with pytest.raises(ValueError, match=r"^targets has the labels"):
        leapers.distances((0, 0), frame)


@each_library
def test_a_row_of_a_frame_is_one_square(library):
    if library is pl:
        rows = list(pl.Series("square", [(4, 0), (5, 0)]))
    else:
        frame = pd.DataFrame({"y": [0, 0], "x": [4, 5]}, index=["near", "far"])
        rows = [row for _, row in frame.iterrows()]
        assert ALONG_X.distances((0, 0), rows).tolist() == [4, 5]
        assert ALONG_X.distances(rows[0], frame).tolist() == [0, 1]
    assert [ALONG_X.distance((0, 0), row) for row in rows] == [4, 5]


@pytest.mark.parametrize("rows", [1, 2, 3])
@each_library
def test_the_number_of_rows_changes_no_meaning(library, rows):
    frame = library.DataFrame({"x": [4, 5, 6], "y": [0, 0, 0], "b": [2, 3, 4]}).head(rows)
    x, y, b = frame["x"], frame["y"], frame["b"]
    assert ALONG_X.distances((0, 0), (x, y)).tolist() == [4, 5, 6][:rows]
    assert ALONG_X.distances((0, 0), (x.head(0), y.head(0))).shape == (0,)
    assert leapers.distances("a1", "d1", "wazir", boards=(x, b)).tolist() == [3] * rows
    for sides in [x, x.to_numpy(), frame[["x"]], (x, x)]:
        assert [row["board"] for row in leapers.survey("N", sides)] == [(n, n) for n in x]
    for call, name in [
        (lambda: leapers.distances((0, 0), x), "targets"),
        (lambda: leapers.distances((0, 0), frame[["x"]]), "targets"),
        (lambda: leapers.distances((0, 0), [x, y]), "targets"),
        (lambda: leapers.distances((0, 0), (y, x)), "targets"),
        (lambda: leapers.distances((0, 0), (x.to_numpy(), y.to_numpy())), "targets"),
        (lambda: leapers.distances((0, 0), (1, 1), b), "piece"),
        (lambda: leapers.survey(b), "piece"),
        (lambda: leapers.Solver(b), "piece"),
        (lambda: leapers.Solver(board=x), "board"),
        (lambda: leapers.Solver(board=frame[["x"]]), "board"),
        (lambda: leapers.Solver(block=x), "block"),
        (lambda: leapers.distance(x, y), "start"),
    ]:
        with pytest.raises(ValueError, match=f"^{name}"):
            call()


@each_library
def test_a_column_of_lists_holds_a_board_for_each_row(library):
    sides = [[3, 4], [3, 3]]
    for boards in [sides, library.Series(sides), np.array(sides, object), list(np.array(sides))]:
        assert leapers.distances("a1", "b2", boards=boards).tolist() == [4, -1]


@each_library
def test_a_null_among_integers_is_not_blamed_on_rounding(library):
    column = library.Series([2**55 + 1, 2, None], dtype="Int64" if library is pd else pl.Int64)
    frame = library.DataFrame({"y": [1, 2, 3], "x": column})
    for call, label in [
        (lambda: leapers.distances((0, 0), frame), r"targets\[2, 1\]"),
        (lambda: leapers.distances("a1", "a1", boards=column), r"boards\[2\]"),
        (lambda: leapers.Solver(block=frame), r"block\[2, 1\]"),
    ]:
        with pytest.raises(ValueError, match=f"^{label} is missing"):
            call()


@each_library
def test_a_frame_is_a_grid(library):
    kind = "boolean" if library is pd else pl.Boolean

    def grid(*second):
        columns = [[False, False], second, [False, False]]
        return library.DataFrame(
            {f"c{x}": library.Series(cells, dtype=kind) for x, cells in enumerate(columns)}
        )

    marks = library.DataFrame({"p": [".", "."], "q": ["#", "."], "r": [".", "."]})
    for board in [grid(True, False), marks]:
        assert leapers.distance("a2", "c2", "wazir", board) == 4
    with pytest.raises(ValueError, match=r"^board\[1, 1\] is missing"):
        leapers.Solver(board=grid(True, None))


def test_named_tuples_are_read_by_name():
    frame = pd.DataFrame({"row": [0, 0], "col": [4, 5]})
    for has_index in [True, False]:
        rows = list(frame.itertuples(index=has_index))
        assert [ALONG_X.distance((0, 0), row) for row in rows] == [4, 5]
        for targets in [rows, frame.itertuples(index=has_index)]:
            assert ALONG_X.distances((0, 0), targets).tolist() == [4, 5]
        assert ALONG_X.check(frame.itertuples(index=has_index)).verdict == "shortest"
        assert leapers.distance((0, 0), (9, 0), "wazir", block=rows) == 11
    assert ALONG_X.distance((0, 0), namedtuple("Pair", "first second")(3, 0)) == 3
    assert leapers.survey("N", namedtuple("Size", "height width")(3, 4))[0]["board"] == (4, 3)
    with pytest.raises(ValueError, match=r"^target has the labels 'row' and 'place'"):
        ALONG_X.distance((0, 0), namedtuple("Square", "row place")(0, 3))


def test_a_frame_without_labels_has_rows_and_columns():
    frame = pd.DataFrame([(4, 0), (5, 0)])
    assert [ALONG_X.distance((0, 0), row) for _, row in frame.iterrows()] == [4, 5]
    assert ALONG_X.distances((0, 0), (frame[0], frame[1])).tolist() == [4, 5]
    with pytest.raises(ValueError, match=r"^targets is one column"):
        ALONG_X.distances((0, 0), frame[0])


def test_a_null_is_no_endless_side():
    with pytest.raises(ValueError, match=r"^boards\[0, 1\]"):
        leapers.distances("a1", "a1", boards=pl.Series([[3, None]]))


def test_a_nullable_float_keeps_its_limit():
    frame = pd.DataFrame({"x": [1, 2**24 + 1], "y": [0, 0]}, dtype="Float32")
    assert ALONG_X.distances((0, 0), frame.head(1)).tolist() == [1]
    with pytest.raises(leapers.LimitError, match=r"^targets\[1, 0\].*rounded"):
        ALONG_X.distances((0, 0), frame)


def test_polars_widest_integers():
    frame = pl.DataFrame(
        {"x": [2**55 + 1, 10**30], "y": [0, 0]}, [("x", pl.Int128), ("y", pl.Int8)]
    )
    first = frame.head(1)
    for targets in [first, (first["x"], first["y"]), first.select(pl.concat_list("x", "y"))]:
        assert ALONG_X.distances((0, 0), targets).tolist() == [2**55 + 1]
    with pytest.raises(leapers.LimitError, match=r"^targets\[1, 0\]"):
        ALONG_X.distances((0, 0), frame)


def test_arrow_tables_and_numpy_records():
    table = pa.table({"row": [0, 0], "col": [4, 5]})
    records = np.array([(0, 4), (0, 5)], [("row", "i2"), ("col", "f8")])
    pairs = pa.array([[4, 0], [5, 0]])
    for targets in [table, table.to_batches()[0], (table["col"], table["row"]), pairs, records]:
        assert ALONG_X.distances((0, 0), targets).tolist() == [4, 5]
    assert leapers.distances("a1", pa.table({"to": ["b3", "h8"]})["to"]).tolist() == [1, 6]
    for targets, message in [
        (table["col"], "one column of numbers"),
        (pa.table({"x": [1, None], "y": [1, 2]}), r"\[1, 0\] is missing"),
        (table.append_column("n", table["col"]), "one or two columns"),
    ]:
        with pytest.raises(ValueError, match=f"^targets.*{message}"):
            leapers.distances((0, 0), targets)
