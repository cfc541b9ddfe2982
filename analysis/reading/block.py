"""Rows that have been put in order: by group, then round, then seat."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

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

    @property
    def width(self) -> int:
        """The number of rows in a round."""
        return len(self.rows) // len(self.rounds)

    def group_name(self, round_index: int) -> str:
        """Say which session and group one of the rounds belongs to."""
        return self.rows.group_name(round_index * self.width, self.unit_column)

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

    def seats_named_in(self, name: str, optional: Array | bool = False) -> Array:
        """Read a column that names a player of the same group, by seat number or by id.

        In the `optional` seats it may be empty, which gives −1.
        """
        is_empty = ~self.rows.filled(name)
        self.rows.require(name, (self.grid(~is_empty) | optional).ravel())
        self.names_of_seats.add(name)
        seats = self.game.seats
        codes, names = self.rows.texts(name)
        for column in ("seat", "participant"):
            found = self._seats_of(codes, names, column)
            if (is_empty | (found >= 0)).all():
                return self.grid(np.where(is_empty, -1, found))
        numbered = {str(seat + 1): seat for seat in range(seats)}
        found = np.array([numbered.get(text, -1) for text in names])[codes]
        reason = f"is neither a seat from 1 to {seats} nor a group member's id"
        self.rows.refuse((found < 0) & ~is_empty, name, reason)
        return self.grid(found)

    def _seats_of(self, codes: Array, names: Sequence[str], column: str) -> Array:
        """Find each row's name among its group's ids in a column, or else give −1."""
        seats, groups = self.game.seats, np.arange(len(self.starts))
        first_rounds = self.rows.take((self.starts[:, None] * seats + np.arange(seats)).ravel())
        id_codes, ids = first_rounds.texts(column)
        named = pd.Index(names).get_indexer(pd.Index(ids))[id_codes]
        places = np.flatnonzero(named >= 0)
        seat_of = pd.Series(places % seats, places // seats * len(names) + named[places])
        asked = np.repeat(groups, self.lengths * seats) * len(names) + codes
        return seat_of[~seat_of.index.duplicated()].reindex(asked, fill_value=-1).to_numpy()
