"""Rows that have been put in order: by group, then round, then seat."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from games.arrays import Array
from games.game import AnyGame

from .notes import Notes
from .rows import Rows


@dataclass(frozen=True, eq=False)
class Block:
    """The complete rounds of groups that played one game. Grids are (all rounds, seats)."""

    game: AnyGame
    rows: Rows
    rounds: Array
    starts: Array
    """Where each group's rounds start."""
    notes: Notes
    unit_column: str
    """The column that tells a session's groups apart."""
    labels_given: bool = False
    """Whether the user has said what the file calls the actions."""
    pair_column: str | None = None
    """The column in which two players who met have the same value, if there is one."""
    played_in: AnyGame | None = None
    """As in `Sample`. If it is set, grids have one seat, and `game` has two."""
    names_of_seats: set[str] = field(default_factory=set)
    """The columns that were read as naming players, and so are not amounts."""

    def grid(self, values: Array) -> Array:
        """Lay out one value per row."""
        return values.reshape(len(self.rounds), -1)

    def numbers(self, name: str, required: bool = True) -> Array:
        """Lay out a column of numbers."""
        return self.grid(self.rows.numbers(name, required))

    @cached_property
    def lengths(self) -> Array:
        """Each group's number of rounds."""
        return np.diff(self.starts, append=len(self.rounds))

    @cached_property
    def follows(self) -> Array:
        """Mark the rounds that come straight after the same group's previous one."""
        follows: Array = np.diff(self.rounds, prepend=0) == 1
        follows[self.starts] = False
        return follows

    def seats_named_in(self, name: str) -> Array:
        """Read a column that names a player of the same group, by seat number or by id."""
        self.rows.require(name)
        self.names_of_seats.add(name)
        seats, group = (
            self.game.seats,
            np.repeat(np.arange(len(self.starts)), self.lengths * self.game.seats),
        )
        codes, names = self.rows.texts(name)
        first_rounds = self.rows.take((self.starts[:, None] * seats + np.arange(seats)).ravel())
        index_of = {text: index for index, text in enumerate(names)}
        found = np.full(len(codes), -1)
        for column in ("seat", "participant"):
            id_codes, ids = first_rounds.texts(column)
            named = np.array([index_of.get(text, -1) for text in ids])[id_codes]
            places = np.flatnonzero(named >= 0)
            keys = places // seats * len(names) + named[places]
            seat_of = dict(zip(keys.tolist(), (places % seats).tolist(), strict=True))
            asked, inverse = np.unique(group * len(names) + codes, return_inverse=True)
            found = np.array([seat_of.get(key, -1) for key in asked.tolist()])[inverse]
            if (found >= 0).all():
                return self.grid(found)
        numbered = {str(seat + 1): seat for seat in range(seats)}
        found = np.array([numbered.get(text, -1) for text in names])[codes]
        self.rows.refuse(
            found < 0, name, f"is neither a seat from 1 to {seats} nor a group member's id"
        )
        return self.grid(found)
