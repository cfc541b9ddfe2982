"""The minority game: attendance, volatility, predictability and efficiency."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import numpy as np
from matplotlib.axes import Axes

from games.minority import DEFAULT_MEMORY, MinorityGame
from games.tally import Measures

from ...plots import GREY, Chart, color, whole_ticks
from ...sections import Block
from ...wording import percent
from ..spans import Spans, divide, earlier, reaches_back
from ..statistic import Statistic
from .base import WIN, Estimates
from .congestion import MOST_ROUNDS_DRAWN, SETTLED, CongestionPortrait


class MinorityPortrait(CongestionPortrait[MinorityGame]):
    """In the symmetric equilibrium everyone tosses a coin."""

    title = "the minority game"
    win_meaning = "A win is a round on the minority side."

    @property
    def _best_success(self) -> float:
        return self.game.seats // 2 / self.game.seats

    def statistics(self) -> dict[str, Statistic]:
        benchmarks = self.game.benchmarks()
        counts = {"count": np.arange(self.game.seats + 1)[:, None]}
        success = float(self.game.measure(counts)["success"] @ self.count_chances)
        return {
            "volatility": Statistic(
                "volatility",
                "Mean squared attendance ÷ seats. Lower means that more players win.",
                benchmarks["volatility"],
                headline=True,
                whole_group=True,
            ),
            "efficiency": Statistic(
                "efficiency",
                "Winners, as a share of the most that a round can have.",
                success / self._best_success,
                headline=True,
                is_share=True,
                whole_group=True,
            ),
            "attendance": Statistic(
                "attendance",
                "How many more chose A than B, on average.",
                benchmarks["attendance"],
                whole_group=True,
            ),
            "success": Statistic("success", "The share of moves that won.", success, is_share=True),
            "predictability": Statistic(
                "predictability",
                f"H/N: the squared mean attendance after each history of {DEFAULT_MEMORY} winning "
                "sides, averaged over histories, ÷ seats. Biased upward in short games.",
                whole_group=True,
            ),
            "excess_predictability": Statistic(
                "predictability beyond chance",
                "The same without the part that noise adds, and weighted by how often histories "
                "recur.",
                0.0,
                headline=True,
                whole_group=True,
                by_block=False,
            ),
            "settled": SETTLED,
        }

    def measure(self, spans: Spans) -> Measures:
        measures = super().measure(spans)
        efficiency = measures["success"] / self._best_success
        success = spans.rate(self.results == WIN, self.counted).pooled()
        return (
            measures | {"efficiency": efficiency, "success": success} | self._predictability(spans)
        )

    def _predictability(self, spans: Spans) -> Measures:
        attendance = self.by_round["attendance"][:, None]
        history = np.zeros(attendance.shape, np.intp)
        for lag in range(DEFAULT_MEMORY):
            history += earlier(attendance < 0, lag + 1) * 2**lag
        known = reaches_back(self.sample, DEFAULT_MEMORY)[:, None]
        visits, sums, squares = (
            spans.tabulate(history, 2**DEFAULT_MEMORY, known * attendance**power)[:, 0]
            for power in range(3)
        )
        squared_means = (sums / np.maximum(visits, 1)) ** 2
        # Products of different rounds leave out each round's own noise, which squares include.
        products, pairs = sums**2 - squares, visits * (visits - 1)
        seats = self.game.seats
        return {
            "predictability": divide(squared_means.sum(1), (visits > 0).sum(1)) / seats,
            "excess_predictability": divide(products.sum(1), pairs.sum(1)) / seats,
        }

    def finding(self, estimates: Estimates) -> str:
        volatility = estimates["volatility"]
        verdict = (
            "Volatility was",
            "Players crowded onto one side: volatility was",
            "Players coordinated: volatility was",
        )[volatility.side()]
        text = (
            f"{verdict} {volatility.against('the coin tossers’')}. There were "
            f"{percent(estimates['efficiency'].mean)} as many wins as the rules allow."
        )
        if estimates["excess_predictability"].side() > 0:
            text += " The last winning sides predicted the next: a pattern was left unused."
        return text

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        yield (
            "Predictability is biased upward in short windows, since each history's mean rests "
            f"on few rounds: coin tossers score about {2**DEFAULT_MEMORY} ÷ rounds, not 0. "
            "Judge it by the row “Predictability beyond chance”."
        )

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        def draw(panels: Sequence[Axes]) -> None:
            for index, (axes, name) in enumerate(zip(panels, named, strict=True)):
                named[name]._draw_attendance(axes, color(index))
                axes.set_title(name)
            panels[0].set_ylabel("Attendance")

        attendance = Chart(
            "attendance",
            "Attendance in the first group: how many more chose A than B. At best it is ±1.",
            "Bars of attendance by round, above and below zero.",
            draw,
            len(named),
            height=2.0,
            share_y=True,
        )
        return [attendance, *super().exhibits(named)]

    def _draw_attendance(self, axes: Axes, shade: str) -> None:
        rows = np.flatnonzero(self.sample.group_of_row == 0)[-MOST_ROUNDS_DRAWN:]
        width = min(6, 150 / len(rows))
        heights = self.by_round["attendance"][rows]
        axes.vlines(self.sample.rounds[rows], 0, heights, color=shade, linewidth=width)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set_xlabel("Round")
        whole_ticks(axes.xaxis)
        whole_ticks(axes.yaxis)
