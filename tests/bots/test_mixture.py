import math

import numpy as np
import pytest

from bots.engine import Engine, check_bots
from bots.mixture import read_mixture
from games.chance import GroupKey
from games.design import Design
from games.errors import UserError
from tests.support.games import engine_of, game_of


def test_shares_parameters_and_bare_words_are_read():
    mixture = read_mixture(
        "2.5*minority(4, own_impact=true)+\n fictitious(precision=1e+2) + ewa(precision=inf)"
    )
    assert mixture.shares == (2.5, 1, 1)
    minority, fictitious, ewa = mixture.models
    assert (minority.memory, minority.own_impact) == (4, True)
    assert (fictitious.precision, ewa.precision) == (100, math.inf)


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("reinforcment", "Unknown model 'reinforcment'. Did you mean 'reinforcement'?"),
        ("minority(memry=2)", "Did you mean 'memory'?"),
        ("minority(memory=40)", "memory='40' is refused.*16"),
        ("minority(2, memory=2)", "one twice"),
        ("fictitious(precision=nan)", "precision='nan' is refused"),
        ("reinforcement(initial=inf)", "initial='inf' is refused"),
        ("0*random", "must be a positive number"),
        ("random + ", "cannot be read"),
        ("random random", "cannot be read"),
        ("random(tremble=1/2)", "cannot be read"),
        ("print('x').y", "cannot be read"),
        ("random(**{})", "Unknown parameter"),
        ("(" * 5000, "cannot be read"),
        ("-" * 20_000 + "1", "cannot be read"),
        ("+".join(["random"] * 33), "the most is 32"),
        ("bandit", "bandit does not apply to minority_game"),
        ("fictitious", "information=own hides. Use information=aggregate"),
        ("minority(own_impact=True)", "information=own hides"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_bots_are_refused_with_the_cause(bots, message):
    with pytest.raises(UserError, match=message):
        check_bots(Design("minority_lab", {"bots": bots, "information": "own"}))


def test_the_setting_is_never_evaluated(tmp_path):
    with pytest.raises(UserError):
        read_mixture(f"random(tremble=open({str(tmp_path / 'made')!r}, 'w'))")
    assert not list(tmp_path.iterdir())


def test_a_hidden_rule_hides_the_equilibrium_too():
    with pytest.raises(UserError, match="needs the game's equilibrium"):
        check_bots(Design("market_entry_limited", {"bots": "nash"}))


def test_bots_too_large_for_memory_are_refused():
    with pytest.raises(UserError, match="lower memory, modes or seats"):
        check_bots(Design("minority_lab", {"bots": "minority(16, 16)", "seats": 2001}))


def test_shares_hold_among_the_bots_seats():
    game = game_of("market_entry_full", bots="3*random + nash")
    dealt = Engine(game, 1, [GroupKey(s, 1) for s in range(50)], people=[0, 3]).model_of_seat
    assert (dealt[:, [1, 2, 4, 5]].sum(axis=1) == 1).all()


def test_a_share_too_small_for_one_seat_holds_on_average_in_every_seat():
    dealt = engine_of("groves_ledyard", 4000, bots="9*fixed_bid + best_response").model_of_seat
    assert dealt.sum(axis=1).max() == 1
    assert dealt.mean(axis=0) == pytest.approx([0.1] * 3, abs=0.02)


def test_each_seat_plays_its_own_model():
    engine = engine_of("groves_ledyard", 20, bots="fixed_bid + best_response")
    kept_bid = np.isclose(next(engine.play())["action"], 115 / 3)
    assert (kept_bid == (engine.model_of_seat == 0)).all()
