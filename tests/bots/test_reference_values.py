"""The engine against values from independent simulations of the same models.

A value holds within four combined standard errors, plus the rounding of its last digit.
`nashlab reproduce` checks the slow ones too.
"""

import math

import numpy as np
import pytest

from bots.engine import Engine
from bots.summary import measure
from games.chance import GroupKey
from games.design import Design


def start(preset, groups, **settings):
    (game,) = Design(preset, settings).treatments[0].games
    return Engine(game, 1, [GroupKey(session, 1) for session in range(1, groups + 1)])


def assert_agrees(values, reference, error=0.0, rounding=0.0005):
    ours = np.std(values, ddof=1) / math.sqrt(len(values))
    assert np.mean(values) == pytest.approx(reference, abs=4 * math.hypot(ours, error) + rounding)


def minority(model, window, groups):
    engine = start(
        "minority_lab", groups, seats=101, rounds=2 * window, payoff="linear", bots=model
    )
    return measure(engine, warmup=window)


@pytest.mark.parametrize(
    ("memory", "volatility", "predictability", "frozen", "success"),
    [
        (2, (8.13, 0.12, 0.005), 0, 0.006, 0.389),
        (4, (1.62, 0.02, 0.005), 0, 0.001, 0.453),
        (6, (0.217, 0.002), 0.090, 0.531, 0.482),
    ],
)
def test_minority_steady_state(memory, volatility, predictability, frozen, success):
    measured = minority(f"minority(memory={memory})", max(2000, 200 * 2**memory), groups=96)
    assert_agrees(measured["volatility"], *volatility)
    assert_agrees(measured["predictability"], predictability)
    assert_agrees(measured["frozen"], frozen)
    assert_agrees(measured["success"], success)


@pytest.mark.parametrize(("precision", "volatility"), [(1, (0.618, 0.01)), (10, (7.07, 0.06))])
def test_noise_calms_a_crowded_minority_game(precision, volatility):
    measured = minority(f"minority(memory=2, precision={precision})", 10_000, groups=32)
    assert_agrees(measured["volatility"], *volatility)


def test_counting_own_impact_leaves_the_smallest_possible_majority():
    model = "minority(memory=4, own_impact=True)"
    engine = start("minority_lab", 8, seats=101, rounds=21_000, payoff="linear", bots=model)
    assert measure(engine, warmup=20_000)["volatility"] == pytest.approx(1 / 101)


@pytest.mark.parametrize(
    ("model", "entrants", "sorted_share"),
    [
        ("reinforcement(initial=8)", (2.070, 0.003), 0),
        ("hypothetical(initial=8, choice=proportional)", (2.558, 0.002), 0),
        ("hypothetical(initial=8, choice=logit, precision=1)", (1.998,), 1),
        ("hypothetical(initial=8, choice=best)", (1.916,), 0.949),
    ],
)
def test_market_entry_after_a_hundred_rounds(model, entrants, sorted_share):
    measured = measure(start("market_entry_aggregate", 4000, bots=model), warmup=50)
    assert_agrees(measured["entrants"], *entrants)
    assert_agrees(measured["sorted"], sorted_share)


@pytest.mark.parametrize(
    ("model", "groups", "sorted_share"),
    [
        ("reinforcement(initial=8)", 1000, 0.006),
        ("hypothetical(initial=8, choice=proportional)", 100, 0),
        ("hypothetical(initial=8, choice=logit, precision=1)", 100, 1),
        ("hypothetical(initial=8, choice=best)", 100, 1),
    ],
)
def test_market_entry_after_ten_thousand_rounds(model, groups, sorted_share):
    engine = start("market_entry_aggregate", groups, bots=model, rounds=10_000)
    assert_agrees(measure(engine, warmup=9999)["sorted"], sorted_share)


@pytest.mark.parametrize(
    ("information", "precision", "unstable", "stable"),
    [("aggregate", 0.2, 0.326, 0.401), ("aggregate", 1, 0.126, 0.415), ("own", 1, 0.319, 0.307)],
)
def test_the_share_of_dumb_under_fictitious_play(information, precision, unstable, stable):
    model = f"fictitious(recency=0.9, precision={precision})"
    for preset, reference in (("rpsd_unstable_high", unstable), ("rpsd_stable_high", stable)):
        measured = measure(start(preset, 500, information=information, bots=model))
        assert_agrees(measured["share_dumb"], reference, error=0.002)


def test_best_replies_reach_the_efficient_allocation():
    engine = start("groves_ledyard", 1, bots="best_response", rounds=20)
    first, *_, last = (outcome["allocation"][0] for outcome in engine.play())
    assert first == pytest.approx([40.3706, 38.6938, 35.9356], abs=5e-5)
    assert last == pytest.approx([49, 41, 25], abs=0.01)


@pytest.mark.parametrize(
    ("preset", "gamma", "match_rate", "loser_dates"),
    [
        ("dating_paper", 0, 0.499, (1249, 2)),
        ("dating_paper", 0.5, 0.518, (1296, 1)),
        ("dating_two_sided", 0, 0.631, (1247,)),
        ("dating_two_sided", 0.5, 0.646, (1298,)),
    ],
)
def test_dates_in_ten_thousand_turns(preset, gamma, match_rate, loser_dates):
    measured = measure(start(preset, 100, gamma=gamma, turns="one", rounds=10_000))
    assert_agrees(measured["match_rate"], match_rate)
    assert_agrees(measured["loser_dates"], *loser_dates, rounding=0.5)


@pytest.mark.parametrize(("gamma", "match_rate"), [(0, 0.793), (0.5, 0.701)])
def test_counting_every_date_as_a_win_reverses_the_paradox(gamma, match_rate):
    engine = start("dating_two_sided", 100, gamma=gamma, winners="date", turns="one", rounds=10_000)
    assert_agrees(measure(engine)["match_rate"], match_rate)
