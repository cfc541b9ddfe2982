"""Where a file falls short of a finished game, or disagrees with the rules."""

import numpy as np

from games.arrays import Array, Outcome
from games.game import Coded

from ..wording import number
from .block import Block
from .rows import as_numbers

_MOST_DECIMALS = 6

# Values that we work out from rounded ones may be off by this part of a column's largest.
_LEEWAY = 1e-3


def note_missing_rounds(block: Block, outcome: Outcome) -> None:
    """Note gaps, late starts and early ends."""
    before = np.roll(block.rounds, 1)
    before[block.starts] = 0
    block.notes.add_places(
        "Rounds are missing; no change is measured across a gap, and models learn nothing from "
        "what happened in it",
        np.flatnonzero(block.rounds - before > 1),
        lambda row: f"{block.group_name(row)}, {_span(before[row] + 1, block.rounds[row] - 1)}",
    )
    last, planned = block.starts + block.lengths - 1, block.game.settings.rounds
    early = [
        row
        for row in last[block.rounds[last] < planned].tolist()
        if not block.game.settled({key: v[..., row : row + 1, :] for key, v in outcome.items()})
    ]
    block.notes.add_places(
        f"Games that stop short of round {planned:,} are analysed as far as they go",
        early,
        lambda row: f"{block.group_name(row)} ends with round {block.rounds[row]:,}",
    )


def _span(first: int, last: int) -> str:
    return f"round {first}" if first == last else f"rounds {first} to {last}"


def note_disagreements(block: Block, outcome: Outcome) -> None:
    """Compare the file's own numbers with those that the rules give, allowing for rounding."""
    width = block.width
    for name, column in block.game.columns(outcome).items():
        if (
            isinstance(column, Coded)
            or name in block.names_of_seats
            or name not in block.rows.columns
        ):
            continue
        codes, cells = block.rows.cells(name)
        distinct = as_numbers(cells)
        if np.isinf(distinct).any():
            block.notes.add(f"The file's {name} is not all numbers, and was not checked in full.")
            distinct[np.isinf(distinct)] = np.nan
        theirs = distinct[codes]
        ours = np.broadcast_to(column[:, :width], (len(block.rounds), width)).ravel()
        differs = np.abs(theirs - ours) > _rounding(distinct) + _LEEWAY * np.fmax.reduce(
            np.abs(ours)
        )
        if differs.any():
            first = int(differs.argmax())
            block.notes.add(
                f"The file's {name} disagrees with the rules in {differs.sum():,} of "
                f"{len(differs):,} rows: {block.rows.place(first)} has {number(theirs[first], 6)} "
                f"where the rules give {number(ours[first], 6)}. The rules' values are used, so "
                "check the preset, the settings and what the actions are called."
            )


def _rounding(values: Array) -> float:
    """Give the most by which rounding can have changed numbers with these decimals."""
    values = values[~np.isnan(values)]
    for decimals in range(_MOST_DECIMALS):
        if (values.round(decimals) == values).all():
            return 0.5 * 10.0**-decimals + 1e-9
    return 10.0**-_MOST_DECIMALS
