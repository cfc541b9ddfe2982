"""What can be said of play in any game. A game's own portrait adds to it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Generic, Self, TypeAlias, TypeVar, cast

import numpy as np
import pandas as pd

from games.arrays import Array, Feedback
from games.bidding import SAME_WITHIN, direction
from games.briefing import Briefing, Need
from games.game import AnyGame
from games.tally import Measures

from ...sections import Block
from ...study import Sample
from ..spans import Ratio, Spans, earlier, reaches_back
from ..statistic import Estimate, Statistic, sentence_case

GameT = TypeVar("GameT", bound=AnyGame)
Estimates: TypeAlias = Mapping[str, Estimate]

WIN, LOSS = 1, -1


class Portrait(Generic[GameT]):
    """One sample, seen through its game. Arrays of moves are (rows, seats)."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.game = cast(GameT, sample.game)
        self.outcome = sample.outcome
        self.actions = self.outcome["action"]
        # A seat that no person could take is part of the rules, also in a group of bots.
        self.counted = sample.counted & np.isin(range(self.game.seats), self.game.seats_for_people)

    @property
    def title(self) -> str:
        """The game's name in a sentence."""
        return self.game.name.replace("_", " ")

    @property
    def moves_not_counted(self) -> int:
        """How often a bot or a stand-in moved in a seat that a person could have had."""
        if self.sample.played_in:
            return int((~self.counted[:, 0]).sum())
        return int((~self.counted[:, self.game.seats_for_people]).sum())

    # Groups

    def statistics(self) -> dict[str, Statistic]:
        """Declare what `measure` gives. The first is the one whose trend is reported."""
        benchmarks = self.game.benchmarks()
        return {
            name: Statistic(
                name.replace("_", " "),
                "Mean over rounds.",
                benchmarks.get(name),
                headline=True,
                whole_group=True,
            )
            for name in self.by_round
        }

    @cached_property
    def by_round(self) -> Measures:
        """The game's own measures of each row."""
        return self.game.measure(self.outcome)

    def measure(self, spans: Spans) -> Measures:
        """Give each span's statistics."""
        return {name: spans.mean(values) for name, values in self.by_round.items()}

    # Players

    @cached_property
    def choices(self) -> int | None:
        """How many actions there are, or None if an action is an amount."""
        if np.issubdtype(self.actions.dtype, np.floating):
            return None
        return self.game.briefing(self.outcome).choices

    def paired(self, lag: int = 1) -> Array:
        """Mark the counted moves that have a counted move `lag` rounds before them."""
        paired: Array = self.counted & earlier(self.counted, lag)
        paired &= reaches_back(self.sample, lag)[:, None]
        return paired

    @cached_property
    def stayed(self) -> Array:
        """Mark the moves that repeat the row before."""
        stayed: Array = np.abs(self.actions - earlier(self.actions)) <= SAME_WITHIN
        return stayed

    @property
    def _has_winners(self) -> bool:
        return Need.WINS in self.game.grants("full")

    @property
    def win_meaning(self) -> str:
        """A sentence that defines `results`."""
        if self._has_winners:
            told = Need.WINS in self.game.grants(self.game.settings.information)
            return (
                "A win is a round in which the option chosen paid at least as much as the other"
                f"{'' if told else ', which players could not see with only their own payoff'}."
            )
        return (
            "A win is a round that paid more than the round before, and a loss one that paid less."
        )

    def told_everything(self) -> tuple[Briefing, Feedback]:
        """Give what the seats would have known under full information."""
        game = self.game.with_settings(information="full")
        return game.briefing(self.outcome), game.reveal(self.outcome)

    @cached_property
    def results(self) -> Array:
        """Class each move as `WIN`, `LOSS` or neither, whether or not the player was told."""
        if self._has_winners:
            briefing, feedback = self.told_everything()
            return np.where(briefing.won(feedback), WIN, LOSS)
        payoff = self.outcome["payoff"]
        results: Array = (direction(payoff - earlier(payoff)) - 1) * self.sample.follows[:, None]
        return results

    @property
    def mixed_equilibrium(self) -> Array | None:
        """Each action's probability in the symmetric equilibrium, if that is mixed."""
        if self.choices is None or Need.EQUILIBRIUM not in self.game.grants("full"):
            return None
        mix = self.game.equilibrium()
        return mix if np.count_nonzero(mix) > 1 else None

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        """Give this game's own statistics of each player, each with its phrase."""
        return {}

    # Words and pictures

    def finding(self, estimates: Estimates) -> str:
        """Say in a sentence or two what happened."""
        first = next(iter(estimates.values()))
        value = first if first.statistic.benchmark is None else first.against("the predicted")
        return f"{sentence_case(first.statistic.phrase)} was {value}."

    def cautions(self, estimates: Estimates) -> Iterator[str]:
        """Say what these numbers must not be taken to mean."""
        yield from ()

    def tables(self) -> dict[str, pd.DataFrame]:
        """Give this game's own tables at full precision, by file name."""
        return {}

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        """Give this game's own charts and tables, for several samples side by side."""
        return []


AnyPortrait: TypeAlias = Portrait[AnyGame]
