"""Several starts, targets and blocked squares in every form, and the steps along a map."""

import pickle

import networkx as nx
import numpy as np
import pytest

import leapers

GOALS = ["S..#.G", ".#.#..", ".#....", "G#...G"]


def plain_graph(moves, blocked):
    free = {(x, y) for y, x in np.argwhere(~blocked).tolist()}
    graph = nx.DiGraph()
    graph.add_nodes_from(free)
    landings = (((x, y), (x + dx, y + dy)) for x, y in free for dx, dy in moves)
    graph.add_edges_from(edge for edge in landings if edge[1] in free)
    return graph


@pytest.mark.parametrize("seed", range(20))
def test_nearest_maps_and_steps_agree_with_networkx(seed):
    random = np.random.default_rng(seed)
    moves = [tuple(move) for move in random.integers(-2, 3, (7, 2)).tolist()]
    blocked, starts, targets = random.random((3, 9, 11)) < [[[0.2]], [[0.05]], [[0.05]]]
    blocked[[0, -1], [0, -1]], starts[0, 0], targets[-1, -1] = False, True, True
    graph = plain_graph(moves, blocked)
    ends = [{(x, y) for x, y in graph if mask[y, x]} for mask in (starts, targets)]
    left = nx.multi_source_dijkstra_path_length(graph.reverse(), ends[1])

    solver = leapers.Solver(moves, (11, 9), base=0, block=blocked)
    field, route = solver.map_to(targets), solver.nearest(starts, targets)
    for square in graph:
        assert field[square] == left.get(square)
        if left.get(square):
            step = field.step(square)
            assert graph.has_edge(square, step) and left[step] == left[square] - 1
        else:
            assert field.step(square) is None
    assert (route and route.distance) == min((left[s] for s in ends[0] if s in left), default=None)
    assert route is None or (
        nx.is_path(graph, [*route]) and route[0] in ends[0] and route[-1] in ends[1]
    )


def test_every_form_of_several_squares(tmp_path):
    mask = np.zeros((5, 4), bool)
    mask[1:4, 2] = True
    pairs = [(3, 2), (3, 3), (3, 4)]
    forms = [pairs, set(pairs), np.array(pairs), "c2 c3 c4", "c2:c4", "3,4:3,2", ["c2:c3", "c4"]]
    forms += [mask, mask.tolist(), list(mask), np.asfortranarray(mask)]
    file = tmp_path / "blocks.csv"
    file.write_text("x,y\n3,2\n3,3\n3,4\n")
    wazir = leapers.Solver("wazir", (4, 5))
    for squares in forms:
        assert wazir.map(squares) == wazir.map_to(squares) == wazir.map(pairs)
        assert list(wazir.nearest(squares, "a3")) == [(3, 3), (2, 3), (1, 3)]
        assert wazir.nearest((1, 3), squares)[-1] == (3, 3)
    for squares in [*forms, file, str(file)]:
        assert leapers.distance("a3", "d3", "wazir", (4, 5), block=squares) == 7
        assert leapers.survey("wazir", (4, 5), block=squares)[0]["diameter"] == 7


def test_a_file_of_blocks_is_read_again_once_it_has_changed(tmp_path):
    file = tmp_path / "blocks.txt"
    for text, distance in [("b1", 4), ("h8", 2)]:
        file.write_text(text)
        assert leapers.distance("a1", "c1", "wazir", 8, block=str(file)) == distance


def test_a_text_of_several_squares_serves_any_distance_or_route():
    assert leapers.distance("S", "G", "4-way", GOALS) == 3
    assert leapers.Solver("4-way", GOALS).answer((6, 2), "G").distance == 1
    assert list(leapers.route("b2", "h8 d1 a7").names()) == ["b2", "d1"]
    assert leapers.distance("e2", "a8:h8", "gold", block="c4:f4") == 6
    far = 10**30
    assert leapers.Solver().nearest((0, 0), [(far, far), (2 * far, far)])[-1] == (far, far)


def test_a_route_is_checked_between_several_ends():
    knight = leapers.Solver(board=8)
    verdicts = [
        knight.check(["b1", "c3", "e4"], "b1", ends).verdict for ends in ["e4 h8", "e4 a3", "h1:h8"]
    ]
    assert verdicts == ["shortest", "longer", "illegal"]


def test_a_blocked_square_has_a_step():
    units = np.zeros((4, 6), bool)
    units[[0, 0, 2], [0, 1, 0]] = True
    field = leapers.Solver("4-way", GOALS, base=0, block=units).map_to("G")
    assert [field.step(unit) for unit in [(0, 0), (1, 0), (0, 2)]] == [None, (2, 0), (0, 3)]


def test_the_new_answers_are_pickled():
    mask = np.eye(4, 6, 1, bool)
    for board in [GOALS, (6, 4), np.zeros((4, 6), bool)]:
        solver = leapers.Solver("gold", board, block=mask[::-1])
        field, route = solver.map_to(mask), solver.nearest("a1:b1", mask)
        solver_again, field_again, route_again = pickle.loads(pickle.dumps([solver, field, route]))
        assert solver_again.map_to(mask) == field_again == field and route_again == route
        assert (field_again.svg(), route_again.svg()) == (field.svg(), route.svg())
        assert field_again.step("a1") == field.step("a1") is not None


BOARD = leapers.Solver(board=8, block="a1:a2")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BOARD.nearest([], "h8"), "^starts: no start"),
        (lambda: BOARD.nearest("h8", np.zeros((0, 2), int)), "^targets: no target"),
        (lambda: BOARD.nearest("h8", ["b2", (1, 0.5)]), r"^targets\[1, 1\]"),
        (lambda: BOARD.nearest("h8", "a1:a2"), "^targets: .* is blocked"),
        (lambda: BOARD.map_to(np.zeros((8, 8), bool)), "^targets: the mask marks no"),
        (lambda: BOARD.map_to(np.ones((8, 7), bool)), "^targets: the mask is 7x8"),
        (lambda: BOARD.map(np.ones(8, bool)), "^start must be 2-D"),
        (lambda: BOARD.map_to("h8").step((9, 9)), "off the board"),
        (lambda: leapers.Solver().map_to("0,0:1e6,1e6", window=1), "^targets: .*limit"),
        (lambda: leapers.Solver(block=np.ones((8, 8), bool)), "^block .*needs a board"),
        (lambda: leapers.Solver(board=7, block=np.ones((8, 8), bool)), "^block: the mask is 8x8"),
        (lambda: leapers.Solver("gold").map("e1").step("e5"), "map to targets"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
