"""A symmetric two-player game, such as rock-paper-scissors-dumb, with random pairs each round."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from games.arrays import Array, Feedback, Outcome, shown_to_all
from games.briefing import Briefing, Need
from games.chance import Chance
from games.game import Coded, Column, LabelledGame
from games.settings import MAX_SEATS, Amount, Information, LabelledSettings
from games.syntax import as_text, read_json
from games.tally import Measures
from games.theory import logit, shapley, symmetric

MAX_ACTIONS = 10
RPS_ACTIONS = ("rock", "paper", "scissors", "dumb")

# Default bots' precision over the whole range of payoffs: 0.2 a franc in the unstable game.
DEFAULT_PRECISION_BY_RANGE = 24


class RpsSettings(LabelledSettings):
    """The matrix game's settings."""

    matrix: Annotated[tuple[tuple[Amount, ...], ...], BeforeValidator(read_json)] = Field(
        description="The row player's payoffs, as JSON rows. The opponent has the same."
    )

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        size = len(self.matrix)
        if not 2 <= size <= MAX_ACTIONS:
            raise ValueError(f"The matrix must have 2 to {MAX_ACTIONS} rows, not {size}")
        for number, row in enumerate(self.matrix, 1):
            if len(row) != size:
                raise ValueError(
                    f"The matrix must be square, but it has {size} rows "
                    f"and row {number} has {len(row)} entries"
                )
        if self.seats % 2:
            raise ValueError(f"Pairing needs an even number of seats, not {self.seats}")
        return self


@dataclass(frozen=True, kw_only=True)
class RpsBriefing(Briefing):
    """The matrix is always known."""

    matrix: Array
    seats: int

    def won(self, feedback: Feedback) -> Array:
        """A seat won if it earned more than its opponent, so a draw is not a win."""
        won: Array = (self.matrix > self.matrix.T)[feedback["action"], feedback["opponent_action"]]
        return won

    def foregone(self, feedback: Feedback) -> Array:
        return self.matrix.take(feedback["opponent_action"], axis=1)

    def payoffs_against_observed(self, feedback: Feedback) -> Array:
        if "counts" not in feedback:
            return self.foregone(feedback)
        payoffs = self._per_other_seat.take(feedback["action"], axis=1)
        everyone = np.einsum("ab,b...->a...", self._per_other_seat, feedback["counts"])
        return np.subtract(everyone, payoffs, out=payoffs)

    def payoffs_against_prior(self) -> Array:
        prior: Array = self.matrix.mean(axis=1)[:, None, None]
        return prior

    @cached_property
    def _per_other_seat(self) -> Array:
        return self.matrix / (self.seats - 1)


