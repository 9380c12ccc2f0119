"""What the functions accept, and what they refuse."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import leapers

TARGETS = np.array([[1, 2], [2, 2], [100, 0], [7, 7]])
EXPECTED = [1, 4, 50, 6]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i4", ">i4", "u8", ">u8", "f2", "f4", "f8", "O"])
def test_any_dtype(dtype):
    found = leapers.distances((0, 0), TARGETS.astype(dtype))
    assert found.tolist() == EXPECTED and found.dtype == np.int64


def test_any_order_stride_or_alignment():
    unaligned = np.frombuffer(b"\0" + TARGETS.astype("i8").tobytes(), "i8", offset=1)
    for targets in [
        np.asfortranarray(TARGETS),
        np.asfortranarray(TARGETS, "f4"),
        np.repeat(TARGETS, 3, axis=0)[::3],
        TARGETS[::-1].copy()[::-1],
        unaligned.reshape(-1, 2),
        TARGETS.tolist(),
    ]:
        assert leapers.distances((0, 0), targets).tolist() == EXPECTED


def test_broadcasting():
    pieces = np.array([[1, 2], [2, 3], [1, 3]])
    found = leapers.distances((1, 1), TARGETS, piece=pieces[:, None], board="quadrant", base=0)
    expected = [
        [leapers.distance((1, 1), target, piece, "quadrant", base=0) for target in TARGETS]
        for piece in pieces
    ]
    assert found.tolist() == [[-1 if d is None else d for d in row] for row in expected]
    assert leapers.distances((0, 0), (1, 2)).shape == ()
    assert leapers.distances((0, 0), []).shape == (0,)
    with pytest.raises(ValueError, match="shape"):
        leapers.distances(TARGETS[:3], TARGETS)


def test_slabs_of_a_large_broadcast_keep_their_places():
    starts, targets = np.arange(2 * 71).reshape(71, 1, 2), np.arange(2 * 131).reshape(131, 2) ** 2
    expected = np.abs(targets - starts).sum(axis=-1)
    assert np.array_equal(leapers.distances(starts, targets, "wazir"), expected)
    far = np.zeros((20_000, 2))
    far[[12_345, 19_999], 1] = 0.5
    with pytest.raises(ValueError, match=r"targets\[12345, 1\]"):
        leapers.distances((0, 0), far)


@pytest.mark.parametrize(
    "bad", [0.5, math.nan, math.inf, 2.0**53, 2**63, -(2**63) - 1, 10**30, None, Fraction(1, 2)]
)
def test_a_bad_entry_is_named(bad):
    for targets in [[(1, 2), (3, 4), (5, bad)], np.array([(1, 2), (3, 4), (5, bad)])]:
        with pytest.raises(ValueError, match=r"targets\[2, 1\]"):
            leapers.distances((0, 0), targets)


def test_nothing_is_rounded_or_wrapped():
    big = 2**55 + 1
    assert leapers.distances((0, 0), [(big, 0.0)], "wazir").tolist() == [big]
    for targets in [np.full((1, 2), 2**64 - 1, "u8"), np.full((1, 2), 2**24, "f4")]:
        with pytest.raises(OverflowError, match=r"targets\[0, 0\]"):
            leapers.distances((0, 0), targets)
    with pytest.raises(OverflowError, match=r"query \[1\]"):
        leapers.distances((0, 0), np.array([[1, 2], [2**62, 0]]))
    with pytest.raises(ValueError, match=r"targets\[0, 1\] is missing"):
        leapers.distances((0, 0), np.ma.masked_equal(TARGETS, 2))


def test_single_numbers():
    for seven in [7, 7.0, np.int8(7), np.float32(7), Decimal(7), Fraction(7)]:
        assert leapers.distance((0, 0), (seven, seven)) == 6
    for bad in [7.5, math.nan, 1e18, np.float32(2**24), Decimal("nan"), Decimal("1e999999999")]:
        with pytest.raises(ValueError):
            leapers.distance((0, 0), (bad, 0))
    for bad in [7, ("1", "2"), None, {1, 2}, (True, False)]:
        with pytest.raises(TypeError, match=r"^target"):
            leapers.distance((0, 0), bad)


def test_numbers_of_any_size():
    far = 10**9999
    assert leapers.distance((0, 0), (8 * far, 3 * far), piece=(3, 8)) == far
    assert leapers.route((0, 0), (8 * far, 3 * far), piece=(3, 8)).runs() == [(far, [(8, 3)])]
    target = (10**100, 7)
    assert leapers.explain((0, 0), target).distance == leapers.distance((0, 0), target)
    with pytest.raises(leapers.LimitError):
        leapers.distance((0, 0), (10 * far, 0))


def test_answers_of_any_size_can_be_shown():
    far, knight = 10**5000, leapers.Solver()
    zeros, target = "0" * 5000, (2 * far, far)
    assert repr(knight.answer((0, 0), target)).startswith(f"Answer(distance=1{zeros}, method=")
    assert repr(knight.route((0, 0), target).runs()) == f"[Run(repeat=1{zeros}, moves=[(2, 1)])]"
    check = knight.check([(far, [(2, 1)]), (1, [(1, 1)])], (0, 0), (2 * far + 1, far + 1))
    assert repr(check).endswith(f"fault=1{zeros[1:]}1)")
    assert repr(knight.explain((0, 0), (2, 1))).startswith("Explanation(piece=(1, 2), gcd=(")


def test_a_list_of_moves_is_a_piece():
    text = leapers.Solver("only 1,2 2,1 -1,0", 9).map((1, 1))
    moves = [(1, 2), (2, 1), (-1, 0)]
    for piece in [moves, tuple(moves), set(moves), np.array(moves)]:
        assert leapers.Solver(piece, 9).map((1, 1)) == text
    assert leapers.distance((0, 0), (2, 1), [(1, 2)]) is None


def test_forms_of_a_board(tmp_path):
    file = tmp_path / "grid.txt"
    file.write_text("...\n...\n...\n...\n")
    rows = [[0, 0, 0]] * 4
    texts = [file.read_text(), file.read_bytes(), ["..."] * 4, ("...\n",) * 4, np.full(4, "...")]
    for board in [(3, 4), np.array([3, 4]), "3x4", file, str(file), *texts]:
        assert leapers.distance((1, 1), (3, 4), board=board) == 3
    for board in [rows, np.zeros((3, 4), bool).T, np.zeros((4, 3), "f4")]:
        assert leapers.distance((0, 0), (2, 3), board=board, base=0) == 3
    for board in [(3, None), (3, math.inf), "3xinf"]:
        assert leapers.distance((1, 1), (3, 10**18), board=board) == 5 * 10**17 + 1
    for block in [["b3", "c2"], "b3 c2", {"b3", "c2"}, np.array([(2, 3), (3, 2)])]:
        assert leapers.distance("a1", "h8", board=8, block=block) is None
    with pytest.raises(ValueError, match=r"board\[0, 1\] is 2"):
        leapers.distance((1, 1), (1, 1), board=[[0, 2], [0, 0]])
    with pytest.raises(FileNotFoundError, match=r"missing\.txt"):
        leapers.distance((1, 1), (1, 1), board=tmp_path / "missing.txt")


def test_letters_and_walls_of_a_grid():
    maze = ["S.X.", "..X.", "...E"]
    assert leapers.distance("S", "E", "wazir", maze) == 5
    assert leapers.Solver("rook", maze).distance("S", (4, 1)) == 3
    with pytest.raises(ValueError, match="line 4"):
        leapers.distance("S", "E", "rook", [*maze, ".O.."])
    assert leapers.distance("S", (4, 1), "rook", maze, wall="~") == 1
    assert leapers.distances("S", ["E", "S"], "wazir", maze, wrap="x").tolist() == [3, 0]


def test_a_grid_may_be_a_table_of_characters():
    maze = [list(row) for row in ["S.X.", "..X.", "...E"]]
    for board in [maze, tuple(maze), np.array(maze), list(np.array(maze)), np.array(maze, object)]:
        assert leapers.distance("S", "E", "wazir", board) == 5
    assert leapers.survey("wazir", [maze], wall="X")[0]["board"] == (4, 3)
    spaced = [list(". ."), list(". .")]
    assert leapers.distance_map("a1", "wazir", spaced, wall="#").shape == (2, 3)
    assert leapers.distance("S", "E", "wazir", [list("S#E"), list("   "), list("###")]) == 4
    with pytest.raises(ValueError, match=r"^board\[1, 0\] is '\.\.'"):
        leapers.Solver(board=[[".", "."], ["..", ""]])


def test_a_grid_file_is_read_again_once_it_has_changed(tmp_path):
    file = tmp_path / "grid.txt"
    for text, distance in [("...\n", 2), (".#.\n", None)]:
        file.write_text(text)
        assert leapers.distance((1, 1), (3, 1), "wazir", str(file)) == distance


def test_an_array_is_read_again_once_it_has_changed():
    blocked = np.zeros((1, 3), bool)
    for is_blocked, distance in [(False, 2), (True, None), (False, 2)]:
        blocked[0, 1] = is_blocked
        assert leapers.distance((0, 0), (2, 0), "wazir", blocked, base=0) == distance
    assert leapers.distance((0, 0), (0, 2), "wazir", blocked.T, base=0) == 2


def test_a_kept_solver_does_not_excuse_a_rounded_float():
    assert leapers.distance((1, 1), (2, 3), board=(2**53, 8)) == 1
    with pytest.raises(leapers.LimitError, match=r"board\[0\].*rounded"):
        leapers.distance((1, 1), (2, 3), board=(2.0**53, 8))


def test_lists_keep_the_masks_and_the_precision_of_their_rows():
    masked, rounded = np.ma.masked_equal(TARGETS, 100), np.array([[1, 2], [2**24 + 1, 0]], "f4")
    for targets in [list(masked), [tuple(row) for row in masked], (list(masked),)]:
        with pytest.raises(ValueError, match=r"2(, |\]\[)0\].* is missing"):
            leapers.distances((0, 0), targets)
    for targets in [list(rounded), [(1.0, 2.0), tuple(rounded[1])]]:
        with pytest.raises(leapers.LimitError, match=r"targets\[1, 0\].*rounded"):
            leapers.distances((0, 0), targets)
    for square in [masked[2], (np.ma.array(7, mask=True), 7)]:
        with pytest.raises(ValueError, match=r"target\[0\].* is missing"):
            leapers.distance((0, 0), square)
    assert leapers.distances((0, 0), list(np.ma.array(TARGETS))).tolist() == EXPECTED


def test_a_masked_board_is_refused():
    board = np.ma.array(np.zeros((3, 3), bool), mask=np.eye(3)[::-1])
    for given in [board, list(board)]:
        with pytest.raises(ValueError, match=r"board\[0.*2\] is missing"):
            leapers.distance("a1", "b3", board=given)


def test_numbers_on_an_array_need_a_base():
    board = np.zeros((4, 4), bool)
    for call in [
        lambda: leapers.distance((1, 1), (2, 3), board=board),
        lambda: leapers.distance("1,1", "2,3", board=board.tolist()),
        lambda: leapers.distance("a1", "b3", board=board, block=[(1, 1)]),
        lambda: leapers.distances(np.array([1, 1]), np.argwhere(~board), board=board),
        lambda: leapers.distance_map((1, 1), board=board),
        lambda: leapers.Solver(board=board).map("a1")[1, 1],
        lambda: leapers.survey(board=board, block=[(1, 1)]),
    ]:
        with pytest.raises(ValueError, match=r"base=.*\(column, row\)"):
            call()
    assert leapers.distance("a1", "b3", board=board) == 1
    assert leapers.survey(board=board)[0]["diameter"] == 5


def test_a_list_is_never_two_sides():
    for board in [[3, 8], np.array([3, 8])]:
        with pytest.raises(ValueError, match="boards"):
            leapers.distances((1, 1), [(3, 3), (3, 3)], board=board)
    with pytest.raises(ValueError, match="tuple"):
        leapers.distance((1, 1), (3, 3), board=[3, 8])


def test_limits_are_checked_before_memory_is_spent():
    huge = np.broadcast_to(np.int8(0), (10**6, 10**6))
    for board in [huge, [huge[0]] * 10**6]:
        with pytest.raises(leapers.LimitError, match="board"):
            leapers.Solver(board=board)


def test_forms_of_a_survey():
    rows = leapers.survey(("knight", "zebra"), range(3, 6), method="search")
    assert rows == leapers.survey([[1, 2], (3, 2)], [3, "4", (5, 5)]) and len(rows) == 6
    assert leapers.survey([1, 2], 3) == rows[:1]
    assert leapers.survey(["knight", "zebra"], "3..5") == rows
    grids = np.zeros((2, 4, 3), bool)
    for boards in [
        [[3, 4], [3, 4]],
        grids,
        list(grids),
        tuple(grids),
        grids.tolist(),
        [["..."] * 4] * 2,
    ]:
        assert [row["board"] for row in leapers.survey("knight", boards)] == [(3, 4)] * 2
    assert [row["piece"] for row in leapers.survey(["rook", "N"])] == ["rook", (1, 2)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: leapers.distance("a1", (2, 3)), "needs a board"),
        (lambda: leapers.distance("a1", "a9"), "off the board"),
        (lambda: leapers.distance("a1", "a2", piece="elephant"), "xiangqi"),
        (lambda: leapers.distance("a1", "a2", method="guess"), "gaussian"),
        (lambda: leapers.distance("a1", "a2", base=2), "0 or 1"),
        (lambda: leapers.distances((1, 1), TARGETS, board=8), r"query \[2\].*100,0"),
        (lambda: leapers.distance_map((0, 0)), "window"),
        (lambda: leapers.distance_map((0, 0), window=-1), "negative"),
        (lambda: leapers.explain("a1", "h8"), "board='plane'"),
        (lambda: leapers.distances("a1", ["c1", "b1"], block="b1"), r"\[1\]: the square b1 is bl"),
        (lambda: leapers.distances("a1", "e5", boards=[8, 3]), r"\[1\]: .* is off the board \(3x3"),
        (lambda: leapers.distances("a1", "a2", boards=[[3, 4, 5]]), r"^boards\[0\].* length is 3"),
        (lambda: leapers.distances("a1", "a2", boards=np.ones((2, 3))), r"^boards\[0\]"),
        (lambda: leapers.survey("rok"), "^piece: "),
        (lambda: leapers.survey(method="gaussian"), "cannot survey"),
        (lambda: leapers.Solver([(1, 2), (2, 1.5)]), r"^piece\[1, 1\]: "),
        (lambda: leapers.survey(board=(3, 4, 5)), "as a list"),
        (lambda: leapers.survey(board=["..S", ".#."]), r"\[grid\]"),
        (lambda: leapers.survey(board=[[".", "."], [".", "#"]]), r"\[grid\]"),
        (lambda: leapers.survey(board=[[0, 0, 0], [0, 1, 0]]), r"\[grid\]"),
        (lambda: leapers.survey(board=[3, np.eye(3) * 2]), r"^board\[1\]"),
        (lambda: leapers.count_routes((0, 0), (300_000, 0), "king"), "100000 moves"),
        (lambda: leapers.Solver().check([leapers.Run(2, [(2, 1)])]), "start and target"),
        (lambda: leapers.Solver().check(["g1", "i2"]), "^squares: i2 .* give a board"),
        (lambda: leapers.Solver().check(["a1", (2, 3)]), "needs a board"),
        (lambda: leapers.distance("a1", "a0"), "^target: "),
        (lambda: leapers.distance((1, 2, 3), (1, 1)), "^start .* length is 3"),
        (lambda: leapers.distance("a1", "a2", piece=(1, 2.5)), r"^piece\[1\]: "),
        (lambda: leapers.distance("a1", "a2", board=0), "^board: "),
        (lambda: leapers.distance("a1", "a2", block=["a3", "?!"]), r"^block\[1\]: "),
        (lambda: leapers.distance("a1", "a2", wrap="z"), "^wrap: "),
        (lambda: leapers.distance("a1", "a2", board=8, wall="#"), "^wall "),
        (lambda: leapers.distances((0, 0), [(1, 2), [(1, 2)]]), r"^targets\[1\]"),
        (lambda: leapers.distances((0, 0), np.zeros((4, 3), int)), r"^targets .*\(4, 3\)"),
        (lambda: leapers.distances("a1", ["a2", (1, 1)]), "needs a board"),
        (lambda: leapers.distances("a1", "a2", ["rook", "rok"]), r"^piece\[1\]: "),
        (lambda: leapers.distances("a1", "a2", boards=(3, 8)), "^boards "),
        (lambda: leapers.distances("a1", "a2", boards=np.array([8, 0])), r"^boards\[1\]: "),
        (lambda: leapers.distances("a1", "a2", board=8, boards=[8]), "both"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: leapers.Solver(["knight", "camel", "zebra"]), r"^piece .*knight\+camel"),
        (lambda: leapers.survey(means="no"), "^means must be True or False"),
        (lambda: leapers.route("a1", "b3").svg(solved="no"), "^solved must be True or False"),
    ],
)
def test_refusals_of_a_type(call, message):
    with pytest.raises(TypeError, match=message):
        call()
