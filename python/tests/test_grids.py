"""Grids of text are accepted, refused and answered as the command does it."""

import json
import pickle
import random
import subprocess
import sys
import warnings
from collections import Counter

import pytest

import leapers

# One process runs every command line, and ends each one's output with its status.
RUN_ALL = """
import json, sys
from leapers import _native
for line in json.load(sys.stdin):
    print(f"status {_native.command(['leapers', *line])}", flush=True)
"""

TITLES = [*[None] * 6, "My maze", "Rook maze", "wrap: xy", "0 = Wand", "# Level 3", "5 4"]
ALPHABETS = [".#", ".#", "01", " #", ".X", ".~", "_|"]


def random_grid(draw):
    """The text of a grid, clean or faulty, and its wall."""
    free, wall = draw.choice(ALPHABETS)
    cells = draw.choices([free, wall], [4, 1], k=20)
    letters = "SE" + draw.choice(["", "", "", "E", "T", "TT", "A"])
    for place, letter in zip(draw.sample(range(20), len(letters)), letters, strict=True):
        cells[place] = letter
    rows = [cells[first : first + 5] for first in range(0, 20, 5)]
    if draw.random() < 0.1:
        draw.choice(rows).pop()
    if draw.random() < 0.1:
        return json.dumps(rows), wall
    separator, title = draw.choice(["", "", "", ",", " ", ";", "|", "\t"]), draw.choice(TITLES)
    lines = [title] * bool(title) + [separator.join(row) for row in rows]
    return draw.choice(["\n", "\r\n"]).join([*lines, ""]), wall


def outcome(call, *arguments, **options):
    """The distance as the command prints it and whether a note came with it, or `refused`."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            distance = call(*arguments, **options)
        except ValueError:
            return "refused"
    return -1 if distance is None else int(distance), bool(notes)


def by_kept_solver(start, target, **options):
    return pickle.loads(pickle.dumps(leapers.Solver(**options))).distance(start, target)


def test_the_command_and_the_package_treat_grids_alike(tmp_path):
    draw, questions = random.Random(1), []
    for number in range(400):
        text, wall = random_grid(draw)
        file = tmp_path / f"{number}.txt"
        file.write_bytes(text.encode())
        choices = [("piece", "4-way", 0.7), ("wall", wall, 0.3), ("wrap", "x", 0.1)]
        options = {name: value for name, value, share in choices if draw.random() < share}
        questions.append((draw.choice(["SE", "SE", "SE", "SA", "TE"]), file, options))

    lines = [
        ["distance", *ends, f"--board={file}", *(f"--{key}={options[key]}" for key in options)]
        for ends, file, options in questions
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(
        [sys.executable, "-c", RUN_ALL], input=json.dumps(lines), text=True, **pipes
    )
    outputs, kinds = iter(done.stdout.splitlines()), Counter()
    for ends, file, options in questions:
        said = [next(outputs)]
        while not said[-1].startswith("status"):
            said.append(next(outputs))
        numbers = [int(line) for line in said if line.lstrip("-").isdigit()]
        has_note = any("passed over" in line for line in said)
        expected = "refused" if said[-1] == "status 2" else (*numbers, has_note)
        kinds[expected if expected == "refused" else has_note] += 1
        for board in [file, file.read_bytes()]:
            for call in [leapers.distance, by_kept_solver]:
                assert outcome(call, *ends, board=board, **options) == expected, (
                    file.read_text(),
                    said,
                )
    assert len(kinds) == 3 and min(kinds.values()) > 15


def test_a_letter_is_free_only_if_the_question_names_it():
    solver = leapers.Solver("wazir", ["STE", "..."])
    for call in [
        solver.distance,
        solver.route,
        solver.distances,
        solver.nearest,
        solver.count_routes,
    ]:
        with pytest.raises(ValueError, match=r"'T'.* wall=$"):
            call("S", "E")
    assert solver.check(solver.route("S", "T")).verdict == "shortest"
    assert solver.distances("S", ["T", "E"]).tolist() == [1, 2]
    assert leapers.distance("S", "E", "wazir", ["STE", "..."], wall="T") == 4
    assert leapers.distance("S", "E", "wazir", ["STE", "..."], block="T") == 4


def test_a_title_that_names_a_piece_needs_the_piece():
    maze = ["Rook maze", "S..", "..E"]
    for call in [
        lambda: leapers.distance("S", "E", board=maze),
        lambda: leapers.Solver(board=maze).map("S"),
    ]:
        with pytest.warns(UserWarning), pytest.raises(ValueError, match=r"piece=$"):
            call()
    with pytest.warns(
        UserWarning, match="Rook maze.*the piece rook, the board 3x2 and the start S"
    ):
        assert leapers.distance("S", "E", "rook", maze) == 2
    with pytest.warns(UserWarning, match="Rook maze"):
        assert leapers.distances("S", "E", ["rook", "knight"], maze).tolist() == [2, 1]
