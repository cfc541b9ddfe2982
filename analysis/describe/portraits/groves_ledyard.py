"""The Groves-Ledyard mechanism: how near groups came to the efficient split, and at what cost."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from games.arrays import Array
from games.bidding import BidBriefing, direction
from games.groves_ledyard import GrovesLedyard
from games.tally import Measures

from ...plots import Chart, color, marker, theory_in, whole_ticks
from ...sections import Block
from ...wording import listed, number
from ..spans import Ratio, Spans, earlier
from ..statistic import Statistic
from .base import Estimates, Portrait

MARKERS_ON_A_LINE = 6


class AllocationPortrait(Portrait[GrovesLedyard]):
    """The last round is the one that is paid, so it is reported beside the means."""

    title = "the Groves-Ledyard mechanism"

    def statistics(self) -> dict[str, Statistic]:
        benchmarks = self.game.benchmarks()
        statistics = {}
        for name, phrase, meaning in (
            (
                "allocation_error",
                "the allocation error",
                "Euclidean distance to the efficient split",
            ),
            ("efficiency", "efficiency", "Total gain: 0 at the equal split, 1 at the optimum"),
        ):
            if name in benchmarks:
                value = benchmarks[name]
                statistics[name] = Statistic(
                    phrase, f"{meaning}; mean over rounds.", value, headline=True, whole_group=True
                )
                statistics[f"final_{name}"] = Statistic(
                    f"{phrase} in the last round", f"{meaning}.", value, whole_group=True
                )
        return {
            **statistics,
            "penalty": Statistic(
                "the size of penalties",
                "Mean absolute penalty. Penalties pass between players and sum to zero.",
                headline=True,
            ),
            "bid_gap": Statistic(
                "the bids' gap to equilibrium",
                "Mean bid less the seat's equilibrium bid; negative means asking for too little.",
                0.0,
                headline=True,
            ),
            "toward_best_reply": Statistic(
                "moving toward the best reply",
                "Changes of bid that went toward the best reply to the others' last plans.",
                is_share=True,
            ),
            "kept": Statistic(
                "the share of plans kept", "Moves that kept the whole plan.", is_share=True
            ),
        }

    def measure(self, spans: Spans) -> Measures:
        return {
            **super().measure(spans),
            **{f"final_{name}": values[spans.ends] for name, values in self.by_round.items()},
            "penalty": spans.rate(np.abs(self.outcome["penalty"]), self.counted).pooled(),
            **{name: ratio.pooled() for name, (_, ratio) in self.habits(spans).items()},
        }

    @cached_property
    def _went_toward_best_reply(self) -> Array:
        briefing, feedback = self.told_everything()
        assert isinstance(briefing, BidBriefing)
        advice = earlier(direction(briefing.best_bid(feedback) - self.actions))
        went: Array = direction(self.actions - earlier(self.actions)) == advice
        return went

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        gaps = self.actions - self.game.equilibrium()
        steps = np.abs(self.actions - earlier(self.actions))
        toward = spans.rate(self._went_toward_best_reply, self.paired() & ~self.stayed)
        return {
            "bid_gap": ("the bid's gap to equilibrium", spans.rate(gaps, self.counted)),
            "step": ("the size of bid changes", spans.rate(steps, self.paired())),
            "toward_best_reply": ("moving toward the best reply", toward),
            "kept": ("the share of plans kept", spans.rate(self.outcome["kept"], self.counted)),
        }

    def finding(self, estimates: Estimates) -> str:
        final = self.outcome["allocation"][Spans.of_groups(self.sample).ends].mean(axis=0)
        mean = " on average" * (len(self.sample.groups) > 1)
        text = (
            f"The last round gave the seats {listed(map(number, final))}{mean}; the efficient "
            f"split is {listed(map(number, self.game.efficient_allocation))}."
        )
        if "final_efficiency" in estimates:
            text += (
                f" Efficiency ended at {estimates['final_efficiency']} "
                "(the equal split is 0 and the optimum 1)."
            )
        gap = estimates["bid_gap"]
        if side := gap.side():
            way = "more" if side > 0 else "less"
            text += (
                f" Over the game, bids asked for {number(abs(gap.mean))} {way} than in equilibrium."
            )
        return text

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        if len({group.rounds[-1] for group in self.sample.groups}) == 1:
            return
        yield (
            "Groups ended in different rounds. The late part of each curve shows only the groups "
            "that were still playing."
        )

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        def draw(panels: Sequence[Axes]) -> None:
            for left, right, name in zip(panels[::2], panels[1::2], named, strict=True):
                portrait, game = named[name], named[name].game
                portrait._draw_seats(left, "allocation", game.efficient_allocation)
                portrait._draw_seats(right, "action", game.equilibrium()[0])
                left.set_title(f"Allocations: {name}")
                right.set_title(f"Bids: {name}")

        return [
            Chart(
                "allocations",
                "Each seat's allocation and bid, as means over groups. Dashed lines are the "
                "efficient allocation and the equilibrium bids.",
                "Lines of allocations and bids by round, one for each seat, with their targets.",
                draw,
                2 * len(named),
                columns=2,
                height=2.4,
            )
        ]

    def _draw_seats(self, axes: Axes, field: str, targets: Array) -> None:
        means = pd.DataFrame(self.outcome[field]).groupby(self.sample.rounds).mean()
        every = max(1, len(means) // MARKERS_ON_A_LINE)
        for seat, target in enumerate(targets):
            style = {"color": color(seat), "marker": marker(seat), "markevery": every}
            axes.plot(means[seat], label=f"Seat {seat + 1}", **style)  # type: ignore[arg-type]
            axes.axhline(target, **theory_in(color(seat)))
        axes.set_xlabel("Round")
        whole_ticks(axes.xaxis)
