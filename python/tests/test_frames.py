"""The columns of pandas' and Polars' data frames, as they are."""

import numpy as np
import pandas as pd
import polars as pl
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

pytestmark = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


def one_by_one(boards):
    questions = zip(ROWS["start"], ROWS["target"], ROWS["piece"], boards, strict=True)
    distances = [leapers.distance(*question) for question in questions]
    return [-1 if distance is None else distance for distance in distances]


def test_pieces_squares_and_boards_for_each_row(library):
    frame = library.DataFrame(ROWS)
    for boards, plain in [
        (None, [None] * 4),
        (frame["n"], ROWS["n"]),
        (frame[["n"]], ROWS["n"]),
        (frame["board"], ROWS["board"]),
        (frame[["n", "height"]], zip(ROWS["n"], ROWS["height"], strict=True)),
    ]:
        found = leapers.distances(frame["start"], frame["target"], frame["piece"], boards=boards)
        assert found.tolist() == one_by_one(plain)
    found = leapers.distances(frame["start"], frame[["x", "y"]], frame["piece"], boards=frame["n"])
    assert found.tolist() == one_by_one(ROWS["n"])


@pytest.mark.parametrize("length", [0, 1, 2])
def test_a_short_column_is_not_taken_for_a_pair(library, length):
    frame = library.DataFrame(ROWS).head(length)
    found = leapers.distances(frame["start"], frame[["x", "y"]], frame["piece"], boards=frame["n"])
    assert found.tolist() == one_by_one(ROWS["n"])[:length]


def test_a_column_is_not_taken_for_the_sides_of_one_board(library):
    for sides in [[3, 8], [3, 8, 9]]:
        with pytest.raises(ValueError, match="boards"):
            leapers.distances("a1", "c3", board=library.Series(sides))


def test_columns_of_categories_and_of_pairs(library):
    kind = "category" if library is pd else pl.Categorical
    pieces = library.Series(["rook", "zebra", "rook"], dtype=kind)
    targets = library.Series([(4, 4), (2, 3), (0, 9)])
    assert leapers.distances((0, 0), targets, pieces).tolist() == [2, 1, 1]


def test_each_column_keeps_its_own_precision(library):
    exact = library.DataFrame({"x": [2**55 + 1], "y": [0.0]})
    assert leapers.distances((0, 0), exact, "wazir").tolist() == [2**55 + 1]
    rounded = library.DataFrame({"x": [1, 1], "y": np.array([1, 2**24 + 1], "f4")})
    with pytest.raises(leapers.LimitError, match=r"targets\[1, 1\]"):
        leapers.distances((0, 0), rounded)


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
