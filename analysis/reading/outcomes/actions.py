"""The many ways in which files spell a game's named actions."""

from collections.abc import Mapping, Sequence

import numpy as np

from games.arrays import Array
from games.errors import UserError
from games.game import LabelledGame
from games.syntax import quoted

from ...wording import listed
from ..block import Block
from ..rows import word_of

Spelling = Mapping[str, int]
"""A way of writing actions: each word, in lower case, and the index of its action."""


def read_actions(
    block: Block, customary: Sequence[Spelling] = (), columns: Sequence[str] = ("action",)
) -> Array:
    """Read columns of actions, side by side, in the first spelling that covers all their words."""
    game = block.game
    if not isinstance(game, LabelledGame):
        raise UserError(f"Moves of {game.name} cannot be read: it needs a reader of its own.")
    for name in columns:
        block.rows.require(name)
    coded = [block.rows.texts(name, word_of) for name in columns]
    words = {word for column in coded for word in column.values}
    names, labels = _spelled(game.actions), _spelled(game.labels)
    initials = _spelled([action[0] for action in game.actions])
    spellings = [
        *([labels] if block.labels_given else []),
        names,
        {**initials, **labels, **names},
        *customary,
    ]
    spelling = next((known for known in spellings if words <= known.keys()), None)
    if spelling is None:
        nearest = max(spellings, key=lambda known: len(words & known.keys()))
        for name, (codes, values) in zip(columns, coded, strict=True):
            block.rows.refuse(
                np.array([word not in nearest for word in values])[codes],
                name,
                f"is not one of {', '.join(game.actions)}: correct it, or say what the file calls "
                f"them, in that order, with --set labels={_example(words, len(game.actions))}",
            )
    assert spelling is not None
    if renamed := [w for w in sorted(words) if names.get(w) != spelling[w]]:
        meanings = listed(f"{quoted(word)} as {game.actions[spelling[word]]}" for word in renamed)
        block.notes.add(f"Actions were read so: {meanings}. The setting labels changes that.")
    grids = [
        block.grid(np.array([spelling[word] for word in values], np.int8)[codes])
        for codes, values in coded
    ]
    return np.concatenate(grids, axis=1)


def _spelled(words: Sequence[str]) -> dict[str, int]:
    """Index words, unless two of them are the same."""
    spelling = {word_of(word): index for index, word in enumerate(words)}
    return spelling if len(spelling) == len(words) else {}


def _example(words: set[str], actions: int) -> str:
    if len(words) == actions and all(word.isalnum() and len(word) <= 30 for word in words):
        return ",".join(sorted(words)) + " (or in the order that is right)"
    return ",".join(["NAME"] * actions)
