"""Runs the command and the C++ baselines as whole processes, in a scratch folder."""

import os
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from report import Report, Timer, require

BASELINES = Path(__file__).parent / "baselines"
BUILT = Path(__file__).resolve().parent.parent / "target/baselines"
# Linked statically, a baseline spends no time on loading libraries.
COMPILER_FLAGS = ["-std=c++20", "-O3", "-march=native", "-static"]


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class SweepOptions:
    seed: int
    questions: int
    kinds: list[str]
    numbers: list[int]


@dataclass
class Bench:
    """A command line here begins with `leapers`, `python` or the name of a baseline."""

    report: Report
    command: Path
    folder: Path
    maps: Path | None
    sweep: SweepOptions

    def program(self, name: str) -> Path:
        if name in ("leapers", "python"):
            return self.command if name == "leapers" else Path(sys.executable)
        built, source = BUILT / name, BASELINES / f"{name}.cpp"
        changed = max(path.stat().st_mtime for path in [source, *BASELINES.glob("*.hpp")])
        if not built.exists() or built.stat().st_mtime < changed:
            BUILT.mkdir(parents=True, exist_ok=True)
            compiler = os.environ.get("CXX", "c++")
            line = [compiler, *COMPILER_FLAGS, "-o", str(built), str(source), "-lgmpxx", "-lgmp"]
            subprocess.run(line, check=True)
        return built

    def words(self, line: str) -> list[str]:
        name, *arguments = shlex.split(line)
        return [str(self.program(name)), *arguments]

    def run(self, words: list[str], threads: int = 1, *, keep: bool = False) -> bytes:
        done = subprocess.run(
            words,
            cwd=self.folder,
            env={**os.environ, "RAYON_NUM_THREADS": str(threads)},
            stdout=subprocess.PIPE if keep else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        if done.returncode != 0:
            raise RuntimeError(f"status {done.returncode}: {done.stderr.decode().strip()}")
        return done.stdout

    def output(self, line: str, threads: int = 1) -> bytes:
        return self.run(self.words(line), threads, keep=True)

    def timer(self, line: str, threads: int = 1, clock: Literal["cpu", "wall"] = "cpu") -> Timer:
        """The output is thrown away, so that neither a disk nor a pipe is timed."""
        words, now = self.words(line), children_time if clock == "cpu" else time.perf_counter

        def time_run() -> float:
            began = now()
            self.run(words, threads)
            return now() - began

        return time_run

    def peak_bytes(self, line: str, threads: int) -> int:
        # A child of this process would inherit its peak, so GNU time stands between.
        self.run(["time", "--format=%M", "--output=peak", *self.words(line)], threads)
        return 1024 * int((self.folder / "peak").read_text())

    def compare(
        self,
        work: str,
        ours: str,
        peer: str,
        theirs: str,
        goal: float | None = None,
        *,
        agree: Callable[[bytes, bytes], bool] = bytes.__eq__,
    ) -> None:
        """A row for two command lines, whose outputs must agree."""
        with self.report.attempt(work):
            require(agree(self.output(ours), self.output(theirs)))
            times = self.report.race(self.timer(ours), self.timer(theirs))
            self.report.row(work, peer, times, goal)
