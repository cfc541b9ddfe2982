"""What a statistic means, and its estimate from independent groups."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import betaincinv, stdtrit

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
    yes_or_no: bool = False
    """Whether each group's value is 1 or 0."""
    signed: bool = False
    """Whether it is a difference of shares, which can be negative."""
    whole_group: bool = False
    """Whether it takes in every seat, and not only the moves that count."""
    by_block: bool = True
    """Whether a few rounds are enough to plot it."""

    @property
    def title(self) -> str:
        """Its name on an axis or in a table."""
        return sentence_case(self.phrase.removeprefix("the "))

    def write(self, value: float, more_digits: int = 0) -> str:
        """Write a value of it."""
        return percent(value, more_digits) if self.is_share else number(value, 3 + more_digits)

    def write_apart(self, first: float, second: float) -> tuple[str, str]:
        """Write two values, with up to two more digits if it takes those to tell them apart."""
        written = [(self.write(first, more), self.write(second, more)) for more in range(3)]
        return next((texts for texts in written if texts[0] != texts[1]), written[0])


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
        return self._margin(LEVEL)

    def _margin(self, level: float) -> float:
        if self.groups < FEWEST_FOR_INTERVAL:
            return math.nan
        return self.error * float(stdtrit(self.groups - 1, 1 - level / 2))

    @property
    def interval(self) -> tuple[float, float]:
        """The interval. Where groups answer yes or no, it is Clopper and Pearson's exact one."""
        if not (self.statistic.yes_or_no and self.groups):
            ends = np.array([self.mean - self.margin, self.mean + self.margin])
            if self.statistic.is_share:
                ends = ends.clip(-self.statistic.signed, 1)
            return float(ends[0]), float(ends[1])
        yes = round(self.mean * self.groups)
        no = self.groups - yes
        return (
            float(betaincinv(yes, no + 1, LEVEL / 2)) if yes else 0.0,
            float(betaincinv(yes + 1, no, 1 - LEVEL / 2)) if no else 1.0,
        )

    def side(self, value: float | None = None, among: int = 1) -> int:
        """Give 1 or −1 if the mean is clearly above or below a value, by default the benchmark.

        The bar is higher for an estimate that was picked as the most striking `among` several.
        """
        gap = self.mean - ((self.statistic.benchmark or 0) if value is None else value)
        return int(np.sign(gap)) if abs(gap) > self._margin(LEVEL / among) + ROUNDING else 0

    def against(self, theory: str, among: int = 1) -> str:
        """Write, for example, "33% ± 2%, below the equilibrium's 50%"."""
        assert self.statistic.benchmark is not None
        unclear = "against" if math.isnan(self.margin) else "not clearly different from"
        relation = (unclear, "above", "below")[self.side(among=among)]
        more_digits = self._decimals if self.statistic.is_share else 0
        benchmark = self.statistic.write(self.statistic.benchmark, more_digits)
        return f"{self}, {relation} {theory} {benchmark}"

    @property
    def _decimals(self) -> int:
        """The margin keeps one or two digits, and the mean is rounded to match."""
        if not self.margin > ROUNDING:
            return 0
        scale = 100 if self.statistic.is_share else 1
        fewest = int(abs(self.mean) < 10 and not self.statistic.is_share)
        return max(fewest, -math.floor(math.log10(scale * self.margin / 2)))

    def __str__(self) -> str:
        if not self.groups:
            return MISSING
        if self.statistic.yes_or_no:
            return f"{round(self.mean * self.groups):,} of {self.groups:,}"
        if not self.margin > ROUNDING:
            return self.statistic.write(self.mean)
        low, high = self.interval
        if high - low < 2 * self.margin - ROUNDING:  # A share's interval has met none or all.
            mean, start, end = map(self.statistic.write, (self.mean, low, high))
            return f"{mean} ({start} to {end})"
        return self._with_margin()

    def _with_margin(self) -> str:
        scale, unit = (100, "%") if self.statistic.is_share else (1, "")
        mean, margin, decimals = scale * self.mean, scale * self.margin, self._decimals
        text = f"{mean:z,.{decimals}f}{unit} ± {margin:,.{decimals}f}{unit}"
        return text.replace("-", "−").replace(" ", "\N{NO-BREAK SPACE}")
