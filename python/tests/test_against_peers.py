"""The package against networkx and python-chess."""

import itertools
import random

import chess
import networkx as nx
import numpy as np
import pytest

import leapers


def graph(piece, blocked):
    a, b = piece
    free = {(x + 1, y + 1) for y, x in np.argwhere(~blocked).tolist()}
    moves = {(sx * p, sy * q) for p, q in [(a, b), (b, a)] for sx in (1, -1) for sy in (1, -1)}
    result = nx.Graph()
    result.add_nodes_from(free)
    result.add_edges_from(
        ((x, y), (x + dx, y + dy)) for x, y in free for dx, dy in moves if (x + dx, y + dy) in free
    )
    return result


def test_the_chessboard_agrees_with_python_chess():
    for one, other in itertools.product(chess.SQUARES, repeat=2):
        names = chess.square_name(one), chess.square_name(other)
        assert leapers.distance(*names) == chess.square_knight_distance(one, other)


@pytest.mark.parametrize("piece", [(0, 1), (1, 1), (1, 2), (2, 3), (2, 4), (5, 8), (3, 10)])
@pytest.mark.parametrize("share", [0.0, 0.3])
def test_grids_agree_with_networkx(piece, share):
    blocked = np.random.default_rng(1).random((13, 21)) < share
    peer = graph(piece, blocked)
    squares = sorted(peer)
    start = squares[0]
    lengths = nx.single_source_shortest_path_length(peer, start)

    expected = [[lengths.get((x, y), -1) for x in range(1, 22)] for y in range(1, 14)]
    assert leapers.distance_map(start, piece, blocked, base=1).tolist() == expected
    found = leapers.distances(start, squares, piece, blocked, base=1)
    assert found.tolist() == [lengths.get(square, -1) for square in squares]

    solver = leapers.Solver(piece, blocked, base=1)
    assert solver.moves(start) == sorted(peer[start])
    for target in random.Random(2).sample(squares, 12):
        assert solver.distance(start, target) == lengths.get(target)
        route, count = solver.route(start, target), solver.count_routes(start, target)
        if target not in lengths:
            assert route is None and count == 0 and not list(solver.routes(start, target))
        elif count < 3000:
            paths = sorted(nx.all_shortest_paths(peer, start, target))
            assert list(route) in paths and count == len(paths)
            assert [list(route) for route in solver.routes(start, target)] == paths

    nearest = nx.multi_source_dijkstra_path_length(peer, squares[::40])
    field = solver.map(squares[::40])
    assert all(field[square] == nearest.get(square) for square in squares)

    parts = [peer.subgraph(part).copy() for part in nx.connected_components(peer)]
    (row,) = leapers.survey(piece, blocked, means=True)
    assert (row["components"], row["diameter"]) == (len(parts), max(map(nx.diameter, parts)))
    assert row["total_distance"] == 2 * sum(map(nx.wiener_index, parts))
    assert row["mobility"] == pytest.approx(2 * peer.number_of_edges() / len(peer))
