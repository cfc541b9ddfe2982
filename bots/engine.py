"""The one engine: a batch of groups playing one game, round by round.

A live table is this engine with one group, in which people replace some of the bots' moves.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from bots.mixture import mixture_for
from bots.model import Model
from games.arrays import Array, Feedback, Outcome
from games.briefing import Briefing, Need
from games.chance import Chance, GroupKey
from games.design import Design
from games.game import AnyGame

Progress = Callable[[float], object]
"""Is told the number of moves played since it was last called."""

_PROGRESS_ROUNDS = 256


class Engine:
    """A model follows every seat, so that one is ready to stand in for any person."""

    def __init__(
        self, game: AnyGame, seed: int, groups: Sequence[GroupKey], people: Sequence[int] = ()
    ) -> None:
        self.game = game
        self.chance = Chance(seed, groups, game.name, game.settings.rounds)
        self.mixture = mixture_for(game)
        self.round_index = 0
        self.previous = game.opening(self.chance)
        is_person = np.zeros(game.seats, bool)
        is_person[list(people)] = True
        self.model_of_seat = self.mixture.deal(self.chance, is_person)
        self.models = [
            model.start(briefing_for(model, game, self.previous), self.chance, game.seats)
            for model in self.mixture.models
        ]

    @property
    def over(self) -> bool:
        """Whether the last round has been played."""
        return self.round_index == self.game.settings.rounds or (
            self.round_index > 0 and self.game.settled(self.previous)
        )

    def bot_moves(self) -> Array:
        """Give the move of every seat's model in the open round."""
        return self._by_seat([model.move() for model in self.models])

    def probabilities(self) -> Array:
        """Give the choice probabilities of every seat's model in the open round."""
        return self._by_seat([model.probabilities() for model in self.models])

    def resolve(self, moves: Array) -> Outcome:
        """Work out the open round. Nothing changes until `advance`, so it can be stored first."""
        return self.game.resolve(moves, self.previous, self.chance, self.round_index)

    def advance(self, outcome: Outcome) -> Feedback:
        """Close the open round, and tell the models what people in their seats are told."""
        feedback = self.game.reveal(outcome)
        for model in self.models:
            model.observe(feedback)
        self.previous = outcome
        self.round_index += 1
        return feedback

    def play(self, progress: Progress | None = None) -> Iterator[Outcome]:
        """Let bots play to the end. Each outcome is yielded before the models learn from it."""
        while not self.over:
            outcome = self.resolve(self.bot_moves())
            yield outcome
            self.advance(outcome)
            if progress and self.round_index % _PROGRESS_ROUNDS == 0:
                progress(_PROGRESS_ROUNDS * outcome["payoff"].size)

    def _by_seat(self, of_models: list[Array]) -> Array:
        chosen = of_models[0]
        for index, values in enumerate(of_models[1:], 1):
            chosen = np.where(self.model_of_seat == index, values, chosen)
        return chosen


def briefing_for(model: Model, game: AnyGame, opening: Outcome) -> Briefing:
    """Give a model what a person knows before play, and the equilibrium only if it plays that."""
    briefing = game.briefing(opening)
    if Need.EQUILIBRIUM in model.needs():
        return dataclasses.replace(briefing, equilibrium=game.equilibrium())
    return briefing


def check_bots(design: Design) -> None:
    """Refuse a design whose bots cannot start, before anything is stored."""
    for treatment in design.treatments:
        for game in treatment.games:
            Engine(game, design.seed, [GroupKey(1, 1)])
