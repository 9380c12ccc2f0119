"""In how few moves, and by which route, does a piece get from here to there?

>>> import leapers
>>> leapers.distance("a1", "h8")
6
>>> leapers.distance((1, 1), (3, 10**18), board="3xinf")
500000000000000001

A `Solver` prepares one piece on one board for many questions, and describes the arguments that
the functions share. Every answer is exact. Bad input raises `ValueError` or `TypeError`, and
input past a limit raises `LimitError`.
"""

from . import _lazy
from ._errors import LimitError
from ._map import Map
from ._native import VERSION, distance
from ._questions import count_routes, distance_map, distances, explain, route, survey
from ._route import Route
from ._solver import Solver

# The package imports `typing` only for type checkers, which take this name as true.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._answers import Answer, Check, Explanation, Law, Run, Survey
    from ._types import (
        BoardLike,
        Column,
        Method,
        Pair,
        Parity,
        PieceLike,
        Size,
        SquareLike,
        SquaresLike,
        Wrap,
    )
else:

    def __getattr__(name):
        """Imports the classes of answers, or the names of types, when one is first used."""
        answers = "Answer", "Check", "Explanation", "Law", "Run", "Survey"
        homes = {each: "_answers" if each in answers else "_types" for each in __all__}
        return globals().setdefault(name, _lazy.attribute(name, homes))

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = VERSION

__all__ = [
    "Answer",
    "BoardLike",
    "Check",
    "Column",
    "Explanation",
    "Law",
    "LimitError",
    "Map",
    "Method",
    "Pair",
    "Parity",
    "PieceLike",
    "Route",
    "Run",
    "Size",
    "Solver",
    "SquareLike",
    "SquaresLike",
    "Survey",
    "Wrap",
    "count_routes",
    "distance",
    "distance_map",
    "distances",
    "explain",
    "route",
    "survey",
]
