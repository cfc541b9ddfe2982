"""What the two-option games share: who chose what, and how crowded the options were."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import PercentFormatter
from scipy.special import bdtr

from games.arrays import Array
from games.congestion import CongestionGame
from games.market_entry import SORTED_ABOVE, SORTED_BELOW
from games.tally import Measures

from ...plots import INK, PALE, Chart, color, whole_ticks
from ...sections import Block
from ..spans import Ratio, Spans, divide, reaches_back
from ..statistic import Statistic
from .base import Portrait

CongestionT = TypeVar("CongestionT", bound=CongestionGame[Any])

SORTING_ROUNDS = 20
MOST_ROUNDS_DRAWN = 300
MOST_BARS = 20

SETTLED = Statistic(
    "the share of settled players",
    f"Players who made one choice in over {SORTED_ABOVE:.0%} of the last {SORTING_ROUNDS} rounds.",
    headline=True,
    is_share=True,
)


class CongestionPortrait(Portrait[CongestionT]):
    """Everyone picks one of two options."""

    @cached_property
    def count_chances(self) -> Array:
        """The chance of each number on the first option, in the symmetric equilibrium."""
        seats = self.game.seats
        return np.diff(bdtr(np.arange(seats + 1), seats, self.game.equilibrium()[0]), prepend=0)

    def recent_shares(self, spans: Spans) -> Array:
        """Give each seat's share of the first option in the rounds up to each span's end.

        It is NaN where those rounds were not all recorded.
        """
        window = np.maximum(spans.ends[:, None] - np.arange(SORTING_ROUNDS), 0)
        complete = reaches_back(self.sample, SORTING_ROUNDS - 1)[spans.ends, None]
        return np.where(complete, (self.actions[window] == 0).mean(axis=1), np.nan)

    def measure(self, spans: Spans) -> Measures:
        shares = self.recent_shares(spans)
        players = (spans.sum(self.counted) > 0) & ~np.isnan(shares)
        settled = players & ((shares > SORTED_ABOVE) | (shares < SORTED_BELOW))
        return {**super().measure(spans), "settled": divide(settled.sum(1), players.sum(1))}

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        first = self.game.actions[0]
        share = spans.rate(self.actions == 0, self.counted)
        return {f"share_{first}": (f"the share of “{first}”", share)}

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        first = next(iter(named.values())).game.actions[0]

        def draw_counts(panels: Sequence[Axes]) -> None:
            for index, (axes, (name, portrait)) in enumerate(
                zip(panels, named.items(), strict=True)
            ):
                portrait._draw_counts(axes, color(index))
                axes.set_title(name)
            panels[0].set_ylabel("Share of rounds")

        def draw_choices(panels: Sequence[Axes]) -> None:
            for index, (axes, (name, portrait)) in enumerate(
                zip(panels, named.items(), strict=True)
            ):
                portrait._draw_choices(axes, name, color(index))
            panels[-1].set_xlabel("Round")

        return [
            Chart(
                "crowding",
                f"How many chose “{first}” in a round. The dots are what independent mixing gives "
                "in equilibrium; bars that are more bunched show coordination.",
                f"Histograms of the number who chose {first}, with the equilibrium's distribution.",
                draw_counts,
                len(named),
                share_y=True,
            ),
            Chart(
                "choices",
                f"Every choice in the first group; a dark cell is “{first}”. Seats are ordered by "
                "how often they chose it, and an unbroken row is a player who settled.",
                "A grid of seats by rounds, shaded by the option chosen.",
                draw_choices,
                len(named),
                columns=1,
                height=1.35 if len(named) > 1 else 2.2,
            ),
        ]

    def _draw_counts(self, axes: Axes, shade: str) -> None:
        counts, chances = self.outcome["count"][:, 0], self.count_chances
        seen = np.bincount(counts, minlength=len(chances)) / len(counts)
        visible = np.flatnonzero((seen > 0) | (chances > 0.001))
        width = math.ceil((visible[-1] - visible[0] + 1) / MOST_BARS)
        starts = np.arange(visible[0], visible[-1] + 1, width)
        middles = starts + (width - 1) / 2
        bars, dots = (np.add.reduceat(of[: starts[-1] + width], starts) for of in (seen, chances))
        axes.bar(middles, bars, 0.8 * width, color=shade)
        axes.plot(middles, dots, "o", color=INK, clip_on=False, label="Symmetric equilibrium")
        axes.set_xlabel(f"Players on “{self.game.actions[0]}”")
        whole_ticks(axes.xaxis)
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))

    def _draw_choices(self, axes: Axes, name: str, shade: str) -> None:
        group = self.sample.groups[0]
        last = int(group.rounds[-1])
        first = max(1, last - MOST_ROUNDS_DRAWN + 1)
        shown = group.rounds >= first
        chose = (group.outcome["action"][shown] == 0).T
        grid = np.full((self.game.seats, last - first + 1), np.nan)
        grid[:, group.rounds[shown] - first] = chose[np.argsort(-chose.sum(axis=1), kind="stable")]
        axes.imshow(
            grid,
            ListedColormap([PALE, shade]),
            aspect="auto",
            interpolation="none",
            vmin=0,
            vmax=1,
            extent=(first - 0.5, last + 0.5, 0, 1),
        )
        axes.set(yticks=[], ylabel=f"{self.game.seats} seats")
        axes.set_title(f"{name}: session {group.session}, group {group.number}")
        whole_ticks(axes.xaxis)
