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

# The command starts through this package, so NumPy is imported only when a call needs it.
from ._answers import Answer, Check, Explanation, Law
from ._errors import LimitError
from ._map import Map
from ._native import VERSION, distance
from ._questions import Survey, count_routes, distance_map, distances, explain, survey
from ._route import Route, Run, route
from ._solver import Solver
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
