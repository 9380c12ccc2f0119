"""Seeded random questions, each raced by `auto`, by every other method and by a textbook queue.

This finds the questions for which the plan chooses badly. The answers must agree too.
"""

import csv
import os
import shlex
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from programs import Bench
from random_questions import Question, random_question
from report import shown

GOAL = 2.0
"""The most that `auto` should take, as a multiple of the fastest other way."""
QUICK_SECONDS = 0.01
"""A question that `auto` answers sooner is not raced."""
MOST_SECONDS = 3.0
ROUNDS = 3
LONG_SECONDS = 1.0
"""A race that takes longer has only one timed round."""
SHOWN = 10


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes | None
    """None if the question was refused, or the time ran out."""
    was_stopped: bool


@dataclass(frozen=True)
class Race:
    question: Question
    auto: Run
    rival: str
    rival_seconds: float

    @property
    def ratio(self) -> float:
        return self.auto.seconds / self.rival_seconds


def seconds_used(pid: int) -> float:
    """A running process's CPU time, to a tick of the clock."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def run(bench: Bench, words: list[str], most_seconds: float, *, keep: bool = True) -> Run:
    """Runs a program on one thread, and stops it once it has used so much CPU time."""
    with (bench.folder / "output" if keep else Path(os.devnull)).open("w+b") as output:
        process = subprocess.Popen(
            words,
            cwd=bench.folder,
            env={**os.environ, "RAYON_NUM_THREADS": "1"},
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            if seconds_used(process.pid) > most_seconds:
                os.kill(process.pid, signal.SIGKILL)
            time.sleep(0.005)
        _, status, usage = ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 2, -signal.SIGKILL):
            raise RuntimeError(f"{words[0]} ended with status {process.returncode}")
        output.seek(0)
        answer = output.read() if process.returncode == 0 else None
    return Run(usage.ru_utime + usage.ru_stime, answer, process.returncode == -signal.SIGKILL)


def survey_columns(output: bytes) -> list[str]:
    """The diameter, and the total distance where it is given."""
    lines = output.decode().splitlines()
    if len(lines) == 1:
        return lines[0].split(",")
    row = next(csv.DictReader(lines))
    return [row[name] for name in ("diameter", "total_distance") if name in row]


def agree(kind: str, ours: bytes, theirs: bytes) -> bool:
    if kind in ("survey", "means"):
        return all(map(str.__eq__, survey_columns(ours), survey_columns(theirs)))
    summaries: dict[str, Callable[[bytes], object]] = {
        "route": lambda text: text.count(b"\n"),
        "routes": lambda text: sorted(text.splitlines()),
    }
    summary = summaries.get(kind, bytes)
    return summary(ours) == summary(theirs)


def race(bench: Bench, question: Question) -> Race | None:
    """None if `auto` is quick. No rival gets much more time than the best so far."""
    ours = [str(bench.command), *question.arguments]
    auto = run(bench, ours, MOST_SECONDS)
    is_refused = auto.output is None and not auto.was_stopped
    if auto.seconds < QUICK_SECONDS and not is_refused:
        return None
    rivals = {name: [*ours, "--method", name] for name in ("search", "formula", "gaussian")}
    if question.for_queue:
        rivals["queue"] = [str(bench.program("queue")), *question.for_queue]

    best, best_seconds = None, 1.0 if is_refused else auto.seconds
    for name, words in rivals.items():
        rival = run(bench, words, best_seconds + QUICK_SECONDS)
        if rival.output is None:
            continue
        if is_refused:
            raise AssertionError(f"refused, though {name} answers")
        if auto.output is not None and not agree(question.kind, auto.output, rival.output):
            raise AssertionError(f"{name} gives another answer")
        if best is None or rival.seconds < best_seconds:
            best, best_seconds = name, rival.seconds
    if best is None:
        is_slow = auto.seconds >= QUICK_SECONDS
        return Race(question, auto, "none as fast", auto.seconds) if is_slow else None
    # Writing to a file can take far longer in one run than in the next, so these rounds do not.
    autos, rivals_seconds = list[Run](), list[float]()
    for _ in range(ROUNDS if auto.seconds + best_seconds < LONG_SECONDS else 1):
        autos.append(run(bench, ours, MOST_SECONDS, keep=False))
        rivals_seconds.append(run(bench, rivals[best], MOST_SECONDS, keep=False).seconds)
    auto, best_seconds = min(autos, key=lambda one: one.seconds), min(rivals_seconds)
    return Race(question, auto, best, best_seconds) if auto.seconds >= QUICK_SECONDS else None


def sweep(bench: Bench) -> None:
    report, options = bench.report, bench.sweep
    bench.program("queue")
    races, asked = list[Race](), 0
    for number in options.numbers or range(report.size(options.questions, 20)):
        question = random_question(options.seed, number, options.kinds, bench.folder)
        if question is None:
            continue
        asked += 1
        with report.attempt(f"{number}: leapers {shlex.join(question.arguments)[:200]}"):
            if raced := race(bench, question):
                races.append(raced)

    races.sort(key=lambda one: -one.ratio)
    missed = sum(one.ratio > GOAL for one in races)
    stopped = [one for one in races if one.auto.was_stopped]
    report.heading(f"sweep, seed {options.seed}", "auto", "beside", "its time", "ratio")
    worst = races[: max(SHOWN, missed)]
    for one in worst + [one for one in stopped if one not in worst]:
        line = f"{one.question.number}: `{shlex.join(one.question.arguments)[:140]}`"
        taken = ("over " if one.auto.was_stopped else "") + shown(one.auto.seconds)
        report.cells(line, taken, one.rival, shown(one.rival_seconds), f"{one.ratio:.1f}")
    print(
        f"\nOf {asked} questions, {len(races)} took over {shown(QUICK_SECONDS)}, {missed} of those "
        f"over {GOAL:g} times the best other way, and {len(stopped)} were stopped."
    )
