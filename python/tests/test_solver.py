"""A solver's questions, and the objects that answer them."""

import itertools
import math
import pydoc
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import leapers

KNIGHT = leapers.Solver()


def test_the_squares_of_each_question_settle_the_default_board():
    assert (KNIGHT.distance("a1", "b2"), KNIGHT.distance((1, 1), (2, 2))) == (4, 2)
    assert KNIGHT.distances("a1", ["b2", "h8"]).tolist() == [4, 6]


def test_an_answer_tells_its_method_and_why_there_is_no_route():
    assert KNIGHT.answer((0, 0), (2, 1)) == leapers.Answer(1, "formula", None)
    answer = leapers.Solver(block="b3 c2", method="search").answer("a1", "h8")
    assert (answer.distance, answer.method) == (None, "search") and "blocked" in answer.reason


def test_a_route_is_a_sequence():
    route = leapers.route((1, 1), (5, 9000), "gnu", (9, 9000), wrap="x")
    squares = list(route)
    assert len(route) == len(squares) and squares[-1] == (5, 9000)
    assert [route[index] for index in range(-len(route), len(route))] == squares * 2
    for chosen in [slice(3, 40, 7), slice(None, None, -5), slice(-3, 10**30), slice(5, 5)]:
        assert route[chosen] == squares[chosen]
    assert list(reversed(route)) == squares[::-1]
    assert np.array_equal(route, squares) and np.asarray(route).dtype == np.int64
    with pytest.raises(IndexError):
        route[len(route)]
    with pytest.raises(leapers.LimitError):
        np.asarray(route, dtype=np.int8)


def test_a_long_route_is_lazy():
    route = leapers.route((0, 0), (2 * 10**18, 10**18))
    assert len(route) == 10**18 + 1
    assert (route[10**17], route[-2]) == ((2 * 10**17, 10**17), (2 * 10**18 - 2, 10**18 - 1))
    assert route._repr_svg_() is None
    with pytest.raises(MemoryError):
        np.asarray(route)


def test_names_have_no_limit_of_digits():
    far = 10**5000
    names = leapers.route((far, 0), (far + 1, 2)).names()
    assert list(names) == ["1" + "0" * 5000 + ",0", "1" + "0" * 4999 + "1,2"]


def test_routes_are_equal_by_their_squares():
    routes = list(KNIGHT.routes("a1", "h8"))
    assert len(set(routes)) == 108 and routes[0] != routes[1]
    assert routes.count(KNIGHT.route("a1", "h8")) == 1
    assert KNIGHT.route("a1", "h8") in set(routes)


def test_there_may_be_infinitely_many_routes():
    assert leapers.count_routes((1, 1), (4, 6), "nightrider", "quadrant") == math.inf


def test_routes_are_lazy():
    first, second = itertools.islice(KNIGHT.routes((0, 0), (1000, 1000)), 2)
    assert first != second and first.distance == second.distance == 668


@pytest.mark.parametrize(
    ("arguments", "verdict", "fault"),
    [
        ((["a1", "b3", "c5"],), "shortest", None),
        ((np.array([(0, 0), (1, 2)]),), "shortest", None),
        ((["a1", "b3", "d4", "c2"],), "longer", 1),
        ((["a1", "b3", "b4"],), "illegal", 2),
        ((["g1", "i2", "h4"], "g1", "h4"), "illegal", 1),
        ((["i2", "g1"], None, "g1"), "illegal", None),
        ((np.array([(0, 0), (1, 2), (1, 3)], "i4"),), "illegal", 2),
        (("NO", (0, 0), (1, 2)), "unreadable", None),
        (("\ud800",), "unreadable", None),
        ((b"0 0\n1 2\n", (0, 0), (1, 2)), "shortest", None),
        ((["a1", "b3"], "a1", "c2"), "illegal", 1),
        (("a1\nb3\n", "a1", "b3"), "shortest", None),
        (([leapers.Run(10**17, [(2, 1)])], (0, 0), (2 * 10**17, 10**17)), "shortest", None),
        (([(2, [(2, 1)]), [1, [[1, 2]]]], (0, 0), (5, 4)), "shortest", None),
        ((None, "a1", "b3"), "illegal", None),
        ((KNIGHT.route("a1", "b2"),), "shortest", None),
        ((KNIGHT.route((0, 0), (10**18, 7)),), "shortest", None),
    ],
)
def test_checks(arguments, verdict, fault):
    check = KNIGHT.check(*arguments)
    assert (check.verdict, check.fault) == (verdict, fault), check.reason


def test_a_route_is_checked_against_the_ends_and_the_board_that_are_asked_for():
    route = KNIGHT.route("a1", "b3")
    assert KNIGHT.check(np.asarray(route)).verdict == "shortest"
    assert KNIGHT.check(route, "b1", "c3").verdict == "illegal"
    assert leapers.Solver(block="b3").check(route).verdict == "illegal"
    assert leapers.Solver("camel").check(None, "a1", "b1").verdict == "shortest"


def test_a_route_of_another_solver_is_judged_by_its_squares():
    torus, flat = leapers.Solver("king", 8, wrap="xy"), leapers.Solver("king", 8)
    check = flat.check(torus.route("a1", "h8"))
    assert (check.verdict, check.reason) == (
        "illegal",
        "the move from a1 to h8 is no move of this piece",
    )
    assert torus.check(flat.route("a1", "h8")).verdict == "longer"
    grid, from_zero = leapers.Solver(board=["." * 8] * 8), leapers.Solver(board=8, base=0)
    for finder, judge in itertools.permutations([KNIGHT, grid, from_zero], 2):
        assert judge.check(finder.route("a1", "g6")).verdict == "shortest"
    assert leapers.Solver(board=8).check(from_zero.route((0, 0), (1, 2))).verdict == "illegal"


