"""What moves are classed by: criteria of the situation, and last of all the response."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.arrays import Array
from games.bidding import direction

from ..wording import listed

CHANGES = ("D", "S", "U")
_CHANGED = ("fell", "stayed the same", "rose")


@dataclass(frozen=True, eq=False)
class Criterion:
    """One part of a signature."""

    name: str
    classes: Array
    """Indices into `letters`, (places, rows, seats). Each place adds a letter to the part."""
    letters: Sequence[str]
    phrases: Sequence[str]
    """What each letter means."""
    subject: str = ""
    """What the phrases are said of, unless they are whole clauses."""

    def words(self, part: str) -> str:
        """Put one part of a signature into words."""
        phrases = [self.phrases[self.letters.index(letter)] for letter in part]
        if len(set(phrases)) == 1:
            every = "" if len(part) == 1 else "both " if len(part) == 2 else "all "
            return f"{self.subject} {every}{phrases[0]}".strip()
        return f"{self.subject} {listed(phrases)}"


def classed(name: str, classes: Array, meanings: dict[str, str]) -> Criterion:
    """Make a criterion of one letter, from classes that index `meanings`."""
    return Criterion(name, classes[None], list(meanings), list(meanings.values()))


def change_in(values: Array) -> Array:
    """Class each row's change from the row before as down, same or up."""
    return direction(values - np.roll(values, 1, axis=0))


def following(values: Array) -> Array:
    """Give each row the values of the row after it."""
    return np.roll(values, -1, axis=0)


def changed(subject: str, changes: Array) -> Criterion:
    """Make a criterion from the classes of `change_in`, with or without an axis of places."""
    return Criterion(subject, changes.reshape(-1, *changes.shape[-2:]), CHANGES, _CHANGED, subject)


def kept_or_switched(actions: Array) -> Criterion:
    """Make the response of a game whose actions have no order."""
    meanings = {"K": "kept the choice", "C": "changed the choice"}
    return classed("response", following(actions) != actions, meanings)


def own_choice(actions: Array, names: Sequence[str]) -> Criterion:
    """Class by the action, with its initial as the letter, or else its number from 0."""
    letters = [name[0].upper() for name in names]
    if len(set(letters)) < len(names):
        letters = [str(index) for index in range(len(names))]
    meanings = {letter: f"the player chose “{n}”" for letter, n in zip(letters, names, strict=True)}
    return classed("own choice", actions, meanings)
