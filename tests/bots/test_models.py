"""Short paths that can be checked on paper."""

import math

import numpy as np
import pytest

from bots.choice import best
from bots.simulation import play_out
from tests.support.games import engine_of, play_round

ENTER, OUT = 0, 1
THREE_ENTER = [ENTER] * 3 + [OUT] * 3  # Entering pays 6.2, and a fourth would get 4.2.


def after(preset, bots, *rounds, **settings):
    """Each seat's probabilities after some rounds, (seats, choices)."""
    engine = engine_of(preset, bots=bots, **settings)
    for sent in rounds:
        play_round(engine, sent)
    return engine.probabilities()[:, 0].T


def logistic(difference):
    return 1 / (1 + math.exp(-difference))


def test_reinforcement_forgets_and_experiments():
    bots = "reinforcement(initial=10, forgetting=0.5, experimentation=0.25)"
    probabilities = after("market_entry_limited", bots, THREE_ENTER)
    assert probabilities[0, ENTER] == pytest.approx((5 + 0.75 * 6.2) / (10 + 6.2))
    assert probabilities[5, ENTER] == pytest.approx((5 + 0.25 * 8) / (10 + 8))


def test_reinforcement_shifts_negative_payoffs():
    probabilities = after("minority_lab", "reinforcement", [0, 1, 1, 1, 1], payoff="sign")
    assert probabilities[:2, 0] == pytest.approx([3 / 4, 1 / 2])


def test_hypothetical_reinforcement_counts_its_own_entry():
    probabilities = after("market_entry_full", "hypothetical(initial=8)", THREE_ENTER)
    assert probabilities[[0, 5], ENTER] == pytest.approx([14.2 / 30.2, 12.2 / 28.2])


@pytest.mark.parametrize(("recency", "prior_weight"), [(1, 1 / 3), (0.9, 0.81)])
def test_fictitious_play_weighs_a_uniform_prior_against_all_others(recency, prior_weight):
    moves = [0, 1, 1, 2]
    probabilities = after("rps_a", f"fictitious({recency}, 1)", moves, moves, seats=4)
    belief = prior_weight / 3 + (1 - prior_weight) * np.array([0, 2, 1]) / 3
    weights = np.exp(np.array([[0, -1, 3], [2, 0, -1], [-1, 3, 0]]) @ belief)
    assert probabilities[0] == pytest.approx(weights / weights.sum())


def test_ewa_follows_camerer_and_ho():
    bots = "ewa(phi=0.8, delta=0.5, rho=0.6, precision=0.7)"
    attractions, experience = np.zeros(2), 1
    for _ in range(3):
        attractions = (0.8 * experience * attractions + [6.2, 0.5 * 8]) / (0.6 * experience + 1)
        experience = 0.6 * experience + 1
    probabilities = after("market_entry_full", bots, *[THREE_ENTER] * 3)
    assert probabilities[0, ENTER] == pytest.approx(
        logistic(0.7 * (attractions[0] - attractions[1]))
    )


def test_response_mode_stays_by_whether_it_won():
    probabilities = after("minority_lab", "response_mode(0.8, 0.3)", [0, 1, 1, 1, 1])
    assert probabilities[:2] == pytest.approx(np.array([[0.8, 0.2], [0.7, 0.3]]))


@pytest.mark.parametrize(
    ("payoff", "own_impact", "gap"),
    [("linear", False, 6 / 5), ("step", False, 2), ("sign", False, 2), ("linear", True, 4 / 5)],
)
def test_a_minority_mode_gains_what_its_action_would_have_scored(payoff, own_impact, gap):
    engine = engine_of(
        "minority_lab", 1, bots=f"minority(2, 16, own_impact={own_impact})", payoff=payoff
    )
    (model,) = engine.models
    said_a = model.says_first[:, 0, 1] == 1
    play_round(engine, [0, 1, 1, 1, 1])
    scores = model.scores[:, 0, 1] * model.rules.score_unit
    assert np.subtract.outer(scores[said_a], scores[~said_a]) == pytest.approx(gap)
    assert model.history[0] % 2 == 1


def test_sums_that_are_equal_on_paper_tie():
    assert sum([8.2] * 9 + [6.2]) != 80
    assert best(np.array([sum([8.2] * 9 + [6.2]), 80, 79.8])).tolist() == [1, 1, 0]


def test_best_response_reaches_the_efficient_allocation():
    allocations = play_out(engine_of("groves_ledyard", rounds=20)).outcomes["allocation"]
    assert allocations[0] == pytest.approx([40.3706, 38.6938, 35.9356], abs=5e-5)
    assert allocations[-1] == pytest.approx([49, 41, 25], abs=0.01)


def test_indicator_goes_part_of_the_way_and_fixed_bid_stays():
    first = {
        bots: next(engine_of("groves_ledyard", bots=bots).play())["action"][0]
        for bots in ("fixed_bid", "indicator(step=0.25)", "best_response")
    }
    assert first["fixed_bid"] == pytest.approx(115 / 3)
    assert first["indicator(step=0.25)"] == pytest.approx(
        0.75 * 115 / 3 + first["best_response"] / 4
    )


def test_the_cluster_bot_follows_its_table_and_else_the_indicator():
    def third_bids(bots):
        engine = engine_of("groves_ledyard", bots=bots, start="49, 41, 25")
        play_round(engine, [49, 41, 25])
        play_round(engine, [49, 70, 35])
        return engine.resolve(engine.bot_moves())["action"][0]

    # Table 1 puts the seats in the situations D|UD|D, U|DD|U and D|DU|D.
    bids = third_bids("cluster(table='D|UD|D|UD|U:1 U|DD|U|DD|D:5', step=3)")
    assert bids == pytest.approx([52, 67, third_bids("indicator")[2]])


def test_a_refused_bandit_asks_elsewhere_and_a_date_replaces_its_first_estimate():
    never = {"gamma": 0, "high": 0, "middle": 0, "low": 0}
    probabilities = after("dating_two_sided", "bandit", [2, 2, 2, 2, 0, 0, 1, 0], **never)
    assert probabilities[[0, 1, 6]] * 3 == pytest.approx(
        np.array([[1, 1, 0, 1]] * 2 + [[1, 0, 1, 1]])
    )
    assert probabilities[4] == pytest.approx(1 / 4)
