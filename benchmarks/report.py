"""Timing, and the Markdown tables."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

T = TypeVar("T")

Timer = Callable[[], float]
"""Does a job once, and returns the seconds that it took."""

ROW_SECONDS = 2.0
"""A row's jobs are repeated for about this long, or run once if that takes longer."""
SAMPLE_SECONDS = 0.002
"""A shorter call is timed in a loop, so that the clock's own cost does not count."""


def timer(job: Callable[[], object], calls: int = 1) -> Timer:
    """Times a call in this process, in the CPU time of all its threads."""

    def time_calls() -> float:
        began = time.process_time()
        for _ in range(calls):
            job()
        return (time.process_time() - began) / calls

    return time_calls


def looped(job: Callable[[], object]) -> Timer:
    """A timer with enough calls to fill a sample."""
    calls = 1
    while timer(job, calls)() * calls < SAMPLE_SECONDS:
        calls *= 4
    return timer(job, calls)


def shown(seconds: float) -> str:
    units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
    unit, name = next((pair for pair in units if seconds >= pair[0]), (1e-9, "ns"))
    return f"{seconds / unit:.{int(seconds / unit < 100)}f} {name}"


def judged(figure: float, goal: float | None) -> str:
    """The cell for a goal, which is the most that the figure may be."""
    return "" if goal is None else f"{goal:g}" + (", **missed**" if figure > goal else "")


def same(ours: object, theirs: object) -> bool:
    if isinstance(ours, np.ndarray) and isinstance(theirs, np.ndarray):
        return np.array_equal(ours, theirs)
    return ours == theirs


def require(answers_agree: bool) -> None:
    if not answers_agree:
        raise AssertionError("the answers differ")


@dataclass
class Report:
    """Prints the rows of one run, and remembers those that failed."""

    is_quick: bool
    failures: list[str] = field(default_factory=list)

    def size(self, full: T, quick: T) -> T:
        return quick if self.is_quick else full

    def race(self, ours: Timer, theirs: Timer) -> tuple[float, float]:
        """The least times of two jobs that take turns, so that both meet the same noise."""
        deadline = time.perf_counter() + self.size(ROW_SECONDS, 0)
        least = ours(), theirs()
        while time.perf_counter() < deadline:
            least = min(least[0], ours()), min(least[1], theirs())
        return least

    def heading(self, name: str, *columns: str) -> None:
        columns = columns or ("leapers", "beside", "its time", "ratio", "goal")
        print()
        self.cells(name, *columns)
        print("|---|" + "".join("---|" if column == "beside" else "--:|" for column in columns))

    def cells(self, *cells: str) -> None:
        print("|", " | ".join(cells), "|", flush=True)

    def row(
        self,
        work: str,
        peer: str,
        figures: tuple[float, float],
        goal: float | None = None,
        show: Callable[[float], str] = shown,
    ) -> None:
        ours, theirs = figures
        ratio = ours / theirs
        figure = f"{ratio:.2g}" if ratio < 1 else f"{ratio:.{2 if ratio < 10 else 0}f}"
        self.cells(work, show(ours), peer, show(theirs), figure, judged(ratio, goal))

    @contextmanager
    def attempt(self, work: str) -> Iterator[None]:
        """A row that fails is reported, and the run goes on with the next."""
        try:
            yield
        except Exception as error:
            self.failures.append(work)
            print(f"FAILED: {work}: {error!r}", file=sys.stderr, flush=True)

    def calls(
        self,
        work: str,
        ours: Callable[[], object],
        peer: str,
        theirs: Callable[[], object],
        goal: float | None = None,
        *,
        queries: int = 1,
    ) -> None:
        """A row for two Python calls. The first call of each, which may compile, is not timed."""
        with self.attempt(work):
            require(same(ours(), theirs()))
            our_time, their_time = self.race(looped(ours), looped(theirs))
            self.row(work, peer, (our_time / queries, their_time / queries), goal)

    def calls_on_each(
        self,
        work: str,
        inputs: list[T],
        ours: Callable[[T], object],
        peer: str,
        theirs: Callable[[T], object],
        goal: float | None = None,
    ) -> None:
        """The same with another input in each call, so that no call can recall the last."""
        with self.attempt(work):
            require(all(same(ours(one), theirs(one)) for one in inputs))

            def on_each(call: Callable[[T], object]) -> Timer:
                return looped(lambda: deque(map(call, inputs), maxlen=0))

            our_time, their_time = self.race(on_each(ours), on_each(theirs))
            self.row(work, peer, (our_time / len(inputs), their_time / len(inputs)), goal)
