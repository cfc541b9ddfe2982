"""The minority game: an odd number choose A (+1) or B (−1), and the smaller side wins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from games.arrays import Array, Feedback, Outcome
from games.briefing import Briefing, Need
from games.congestion import CongestionBriefing, CongestionGame
from games.game import Charted, Column
from games.settings import MAX_SEATS, Information, LabelledSettings
from games.tally import Measures, Tally

DEFAULT_MEMORY = 3

# Rounds are counted many at a time, which hides NumPy's cost per call.
_HELD_ROUNDS = 128


class MinoritySettings(LabelledSettings):
    """The minority game's settings."""

    payoff: Literal["step", "linear", "sign"] = Field(
        default="step",
        description="`step` pays the minority 1 and the rest 0, `sign` pays 1 and −1, "
        "and `linear` pays −action·attendance/seats.",
    )

    @model_validator(mode="after")
    def _check_seats(self) -> Self:
        if self.seats % 2 == 0:
            raise ValueError(f"The minority game needs an odd number of seats, not {self.seats}")
        return self


@dataclass(frozen=True, kw_only=True)
class MinorityBriefing(CongestionBriefing):
    """The rule is always known, so a seat's own payoff says something about the count."""

    linear: bool

    def count(self, feedback: Feedback) -> Array:
        """Where the count is hidden, a linear payoff gives it away, and any other its side."""
        if "count" in feedback:
            return feedback["count"]
        seats = self.table.shape[1] - 1
        margin = np.rint(np.abs(feedback["payoff"]) * seats).astype(np.intp) if self.linear else 1
        count: Array = (seats + np.where(feedback["winner"] == 0, -margin, margin)) // 2
        return count


class Predictability:
    """H/N: the unweighted mean, over the histories that occurred, of ⟨attendance | history⟩²/N."""

    def __init__(self, groups: int, memory: int, seats: int) -> None:
        self._seats = seats
        self._sums = np.zeros((groups, 2**memory))
        self._visits = np.zeros((groups, 2**memory))
        self._held: list[tuple[Array, Array]] = []

    def add(self, history: Array, attendance: Array) -> None:
        """Count one round, given each group's history before it."""
        self._held.append((history, attendance))
        if len(self._held) == _HELD_ROUNDS:
            self._count_held()

    def _count_held(self) -> None:
        histories, attendances = map(np.array, zip(*self._held, strict=True))
        cells = (histories + np.arange(0, self._sums.size, self._sums.shape[1])).ravel()
        np.add.at(self._sums.ravel(), cells, attendances.ravel().astype(float))
        np.add.at(self._visits.ravel(), cells, 1.0)
        self._held = []

    def result(self) -> Array:
        """Give each group's value."""
        if self._held:
            self._count_held()
        means = self._sums / np.maximum(self._visits, 1)
        histories = np.maximum(np.count_nonzero(self._visits, axis=1), 1)
        result: Array = (means**2).sum(axis=1) / histories / self._seats
        return result


class MinorityGame(CongestionGame[MinoritySettings]):
    """See Challet and Zhang (1997)."""

    name = "minority_game"
    settings_type = MinoritySettings
    actions = ("A", "B")
    codebook: ClassVar[Mapping[str, str]] = {
        "action": "A (+1) or B (−1).",
        "attendance": "The sum of the group's actions: how many more chose A than B.",
    }

    @classmethod
    def seats_for(cls, people: int, values: Mapping[str, Any]) -> int:
        return min(max(people | 1, 3), MAX_SEATS)

    @property
    def default_bots(self) -> str:
        return f"minority(memory={DEFAULT_MEMORY})"

    def attendance(self, count: Array) -> Array:
        """Give the sum of the actions when `count` choose A."""
        return 2 * count - self.seats

    def payoffs(self, count: Array) -> tuple[Array, Array]:
        attendance = self.attendance(count)
        if self.settings.payoff == "step":
            return attendance < 0, attendance > 0
        crowding = attendance / self.seats if self._linear else np.sign(attendance)
        return -crowding, crowding

    @property
    def _linear(self) -> bool:
        return self.settings.payoff == "linear"

    def grants(self, information: Information) -> set[Need]:
        granted = {Need.EQUILIBRIUM, Need.WINS, Need.SIDES}
        if information != "own" or self._linear:
            granted |= {Need.FOREGONE, Need.OTHERS_COUNT}
        return granted

    def briefing(self, opening: Outcome) -> Briefing:
        return MinorityBriefing(
            rounds=self.settings.rounds,
            choices=2,
            payoff_floor=self.payoff_floor,
            table=self.table,
            # Under the step payoff, too, modes are scored ±1.
            scoring=2 * self.table - 1 if self.settings.payoff == "step" else self.table,
            score_unit=2 / self.seats if self._linear else 2,
            linear=self._linear,
        )

    def rules(self, seat: int) -> dict[str, Any]:
        return {"labels": self.labels, "payoff": self.settings.payoff}

    def reveal(self, outcome: Outcome) -> Feedback:
        winner = (outcome["count"] > self.seats // 2).view(np.int8)
        return {**super().reveal(outcome), "winner": winner}

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        return super().columns(outcome) | {"attendance": self.attendance(outcome["count"])}

    def measure(self, outcome: Outcome) -> Measures:
        attendance = self.attendance(outcome["count"][..., 0])
        return {
            "attendance": attendance,
            "volatility": attendance**2 / self.seats,
            "success": 0.5 - np.abs(attendance) / (2 * self.seats),
        }

    def tally(self, groups: int) -> Tally:
        return _MinorityTally(self, groups)

    def charted(self) -> dict[str, Charted]:
        first, second = self.labels
        return {
            "attendance": Charted(f"Attendance: {first} minus {second}"),
            "volatility": Charted("Volatility so far: attendance² per player", so_far=True),
        }

    def benchmarks(self) -> dict[str, float]:
        return {"attendance": 0.0, "volatility": 1.0}


class _MinorityTally(Tally):
    """Adds the predictability of attendance from the last few winning sides."""

    def __init__(self, game: MinorityGame, groups: int) -> None:
        super().__init__(game.measure, game.measured)
        self._game = game
        self._predictability = Predictability(groups, DEFAULT_MEMORY, game.seats)
        self._history: Array = np.zeros(groups, np.intp)

    def add(self, outcome: Outcome) -> None:
        attendance = self._game.attendance(outcome["count"][:, 0])
        if self.rounds >= DEFAULT_MEMORY:
            self._predictability.add(self._history, attendance)
        self._history = (2 * self._history + (attendance < 0)) % 2**DEFAULT_MEMORY
        super().add(outcome)

    def result(self) -> Measures:
        return {**super().result(), "predictability": self._predictability.result()}
