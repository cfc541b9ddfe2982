"""What a statistic means, and its estimate from independent groups."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from games.arrays import Array

from ..wording import MISSING, number, percent

LEVEL = 0.05
"""Tests reject at this level, and intervals cover the rest."""

FEWEST_FOR_INTERVAL = 3
ROUNDING = 1e-9


@dataclass(frozen=True)
class Statistic:
    """A number that describes a group."""

    phrase: str
    """How a sentence names it, such as "the share of dumb"."""
    meaning: str
    benchmark: float | None = None
    """What theory predicts."""
    headline: bool = False
    """Whether it is plotted, and tested between treatments."""
    is_share: bool = False
    rival: tuple[str, float] | None = None
    """Another prediction's name and value."""

    @property
    def title(self) -> str:
        """Its name on an axis or in a table."""
        return sentence_case(self.phrase.removeprefix("the "))

    def write(self, value: float) -> str:
        """Write a value of it."""
        return percent(value) if self.is_share else number(value)


def sentence_case(text: str) -> str:
    """Raise the first letter and leave the rest alone."""
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Estimate:
    """A mean over groups, with Student's interval where there are enough of them."""

    statistic: Statistic
    groups: int
    mean: float
    error: float

    @classmethod
    def of(cls, statistic: Statistic, values: Array) -> Self:
        """Estimate from each group's value, leaving aside those that have none."""
        known = values[~np.isnan(values)]
        size = len(known)
        error = float(known.std(ddof=1)) / math.sqrt(size) if size > 1 else math.nan
        return cls(statistic, size, float(known.mean()) if size else math.nan, error)

    @property
    def margin(self) -> float:
        """Half the width of the interval, or NaN."""
        if self.groups < FEWEST_FOR_INTERVAL:
            return math.nan
        return self.error * float(stdtrit(self.groups - 1, 1 - LEVEL / 2))

    def side(self, value: float | None = None) -> int:
        """Give 1 or −1 if the interval lies above or below a value, by default the benchmark."""
        gap = self.mean - ((self.statistic.benchmark or 0) if value is None else value)
        return int(np.sign(gap)) if abs(gap) > self.margin + ROUNDING else 0

    def against(self, theory: str) -> str:
        """Write, for example, "33% ± 2%, below the equilibrium's 50%"."""
        assert self.statistic.benchmark is not None
        unclear = "against" if math.isnan(self.margin) else "in line with"
        relation = (unclear, "above", "below")[self.side()]
        return f"{self}, {relation} {theory} {self.statistic.write(self.statistic.benchmark)}"

    def __str__(self) -> str:
        if not self.groups:
            return MISSING
        if not self.margin > ROUNDING:
            return self.statistic.write(self.mean)
        scale, unit = (100, "%") if self.statistic.is_share else (1, "")
        mean, margin = scale * self.mean, scale * self.margin
        # The margin keeps one or two digits, and the mean is rounded to match.
        decimals = min(max(0, -math.floor(math.log10(margin / 2.5))), 1 if unit else 4)
        text = f"{mean:z,.{decimals}f}{unit} ± {margin:,.{decimals}f}{unit}"
        return text.replace("-", "−").replace(" ", "\N{NO-BREAK SPACE}")
