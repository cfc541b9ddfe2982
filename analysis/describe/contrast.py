"""Two sets of groups compared on several statistics, as a finding and as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from games.arrays import Array

from ..sections import Finding, Table
from ..wording import count, listed, p_value
from .permutation import Stratum, Tested, permutation_test
from .spans import divide
from .statistic import LEVEL, Statistic, sentence_case

MOST_DIFFERENCES_NAMED = 2


class Side(NamedTuple):
    """A name, and for each stratum a row of statistics for each group."""

    name: str
    strata: Sequence[pd.DataFrame]

    @property
    def size(self) -> int:
        """The number of groups."""
        return sum(map(len, self.strata))


@dataclass(frozen=True, eq=False)
class Contrast:
    """One comparison among `comparisons` that are made together."""

    first: Side
    second: Side
    candidates: Mapping[str, Statistic]
    comparisons: int
    unit: str
    context: Sequence[str] = ()
    """What both sides have in common, where other samples differ."""
    within: Sequence[str] = ()
    """The names of the strata, if there are several."""
    confounded: Sequence[str] = ()
    """Settings that differ too, although the two names do not say so."""
    paired: bool = False
    """Whether the two sides are the same groups, row by row."""

    @cached_property
    def statistics(self) -> dict[str, Statistic]:
        """The candidates that both sides of a stratum have values of."""
        known = {
            name
            for first, second in zip(self.first.strata, self.second.strata, strict=True)
            for name in first.dropna(axis=1, how="all")
            if name in second and second[name].count()
        }
        return {name: statistic for name, statistic in self.candidates.items() if name in known}

    @cached_property
    def _strata(self) -> list[Stratum]:
        first, second = (
            [frame.reindex(columns=list(self.statistics)).to_numpy() for frame in side.strata]
            for side in (self.first, self.second)
        )
        if self.paired:
            first, second = (list(np.concatenate(side)[:, None]) for side in (first, second))
        return list(zip(first, second, strict=True))

    @cached_property
    def tested(self) -> Tested:
        """The permutation test of every statistic."""
        return permutation_test(self._strata)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """A row for each statistic. `p_adjusted` allows for all statistics and comparisons."""
        groups, means = _weighted_means(self._strata)
        return pd.DataFrame(
            {
                "first": self.first.name,
                "second": self.second.name,
                "context": ", ".join(self.context),
                "within": "; ".join(self.within),
                "statistic": list(self.statistics),
                "groups_first": groups[0],
                "groups_second": groups[1],
                "mean_first": means[0],
                "mean_second": means[1],
                "p": self.tested.p,
                "p_adjusted": np.minimum(self.tested.p_among_statistics * self.comparisons, 1),
                "smallest_p": self.tested.smallest_p,
                "paired": int(self.paired),
                "exact": int(self.tested.exact),
            }
        )

    @property
    def sizes(self) -> str:
        """Write, for example, "4 groups against 5"."""
        if self.paired:
            return f"the same {count(self.first.size, self.unit)} in both"
        return f"{count(self.first.size, self.unit)} against {self.second.size:,}"

    @property
    def name(self) -> str:
        """Write what is compared."""
        context = f" ({', '.join(self.context)})" if self.context else ""
        return f"{self.first.name} against {self.second.name}{context}"

    @property
    def is_hopeless(self) -> bool:
        """Whether there are too few groups for any p to reach the level."""
        return self.tested.smallest_p > LEVEL

    @property
    def only_hints(self) -> bool:
        """Whether a plain p can reach the level, but an adjusted one cannot."""
        return self.tested.smallest_p <= LEVEL < self.tested.smallest_p * self.comparisons

    def finding(self) -> str:
        """Say what differs, what only seems to, or why nothing could have been found."""
        rows = self.rows
        if self.is_hopeless:
            text = (
                f"No difference can be shown with {self.sizes}, since even the clearest would "
                f"give {p_value(self.tested.smallest_p)}."
            )
        elif len(firm := rows[rows["p_adjusted"] <= LEVEL]):
            text = sentence_case(self._differences(firm, "p_adjusted", "adjusted "))
        elif len(hints := rows[rows["p"] <= LEVEL]):
            text = f"Only a hint, among many tests: {self._differences(hints, 'p', '')}"
        else:
            text = f"No difference was found with {self.sizes}, which does not rule one out."
        return Finding.about(self.name, text)

    def _differences(self, rows: pd.DataFrame, column: str, kind: str) -> str:
        clearest = rows.sort_values(column, kind="stable")
        clauses = []
        for row in clearest[:MOST_DIFFERENCES_NAMED].to_dict("records"):
            statistic = self.statistics[row["statistic"]]
            first, second = row["mean_first"], row["mean_second"]
            clauses.append(
                f"{statistic.phrase} was {'higher' if first > second else 'lower'} "
                f"({' against '.join(statistic.write_apart(first, second))}, "
                f"{kind}{p_value(row[column])})"
            )
        others = len(rows) - len(clauses)
        more = f"; {count(others, 'more statistic')} differed" if others else ""
        return f"{listed(clauses)}{more}.{self._confounds}"

    @property
    def _confounds(self) -> str:
        return f" The two also differ in {listed(self.confounded)}." if self.confounded else ""

    def table(self, folded: bool) -> Table:
        """Show every statistic's means and p-values."""
        cells = []
        for row in self.rows.to_dict("records"):
            statistic = self.statistics[row["statistic"]]
            means = statistic.write_apart(row["mean_first"], row["mean_second"])
            p_values = (p_value(row[key]).lstrip("p =") for key in ("p", "p_adjusted"))
            cells.append((statistic.title, *means, *p_values))
        header = ["Statistic", self.first.name, self.second.name, "p", "Adjusted p"]
        within = f", compared within {listed(self.within)}" if self.within else ""
        caption = (
            f"{self.name}: {self.sizes}{within}. The smallest that this "
            f"{'exact' if self.tested.exact else 'sampled'} test can give is "
            f"{p_value(self.tested.smallest_p)}.{self._confounds}"
        )
        return Table(caption, pd.DataFrame(cells, columns=header), folded=folded)


def _weighted_means(strata: Sequence[Stratum]) -> tuple[Array, Array]:
    """Give each side's groups and mean, (2, statistics), weighting strata as the test does."""
    counts = np.array([[(~np.isnan(side)).sum(axis=0) for side in pair] for pair in strata])
    sums = np.array([[np.nansum(side, axis=0) for side in pair] for pair in strata])
    weights = (counts.prod(axis=1) / np.maximum(counts.sum(axis=1), 1))[:, None]
    means = divide((weights * sums / np.maximum(counts, 1)).sum(axis=0), weights.sum(axis=0))
    return (counts * (weights > 0)).sum(axis=0), means
