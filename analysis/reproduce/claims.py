"""A claim, our value for it, and the rules that turn the two into a verdict."""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

STANDARD_ERRORS = 4
_FLOAT_ERROR = 1e-9


class Verdict(StrEnum):
    """What our value says about a claim."""

    REPRODUCES = "reproduces"
    FAILS = "does not reproduce"
    INCONCLUSIVE = "inconclusive"


class Estimate(NamedTuple):
    """A value with its standard error, which is 0 for a computed one."""

    value: float
    error: float = 0.0

    @classmethod
    def of(cls, groups: ArrayLike) -> "Estimate":
        """Take the mean over independent groups."""
        values = np.asarray(groups, dtype=float)
        return cls(float(values.mean()), float(values.std(ddof=1) / math.sqrt(values.size)))

    def minus(self, other: "Estimate") -> "Estimate":
        """Subtract an independent estimate."""
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))

    def over(self, other: "Estimate") -> "Estimate":
        """Divide by an independent estimate."""
        ratio = self.value / other.value
        return Estimate(ratio, math.hypot(self.error, ratio * other.error) / abs(other.value))

    def __str__(self) -> str:
        if self.error < _FLOAT_ERROR:
            return f"{self.value:.10g}" if abs(self.value) > _FLOAT_ERROR else "0"
        if abs(self.value) < 1e-4:
            return f"{self.value:.2g} ± {self.error:.1g}"
        decimals = max(0, 1 - math.floor(math.log10(self.error)))
        return f"{self.value:.{decimals}f} ± {self.error:.{decimals}f}"


@dataclass(frozen=True)
class Claim:
    """One row of the table. `ours` is text where the claim is not about a number."""

    statement: str
    reference: str
    ours: Estimate | str
    verdict: Verdict


def exact(statement: str, reference: str, value: float) -> Claim:
    """Compare a computed value: to the digits of "0.22", or exactly to "213" or "13/32"."""
    return _compared(statement, reference, Estimate(float(value)))


def simulated(statement: str, reference: str, ours: Estimate) -> Claim:
    """Compare an estimate with "0.217(2)", where the brackets hold the error in the last digits.

    They agree within four combined standard errors, plus the reference's rounding.
    """
    return _compared(statement, reference, ours)


def share(statement: str, reference: str, hits: ArrayLike, among: int = 1) -> Claim:
    """Compare how often something happened, given each group's share `among` so many cases.

    The error is at least what the reference implies, since a rare event may well not be seen.
    """
    seen, expected = Estimate.of(hits), _read(reference)[0].value
    implied = math.sqrt(expected * (1 - expected) / (among * np.size(hits)))
    return _compared(statement, reference, Estimate(seen.value, max(seen.error, implied)))


def bounded(
    statement: str, ours: Estimate, low: float = -math.inf, high: float = math.inf
) -> Claim:
    """Check a range. It is inconclusive while a bound lies within four standard errors."""
    inside, margin = min(ours.value - low, high - ours.value), STANDARD_ERRORS * ours.error
    verdict = _verdict(inside >= 0) if abs(inside) >= margin else Verdict.INCONCLUSIVE
    limits = [f"≥ {low:g}"] * math.isfinite(low) + [f"≤ {high:g}"] * math.isfinite(high)
    return Claim(statement, " and ".join(limits), ours, verdict)


def same(statement: str, reference: str, ours: str) -> Claim:
    """Compare a result that is not a number."""
    return Claim(statement, reference, ours, _verdict(ours == reference))


def _compared(statement: str, reference: str, ours: Estimate) -> Claim:
    expected, rounding = _read(reference)
    gap = ours.minus(expected)
    agrees = abs(gap.value) <= STANDARD_ERRORS * gap.error + rounding
    return Claim(statement, reference, ours, _verdict(agrees))


def _read(reference: str) -> tuple[Estimate, float]:
    """Give a reference value, and how far rounding may have moved it."""
    number, _, error = reference.removesuffix(")").partition("(")
    if "." not in number:
        return Estimate(float(Fraction(number)), float(error or 0)), _FLOAT_ERROR
    digit = 10.0 ** int(Decimal(number).as_tuple().exponent)
    return Estimate(float(number), digit * int(error or 0)), digit / 2


def _verdict(holds: bool) -> Verdict:
    return Verdict.REPRODUCES if holds else Verdict.FAILS
