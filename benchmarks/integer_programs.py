"""Distances on the plane beside isl, which is given each as a general integer program."""

import random
from functools import partial
from statistics import mean

import islpy
from package import new_solver
from programs import Bench
from report import Report, require, shown, timer

import leapers

Pair = tuple[int, int]
Query = tuple[Pair, Pair]
"""A leaper and a target."""

UNIONS = {"king": [(0, 1), (1, 1)], "gnu": [(1, 2), (1, 3)], "fiveleaper": [(0, 5), (3, 4)]}
UNION_GOAL = 0.01


def isl_distance(leaps: list[Pair], target: Pair) -> int:
    """The least total size of signed counts of moves that add up to the target."""
    images = (image for a, b in leaps for image in [(a, b), (b, a), (a, -b), (b, -a)])
    moves = sorted({max((dx, dy), (-dx, -dy)) for dx, dy in images})
    indices = range(len(moves))
    rules = [f"-size{i} <= count{i} <= size{i}" for i in indices]
    rules.append("cost = " + " + ".join(f"size{i}" for i in indices))
    for axis in (0, 1):
        total = " + ".join(f"{move[axis]} * count{i}" for i, move in enumerate(moves))
        rules.append(f"{total} = {target[axis]}")
    unknowns = ", ".join(f"{kind}{i}" for kind in ("count", "size") for i in indices)
    program = islpy.Set(f"{{ [cost] : exists ({unknowns} : {' and '.join(rules)}) }}")
    return int(program.dim_min_val(0).to_str())


def reachable(count: int, digits: int) -> list[Query]:
    numbers, queries = random.Random(digits), list[Query]()
    while len(queries) < count:
        a, b, x, y = (numbers.randrange(1, 10**digits) for _ in range(4))
        if leapers.distance((0, 0), (x, y), (a, b)) is not None:
            queries.append(((a, b), (x, y)))
    return queries


def by_method(queries: list[Query], method: leapers.Method) -> list[int | None]:
    return [leapers.distance((0, 0), target, piece, method=method) for piece, target in queries]


def union(report: Report, name: str) -> None:
    target = 987_654_321, 123_456_789
    report.calls(
        f"The {name} at 10^9, with its preparation",
        lambda: new_solver(name).distance((0, 0), target),
        "isl",
        lambda: isl_distance(UNIONS[name], target),
        UNION_GOAL,
    )


def isl(bench: Bench) -> None:
    report = bench.report
    report.heading("isl")
    for name in UNIONS:
        union(report, name)
    queries = reachable(report.size(20, 1), digits=9)
    report.calls(
        "The Gaussian method, a leaper and a target to 10^9",
        lambda: by_method(queries, "gaussian"),
        "isl",
        lambda: [isl_distance([piece], target) for piece, target in queries],
        queries=len(queries),
    )


def gaussian(bench: Bench) -> None:
    report = bench.report
    report.heading("gaussian", "time", "operations")
    for digits in report.size([10, 100, 1000], [10]):
        work, queries = f"{digits} digits", reachable(10, digits)
        with report.attempt(work):
            job = partial(by_method, queries, "gaussian")
            require(job() == by_method(queries, "formula"))
            seconds = min(timer(job)() for _ in range(3)) / len(queries)
            steps = mean(leapers.explain((0, 0), to, piece).operations for piece, to in queries)
            report.cells(work, shown(seconds), f"{steps:,.0f}")
