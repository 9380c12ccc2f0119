"""Runs sections of the benchmark, and prints a Markdown table for each."""

import argparse
import importlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import Bench, SweepOptions
from report import Report

ROOT = Path(__file__).resolve().parent.parent

# Each section is a function of this name in the module beside it. A module is imported only for
# its sections, so those of the command need neither numba, isl nor the Python package.
SECTIONS = {
    "layouts": "batches",
    "grids": "batches",
    "scenarios": "batches",
    "threads": "batches",
    "distances": "questions",
    "output": "questions",
    "questions": "questions",
    "memory": "questions",
    "sweep": "sweep",
    "png": "package",
    "python": "package",
    "games": "games",
    "isl": "integer_programs",
    "gaussian": "integer_programs",
}


def library_sections() -> list[str]:
    source = (ROOT / "crates/leapers/benches/speed/main.rs").read_text()
    return re.findall(r'\("([\w-]+)", \w+::\w+\)', source)


def main() -> None:
    library = library_sections()
    assert SECTIONS.keys().isdisjoint(library), "two sections have one name"
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog="LEAPERS=PATH times that command and the installed package, and builds no Rust "
        "unless a section of the library is named.",
    )
    names = f"{', '.join(SECTIONS)}; and for the library {', '.join(library)} [default: all]"
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=names)
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to check the answers")
    parser.add_argument("--folder", type=Path, help="keep the inputs here")
    parser.add_argument("--maps", type=Path, help="Moving AI's NAME.map and NAME.map.scen files")
    sweep = parser.add_argument_group("the sweep")
    sweep.add_argument("--seed", type=int, default=1)
    sweep.add_argument("--questions", type=int, default=600)
    sweep.add_argument("--kinds", nargs="+", default=[], help="only these, such as batch or map")
    sweep.add_argument("--numbers", nargs="+", default=[], type=int, help="only these questions")
    options = parser.parse_args()
    if unknown := set(options.sections) - {*SECTIONS, *library}:
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    given = os.environ.get("LEAPERS")
    wanted = options.sections or [*([] if given or options.quick else library), *SECTIONS]
    report = Report(options.quick)
    if in_library := [name for name in wanted if name in library]:
        with report.attempt("the library"):
            cargo = "cargo bench --locked --quiet -p leapers --bench speed --"
            subprocess.run([*cargo.split(), *in_library], cwd=ROOT, check=True)

    # The package runs in this process, and must start no more threads than the baselines do.
    sys.set_int_max_str_digits(0)
    with tempfile.TemporaryDirectory() as folder:
        command = Path(given).resolve() if given else ROOT / "target/release/leapers"
        chosen = SweepOptions(options.seed, options.questions, options.kinds, options.numbers)
        bench = Bench(report, command, options.folder or Path(folder), options.maps, chosen)
        bench.folder.mkdir(exist_ok=True)
        for name in wanted:
            if name in SECTIONS:
                with report.attempt(f"the section {name}"):
                    getattr(importlib.import_module(SECTIONS[name]), name)(bench)
    if report.failures:
        sys.exit(f"\n{len(report.failures)} failed")


if __name__ == "__main__":
    main()
