"""The dating game: chance decides much of an outcome, so a file must record that part."""

from typing import cast

import numpy as np

from games.arrays import Array, Outcome
from games.dating import GAME_A, GAME_B, LOWEST_VALUE, NO_OFFER, DatingGame

from ..block import Block
from ..rows import Rows, word_of
from .reader import OutcomeReader

UNKNOWN_GAME = -1


def _read(block: Block) -> Outcome:
    game = cast(DatingGame, block.game)
    side = game.side
    proposes = np.arange(game.seats) < side
    # A receiver's favourite has no effect unless the game is two-sided, so a file may lack it.
    partner = block.seats_named_in("action", optional=~proposes & (not game.settings.two_sided))
    partner = np.maximum(partner, 0)
    reason = f"is on the player's own side: the first {side} seats propose, the others receive"
    block.rows.refuse(((partner < side) == proposes).ravel(), "action", reason)
    rank = block.grid(block.rows.whole_numbers("rank"))
    block.rows.refuse(((rank < 1) | (rank > side)).ravel(), "rank", f"is not from 1 to {side}")
    place = (np.arange(rank.size) // side) * side + rank.ravel() - 1
    block.rows.refuse(np.bincount(place)[place] > 1, "rank", "is shared by two players of a side")

    offers = block.rows.take(np.tile(proposes, len(block.rounds)))
    sub_game = block.grid(_sub_games(offers, game))
    dates = offers.numbers("accepted", required=False)
    offers.require("accepted", ~np.isnan(dates) | (sub_game.ravel() == NO_OFFER))
    offers.refuse(~np.isin(np.nan_to_num(dates), (0, 1)), "accepted", "is neither 0 nor 1")
    accepted = block.grid(dates > 0) & (sub_game != NO_OFFER)

    value = side + LOWEST_VALUE - rank
    asked = partner[:, :side]
    to_proposer = _paid(block, offers, "payoff", np.take_along_axis(value, asked, 1), accepted)
    to_receiver = _paid(block, offers, "partner_payoff", value[:, :side], accepted)
    receiver = asked + game.seats * np.arange(len(asked))[:, None]
    payoff = block.grid(np.bincount(receiver.ravel(), to_receiver.ravel(), partner.size))
    payoff[:, :side] = to_proposer
    if not offers.has("partner_payoff"):
        recorded = block.numbers("payoff", required=False)[:, side:]
        payoff[:, side:] = np.where(np.isnan(recorded), payoff[:, side:], recorded)
    return {
        "action": (partner % side).astype(np.int8),
        "payoff": payoff,
        "rank": rank,
        "winner": _winners(block, offers, accepted, sub_game != NO_OFFER),
        "sub_game": sub_game,
        "accepted": accepted,
        "partner_payoff": to_receiver,
    }


def _sub_games(offers: Rows, game: DatingGame) -> Array:
    if offers.has("sub_game"):
        known = {"": NO_OFFER, "a": GAME_A, "b": GAME_B}
        codes, words = offers.texts("sub_game", word_of)
        games: Array = np.array([known.get(word, UNKNOWN_GAME) for word in words], np.int8)[codes]
        offers.refuse(games == UNKNOWN_GAME, "sub_game", "is neither A nor B")
        return games
    everyone = game.settings.turns == "all"
    offered = np.ones(len(offers)) if everyone else offers.numbers("offered")
    return np.where(offered > 0, UNKNOWN_GAME, NO_OFFER).astype(np.int8)


def _paid(block: Block, offers: Rows, name: str, value: Array, accepted: Array) -> Array:
    """Give what dates paid one side. The noise is not in the rules, so the file's figures stand."""
    recorded = block.grid(offers.numbers(name, required=False))
    if np.isnan(recorded[accepted]).any():
        block.notes.add(f"Dates without a {name} were given the partner's value, without noise.")
    paid: Array = np.where(np.isnan(recorded), value, recorded) * accepted
    return paid


def _winners(block: Block, offers: Rows, accepted: Array, offered: Array) -> Array:
    settings = block.game.settings
    if offers.has("winner") or (settings.two_sided and settings.winners == "chance"):
        return block.grid(offers.numbers("winner") != 0)
    row = np.arange(len(accepted))[:, None]
    is_start = np.isin(row, block.starts)
    last_offer = np.maximum.accumulate(np.where(offered | is_start, row, 0))
    return np.take_along_axis(accepted, last_offer, axis=0)


READER = OutcomeReader(_read, move_columns=("action", "rank"))
