"""Rows that record the same move twice."""

import numpy as np

from games.arrays import Array
from games.errors import UserError

from .notes import Notes
from .rows import Rows, as_numbers, word_of

# One copy may have been through a spreadsheet, which keeps about ten digits.
_SAME_WITHIN = 1e-7


def first_of_each_move(rows: Rows, member: Array, rounds: Array, notes: Notes) -> Array:
    """Mark the sorted rows that do not repeat the one before, and refuse a contradiction."""
    is_first: Array = (np.diff(member, prepend=-1) != 0) | (np.diff(rounds, prepend=0) != 0)
    repeats = np.flatnonzero(~is_first)
    if not len(repeats):
        return is_first
    both = rows.take(np.stack([repeats - 1, repeats]).ravel())
    for name in rows.columns:
        for position in repeats[_contradict(both, name)][:1]:
            raise UserError(
                f"{rows.place(position - 1)} and {rows.place(position)} are the same player's "
                f"move in the same round, but differ in {name}: delete the wrong one, or tell "
                "them apart with --column session=TITLE or --column group=TITLE."
            )
    notes.add_places("Rows that repeat a move were counted once", repeats, rows.place)
    return is_first


def _contradict(both: Rows, name: str) -> Array:
    """Compare the first half of the rows with the second. An empty cell contradicts nothing."""
    codes, words = both.texts(name, word_of)
    numbers = as_numbers(np.array(words, object))
    earlier, later = codes.reshape(2, -1)
    is_close = np.isclose(numbers[earlier], numbers[later], _SAME_WITHIN, _SAME_WITHIN)
    is_close &= np.isfinite(numbers[earlier])
    filled = both.filled(name).reshape(2, -1).all(axis=0)
    contradict: Array = filled & (earlier != later) & ~is_close
    return contradict
