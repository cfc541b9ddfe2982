"""What reading asks of a game, and the answer for games that need nothing special."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from games.arrays import Array, Outcome
from games.chance import Chance, GroupKey

from ..block import Block
from .actions import read_actions


def resolved(block: Block, moves: Array) -> Outcome:
    """Play all rounds at once, in a game that has neither chance nor memory."""
    return block.game.resolve(moves, {}, Chance(0, [GroupKey(1, 1)]), 0)


def _from_actions(block: Block) -> Outcome:
    return resolved(block, read_actions(block))


@dataclass(frozen=True)
class OutcomeReader:
    """One game's way from rows to outcomes."""

    read: Callable[[Block], Outcome] = _from_actions
    move_columns: Sequence[str] = ("action",)
    """A row holds a move if one of these is filled."""
    opponent_column: str | None = None
    """In a game of pairs, the column that lets a player's moves be analysed without a group."""


@dataclass(frozen=True)
class Layout:
    """A published layout of columns, which is recognised without options."""

    preset: str
    telltale: Sequence[str]
    """The columns by which it is known."""
    ours: Mapping[str, str]
    """Our name for each pattern of theirs."""

    def fits(self, names: Sequence[str]) -> bool:
        """Tell whether a header has this layout."""
        return set(self.telltale) <= set(names)

    def renamed(self, names: Sequence[str]) -> dict[str, str]:
        """Map our names to those in the header."""
        return {
            match.expand(ours): name
            for name in names
            for theirs, ours in self.ours.items()
            if (match := re.fullmatch(theirs, name))
        }
