"""Everything that the package hands out can be pickled, and old pickles load."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest

import leapers


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_functions_and_classes_are_found_again():
    for name in leapers.__all__:
        if name.islower() or type(getattr(leapers, name)) is type:
            assert copied(getattr(leapers, name)) is getattr(leapers, name)
    assert isinstance(copied(leapers.LimitError("too far")), leapers.LimitError)


def test_answers_come_back_equal():
    knight = leapers.Solver()
    for value in [
        knight.answer("a1", "h8"),
        knight.check(["a1", "a2"]),
        knight.explain((0, 0), (9, 9)),
        knight.growth((0, 0)),
        knight.map(["a1", "h8"], parity="odd"),
        knight.route("a1", "h8").runs(),
        list(knight.routes("a1", "h8")),
        leapers.survey(means=True),
    ]:
        assert copied(value) == value


def test_a_map_and_a_route_come_back_with_their_pictures():
    horse = leapers.Solver("horse", ["S....", ".#...", "....E"], wrap="x")
    for value in [horse.map("S", moves=2), horse.route("S", "E")]:
        assert copied(value).svg() == value.svg()
    assert copied(horse.map("S"))["E"] == horse.distance("S", "E")


@pytest.mark.parametrize(
    "arguments",
    [
        {"piece": "only 1,2 2,1 -1,0", "board": (9, 5), "base": 0, "wrap": "y", "method": "search"},
        {"piece": "fN+sW", "board": ["..~.........", "S...~......."] * 3, "wall": "~"},
        {"piece": (2, 3), "board": np.eye(11, 9, 2), "base": 1, "block": [(3, 4)]},
    ],
)
def test_a_solver_comes_back_with_its_rules(arguments):
    solver = leapers.Solver(**arguments)
    assert copied(solver).map((2, 2)) == solver.map((2, 2))
    assert copied(solver).answer((2, 2), (2, 2)) == solver.answer((2, 2), (2, 2))


def test_a_solver_on_an_array_still_needs_its_base():
    with pytest.raises(ValueError, match="base="):
        copied(leapers.Solver(board=np.zeros((3, 3)))).moves((1, 1))


def test_a_route_outlives_its_board(tmp_path):
    file, array = tmp_path / "grid.txt", np.zeros((4, 4), bool)
    file.write_text("....\n" * 4)
    routes = [
        leapers.route((1, 1), (4, 4), board=board, base=1, block=iter([(2, 3)]))
        for board in (file, array)
    ]
    file.unlink()
    array[:] = True
    assert [list(copied(route)) for route in routes] == [[(1, 1), (3, 2), (4, 4)]] * 2


def test_a_long_route_stays_compact():
    route = leapers.route((1, 1), (3, 10**18), board="3xinf")
    assert len(pickle.dumps(route)) < 1000
    assert copied(route) == route and copied(route).runs() == route.runs()
    assert list(itertools.islice(copied(route), 3)) == route[:3]


def stored_by(version):
    return pickle.loads((Path(__file__).parent / f"{version}.pickle").read_bytes())


def test_a_pickle_of_the_first_version_loads():
    stored = stored_by("0.1.0")
    assert len(stored) == 5
    routes = [stored[key] for key in ("route", "far", "on_grid")]
    assert [(route[0], route[-1], route.distance) for route in routes] == [
        ((1, 1), (8, 8), 6),
        ((1, 1), (3, 10**18), 5 * 10**17 + 1),
        ((1, 1), (5, 4), 3),
    ]
    explanation = stored["explanation"]
    assert explanation.distance == sum(run.repeat for run in explanation.runs) == 127
    assert explanation._repr_html_().startswith("<pre>The (3,8) leaper")
    (old,), (new,) = stored["survey"], leapers.survey("zebra")
    assert {**old, "farthest": None} == {**new, "farthest": None}


def test_the_solvers_of_the_second_version_load():
    stored = stored_by("0.2.0")
    assert len(stored) == 15
    assert stored["maze"].distance("S", "E") == 3
    assert stored["horse"].moves("e1") == [(3, 2), (7, 2)]
    assert stored["torus"].distance("a1", "h8") == 2
    assert stored["letters"].distance("A", "C") == copied(stored["letters"]).distance("A", "C") == 7
    assert stored["array"].distances((0, 0), [(4, 3), (0, 0)]).tolist() == [7, 0]
    assert stored["array"].distance((4, 3), (0, 0)) is None
    with pytest.raises(ValueError, match="blocked"):
        stored["array"].distance((0, 0), (2, 1))


def test_a_stored_piece_keeps_its_moves_if_its_text_is_now_refused():
    for text, same in [("WnF", "king"), ("fhNrlbK", "fhNrKlbK")]:
        with pytest.raises(ValueError):
            leapers.Solver(text)
        # The second version stored a solver as this call.
        stored = leapers._native.restore_solver({"piece": text, "board": "8x8", "wrap": "none"})
        assert sorted(copied(stored).moves("d4")) == sorted(leapers.Solver(same).moves("d4"))


def test_the_routes_of_the_second_version_keep_their_squares():
    stored = stored_by("0.2.0")
    assert list(stored["route"].names()) == ["e1", "g2", "h4", "f5", "d6", "e8"]
    assert list(stored["wrapped"].names()) == ["a1", "g2", "h8"]
    assert list(stored["ride"]) == [(1, 1), (1, 3), (4, 3), (4, 2)]
    turn = 5 * 10**17 - 4
    assert stored["far"].runs() == [(turn, [(1, -1)]), (turn + 7, [(1, 1)]), (1, [(1, 0)])]
    assert (stored["far"][turn], stored["far"][-1]) == ((turn, -turn), (10**18, 7))
    assert stored["horse"].check(stored["route"]).verdict == "shortest"


def test_the_other_answers_of_the_second_version_load():
    stored, knight = stored_by("0.2.0"), leapers.Solver()
    assert stored["map"] == knight.map(["a1", "h8"]) and stored["map"]["e4"] == 3
    assert stored["map"].step("b3") == (1, 1) and "<svg" in stored["map"].svg()
    assert stored["window"] == leapers.Solver("zebra").map((0, 0), window=5)
    assert (stored["law"].formula, stored["law"].at(100)) == ("68n - 72", 6728)
    reason = "the piece keeps to one colour of the squares it can land on"
    assert stored["answer"] == leapers.Answer(None, "formula", reason)
    reason = "the route has 3 moves, and a shortest one has 1"
    assert stored["check"] == leapers.Check("longer", reason, 1)
    explanation = stored["explanation"]
    assert (explanation.distance, explanation.m, explanation.n) == (127, (1, -64), (61, 1))
    assert explanation.runs[1] == leapers.Run(64, [(8, -3)])
    assert str(explanation).endswith("The distance is 127 moves.\n")
