"""The matrix game: an outcome needs each seat's opponent, or at least the opponent's action."""

from typing import cast

import numpy as np

from games.arrays import Array, Outcome, one_hot
from games.errors import UserError
from games.rps import RpsGame

from ..block import Block
from .actions import read_actions
from .reader import OutcomeReader

UNKNOWN_OPPONENT = -1


def _read(block: Block) -> Outcome:
    game, rows = cast(RpsGame, block.game), block.rows
    columns = ["action", *["opponent_action"] * rows.has("opponent_action")]
    action, *stated = np.split(read_actions(block, columns=columns), len(columns), axis=1)
    counts = one_hot(action, len(game.matrix)).sum(axis=-1, keepdims=True)
    if block.played_in:
        # The opponents are units of their own, so a unit's shares are those of its one player.
        action, counts = np.concatenate([action, stated[0]], axis=1), 2 * counts
        stated = []
    opponent = _opponents(block)
    if opponent is not None:
        opponent_action = np.take_along_axis(action, opponent, axis=1)
        for given in stated:
            reason = "is not what that opponent's own row has: correct one of them"
            rows.refuse((given != opponent_action).ravel(), "opponent_action", reason)
    elif stated:
        opponent, opponent_action = np.full(action.shape, UNKNOWN_OPPONENT), stated[0]
    else:
        raise UserError(
            f"{rows.source(0)[0].name} does not say who met whom: name a column with "
            "--column opponent_action=TITLE or --column opponent_seat=TITLE."
        )
    return {
        "action": action,
        "payoff": game.matrix[action, opponent_action],
        "opponent": opponent,
        "opponent_action": opponent_action,
        "counts": counts,
    }


def _opponents(block: Block) -> Array | None:
    seats = np.arange(block.game.seats)
    if block.game.seats == 2:
        return np.tile(seats[::-1], (len(block.rounds), 1))
    if block.pair_column:
        name, pair = block.pair_column, block.grid(block.rows.serials(block.pair_column))
        order = np.argsort(pair, axis=1)
        opponent = np.empty_like(order)
        np.put_along_axis(opponent, order, order[:, seats ^ 1], axis=1)
        unmatched = np.take_along_axis(pair, opponent, axis=1) != pair
    elif block.rows.has("opponent_seat"):
        name, opponent = "opponent_seat", block.seats_named_in("opponent_seat")
        unmatched = (np.take_along_axis(opponent, opponent, axis=1) != seats) | (opponent == seats)
    else:
        return None
    block.rows.refuse(unmatched.ravel(), name, "does not pair two players with each other")
    return opponent


READER = OutcomeReader(_read, opponent_column="opponent_action")
