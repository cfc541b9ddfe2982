"""The minority game's own learning model, after Challet and Zhang (1997)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, cast

import numpy as np
from pydantic import Field

from bots.choice import is_infinite, logit
from bots.model import Model, Precision, Variant
from games.arrays import Array, Feedback, Outcome
from games.briefing import Need
from games.chance import fill_coins
from games.congestion import CongestionBriefing
from games.errors import UserError
from games.minority import DEFAULT_MEMORY, MinorityBriefing, Predictability
from games.tally import Measures, Tally

MAX_MEMORY = MAX_MODES = 16

# Beyond this, an experiment is too short for most histories to come up twice.
MAX_FITTED_MEMORY = 6


@dataclass(eq=False, repr=False)
class Minority(Model):
    """Holds a few response modes, each an action for every history, and follows the best so far.

    A history is the last `memory` winning sides as bits, the latest lowest; 1 means option 0.
    Scores are kept up to a term that all of a seat's modes share, in whole `score_unit`s.
    """

    name = "minority"

    memory: Annotated[int, Field(ge=1, le=MAX_MEMORY)] = DEFAULT_MEMORY
    modes: Annotated[int, Field(ge=1, le=MAX_MODES)] = 2
    precision: Precision = math.inf
    own_impact: bool = False
    """Score an action by the attendance that it would have caused."""
    random_history: bool = False

    @property
    def rules(self) -> CongestionBriefing:
        """The briefing, as `Need.SIDES` guarantees it."""
        return cast(CongestionBriefing, self.briefing)

    def needs(self) -> set[Need]:
        return {Need.SIDES, Need.OTHERS_COUNT} if self.own_impact else {Need.SIDES}

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        return [
            {"memory": memory, "modes": 2, "own_impact": own_impact}
            for memory in range(1, MAX_FITTED_MEMORY + 1)
            for own_impact in (False, True)
        ]

    def bytes_per_seat(self) -> int:
        return self.modes * ((1 << self.memory) + 32)

    def reset(self) -> None:
        groups, seats = self.shape
        histories = 1 << self.memory
        modes = np.empty((self.modes, groups, histories, seats), np.int8)
        purpose = f"{self.modes} modes of memory {self.memory}"
        for group, generator in enumerate(self.chance.generators(purpose)):
            fill_coins(generator, modes[:, group])
        self._modes = modes.reshape(self.modes, -1, seats)
        self._first_row = np.arange(groups) * histories
        self.scores = np.zeros((self.modes, groups, seats), self.rules.advantage_type)
        self._face(self._drawn_history())

    def _drawn_history(self) -> Array:
        draws = self.chance.uniform("history", self.round_index, 1)[:, 0]
        return (draws * (1 << self.memory)).astype(np.intp)

    def _face(self, history: Array) -> None:
        self.history = history
        self.says_first = self._modes.take(self._first_row + history, axis=1)
        self.is_best = (self.scores == np.maximum.reduce(self.scores)).view(np.int8)

    def weights(self) -> Array:
        if is_infinite(self.precision):
            followed = self.is_best
        else:
            followed = logit(self.scores * float(self.rules.score_unit), self.precision)
        weights = np.empty((2, *self.shape), followed.dtype)
        for_first = followed * self.says_first
        np.add.reduce(for_first, out=weights[0])
        np.add.reduce(followed - for_first, out=weights[1])
        return weights

    def draw_choice(self) -> Array:
        if self.modes > 2 or self.tremble or not is_infinite(self.precision):
            return super().draw_choice()
        # The choice is then sure, or else an even tie, for which a coin is enough.
        first, second = self.weights()
        coin = self.chance.coins("ties", self.round_index, self.shape[1])
        choice: Array = (first < second + coin).view(np.int8)
        return choice

    def learn(self, feedback: Feedback) -> None:
        advantage, scored = self._advantages(feedback)
        self.scores += self.says_first * scored
        if not self.random_history:
            self._face(self._history_after(self.history, advantage[:, 0]))
        elif self.round_index < self.rules.rounds:
            self._face(self._drawn_history())

    def _advantages(self, feedback: Feedback) -> tuple[Array, Array]:
        """Give option 0's advantage as the history records it, and as the modes are scored."""
        advantage = self.rules.advantage(feedback)
        scored = self.rules.advantage(feedback, own_impact=True) if self.own_impact else advantage
        return advantage, scored

    def _history_after(self, history: Array, advantage: Array) -> Array:
        return (2 * history + (advantage > 0)) & ((1 << self.memory) - 1)

    def hidden_likelihood(
        self, feedback: Feedback, choice: Array, counted: Array, effort: float = 1
    ) -> Callable[[Any], Array]:
        # SciPy is slow to import, and play never needs it.
        from bots.models.minority_likelihood import Evidence, ModeAverage

        if self.modes != 2 or self.random_history or self.memory > MAX_FITTED_MEMORY:
            raise UserError(
                f"A likelihood needs modes=2, the true history and memory ≤ {MAX_FITTED_MEMORY}."
            )
        advantages, scored = (values[:, 0] for values in self._advantages(feedback))
        histories = [np.tile(np.arange(1 << self.memory), (choice.shape[1], 1))]
        for advantage in advantages[:-1]:
            histories.append(self._history_after(histories[-1], advantage[:, None]))
        faced, sides = np.array(histories, np.uint8), np.where(counted, 1 - 2 * choice, 0)
        players = (
            Evidence(*(values[:, player].astype(np.int64) for values in (faced, scored, sides)))
            for player in range(choice.shape[1])
        )
        return ModeAverage(players, self.rules.score_unit, effort)

    def tally(self, seats: Array) -> Tally | None:
        return _ModeTally(self, seats) if isinstance(self.rules, MinorityBriefing) else None


class _ModeTally(Tally):
    """The share of frozen bots, and predictability from the histories that the bots respond to."""

    def __init__(self, model: Minority, seats: Array) -> None:
        self._model = model
        self._seats = seats
        self._ever_best = np.zeros_like(model.is_best)
        self._predictability = Predictability(model.shape[0], model.memory, model.shape[1])

    def add(self, outcome: Outcome) -> None:
        self._ever_best |= self._model.is_best
        attendance = 2 * outcome["count"][:, 0] - self._model.shape[1]
        self._predictability.add(self._model.history, attendance)

    def result(self) -> Measures:
        frozen = (self._ever_best.sum(axis=0) == 1) & self._seats
        bots = self._seats.sum(axis=-1)
        return {
            "frozen": frozen.sum(axis=-1) / np.where(bots, bots, np.nan),
            "predictability": self._predictability.result(),
        }
