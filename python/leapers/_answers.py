"""The plain values that answer questions: verdicts, runs, laws, derivations and surveys."""

from __future__ import annotations

import html
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypedDict

from . import _native
from ._types import Method, Pair


def _shown(value: object) -> str:
    """`repr`, without Python's limit of 4,300 digits to an integer."""
    if type(value) is int:
        return _native.decimal(value)
    if type(value) is list:
        return f"[{', '.join(map(_shown, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(_shown, value))})"
    return repr(value)


def _shown_fields(answer: Any) -> str:
    names = [each.name for each in fields(answer) if each.repr]
    values = ", ".join(f"{name}={_shown(getattr(answer, name))}" for name in names)
    return f"{type(answer).__name__}({values})"


class Run(NamedTuple):
    """A few moves, played `repeat` times over."""

    repeat: int
    moves: list[Pair]

    def __repr__(self) -> str:
        return f"Run(repeat={_shown(self.repeat)}, moves={_shown(self.moves)})"


@dataclass(frozen=True)
class Answer:
    """A distance and the method that found it. With no route, `reason` says why there is none."""

    distance: int | None
    method: Method
    reason: str | None

    __repr__ = _shown_fields


@dataclass(frozen=True)
class Check:
    """The verdict on a route, and its reason in words.

    `fault` is the first move at fault, counted from 1, if one is to blame: an illegal move, or the
    move after which no shortest route is left.
    """

    verdict: Literal["shortest", "longer", "illegal", "unreadable"]
    reason: str
    fault: int | None

    __repr__ = _shown_fields


class Law(_native.Law):
    """The number of squares at each distance from a start. Printing it shows the formula.

    `Solver.growth` returns it, once it is proved.
    """

    def __eq__(self, other: object) -> bool:
        return self.__reduce__() == other.__reduce__() if isinstance(other, Law) else NotImplemented

    def __hash__(self) -> int:
        return hash((*self.terms, self.period))

    def __reduce__(self) -> tuple[Any, ...]:
        return Law, (self.terms, self.period)

    def __repr__(self) -> str:
        return f"<Law: {self.formula}, from n = {self.holds_from}>"

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(str(self))}</p>"


@dataclass(frozen=True)
class Explanation:
    """A derivation by Gaussian integers, each given as (re, im). Printing it shows the steps.

    With piece (a, b), m(a + bi) + n(b + ai) = target - start. If there is no route, `m`, `n` and
    `distance` are None. `operations` counts the arithmetic that found the distance.
    """

    piece: Pair
    gcd: Pair
    m: Pair | None
    n: Pair | None
    distance: int | None
    runs: list[Run]
    operations: int
    text: str = field(repr=False)

    __repr__ = _shown_fields

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


class _Means(TypedDict, total=False):
    mobility: float | None
    total_distance: int
    mean_distance: float | None


class Survey(_Means):
    """One piece on one board. `reason` says why there are several components, if there are.

    `piece` is (a, b) for one leaper, and a text for any other piece. With `means=True` there are
    also `mobility`, the mean number of squares one move away; `total_distance`, summed over the
    ordered pairs of squares that have a route; and `mean_distance`.
    """

    piece: Pair | str
    board: Pair
    components: int
    reason: str | None
    diameter: int
    farthest: tuple[Pair, Pair] | None
