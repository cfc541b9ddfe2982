"""Situations in the minority game and market entry."""

from typing import Any

import numpy as np

from games.arrays import Outcome
from games.congestion import CongestionGame

from ..criteria import Criterion, change_in, changed, classed, kept_or_switched, own_choice


def criteria(game: CongestionGame[Any], outcome: Outcome) -> list[Criterion]:
    """Class by the choice, how it paid against the other option, and the change in the crowd."""
    action, count = outcome["action"], outcome["count"]
    lost = outcome["payoff"] < game.table[1 - action, count]
    results = {
        "W": "it paid at least as much as the other option",
        "L": "the other option paid more",
    }
    crowd = np.broadcast_to(change_in(count), action.shape)
    return [
        own_choice(action, game.actions),
        classed("result", lost, results),
        changed(f"the number who chose “{game.actions[0]}”", crowd),
        kept_or_switched(action),
    ]
