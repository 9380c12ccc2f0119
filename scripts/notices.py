"""Prints the licences of everything that is compiled into some of our crates.

Run as `scripts/notices.py --target TRIPLE [--npm FOLDER] CRATE...`. It asks cargo which crates
those are, and copies the licence files that each was published with.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MIT_OR_APACHE = re.compile(r"MIT( OR |/)Apache-2.0|Apache-2.0( OR |/)MIT")
RULE = "=" * 78


@dataclass
class Work:
    """Someone's code or font, with its licence as an SPDX expression and in full."""

    name: str
    licence: str
    texts: list[str]


def run(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def licence_texts(folder: Path, licence: str) -> list[str]:
    """Subfolders count too: a bundled font has its licence beside it."""
    files = [file for file in folder.rglob("*") if LICENCE_FILE.match(file.name) and file.is_file()]
    # Where MIT is offered in place of Apache-2.0 we take it, which keeps the web page small.
    if MIT_OR_APACHE.search(licence) and any("MIT" in file.name.upper() for file in files):
        files = [file for file in files if "APACHE" not in file.name.upper()]
    return [file.read_text("utf-8") for file in sorted(files)]


def crates(roots: list[str], target: str) -> Iterator[Work]:
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = run(*tree, f"--target={target}", *(f"--package={root}" for root in roots))
    linked = {" ".join(line.split()[:2]) for line in lines.splitlines()}
    metadata = ["cargo", "metadata", "--locked", "--format-version=1"]
    for crate in json.loads(run(*metadata, f"--filter-platform={target}"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in linked and crate["source"] is not None:
            texts = licence_texts(Path(crate["manifest_path"]).parent, crate["license"])
            yield Work(
                name, crate["license"], texts or [by_name(crate["license"], crate["authors"])]
            )


def by_name(licence: str, authors: list[str]) -> str:
    """The notice of a work that was published without a licence file."""
    holders = ", ".join(authors) or "its authors"
    return f"Copyright {holders}. Used under the standard text of: {licence}."


def npm_packages(folder: Path) -> Iterator[Work]:
    for path, package in json.loads((folder / "package-lock.json").read_bytes())[
        "packages"
    ].items():
        if path and not package.get("dev"):
            name = f"{path.rpartition('node_modules/')[2]} v{package['version']}"
            yield Work(name, package["license"], licence_texts(folder / path, package["license"]))


def notices(works: list[Work]) -> Iterator[str]:
    """Each text once, under the works that it covers."""
    covered: dict[str, tuple[str, list[str]]] = {}
    for work in works:
        for text in work.texts:
            _, names = covered.setdefault(" ".join(text.split()), (text, []))
            names.append(work.name)
    yield "leapers holds the following works. Their licence texts come after the list.\n"
    yield from (f"{work.name}: {work.licence}" for work in works)
    for text, names in covered.values():
        heading = textwrap.fill(", ".join(dict.fromkeys(names)), len(RULE), break_on_hyphens=False)
        yield f"\n{RULE}\n{heading}\n{RULE}\n\n{text.strip()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crates", nargs="+")
    parser.add_argument("--target", required=True)
    parser.add_argument("--npm", type=Path)
    arguments = parser.parse_args()

    dual = "MIT OR Apache-2.0"
    works = [
        Work("leapers itself", dual, [(ROOT / "LICENSE-MIT").read_text("utf-8")]),
        Work("the Rust standard library", dual, [by_name(dual, ["The Rust Project Contributors"])]),
        *crates(arguments.crates, arguments.target),
        *(npm_packages(arguments.npm) if arguments.npm else []),
    ]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in notices(works)).encode())


if __name__ == "__main__":
    main()
