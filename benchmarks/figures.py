"""Measured figures, their targets, and the Markdown that shows them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from records.codebook import markdown_table

HEADER = ("work", "nashlab", "compared with", "result", "target", "met")


class UnequalWorkError(Exception):
    """The two sides did not do the same work, so their times cannot be compared."""


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        return markdown_table(self.header, self.rows).rstrip()


class Figure(NamedTuple):
    work: str
    ours: str
    other: str
    result: str
    target: str = ""
    met: bool | None = None

    def cells(self) -> list[str]:
        return [*self[:-1], {True: "yes", False: "**no**", None: ""}[self.met]]


def speed_up(work: str, ours: float, peer: str, theirs: float, target: float | None) -> Figure:
    """Set our seconds against a peer's."""
    ratio = theirs / ours
    figure = Figure(work, duration(ours), f"{peer}: {duration(theirs)}", f"{digits(ratio)}×")
    return figure._replace(target=f"{target}×", met=ratio >= target) if target else figure


def require(holds: bool, difference: str) -> None:
    if not holds:
        raise UnequalWorkError(difference)


def require_alike(name: str, ours: dict[str, float], theirs: Sequence[float]) -> None:
    """Hold a peer's sessions against our summary, to within four combined standard errors."""
    mean = sum(theirs) / len(theirs)
    variance = sum((value - mean) ** 2 for value in theirs) / (len(theirs) - 1)
    error = math.hypot(ours["se"], math.sqrt(variance / len(theirs)))
    require(abs(ours["mean"] - mean) <= 4 * error, f"{name}: {ours['mean']:.4f} against {mean:.4f}")


def digits(value: float) -> str:
    """Write three significant digits, without an exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:g}"


def duration(seconds: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    unit, size = next((each for each in units if seconds >= each[1]), units[-1])
    return f"{digits(seconds / size)} {unit}"
