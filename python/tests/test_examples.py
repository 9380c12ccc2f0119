"""The Python examples in the docstrings, the README and the docs: they run, and pass mypy."""

import doctest
import inspect
import re
from pathlib import Path

import mypy.api
import pytest

import leapers

ROOT = Path(__file__).parents[2]
PAGES = [
    page
    for page in [ROOT / "README.md", ROOT / "python/README.md", *(ROOT / "docs").rglob("*.md")]
    if ">>>" in page.read_text("utf-8")
]

DOCUMENTED = [
    leapers,
    *(getattr(leapers, name) for name in leapers.__all__),
    *(method for _, method in inspect.getmembers(leapers.Solver, inspect.isfunction)),
]

EXAMPLES = {
    **{item.__name__: item.__doc__ for item in DOCUMENTED if ">>>" in (item.__doc__ or "")},
    **{
        page.stem: "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
        for page in PAGES
    },
}


def test_every_function_has_an_example():
    assert set(filter(str.islower, leapers.__all__)) <= EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(EXAMPLES[name], {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert attempted > 0 and failed == 0


ORDINARY_CALLS = """
import numpy as np
import leapers

n, knight = np.int64(3), leapers.Solver()
pieces, boards = ["knight", (2, 3)], [3, (3, 4), "5x5"]
leapers.survey(pieces, boards)
leapers.survey(["knight", (2, 3)], [3, (3, 4), "5x5"])
leapers.distances("a1", "b2", ["knight", (2, 3)], boards=[[3, 4], [3, 5]])
knight.growth((n, n)).at(n)
knight.map((0, 0), window=n, moves=n).svg(size=n)
leapers.Solver(board=[[".", "#"], [".", "."]], base=n, block=[(0, 0), "a1"])
knight.check(["a1", (0, 3)])
knight.check(np.zeros((1, 2), int))
knight.check([leapers.Run(1, [(1, 2)])], (0, 0), (1, 2))
"""


def test_examples_pass_strict_type_checking(tmp_path):
    (tmp_path / "ordinary.py").write_text(ORDINARY_CALLS, "utf-8")
    for name, text in EXAMPLES.items():
        source = "".join(example.source for example in doctest.DocTestParser().get_examples(text))
        (tmp_path / f"example_{name.replace('-', '_')}.py").write_text(source, "utf-8")
    options = ["--strict", "--config-file=", f"--cache-dir={ROOT / '.mypy_cache' / 'examples'}"]
    report, errors, status = mypy.api.run([*options, str(tmp_path)])
    assert status == 0, report + errors
