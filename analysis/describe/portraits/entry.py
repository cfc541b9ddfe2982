"""Market entry and its relatives: how many entered, and whether players sorted themselves."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from games.market_entry import SORTED_ABOVE, SORTED_BELOW, EntryGame
from games.tally import Measures

from ...study import Population
from ...wording import count, percent
from ..spans import Spans
from ..statistic import Estimate, Statistic, sentence_case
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
        return {
            "entrants": Statistic(
                f"the number of {self.entrants}", "Mean over rounds.", mean, headline=True
            ),
            "entrants_variance": Statistic(
                f"the variance of {self.entrants}",
                "From round to round. It is 0 in a pure equilibrium.",
                mean * (1 - mean / self.game.seats),
                headline=True,
            ),
            "settled": SETTLED,
            "sorted": Statistic(
                "the share of sorted groups",
                f"In the last {SORTING_ROUNDS} rounds, as many seats as in a pure equilibrium "
                f"chose “{first}” over {SORTED_ABOVE:.0%} of the time, and all others under "
                f"{SORTED_BELOW:.0%}.",
                headline=True,
                is_share=True,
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
        entrants, ended = estimates["entrants"], estimates["sorted"]
        against = entrants.against("the mixed equilibrium’s")
        text = f"{sentence_case(entrants.statistic.phrase)} averaged {against}."
        if not ended.groups:
            return f"{text} Sorting cannot be judged without {SORTING_ROUNDS} unbroken last rounds."
        return (
            f"{text} By the end {percent(estimates['settled'].mean)} of players had settled on "
            f"one option, and {_how_many_sorted(ended)} sorted into a pure equilibrium."
        )

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        if self.game.settings.information != "full":
            return
        if self.sample.population is Population.BOTS:
            yield "No bot uses who did what, so bots play alike under aggregate and full."
        elif estimates["sorted"].mean > 0 or estimates["settled"].mean > MOSTLY_SETTLED:
            yield (
                "People settled into roles under full information, where they saw who did what. "
                "No model here uses that information, so a fitted model can describe this "
                "sorting but cannot explain why it would differ from aggregate information."
            )


def _how_many_sorted(ended: Estimate) -> str:
    amount = round(ended.mean * ended.groups)
    if ended.groups == 1:
        return "the group had" if amount else "the group had not"
    return f"{amount or 'none'} of {count(ended.groups, 'group')} had"


class RoutePortrait(EntryPortrait):
    """The entrants are those who take the main road."""

    title = "route choice"
    entrants = "main-road drivers"


class ElFarolPortrait(EntryPortrait):
    """The entrants are those who go to the bar."""

    title = "the El Farol bar"
    entrants = "guests"
