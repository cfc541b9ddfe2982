"""Two sets of groups compared on several statistics, as findings and as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..sections import Table
from ..wording import count, listed, p_value
from .permutation import Tested, compare_groups, compare_pairs
from .statistic import LEVEL, Statistic, sentence_case

MOST_DIFFERENCES_NAMED = 2


class Side(NamedTuple):
    """A name, and a row of statistics for each group."""

    name: str
    groups: pd.DataFrame


@dataclass(frozen=True, eq=False)
class Contrast:
    """One comparison among `comparisons` that are made together."""

    first: Side
    second: Side
    candidates: Mapping[str, Statistic]
    comparisons: int
    paired: bool = False
    """Whether the two sides are the same groups, row by row."""
    unit: str = "group"
    context: str = ""
    """Words that follow the two names."""

    @cached_property
    def statistics(self) -> dict[str, Statistic]:
        """The candidates that both sides have values of."""
        known = [side.groups.dropna(axis=1, how="all") for side in (self.first, self.second)]
        return {n: s for n, s in self.candidates.items() if all(n in frame for frame in known)}

    @cached_property
    def tested(self) -> Tested:
        """The permutation test of every statistic."""
        sides = (
            side.groups[list(self.statistics)].to_numpy() for side in (self.first, self.second)
        )
        return (compare_pairs if self.paired else compare_groups)(*sides)  # type: ignore[arg-type]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """A row for each statistic. `p_adjusted` allows for all statistics and comparisons."""
        first, second = (side.groups[list(self.statistics)] for side in (self.first, self.second))
        return pd.DataFrame(
            {
                "first": self.first.name + self.context,
                "second": self.second.name + self.context,
                "statistic": list(self.statistics),
                "groups_first": first.count().to_numpy(),
                "groups_second": second.count().to_numpy(),
                "mean_first": first.mean().to_numpy(),
                "mean_second": second.mean().to_numpy(),
                "p": self.tested.p,
                "p_adjusted": np.minimum(self.tested.p_among_statistics * self.comparisons, 1),
                "smallest_p": self.tested.smallest_p,
                "paired": self.paired,
                "exact": self.tested.exact,
            }
        )

    @property
    def _sizes(self) -> str:
        first, second = len(self.first.groups), len(self.second.groups)
        if self.paired:
            return f"the same {count(first, self.unit)} in both"
        return f"{count(first, self.unit)} against {second:,}"

    @property
    def _names(self) -> str:
        return f"{self.first.name} against {self.second.name}{self.context}"

    def finding(self) -> str:
        """Say what differs, what only seems to, or why nothing could have been found."""
        rows, smallest = self.rows, self.tested.smallest_p
        if smallest > LEVEL:
            text = (
                f"No difference can be shown with {self._sizes}, since even the clearest would "
                f"give {p_value(smallest)}"
            )
        elif len(firm := rows[rows["p_adjusted"] <= LEVEL]):
            text = sentence_case(self._differences(firm, "p_adjusted", "adjusted "))
        elif len(hints := rows[rows["p"] <= LEVEL]):
            text = f"Only a hint, among many tests: {self._differences(hints, 'p', '')}"
        else:
            text = f"No difference was found with {self._sizes}, which does not rule one out"
        return f"{self._names}: {text}."

    @property
    def only_hints(self) -> bool:
        """Whether a plain p can reach the level, but an adjusted one cannot."""
        return self.tested.smallest_p <= LEVEL < self.tested.smallest_p * self.comparisons

    def _differences(self, rows: pd.DataFrame, column: str, kind: str) -> str:
        clearest = rows.sort_values(column, kind="stable")
        clauses = []
        for row in clearest[:MOST_DIFFERENCES_NAMED].to_dict("records"):
            statistic = self.statistics[row["statistic"]]
            first, second = row["mean_first"], row["mean_second"]
            clauses.append(
                f"{statistic.phrase} was {'higher' if first > second else 'lower'} "
                f"({statistic.write(first)} against {statistic.write(second)}, "
                f"{kind}{p_value(row[column])})"
            )
        return listed(clauses)

    def table(self, folded: bool) -> Table:
        """Show every statistic's means and p-values."""
        statistics, rows = list(self.statistics.values()), self.rows

        def written(column: str) -> list[str]:
            return [s.write(value) for s, value in zip(statistics, rows[column], strict=True)]

        def p_values(column: str) -> list[str]:
            return [p_value(p).removeprefix("p ").removeprefix("= ") for p in rows[column]]

        frame = pd.DataFrame(
            {
                "Statistic": [statistic.title for statistic in statistics],
                self.first.name: written("mean_first"),
                self.second.name: written("mean_second"),
                "p": p_values("p"),
                "Adjusted p": p_values("p_adjusted"),
            }
        )
        caption = (
            f"{self._names}: {self._sizes}, "
            f"{'exact' if self.tested.exact else 'sampled'} test. "
            f"The smallest possible is {p_value(self.tested.smallest_p)}."
        )
        return Table(caption, frame, folded=folded)


def clearest_first(contrasts: Sequence[Contrast]) -> list[Contrast]:
    """Order contrasts so that those that found something come first."""
    return sorted(contrasts, key=lambda contrast: contrast.rows["p_adjusted"].min() > LEVEL)
