"""Recorded play, sorted into samples that may be pooled, in the engine's own array layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import pandas as pd

from games.arrays import Array, Outcome
from games.game import AnyGame
from games.history import History


class Population(StrEnum):
    """Who sat in a sample's groups."""

    PEOPLE = "people"
    MIXED = "people with bots"
    BOTS = "bots"


@dataclass(frozen=True, eq=False)
class Group:
    """One independent unit: the seats that played together."""

    session: str
    number: int
    rounds: Array
    """The rising numbers of the rounds that were recorded in full. There may be gaps."""
    outcome: Outcome
    """Arrays of shape (..., rounds, seats), which `game.reveal` and `game.measure` take."""
    counted: Array
    """The moves to analyse, (rounds, seats): people's own, or all in a group of bots."""
    players: Sequence[str] = ()
    """What the file calls the player in each seat, if it names them."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Groups that played one game with the same settings and the same kind of players.

    The arrays here hold the rounds of all groups, one group after another: a row is a round.
    """

    game: AnyGame
    preset: str
    treatment: str
    population: Population
    groups: Sequence[Group]
    played_in: AnyGame | None = None
    """Set if the file has no groups, to the game at its true size. Each `Group` is then one
    player, in the first seat, and that player's changing opponents, whose moves do not count."""

    @property
    def label(self) -> str:
        """A name that no other sample of the same preset and game has."""
        if self.population is Population.PEOPLE:
            return self.treatment
        return f"{self.treatment} ({self.population})"

    @cached_property
    def outcome(self) -> Outcome:
        """Everything that happened, (..., rows, seats)."""
        return {
            key: np.concatenate([group.outcome[key] for group in self.groups], axis=-2)
            for key in self.groups[0].outcome
        }

    @cached_property
    def counted(self) -> Array:
        """The moves to analyse, (rows, seats)."""
        return np.concatenate([group.counted for group in self.groups])

    @cached_property
    def rounds(self) -> Array:
        """Each row's round number."""
        return np.concatenate([group.rounds for group in self.groups])

    @cached_property
    def group_of_row(self) -> Array:
        """Each row's index in `groups`."""
        return np.repeat(np.arange(len(self.groups)), [len(g.rounds) for g in self.groups])

    @cached_property
    def follows(self) -> Array:
        """Mark the rows whose previous row is the same group's previous round."""
        same_group = np.diff(self.group_of_row, prepend=-1) == 0
        follows: Array = same_group & (np.diff(self.rounds, prepend=0) == 1)
        return follows

    def participants(self, group: Array, seat: Array) -> Array:
        """Give what the file calls these players, by index of group and seat, or else None."""
        names = np.full((len(self.groups), self.game.seats), None, object)
        for index, each in enumerate(self.groups):
            if each.players:
                names[index] = [name or None for name in each.players]
        named: Array = names[group, seat]
        return named


@dataclass(frozen=True, eq=False)
class Study:
    """Everything that was read, and what a reader must know about the state of the data."""

    samples: Sequence[Sample]
    notes: Sequence[str] = ()

    def noted(self, table: pd.DataFrame) -> pd.DataFrame:
        """Put the notes into a table's `attrs`, and give the table."""
        table.attrs["notes"] = list(self.notes)
        return table


def sample_of(history: History, preset: str = "") -> Sample:
    """View simulated play as a sample. A group's rounds are all kept, and nothing is copied."""
    length = history.rounds
    rounds = np.arange(1, length + 1)
    counted = np.ones((length, history.game.seats), bool)
    groups = []
    for index, key in enumerate(history.groups):
        rows = slice(index * length, (index + 1) * length)
        outcome = {name: values[..., rows, :] for name, values in history.outcomes.items()}
        groups.append(Group(str(key.session), key.group, rounds, outcome, counted))
    return Sample(history.game, preset, history.treatment, Population.BOTS, groups)
