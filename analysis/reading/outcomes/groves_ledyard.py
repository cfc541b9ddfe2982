"""The Groves-Ledyard game: outcomes follow from whole plans, or from all bids since the start."""

from typing import cast

import numpy as np

from games.arrays import Array, Outcome
from games.bidding import own_share
from games.chance import Chance, GroupKey
from games.errors import UserError
from games.groves_ledyard import GrovesLedyard
from games.syntax import as_text

from ..block import Block
from ..rows import word_of
from .reader import Layout, OutcomeReader

# Shares that were rounded to whole numbers may miss a resource of about 100 by this part of it.
ROUNDED_PLAN_TOLERANCE = 0.02

PAPER_LAYOUT = Layout(
    preset="groves_ledyard",
    telltale=("game", "time", "subject", "s1", "s2"),
    ours={
        "game": "group",
        "time": "round",
        "subject": "seat",
        "gain": "payoff",
        "x": "allocation",
        r"s(\d+)": r"plan_\1",
    },
)


def _read(block: Block) -> Outcome:
    game = cast(GrovesLedyard, block.game)
    if game.settings.mechanism == "full" or block.rows.has("plan_1"):
        return _from_plans(block, game)
    return _from_bids(block, game)


def _from_plans(block: Block, game: GrovesLedyard) -> Outcome:
    rows, resource = block.rows, game.settings.resource
    if rows.has(extra := f"plan_{game.seats + 1}"):
        reason = f"is a share for a player whom this group of {game.seats} lacks"
        rows.refuse(rows.filled(extra), extra, reason)
    plans = np.stack([_shares(block, f"plan_{seat}") for seat in range(1, game.seats + 1)])
    totals = plans.sum(axis=0).ravel()
    for position in np.flatnonzero(np.abs(totals / resource - 1) > ROUNDED_PLAN_TOLERANCE)[:1]:
        raise UserError(
            f"{rows.place(position)}: the plan adds up to {totals[position]:g}, but the resource "
            f"is {as_text(resource)}: correct it, or give --set resource={totals[position]:g}."
        )
    if rows.has("kept"):
        return game.outcome_of(plans, block.numbers("kept") != 0)
    unchanged = (plans == np.roll(plans, 1, axis=1)).all(axis=0)
    return game.outcome_of(plans, unchanged & block.follows[:, None])


def _shares(block: Block, name: str) -> Array:
    shares = block.numbers(name)
    block.rows.refuse(shares.ravel() < 0, name, "is negative")
    return shares


def _from_bids(block: Block, game: GrovesLedyard) -> Outcome:
    """Replay the modified mechanism, for all groups at once."""
    rows, seats, resource = block.rows, game.seats, game.settings.resource
    expected = np.arange(len(block.rounds)) - np.repeat(block.starts, block.lengths) + 1
    rows.refuse(
        np.repeat(block.rounds != expected, seats),
        "round",
        "follows a missing or incomplete round, and plans cannot be rebuilt from bids across a "
        "gap: add the columns plan_1, plan_2 and so on, or remove the rounds after the gap",
    )
    codes, words = rows.texts("action", word_of)
    kept = np.array([word == "keep" for word in words])[codes]
    kept |= np.nan_to_num(rows.numbers("kept", required=False)) != 0
    bids = np.full(len(rows), np.nan)
    bids[~kept] = rows.take(~kept).numbers("action")
    reason = f"is not a bid from 0 to {as_text(resource)}: correct it, or set resource"
    rows.refuse((bids < 0) | (bids > resource), "action", reason)
    moves = np.where(own_share(seats), block.grid(bids), np.nan)

    chance = Chance(0, [GroupKey(1, 1)])
    plans = np.empty(moves.shape)
    for index in range(block.lengths.max()):
        now = block.starts[block.lengths > index] + index
        before = plans[:, now - 1] if index else game.opening(chance)["plan"]
        plans[:, now] = game.resolve(moves[:, now], {"plan": before}, chance, index)["plan"]
    start = as_text(game.config()["start"])
    block.notes.add(f"The file has bids but no plans, so these were rebuilt from start={start}.")
    return game.outcome_of(plans, block.grid(kept))


READER = OutcomeReader(_read, move_columns=("action", "plan_1", "kept"))
