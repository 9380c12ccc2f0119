"""Checks the product against other people's test data, which is not part of this repository.

Usage: check_outside.py FOLDER COMMAND [TABLE...] [--all]

FOLDER holds cses/queries.{in,out}, cases/*.csv, Moving AI maps with their .scen files in maps/,
oeis.json, and distances.csv, counts.csv and sequences.json in any_piece/. COMMAND is the leapers
binary. The Python package must be installed. Each TABLE holds further distances, as distances.csv
does. Without --all, at most 500 evenly spaced pairs of each .scen file are tried.
"""

import csv
import itertools
import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import leapers

Check = tuple[str, object, object]
"""A name, what was found, and what was expected."""


def run(command: str, *arguments: object, table: str | None = None) -> str:
    line = [command, *map(str, arguments)]
    return subprocess.run(line, input=table, stdout=subprocess.PIPE, text=True, check=True).stdout


def judge(folder: Path, command: str) -> Iterator[Check]:
    options = ["--board", "quadrant", "--counted", "--columns", "x,y"]
    found = run(command, "batch", folder / "queries.in", *options)
    yield "cses", found, (folder / "queries.out").read_text()


def cases(folder: Path, command: str) -> Iterator[Check]:
    for table in sorted(folder.glob("*.csv")):
        rows = list(csv.DictReader(table.read_text().splitlines()))
        if any(row["board"].endswith(".txt") for row in rows):
            found = []
            for row in rows:
                ends = [f"{row[end + '_x']},{row[end + '_y']}" for end in ("from", "to")]
                setting = ["--piece", f"{row['a']},{row['b']}", "--board", folder / row["board"]]
                found.append(run(command, "distance", *ends, *setting).strip())
        else:
            found = run(command, "batch", table).split()
        yield table.name, found, [row["distance"] for row in rows]


def plain_search(free: NDArray[np.bool_], x: int, y: int) -> NDArray[np.int32]:
    """The knight's distances on a flattened board that has a blocked border two squares wide."""
    width = free.shape[1]
    steps = [dy * width + dx for dx in range(-2, 3) for dy in range(-2, 3) if abs(dx * dy) == 2]
    distances = np.where(free, -1, -2).astype(np.int32).ravel()
    frontier, level = np.array([y * width + x]), 0
    distances[frontier] = 0
    while frontier.size:
        level += 1
        found = []
        for step in steps:
            found.append(frontier[distances[frontier + step] == -1] + step)
            distances[found[-1]] = level
        frontier = np.concatenate(found)
    return distances.reshape(free.shape)


