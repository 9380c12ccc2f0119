"""The command's single questions, small and large, and its peak memory."""

import csv
import json
from collections.abc import Callable
from functools import partial

from inputs import integers, scattered, write_grid, write_table
from programs import Bench
from report import judged

QUEUE = "a tuned queue"
BATCH_MIB = 64
"""The most that a batch should take, beside any table that it keeps."""


def same_columns(*names: str) -> Callable[[bytes, bytes], bool]:
    """Compares these columns of our CSV with the baseline's lines."""

    def agree(ours: bytes, theirs: bytes) -> bool:
        rows = csv.DictReader(ours.decode().splitlines())
        return [",".join(row[name] for name in names) for row in rows] == theirs.decode().split()

    return agree


def same_lines(ours: bytes, theirs: bytes) -> bool:
    return sorted(ours.splitlines()) == sorted(theirs.splitlines())


def same_shell(ours: bytes, theirs: bytes) -> bool:
    return int(json.loads(ours)["at"]) == int(theirs)


def blocked_grid(bench: Bench, side: int) -> str:
    name = f"blocked-{side}.txt"
    if not (bench.folder / name).exists():
        write_grid(bench.folder / name, scattered(side, 0.2))
    return name


def distances(bench: Bench) -> None:
    bench.report.heading("distances")
    bench.compare(
        "`distance a1 h8`", "leapers distance a1 h8", QUEUE, "search distance 1,2 8x8", 1.5
    )
    side = bench.report.size(6000, 200)
    across, grid = f"leapers distance 1,1 {side},{side}", blocked_grid(bench, side)
    work = f"The knight across a grid of {side}², 20% blocked"
    bench.compare(work, f"{across} --board {grid}", "A*", f"search astar 1,2 {grid}")
    for piece in ("5,8", "20,41"):
        ours, theirs = f"{across} --board {grid} --piece {piece}", f"search distance {piece} {grid}"
        bench.compare(f"{piece} across the same", ours, QUEUE, theirs)
    for side in (30, bench.report.size(2000, 100)):
        grid = blocked_grid(bench, side)
        ours = f"leapers distance 1,1 {side},{side} --piece rook --board {grid}"
        work = f"The rook on a grid of {side}², 20% blocked"
        bench.compare(work, ours, "a queue of rides", f"search rook 0,1 {grid}")


def output(bench: Bench) -> None:
    bench.report.heading("output")
    size = bench.report.size
    for moves, goal in [(6, None), (size(10**7, 10**4), 1)]:
        ours, theirs = f"leapers route 0,0 {2 * moves},{moves}", f"text route {moves}"
        bench.compare(f"`route` of {moves:,} moves", ours, "a loop", theirs, goal)

    for side, goal in [(8, None), (size(31, 16), 2)]:
        ours = f"leapers route 1,1 {side},{side} --board {side} --all"
        work, theirs = f"`route --all` across {side}²", f"search routes 1,2 {side}x{side}"
        bench.compare(work, ours, "a depth-first walk", theirs, goal, agree=same_lines)

    for moves in (6, size(10**6, 10**3)):
        (bench.folder / "route.txt").write_bytes(bench.output(f"text route {moves}"))
        ours = f"leapers check 0,0 {2 * moves},{moves} route.txt"
        bench.compare(f"`check` of {moves:,} moves", ours, "a loop", "text check route.txt")

    radius = size(2000, 100)
    for name, job in [("csv", "csv"), ("text", "map")]:
        ours = f"leapers map 0,0 --window {radius} --format {name}"
        work = f"`map` of {2 * radius + 1}² as {name}"
        bench.compare(work, ours, "the knight's formula", f"text {job} {radius}", 1.5)


def counts(bench: Bench) -> None:
    side, length = bench.report.size((3000, 100_000), (100, 1000))
    for width, height, goal in [(8, 8, None), (side, side, 2), (3, length, 2)]:
        board = f"{width}x{height}"
        ours = f"leapers count 1,1 {width},{height} --board {board}"
        theirs = f"search count 1,2 {board}"
        bench.compare(f"`count` across {board}", ours, "a queue and GMP", theirs, goal)


def surveys(bench: Bench) -> None:
    size = bench.report.size

    def survey(question: str, piece: str, side: int, peer: str, *columns: str) -> None:
        options = {
            "wide": f"--piece {piece} --board {side}",
            "sweep": f"--piece ..{piece} --board ..{side}x{side}",
            "means": f"--piece {piece} --board {side} --means",
        }[question]
        ours = f"leapers survey {options} --format csv"
        theirs = f"survey {question} {piece.replace(',', ' ')} {side}"
        goal = None if question == "means" else 1.5
        bench.compare(f"`survey {options}`", ours, peer, theirs, goal, agree=same_columns(*columns))

    for piece, side in size([("20,41", 200), ("5,8", 1000)], [("5,8", 60)]):
        survey("wide", piece, side, "the corner rule", "diameter")
    at_once = "256 searches at once"
    survey("sweep", size("8,9", "2,3"), size(30, 9), at_once, "components", "diameter")
    for side in (8, size(100, 40)):
        survey("means", "1,2", side, at_once, "diameter", "total_distance")


def laws(bench: Bench) -> None:
    for a, b in [(1, 2), bench.report.size((7, 10), (2, 3))]:
        work, moves = f"`growth` of {a},{b}", 10**9
        ours = f"leapers growth 0,0 --piece {a},{b} --moves {moves} --json"
        with bench.report.attempt(work):
            # The baseline is told where the law begins, so it searches no farther than it must.
            terms = json.loads(bench.output(ours))["from"] + 2
            side = 2 * b * terms + 1
            theirs = f"search growth {a},{b} {side}x{side} {moves} {terms}"
            bench.compare(work, ours, "a queue, and no proof", theirs, agree=same_shell)


def questions(bench: Bench) -> None:
    bench.report.heading("questions")
    counts(bench)
    surveys(bench)
    laws(bench)


def memory(bench: Bench) -> None:
    report, peak = bench.report, partial(bench.peak_bytes, threads=2)
    report.heading("memory", "MiB", "goal", "bits a square")
    rows, table = report.size(10**7, 10**4), bench.folder / "long"
    write_table(table, "a,b,x,y", "%d,%d,%d,%d", integers(1, 10**9, rows // 100, 4))
    header, body = table.read_bytes().split(b"\n", 1)
    with table.open("wb") as file:
        file.writelines([header, b"\n", *[body] * 100])
    for name in ("text", "jsonl"):
        work = f"`batch` of {rows:,} rows, as {name}"
        with report.attempt(work):
            mib = peak(f"leapers batch long --format {name}") / 2**20
            report.cells(work, f"{mib:.0f}", judged(mib, BATCH_MIB), "")
    table.unlink()

    small, large = report.size((6000, 32000), (200, 2000))
    grid, idle = blocked_grid(bench, small), peak("leapers distance a1 h8")
    for question, side, board, place in [
        ("distance", small, grid, "a grid"),
        ("route", small, grid, "a grid"),
        ("distance", large, str(large), "an empty board"),
    ]:
        work = f"`{question}` by search, on {place} of {side}²"
        with report.attempt(work):
            used = peak(f"leapers {question} 1,1 {side},{side} --method search --board {board}")
            report.cells(work, f"{used / 2**20:.0f}", "", f"{8 * (used - idle) / side**2:.1f}")
