"""Situations in the dating game."""

import numpy as np

from games.arrays import Array, Outcome
from games.bidding import direction
from games.dating import DatingGame

from ..criteria import Criterion, change_in, changed, classed, following


def criteria(game: DatingGame, outcome: Outcome) -> list[Criterion]:
    """Class by role, what became of the offers, and the change in payoff."""
    action, columns = outcome["action"], game.columns(outcome)
    receives = np.broadcast_to(np.arange(game.seats) >= game.side, action.shape)
    result = np.where(np.asarray(columns["accepted"]) > 0, 2, np.asarray(columns["offered"]) > 0)
    partner = action + np.where(receives, 0, game.side)
    value = -np.take_along_axis(outcome["rank"], partner, axis=1)
    results = {"N": "there was no offer", "R": "the offer was refused", "M": "there was a match"}
    responses = {
        "D": "turned to a less valuable partner",
        "S": "stayed with the partner",
        "U": "turned to a more valuable partner",
    }
    return [
        classed("role", receives, {"P": "as a proposer", "R": "as a receiver"}),
        classed("result", result, results),
        changed("own payoff", change_in(outcome["payoff"])),
        classed("response", direction(following(value) - value), responses),
    ]


def roles(game: DatingGame) -> dict[str, range]:
    """Receivers are players only where their choices have an effect."""
    receivers = {"receiver": range(game.side, game.seats)} if game.settings.two_sided else {}
    return {"proposer": range(game.side), **receivers}


def lot(outcome: Outcome) -> Array:
    """A player's rank decides who accepts or asks, and so how the player learns."""
    return outcome["rank"]
