"""Situations in the matrix game."""

import numpy as np

from games.arrays import Outcome
from games.bidding import direction
from games.rps import RpsGame

from ..criteria import Criterion, change_in, changed, classed, following, own_choice


def criteria(game: RpsGame, outcome: Outcome) -> list[Criterion]:
    """Class by the choice, the result against the opponent, and the change in payoff."""
    action, opponent = outcome["action"], outcome["opponent_action"]
    result = direction(game.matrix - game.matrix.T)[action, opponent]
    reply = following(action)
    response = np.where(reply == action, 0, np.where(game.is_best_reply[reply, opponent], 1, 2))
    results = {"L": "the round was lost", "T": "the round was tied", "W": "the round was won"}
    responses = {
        "K": "kept the choice",
        "B": "changed to a best reply to the opponent's move",
        "O": "changed to something other than a best reply",
    }
    return [
        own_choice(action, game.actions),
        classed("result", result, results),
        changed("own payoff", change_in(outcome["payoff"])),
        classed("response", response, responses),
    ]