def scenarios(folder: Path, command: str, most: int) -> Iterator[Check]:
    for scenario in sorted(folder.glob("*.scen")):
        version, *lines = scenario.read_text().splitlines()
        rows = [line.split("\t") for line in lines if line]
        rows = rows[:: -(-len(rows) // most)]
        grid = folder / Path(rows[0][1]).name
        free = np.pad([[c in ".GS" for c in line] for line in grid.read_text().split()[7:]], 2)
        pairs = [[int(z) for z in row[4:8]] for row in rows]
        expected = [str(plain_search(free, a + 2, b + 2)[y + 2, x + 2]) for a, b, x, y in pairs]
        table = "\n".join([version, *map("\t".join, rows)])
        for method in ("auto", "search"):
            found = run(command, "batch", "--board", grid, "--method", method, table=table)
            yield f"{scenario.name}, {len(rows)} pairs, {method}", found.split(), expected


def shells(moves: int) -> list[int]:
    field = leapers.distance_map((0, 0), moves=moves)
    return [int(count) for count in np.bincount(field[field >= 0])]


def most_routes(radius: int, keep: Callable[[int, int], bool]) -> int:
    squares = ((x, y) for x in range(radius + 1) for y in range(x + 1) if keep(x, y))
    return max(leapers.count_routes((0, 0), square) for square in squares)


def sequences() -> dict[str, Iterable[object]]:
    def plane(x: int, y: int) -> int:
        return leapers.distance((0, 0), (x, y)) or 0

    def diameter(n: int) -> int:
        (row,) = leapers.survey(board=n)
        return row["diameter"] if row["components"] == 1 else -1

    def within(n: int) -> int:
        return most_routes(2 * n, lambda x, y: plane(x, y) <= n)

    def triangle() -> Iterator[tuple[int, int]]:
        return ((n, k) for n in itertools.count() for k in range(n + 1))

    count = itertools.count
    return {
        "A018836": itertools.accumulate(shells(100)),
        "A018837": (plane(n, 0) for n in count()),
        "A018838": (plane(n, n) for n in count()),
        "A018840": (leapers.distance((0, 0), (n, 0), "zebra") for n in count()),
        "A018842": shells(100),
        "A049604": (
            leapers.distance((0, 0), (n - k, k), board="quadrant", base=0) for n, k in triangle()
        ),
        "A065775": (plane(n - k, k) for n, k in triangle()),
        "A120399": (leapers.count_routes((1, 1), (n, n), board=n) for n in count(1)),
        "A183041": (plane(n, 1) for n in count()),
        "A183043": (plane(n, k) for n, k in triangle()),
        "A183049": itertools.chain([0], (plane(n - k, k) for n, k in triangle() if k < n)),
        "A232007": map(diameter, count(1)),
        "A242513": map(within, count()),
        "A242514": (most_routes(n, lambda x, y: True) for n in count()),
        "A242591": (leapers.count_routes((0, 0), square) for square in triangle()),
    }


def oeis(file: Path) -> Iterator[Check]:
    ours = sequences()
    for entry in json.loads(file.read_text()):
        terms = entry["terms"]
        yield entry["id"], list(itertools.islice(ours[entry["id"]], len(terms))), terms


def read_rows(table: Path) -> list[dict[str, str]]:
    csv.field_size_limit(1 << 24)
    return list(csv.DictReader(table.read_text().splitlines()))


def options(case: dict[str, str], folder: Path) -> list[object]:
    """The command's options for a case, whose board may be a grid in the folder."""
    given = {name: case.get(name) for name in ("piece", "board", "wrap", "block")}
    if case["board"].endswith(".txt"):
        given["board"] = str(folder / case["board"])
    return [f"--{name}={value}" for name, value in given.items() if value]


def distances(table: Path, command: str) -> Iterator[Check]:
    rows = read_rows(table)
    ends = [[row["start"], row["target"], *options(row, table.parent)] for row in rows]
    found = [run(command, "distance", *question).strip() for question in ends]
    yield f"{table.name}, {len(rows)} cases", found, [row["distance"] for row in rows]

    def verdict(question: list[object]) -> str:
        return run(command, "check", *question, table=run(command, "route", *question, "--compact"))

    yield f"{table.name}, routes", set(map(verdict, ends)), {"shortest\n"}


def histogram(command: str, start: str, moves: object, setting: list[object]) -> list[int]:
    limit = [] if moves == "inf" else ["--moves", moves]
    lines = run(command, "map", start, "--format", "histogram", *limit, *setting).splitlines()
    return [int(line.split()[1]) for line in lines]


def counts(table: Path, command: str) -> Iterator[Check]:
    sys.set_int_max_str_digits(0)
    for row in read_rows(table):
        start, goal, setting = row["start"], row["target_or_moves"], options(row, table.parent)
        if row["question"] == "routes":
            value = int(run(command, "count", start, goal, *setting))
        else:
            value = sum(histogram(command, start, goal, setting))
        reduced = value % int(row["modulus"]) if row["modulus"] else value
        yield row["source"], reduced, int(row["value"])


def any_piece_sequences(file: Path, command: str) -> Iterator[Check]:
    for entry in json.loads(file.read_text()):
        first, terms = entry["first_index"], entry["terms"]
        last = first + len(terms) - 1
        if entry["kind"] == "wiener":
            setting = options(entry | {"board": f"{first}..{last}"}, file.parent)
            rows = json.loads(run(command, "survey", "--means", "--json", *setting))
            found = [row["total_distance"] // 2 for row in rows]
        else:
            found = histogram(command, entry["start"], last, options(entry, file.parent))
            found = list(itertools.accumulate(found)) if entry["kind"] == "ball" else found
            found = found[first:]
        yield entry["id"], found, terms


def main() -> int:
    folder, command = Path(sys.argv[1]), sys.argv[2]
    tables = [folder / "any_piece/distances.csv"]
    tables += [Path(name) for name in sys.argv[3:] if name != "--all"]
    passed = failed = 0
    for name, found, expected in itertools.chain(
        judge(folder / "cses", command),
        cases(folder / "cases", command),
        scenarios(folder / "maps", command, most=10_000 if "--all" in sys.argv else 500),
        oeis(folder / "oeis.json"),
        *(distances(table, command) for table in tables),
        counts(folder / "any_piece/counts.csv", command),
        any_piece_sequences(folder / "any_piece/sequences.json", command),
    ):
        print("ok  " if found == expected else "FAIL", name)
        passed, failed = passed + (found == expected), failed + (found != expected)
    print(f"outside: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
