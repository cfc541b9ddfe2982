"""The dating game: how often offers led to a date, and who dated whom."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from games.arrays import Array
from games.dating import NO_OFFER, DatingGame
from games.tally import Measures

from ...plots import Chart, color, marker, whole_ticks
from ...sections import Block
from ...wording import percent
from ..spans import Ratio, Spans, divide
from ..statistic import Estimate, Statistic
from .base import LOSS, WIN, Estimates, Portrait

MOST_RANKS_LABELLED = 6

_BY_RANK = {
    "match_rate": Statistic("the match rate", "", is_share=True),
    "payoff": Statistic("the payoff per round", ""),
}


class DatingPortrait(Portrait[DatingGame]):
    """Rank 1 is the most valuable partner. Arrays of offers are (rows, proposers)."""

    title = "the dating game"
    win_meaning = "A win is a round with a date, and a loss one with an offer but no date."

    @cached_property
    def _offered(self) -> Array:
        offered: Array = self.outcome["sub_game"] != NO_OFFER
        return offered

    @cached_property
    def _own_rank(self) -> Array:
        return self.outcome["rank"][:, : self.game.side]

    @cached_property
    def _chosen_rank(self) -> Array:
        """The rank of the partner that each seat named, (rows, seats)."""
        side = self.game.side
        other_side = np.where(np.arange(self.game.seats) < side, side, 0)
        return np.take_along_axis(self.outcome["rank"], self.actions + other_side, axis=1)

    def statistics(self) -> dict[str, Statistic]:
        exact = self.game.benchmarks().get("match_rate")
        rate = "match rate" if self.game.settings.two_sided else "mechanical match rate"
        return {
            "chose_best": Statistic(
                "naming the best partner",
                "Moves that named the partner of rank 1, whom players must find by trying.",
                headline=True,
                is_share=True,
                rival=("Choosing at random", 1 / self.game.side),
            ),
            "match_rate": Statistic(
                f"the {rate}",
                "Dates ÷ resolved offers.",
                exact,
                headline=True,
                is_share=True,
                whole_group=True,
            ),
            "loser_match_rate": Statistic(
                "the lowest-ranked proposer's match rate",
                "The same for the least valuable proposer.",
                exact,
                is_share=True,
                whole_group=True,
            ),
            "loser_dates": Statistic(
                "the lowest-ranked proposer's dates", "In the whole game.", whole_group=True
            ),
        }

    def measure(self, spans: Spans) -> Measures:
        by_loser = self._offered & (self._own_rank == self.game.side)
        return {
            **super().measure(spans),
            "chose_best": spans.rate(self._chosen_rank == 1, self.counted).pooled(),
            "loser_match_rate": spans.rate(self.outcome["accepted"], by_loser).pooled(),
            "loser_dates": spans.sum(self.by_round["loser_dates"]),
        }

    @cached_property
    def results(self) -> Array:
        columns = self.game.columns(self.outcome)
        dated, offered = (np.asarray(columns[name]) > 0 for name in ("accepted", "offered"))
        results: Array = np.where(dated, WIN, LOSS) * offered
        return results

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        best = spans.rate(self._chosen_rank == 1, self.counted)
        return {"chose_best": ("naming the best partner", best)}

    def finding(self, estimates: Estimates) -> str:
        text = (
            f"Players named the best partner in {estimates['chose_best']} of moves, "
            f"where blind choice gives {percent(1 / self.game.side)}."
        )
        rate = estimates["match_rate"]
        if rate.statistic.benchmark is not None:
            return (
                f"{text} The match rate of {rate} is mechanical: chance sets it, at "
                f"{rate.statistic.benchmark:.1%} in the long run, whatever players choose."
            )
        lowest = estimates["loser_match_rate"]
        of_lowest = f", and {lowest} for the lowest-ranked proposer" if lowest.groups else ""
        return f"{text} The match rate was {rate}{of_lowest}."

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        if self.game.settings.two_sided:
            return
        yield (
            "Where receivers have no say, the match rate is mechanical. Choices decide who dates "
            "whom, and so the payoffs, but not how often. A difference in match rate between "
            "values of gamma comes from the rules, and says nothing about learning."
        )

    @cached_property
    def _ranks(self) -> pd.DataFrame:
        """Each statistic by the proposer's rank: its mean and standard error over groups."""
        spans, side = Spans.of_groups(self.sample), self.game.side
        rounds, offers, dates, payoffs = (
            spans.tabulate(self._own_rank - 1, side, weights).sum(axis=1)
            for weights in (
                np.ones(self._offered.shape),
                self._offered,
                self.outcome["accepted"],
                self.outcome["payoff"][:, :side],
            )
        )
        table = {"rank": np.arange(1, side + 1), "offers": offers.sum(0), "dates": dates.sum(0)}
        for name, values in (("match_rate", divide(dates, offers)), ("payoff", payoffs / rounds)):
            estimates = [Estimate.of(_BY_RANK[name], of_rank) for of_rank in values.T]
            table[name] = np.array([estimate.mean for estimate in estimates])
            table[f"{name}_se"] = np.array([estimate.error for estimate in estimates])
        return pd.DataFrame(table).astype({"offers": int, "dates": int})

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"ranks": self._ranks}

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        def draw_ranks(panels: Sequence[Axes]) -> None:
            for axes, (column, statistic) in zip(panels, _BY_RANK.items(), strict=True):
                for index, (name, portrait) in enumerate(named.items()):
                    ranks = portrait._ranks
                    axes.errorbar(
                        ranks["rank"] + 0.05 * (index - (len(named) - 1) / 2),
                        ranks[column],
                        ranks[f"{column}_se"].fillna(0),
                        color=color(index),
                        marker=marker(index),
                        label=name,
                    )
                axes.set_title(statistic.title)
                axes.set_xlabel("Proposer's rank (1 is the best)")
                axes.set_ylim(0, 1 if statistic.is_share else 1.15 * axes.get_ylim()[1])
                whole_ticks(axes.xaxis)
            panels[0].yaxis.set_major_formatter(PercentFormatter(1))

        def draw_couples(panels: Sequence[Axes]) -> None:
            for axes, (name, portrait) in zip(panels, named.items(), strict=True):
                portrait._draw_couples(axes)
                axes.set_title(name)

        return [
            Chart(
                "ranks",
                "Match rate and payoff by the proposer's hidden rank, with one standard error "
                "across groups. Every proposer is included, person or bot.",
                "Lines of match rate and payoff against rank.",
                draw_ranks,
                panels=2,
            ),
            Chart(
                "couples",
                "Who dated whom: each row shows how a proposer's dates were spread over receivers.",
                "A grid of proposers' ranks by receivers' ranks, shaded by the share of dates.",
                draw_couples,
                len(named),
            ),
        ]

    def _draw_couples(self, axes: Axes) -> None:
        side, dated = self.game.side, self.outcome["accepted"]
        dates = np.zeros((side, side))
        np.add.at(dates, (self._own_rank[dated] - 1, self._chosen_rank[:, :side][dated] - 1), 1)
        shares = dates / np.maximum(dates.sum(axis=1, keepdims=True), 1)
        edges = (0.5, side + 0.5, side + 0.5, 0.5)
        axes.imshow(
            shares, "Blues", vmin=0, vmax=1, extent=edges, aspect="auto", interpolation="none"
        )
        if side <= MOST_RANKS_LABELLED:
            for (row, column), share in np.ndenumerate(shares):
                shade = "white" if share > 0.6 else "black"
                axes.text(
                    column + 1, row + 1, percent(share), color=shade, ha="center", va="center"
                )
        axes.set(xlabel="Receiver's rank", ylabel="Proposer's rank")
        axes.grid(visible=False)
        for axis in (axes.xaxis, axes.yaxis):
            whole_ticks(axis)
