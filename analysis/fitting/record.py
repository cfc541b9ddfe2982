"""A sample as its players lived it: one column per player, holding only what that seat was told."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from bots.engine import briefing_for
from bots.model import Model
from games.arrays import Array, Feedback
from games.briefing import Briefing, Need
from games.chance import Chance, GroupKey

from ..study import Sample


class _Told(Mapping[str, Array]):
    """Feedback picked from a stack by row and seat. Only what a model asks for is copied."""

    def __init__(self, stack: Feedback, rows: Array, seats: Array) -> None:
        self._stack, self._rows, self._seats = stack, rows, seats
        self._picked: Feedback = {}
        self._worked_out: dict[object, Array] = {}

    def __getitem__(self, key: str) -> Array:
        if key not in self._picked:
            values = self._stack[key]
            seats = self._seats if values.shape[-1] > 1 else 0
            self._picked[key] = np.ascontiguousarray(values[..., self._rows, seats])
        return self._picked[key]

    def __contains__(self, key: object) -> bool:
        return key in self._stack

    def __iter__(self) -> Iterator[str]:
        return iter(self._stack)

    def __len__(self) -> int:
        return len(self._stack)

    def work_out(self, method: Callable[..., Array], **options: Any) -> Array:
        """Apply a briefing's method, once. It takes many rounds only as if they were groups."""
        key = (method.__name__, *options.items())
        if key not in self._worked_out:
            if self._rows.ndim == 2:
                self._worked_out[key] = method(self, **options)
            else:
                as_groups = _Told(self._stack, self._rows[:, 0], self._seats)
                self._worked_out[key] = method(as_groups, **options)[..., None, :]
        return self._worked_out[key]


class _Remembering:
    """A briefing that works each thing out only once, since no parameter changes what it says."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._before_play: dict[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._briefing, name)

        def remembered(*given: Any, **options: Any) -> Any:
            if len(given) == 1 and isinstance(given[0], _Told):
                return given[0].work_out(member, **options)
            if given or options:
                return member(*given, **options)
            if name not in self._before_play:
                self._before_play[name] = member()
            return self._before_play[name]

        setattr(self, name, remembered if inspect.ismethod(member) else member)
        return getattr(self, name)


def _for_seats(briefing: Briefing, size: int, seats: Array) -> Briefing:
    """Give one group's briefing for a list of its seats, in which a seat may come many times."""
    changes: dict[str, Any] = {}
    for part in dataclasses.fields(briefing):
        value = getattr(briefing, part.name)
        if isinstance(value, dict):
            changes[part.name] = _Told(value, np.zeros((1, len(seats)), np.intp), seats)
        elif isinstance(value, np.ndarray) and value.shape[-2:] == (1, size):
            changes[part.name] = value.take(seats, axis=-1)
    return cast(Briefing, _Remembering(dataclasses.replace(briefing, **changes)))


class Stretch(NamedTuple):
    """Rounds for a model to hear in order, with the players, or copies of them, as its seats."""

    briefing: Briefing
    seats: int
    feedback: list[Feedback]


@dataclass(frozen=True, eq=False)
class Record:
    """The players who have counted moves. Arrays are (rounds, players), padded to the longest."""

    sample: Sample
    _stretches: dict[tuple[object, bool], Stretch] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send only the sample to another process: the rest is quicker to work out again."""
        return Record, (self.sample,)

    @cached_property
    def _usable(self) -> Array:
        """A move straight after a gap answers a round that nobody recorded, so it is left out."""
        sample = self.sample
        return sample.counted & (sample.follows | (sample.rounds == 1))[:, None]

    @cached_property
    def _lengths(self) -> Array:
        return np.array([len(group.rounds) for group in self.sample.groups])

    @cached_property
    def places(self) -> tuple[Array, Array]:
        """Each player's index among the sample's groups, and seat."""
        starts = self._lengths.cumsum() - self._lengths
        group, seat = np.nonzero(np.logical_or.reduceat(self._usable, starts))
        return group, seat

    @property
    def players(self) -> int:
        """The number of players."""
        return len(self.places[0])

    @cached_property
    def _rows(self) -> Array:
        lengths, ends = self._lengths[self.places[0]], self._lengths.cumsum()[self.places[0]]
        rounds = np.arange(lengths.max())[:, None]
        return np.minimum(ends - lengths + rounds, ends - 1)

    @cached_property
    def counted(self) -> Array:
        """The moves that enter the likelihood."""
        is_real = np.diff(self._rows, axis=0, prepend=-1) > 0
        return self._usable[self._rows, self.places[1]] & is_real

    @cached_property
    def moves_of_players(self) -> Array:
        """The number of each player's moves that enter the likelihood."""
        return self.counted.sum(axis=0)

    @cached_property
    def moves(self) -> int:
        """The number of moves that enter the likelihood."""
        return int(self.counted.sum())

    @cached_property
    def _revealed(self) -> Feedback:
        return self.sample.game.reveal(self.sample.outcome)

    @cached_property
    def _opening(self) -> Feedback:
        return self.sample.game.opening(Chance(0, [GroupKey(1, 1)]))

    @cached_property
    def choices(self) -> int:
        """The number of choices that a player has."""
        return self.sample.game.briefing(self._opening).choices

    @cached_property
    def choice(self) -> Array:
        """The index of each choice made. Bids count as the nearest on the game's grid."""
        played = self.sample.game.briefing(self._opening).played(self._revealed)
        return played[self._rows, self.places[1]].astype(np.intp)

    def by_round(self, model: Model) -> Stretch:
        """Give the rounds one after another."""
        return self._stretch(model, "by round", self._rows[:, None], self.places[1])

    def at_once(self, model: Model) -> Stretch:
        """Give one feedback, with a round axis before (groups, seats)."""
        return self._stretch(model, "at once", self._rows[None, :, None], self.places[1])

    def windows(self, model: Model, depth: int) -> Stretch:
        """Give the `depth` rounds before each later move, with a seat for each of those moves."""
        later = len(self._rows) - depth
        rows = [self._rows[start : start + later].reshape(1, -1) for start in range(depth)]
        return self._stretch(model, depth, rows, np.tile(self.places[1], later))

    def _stretch(self, model: Model, name: object, rows: Any, seats: Array) -> Stretch:
        key = (name, Need.EQUILIBRIUM in model.needs())
        if key not in self._stretches:
            game = self.sample.game
            briefing = _for_seats(briefing_for(model, game, self._opening), game.seats, seats)
            feedback = [cast(Feedback, _Told(self._revealed, step, seats)) for step in rows]
            self._stretches[key] = Stretch(briefing, len(seats), feedback)
        return self._stretches[key]

    def restricted(self, players: Array) -> Sample:
        """Give the sample with only the marked players' moves counted."""
        kept = np.zeros((len(self.sample.groups), self.sample.game.seats), bool)
        kept[self.places] = players
        groups = [
            dataclasses.replace(group, counted=group.counted & seats)
            for group, seats in zip(self.sample.groups, kept, strict=True)
            if seats.any()
        ]
        return dataclasses.replace(self.sample, groups=groups)
