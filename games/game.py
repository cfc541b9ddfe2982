"""What the engine asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from games.arrays import Array, Feedback, Outcome, one_hot
from games.briefing import Briefing, Need
from games.chance import Chance
from games.errors import UserError
from games.settings import MAX_SEATS, Information, LabelledSettings, Settings
from games.syntax import as_text, quoted
from games.tally import Measures, Tally

SettingsT = TypeVar("SettingsT", bound=Settings)
LabelledT = TypeVar("LabelledT", bound=LabelledSettings)


class Coded(NamedTuple):
    """A column of text, as indices into its few distinct values. None is an empty cell."""

    codes: Array
    values: Sequence[Any]


Column: TypeAlias = Array | Coded


class Charted(NamedTuple):
    """How a statistic is charted live."""

    title: str
    so_far: bool = False
    """Chart the mean of the rounds so far, where a single round says too little."""


class Game(ABC, Generic[SettingsT]):
    """Repeated simultaneous moves: the rules for one set of settings.

    A game keeps no state. Whatever carries over from round to round is in the outcome, so that
    stored outcomes are enough to resume play.
    """

    name: ClassVar[str]
    """The oTree app that plays it."""
    settings_type: type[SettingsT]
    codebook: ClassVar[Mapping[str, str]]
    """The meaning of `action` and of the columns that this game adds to the moves."""
    measured: ClassVar[Sequence[str]] = ()
    """The parts of an outcome that `measure` reads. Naming them makes summaries faster."""
    benchmark_name: ClassVar[str] = "Symmetric equilibrium"
    """What a chart calls the values of `benchmarks`."""

    def __init__(self, settings: SettingsT) -> None:
        self.settings = settings
        self.seats = settings.seats

    def with_settings(self, **changes: Any) -> Self:
        """Give the same game with some settings changed. The new values are not checked."""
        return type(self)(self.settings.model_copy(update=changes))

    @classmethod
    def seats_for(cls, people: int, values: Mapping[str, Any]) -> int:
        """Give the smallest group that holds these people, or else the largest there is."""
        return min(max(people, 2), MAX_SEATS)

    @property
    def seats_for_people(self) -> range:
        """The seats that people may take."""
        return range(self.seats)

    @property
    @abstractmethod
    def payoff_floor(self) -> float:
        """A payoff that no play falls below: the lowest possible, or 0 if none is negative."""

    @property
    def default_bots(self) -> str:
        """A value for `bots` that suits the treatment."""
        return "reinforcement"

    def config(self) -> dict[str, Any]:
        """Give every setting, with each `auto` replaced by what it stands for."""
        values = {**dict(self.settings), **self._resolved()}
        if values["bots"] == "auto":
            values["bots"] = self.default_bots
        return {key: as_text(v) if isinstance(v, tuple) else v for key, v in values.items()}

    def _resolved(self) -> dict[str, Any]:
        return {}

    # Playing

    def opening(self, chance: Chance) -> Outcome:
        """Give the state before the first round."""
        return {}

    @abstractmethod
    def read_move(self, seat: int, sent: Any) -> Array:
        """Check what a person sent, and turn it into one seat's part of the moves."""

    @abstractmethod
    def resolve(self, moves: Array, previous: Outcome, chance: Chance, round_index: int) -> Outcome:
        """Play one round. The outcome has at least `action` and `payoff`."""

    def settled(self, outcome: Outcome) -> bool:
        """Tell whether the players have ended the game before its last round."""
        return False

    # Telling

    def grants(self, information: Information) -> set[Need]:
        """Give what a seat can know under a treatment, beyond its own action and payoff."""
        return set()

    @abstractmethod
    def briefing(self, opening: Outcome) -> Briefing:
        """Give what bots know before play."""

    @abstractmethod
    def rules(self, seat: int) -> dict[str, Any]:
        """Give what the person in a seat knows before play, as plain data for the page."""

    @abstractmethod
    def reveal(self, outcome: Outcome) -> Feedback:
        """Give what the treatment tells each seat about a round."""

    def preview(self, seat: int, move: Array, previous: Outcome) -> Feedback:
        """Give what a seat may know about a move that it has not yet made."""
        return {}

    # Reporting

    @abstractmethod
    def columns(self, outcome: Outcome) -> dict[str, Column]:
        """Give `action`, `payoff` and this game's columns, for one round or many stacked."""

    @abstractmethod
    def measure(self, outcome: Outcome) -> Measures:
        """Give each group's statistics of one round, or of many stacked."""

    def tally(self, groups: int) -> Tally:
        """Start running statistics."""
        return Tally(self.measure, self.measured)

    def measure_strategies(self, probabilities: Array) -> Measures:
        """Give statistics of the probabilities with which the seats would choose next."""
        return {}

    def equilibrium(self) -> Array:
        """Give what `nash` bots play (`Need.EQUILIBRIUM`)."""
        raise NotImplementedError

    @abstractmethod
    def charted(self) -> dict[str, Charted]:
        """Give the statistics of `measure` that the console and the projector chart."""

    def benchmarks(self) -> dict[str, float]:
        """Give the values that theory predicts for the statistics of `measure`."""
        return {}

    def predictions(self) -> dict[str, Any]:
        """Give equilibria and exact predictions, as plain data."""
        return {}


class LabelledGame(Game[LabelledT]):
    """A game with a few named actions. A move is an index, so that browsers see only labels."""

    actions: tuple[str, ...]

    def __init__(self, settings: LabelledT) -> None:
        super().__init__(settings)
        if not len(set(self.labels)) == len(self.labels) == len(self.actions):
            raise UserError(
                f"labels={quoted(self.labels)} is refused: give {len(self.actions)} different "
                f"labels, for {as_text(self.actions)}."
            )

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What the screens call the actions."""
        return self._default_labels() if self.settings.labels == "auto" else self.settings.labels

    def _default_labels(self) -> tuple[str, ...]:
        return tuple(action.capitalize() for action in self.actions)

    def _resolved(self) -> dict[str, Any]:
        return {"labels": self.labels}

    def read_move(self, seat: int, sent: Any) -> Array:
        return read_index(sent, len(self.actions), self._refusal)

    @cached_property
    def _refusal(self) -> str:
        return f"Choose one of: {as_text(self.labels)}."

    def briefing(self, opening: Outcome) -> Briefing:
        return Briefing(
            rounds=self.settings.rounds, choices=len(self.actions), payoff_floor=self.payoff_floor
        )

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        return {"action": Coded(outcome["action"], self.actions), "payoff": outcome["payoff"]}

    @cached_property
    def _share_names(self) -> list[str]:
        return [f"share_{action}" for action in self.actions]

    def measure(self, outcome: Outcome) -> Measures:
        shares = one_hot(outcome["action"], len(self.actions)).mean(axis=-1)
        return dict(zip(self._share_names, shares, strict=True))

    def charted(self) -> dict[str, Charted]:
        named = zip(self._share_names, self.labels, strict=True)
        return {name: Charted(f"Share of {label}") for name, label in named}


def read_index(sent: Any, size: int, message: str) -> Array:
    """Check that a person sent one of the numbers 0 … size - 1."""
    if type(sent) is not int or not 0 <= sent < size:
        raise UserError(message)
    return np.array(sent, np.int8)


AnyGame: TypeAlias = Game[Any]
