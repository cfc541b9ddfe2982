"""Market entry and its relatives: how many entered, and whether players sorted themselves."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from games.market_entry import SORTED_ABOVE, SORTED_BELOW, EntryGame
from games.tally import Measures
from games.theory.congestion import pure_equilibrium_counts

from ...study import Population
from ...wording import percent
from ..spans import Spans
from ..statistic import Statistic, sentence_case
from .base import Estimates
from .congestion import SETTLED, SORTING_ROUNDS, CongestionPortrait

MOSTLY_SETTLED = 0.5


class EntryPortrait(CongestionPortrait[EntryGame[Any]]):
    """Theory says that learners end in a pure equilibrium (Duffy and Hopkins, 2005)."""

    title = "market entry"
    entrants = "entrants"

    def statistics(self) -> dict[str, Statistic]:
        mean = self.game.benchmarks()["entrants"]
        first = self.game.actions[0]
        pure = pure_equilibrium_counts(self.game.table)
        return {
            "entrants": Statistic(
                f"the number of {self.entrants}",
                "Mean over rounds.",
                mean,
                headline=True,
                rival=("Pure equilibrium", pure[0]) if len(pure) == 1 else None,
                whole_group=True,
            ),
            "entrants_variance": Statistic(
                f"the variance of {self.entrants}",
                "From round to round. It is 0 in a pure equilibrium.",
                mean * (1 - mean / self.game.seats),
                headline=True,
                whole_group=True,
            ),
            "settled": SETTLED,
            "sorted": Statistic(
                "the share of sorted groups",
                f"In the last {SORTING_ROUNDS} rounds, as many seats as in a pure equilibrium "
                f"chose “{first}” over {SORTED_ABOVE:.0%} of the time, and all others under "
                f"{SORTED_BELOW:.0%}.",
                headline=True,
                is_share=True,
                yes_or_no=True,
                whole_group=True,
            ),
        }

    def measure(self, spans: Spans) -> Measures:
        measures = super().measure(spans)
        deviations = self.by_round["entrants"] - measures["entrants"][spans.of_row]
        freedom = np.where(spans.ends > spans.starts, spans.ends - spans.starts, np.nan)
        shares = self.recent_shares(spans)
        is_sorted = self.game.measure_strategies(shares[None])["sorted"]
        return {
            **measures,
            "entrants_variance": spans.sum(deviations**2) / freedom,
            "sorted": np.where(np.isnan(shares[:, 0]), np.nan, is_sorted),
        }

    def finding(self, estimates: Estimates) -> str:
        entrants, ended, settled = (estimates[name] for name in ("entrants", "sorted", "settled"))
        kind = "symmetric" if self.mixed_equilibrium is None else "mixed"
        pure = " or ".join(map(str, pure_equilibrium_counts(self.game.table)))
        text = (
            f"{sentence_case(entrants.statistic.phrase)} was "
            f"{entrants.against(f'the {kind} equilibrium’s')} (a pure one has {pure})."
        )
        if not ended.groups:
            return f"{text} Sorting cannot be judged without {SORTING_ROUNDS} unbroken last rounds."
        who = f"{percent(settled.mean)} of players" if settled.mean else "no player"
        groups = f"{ended} groups" if ended.mean else "no group"
        if ended.groups == 1:
            groups = "the group had" if ended.mean else "the group had not"
        text += (
            f" By the end {who} had settled on one option, and {groups} sorted into a pure "
            "equilibrium."
        )
        if self._shows_sorting_gap(estimates):
            text += " People saw who did what, which no model here uses."
        return text

    def _shows_sorting_gap(self, estimates: Estimates) -> bool:
        """Tell whether people who saw each other's moves sorted themselves, or most of them."""
        sorting = estimates["sorted"].mean > 0 or estimates["settled"].mean > MOSTLY_SETTLED
        return sorting and self._sees_who and self.sample.population is not Population.BOTS

    @property
    def _sees_who(self) -> bool:
        return bool(self.game.settings.information == "full")

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        if self._shows_sorting_gap(estimates):
            yield (
                "People sorted themselves under full information, where they saw who did what. "
                "No model uses that: the same bots play alike under aggregate and full "
                "information. A model that fits this sorting has not explained it."
            )
        elif self._sees_who and self.sample.population is Population.BOTS:
            yield (
                "No model uses who did what, so the same bots play alike under aggregate and "
                "full information. People sort more under full."
            )


class RoutePortrait(EntryPortrait):
    """The entrants are those who take the main road."""

    title = "route choice"
    entrants = "main-road drivers"


class ElFarolPortrait(EntryPortrait):
    """The entrants are those who go to the bar."""

    title = "the El Farol bar"
    entrants = "guests"
