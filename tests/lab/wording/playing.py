"""Plays out the situations that instructions and questions describe, by the games' own rules."""

import numpy as np
import pytest

from games.chance import Chance, GroupKey

DATING_GROUPS = 4000
MANY_GROUPS = Chance(1, [GroupKey(1, group) for group in range(DATING_GROUPS)])


def first_round(game, sent):
    """The outcome of one group's first round, given every seat's move."""
    chance = Chance(1, [GroupKey(1, 1)])
    moves = np.stack([game.read_move(seat, move) for seat, move in enumerate(sent)], axis=-1)
    return game.resolve(moves[..., None, :], game.opening(chance), chance, 0)


def two_option_payoffs(game, on_first):
    """What each option earned when this many chose the first. None if nobody chose it."""
    payoffs = first_round(game, [0] * on_first + [1] * (game.seats - on_first))["payoff"][0]
    return [payoffs[0] if on_first else None, payoffs[-1] if on_first < game.seats else None]


def matrix_payoff(game, own, other):
    """One seat plays `own`, and all the rest play `other`."""
    return first_round(game, [own] + [other] * (game.seats - 1))["payoff"][0, 0]


def plans_outcome(game, plans):
    """The Groves-Ledyard outcome of whole plans, one for each seat."""
    return game.outcome_of(np.array(plans, float).T[:, None], np.zeros((1, game.seats), bool))


def one_offer(game, lucky, from_favourite=False):
    """Many groups decide one offer each, starting with this many lucky proposers."""
    game = type(game)(game.settings.model_copy(update={"turns": "one"}))
    partners = np.arange(game.side)
    moves = np.concatenate([partners, partners if from_favourite else np.roll(partners, 1)])
    before = game.opening(MANY_GROUPS) | {"winner": np.tile(partners < lucky, (DATING_GROUPS, 1))}
    return game.resolve(np.tile(moves, (DATING_GROUPS, 1)), before, MANY_GROUPS, 0)


def percent_accepted(game, lucky):
    """Good to four standard errors, which are at most 3.2 percentage points."""
    return pytest.approx(100 * one_offer(game, lucky)["accepted"].sum() / DATING_GROUPS, abs=3.2)


def mean_date_payoffs(game, proposer_value, receiver_value):
    """What a date earns each side on average. The values are 6, 7 … from the lowest rank up."""
    outcome = one_offer(game, game.side)
    proposers, receivers = np.split(game.side + 6 - outcome["rank"], 2, axis=1)
    dates = outcome["accepted"] & (proposers == proposer_value) & (receivers == receiver_value)
    payoffs = outcome["payoff"][:, : game.side], outcome["partner_payoff"]
    return [round(paid[dates].mean()) for paid in payoffs]