@pytest.mark.parametrize(
    ("solver", "start", "target"),
    [
        (KNIGHT, (1, 1), (2, 2)),
        (KNIGHT, (0, 0), (3, 3)),
        (leapers.Solver(block=(5, 5)), (1, 1), (10, 10)),
        (leapers.Solver(board="plane"), "a1", "b2"),
        (leapers.Solver(board=["." * 40] * 5, block=(9, 1)), (1, 1), (40, 2)),
        (leapers.Solver("rook", ["S.#", "..E"], block="b2"), "S", "E"),
        (leapers.Solver((13, 14), np.zeros((40, 40), bool)), "a1", "b2"),
        (leapers.Solver("R7", (4, 100), wrap="xy"), (1, 1), (4, 50)),
    ],
)
def test_every_form_of_a_route_checks(solver, start, target):
    route = solver.route(start, target)
    names = list(route.names())
    for form in [route, names, " ".join(names)]:
        assert solver.check(form).verdict == solver.check(form, start, target).verdict == "shortest"
    assert solver.check(route.runs(), start, target).verdict == "shortest"


def test_a_square_is_found_without_walking():
    route = leapers.route((1, 1), (3, 10**18), board="3xinf")
    for index in [0, 1, 10**17 + 1, route.distance]:
        assert route[index] in route and route.index(route[index]) == index
    assert route.index("b3") == 1
    assert not any(other in route for other in [(3, 10**17), "z9", "?", None, 7, (1, 2.5)])
    with pytest.raises(ValueError, match="not on the route"):
        route.index((1, 2))


def test_a_histogram_counts_the_array():
    field = KNIGHT.map((0, 0), window=150, parity="odd")
    for change in [lambda z: z, lambda z: z + 10**17, lambda z: z * 10**9, lambda z: -z]:
        shown = field.array >= 0
        field.array[shown] = change(field.array[shown] % 1000)
        expected = Counter(field.array[field.array >= 0].tolist())
        assert list(field.histogram().items()) == sorted(expected.items())


def test_a_map_answers_alike_before_its_array_is_made():
    field = leapers.Solver("gold", 9, block="c2").map("b1", moves=4, parity="even")

    def answers():
        squares = itertools.product(range(1, 10), repeat=2)
        return [field[square] for square in squares], field.histogram(), field.extent, repr(field)

    before = answers()
    assert "array" not in vars(field) and field.array.max() == 4 and answers() == before


def test_a_map_is_indexed_by_squares():
    field = leapers.Solver(board=(8, 5), block="c2").map("a1", moves=3)
    assert [field["b3"], field[2, 3], field["c2"], field["h5"]] == [1, 1, None, None]
    assert field.origin == (1, 1) and np.asarray(field).shape == (5, 8)
    assert list(field.histogram().items())[:2] == [(0, 1), (1, 1)]
    assert sum(field.histogram().values()) == (field.array >= 0).sum()
    for outside in [(0, 1), (1, 6), (10**30, 1)]:
        with pytest.raises(IndexError):
            field[outside]
    with pytest.raises(TypeError, match=r"field\.array"):
        list(field)


def test_the_extent_puts_each_square_at_its_coordinates():
    field = leapers.Solver("fN+sW").map((-7, 20), window=3)
    image = Figure().subplots().imshow(field.array, extent=field.extent, origin="lower")
    left, right, low, high = image.get_extent()
    assert (left, right, low, high) == (-10.5, -3.5, 16.5, 23.5)
    assert image.get_array()[int(22 - low), int(-6 - left)] == field[-6, 22] == 1


def test_a_law_gives_counts_at_any_distance():
    law = KNIGHT.growth((0, 0))
    counts = KNIGHT.map((0, 0), moves=9).histogram()
    assert {n: law.at(n) for n in range(10)} == counts
    assert law.within(9) == sum(counts.values())
    assert law.at(10**18) == 28 * 10**18 - 20 and "28n - 20" in str(law)
    with pytest.raises(ValueError, match=r"^n is negative"):
        law.at(-1)


def test_answers_show_themselves_in_a_notebook():
    assert ElementTree.fromstring(KNIGHT.route("a1", "h8")._repr_svg_()).tag.endswith("svg")
    assert KNIGHT.map("a1")._repr_png_().startswith(b"\x89PNG")
    for text in [KNIGHT.growth((0, 0)), KNIGHT.explain((0, 0), (9, 9))]:
        assert ElementTree.fromstring(text._repr_html_()).text == str(text)


def test_pictures_are_saved_by_their_ending(tmp_path):
    field, route = KNIGHT.map("a1"), KNIGHT.route("a1", "h8")
    field.save(tmp_path / "field.PNG", size=(320, 200))
    assert (tmp_path / "field.PNG").read_bytes()[16:24] == bytes([0, 0, 1, 64, 0, 0, 0, 200])
    route.save(tmp_path / "route.svg", title="A < B")
    assert ElementTree.parse(tmp_path / "route.svg").find("{*}title").text == "A < B"
    assert "6 moves" in route.svg() and "6 moves" not in route.svg(solved=False)
    with pytest.raises(ValueError, match=r"^path .*\.png"):
        field.save(tmp_path / "field.jpg")
    assert len(list(tmp_path.iterdir())) == 2


def test_help_has_no_long_line():
    for name in [*filter(str.islower, leapers.__all__), "Solver", "Route", "Map", "Law"]:
        text = pydoc.plaintext.document(getattr(leapers, name))
        assert max(map(len, text.splitlines())) < 400, name