class RpsGame(LabelledGame[RpsSettings]):
    """See Cason, Friedman and Hopkins (2010)."""

    name = "rps_dumb"
    settings_type = RpsSettings
    measured = ("counts",)
    codebook: ClassVar[Mapping[str, str]] = {
        "action": "rock, paper, scissors or dumb; a1, a2 … unless the matrix has 3 or 4 rows.",
        "opponent_seat": "The seat that this one was paired with.",
        "opponent_action": "What that seat chose.",
    }

    def __init__(self, settings: RpsSettings) -> None:
        self.matrix = np.array(settings.matrix)
        size = len(self.matrix)
        numbered = tuple(f"a{number}" for number in range(1, size + 1))
        self.actions = RPS_ACTIONS[:size] if size in (3, 4) else numbered
        super().__init__(settings)

    @cached_property
    def is_best_reply(self) -> Array:
        """Marks the best replies to each action, (replies, actions)."""
        return self.matrix == self.matrix.max(axis=0)

    def _default_labels(self) -> tuple[str, ...]:
        """A button called "Dumb" would frame the very action whose share is measured."""
        size = len(self.actions)
        return super()._default_labels() if size == 3 else tuple(ascii_uppercase[:size])

    @classmethod
    def seats_for(cls, people: int, values: Mapping[str, Any]) -> int:
        return min(max(people + people % 2, 2), MAX_SEATS - 1)

    @property
    def payoff_floor(self) -> float:
        return min(0.0, float(self.matrix.min()))

    @property
    def default_bots(self) -> str:
        precision = DEFAULT_PRECISION_BY_RANGE / (float(np.ptp(self.matrix)) or 1)
        return f"fictitious(recency=0.9, precision={as_text(float(f'{precision:.3g}'))})"

    def resolve(self, moves: Array, previous: Outcome, chance: Chance, round_index: int) -> Outcome:
        groups, size = len(moves), len(self.matrix)
        group = np.arange(groups)[:, None]
        first_seat = group * self.seats
        # In a random order of the seats, the first meets the last, and so on inward.
        order = chance.permutation("matching", round_index, self.seats)
        opponent = np.empty(moves.shape, np.intp)
        opponent.put(order + first_seat, order[:, ::-1])
        opponent_action = moves.take(opponent + first_seat)
        counts = np.bincount((moves * np.intp(groups) + group).ravel(), minlength=size * groups)
        return {
            "action": moves,
            "payoff": self.matrix.take(moves * size + opponent_action),
            "opponent": opponent,
            "opponent_action": opponent_action,
            "counts": counts.reshape(size, groups, 1),
        }

    def grants(self, information: Information) -> set[Need]:
        return {Need.EQUILIBRIUM, Need.WINS, Need.FOREGONE}

    def briefing(self, opening: Outcome) -> Briefing:
        return RpsBriefing(
            rounds=self.settings.rounds,
            choices=len(self.matrix),
            payoff_floor=self.payoff_floor,
            matrix=self.matrix,
            seats=self.seats,
        )

    def rules(self, seat: int) -> dict[str, Any]:
        return {"labels": self.labels, "matrix": self.matrix.tolist()}

    def reveal(self, outcome: Outcome) -> Feedback:
        feedback = {key: outcome[key] for key in ("action", "payoff", "opponent_action")}
        if self.settings.information != "own":
            feedback["counts"] = outcome["counts"]
        if self.settings.information == "full":
            feedback["actions"] = shown_to_all(outcome["action"])
        return feedback

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        return super().columns(outcome) | {
            "opponent_seat": outcome["opponent"] + 1,
            "opponent_action": Coded(outcome["opponent_action"], self.actions),
        }

    def measure(self, outcome: Outcome) -> Measures:
        """The counts are at hand, which saves a pass over the seats."""
        return dict(zip(self._share_names, outcome["counts"][..., 0] / self.seats, strict=True))

    def equilibrium(self) -> Array:
        return symmetric.symmetric_equilibrium(self.matrix)

    def benchmarks(self) -> dict[str, float]:
        return dict(zip(self._share_names, self.equilibrium().tolist(), strict=True))

    def predictions(self) -> dict[str, Any]:
        def named(mix: Array | None) -> dict[str, float] | None:
            return None if mix is None else dict(zip(self.actions, mix.tolist(), strict=True))

        polygon = shapley.shapley_polygon(self.matrix)
        critical = logit.critical_precision(self.matrix)
        scale = DEFAULT_PRECISION_BY_RANGE / (float(np.ptp(self.matrix)) or 1)
        return {
            "symmetric_equilibrium": named(self.equilibrium()),
            "symmetric_equilibria": [named(m) for m in symmetric.symmetric_equilibria(self.matrix)],
            "shapley_polygon": None if polygon is None else [named(mix) for mix in polygon],
            "tasp": named(shapley.tasp(self.matrix)),
            "logit_unstable_above_precision": critical,
            "logit_equilibria": [
                {
                    "precision": precision,
                    "stable": bool(logit.is_stable(self.matrix, precision)),
                    "probabilities": named(logit.logit_equilibrium(self.matrix, precision)),
                }
                for precision in (scale / 4, scale, scale * 5)
            ],
        }
