"""Short ways to a game and to its play."""

import numpy as np

from bots.engine import Engine
from games.chance import GroupKey
from games.design import Design

ONE_PRESET_PER_RULE = [
    "minority_lab",
    "market_entry_aggregate",
    "route_choice",
    "el_farol",
    "rpsd_unstable_high",
    "groves_ledyard",
    "groves_ledyard_full",
    "dating_paper",
    "dating_two_sided",
]

# What each treatment adds to a seat's own action and payoff, written from the rules.
_TOLD = {
    "minority_game": (["winner"], ["count"], ["actions"]),
    "market_entry": ([], ["count"], ["actions"]),
    "rps_dumb": (["opponent_action"], ["counts"], ["actions"]),
    "groves_ledyard": (
        ["allocation", "penalty", "kept"],
        ["allocations", "plan"],
        ["plans", "penalties"],
    ),
    "dating_parrondo": (["offered", "dated", "earned"], ["winners"], ["offers", "results"]),
}


def may_be_told(game):
    depth = ["own", "aggregate", "full"].index(game.settings.information) + 1
    typed = ["plan"] if getattr(game.settings, "mechanism", None) == "full" else []
    return {"action", "payoff", *typed, *(key for keys in _TOLD[game.name][:depth] for key in keys)}


def game_of(preset, **settings):
    return Design(preset, settings).treatments[0].games[0]


def engine_of(preset, groups=1, seed=1, **settings):
    keys = [GroupKey(session, 1) for session in range(1, groups + 1)]
    return Engine(game_of(preset, **settings), seed, keys)


def play_round(engine, sent):
    """Play one round of one group, in which people send every seat's move."""
    moves = np.stack([engine.game.read_move(seat, move) for seat, move in enumerate(sent)], axis=-1)
    outcome = engine.resolve(moves[..., None, :])
    engine.advance(outcome)
    return outcome
