"""Statistics and tests of single players."""

from itertools import permutations

import numpy as np
import pytest
from scipy import stats

import nashlab
from tests.analysis.describe.studies import by_seat, people, typed


def first_player(own, results=None):
    """Describe seat 1 of three, where the other two make it win (W) or lose (L)."""
    other = {"A": "B", "B": "A"}
    results = results or "W" * len(own)
    rounds = [a + (other[a] if r == "W" else a) * 2 for a, r in zip(own, results, strict=True)]
    table = nashlab.describe(typed(*rounds), "minority_lab", by="player", seats=3, rounds=len(own))
    return table.iloc[0]


def test_switching_and_staying_match_the_counts_on_paper():
    player = first_player("AAABBAB", "WWLWLLW")

    assert player["switch_rate"] == pytest.approx(3 / 6)
    assert (player["stay_after_win"], player["stay_after_loss"]) == (1, 0)
    assert player["response"] == 1


def test_autocorrelation_compares_moves_a_lag_apart_with_any_two():
    player = first_player("AABB" * 3)

    any_two_differ = 2 * 6 * 6 / (12 * 11)
    assert player["autocorrelation_1"] == pytest.approx(1 - 5 / 11 / any_two_differ)
    assert player["autocorrelation_2"] == pytest.approx(1 - 1 / any_two_differ)
    assert player["autocorrelation_4"] == 1


def test_the_autocorrelation_of_bids_uses_squared_differences():
    moves = people("groves_ledyard", rounds=30, bots="indicator(tremble=0.1)")
    bids = by_seat(moves, "action")

    players = nashlab.describe(moves, by="player")

    expected = 1 - (bids.diff(3) ** 2).mean() / (2 * bids.var())
    assert players["autocorrelation_3"].tolist() == pytest.approx(expected.tolist())


def test_no_lag_spans_a_gap_a_stand_in_or_two_groups():
    moves = people("minority_lab", groups=2, rounds=20, bots="random").query("round != 8").copy()
    moves.loc[(moves["seat"] == 1) & moves["round"].isin([12, 13]), "actor"] = "stand_in"
    own = moves.query("actor == 'human'")[["group", "seat", "round", "action"]]
    pairs = own.merge(own.assign(round=own["round"] + 1), on=["group", "seat", "round"])
    switched = (pairs["action_x"] != pairs["action_y"]).groupby([pairs["group"], pairs["seat"]])

    players = nashlab.describe(moves, by="player")

    assert players["switch_rate"].tolist() == pytest.approx(switched.mean().tolist())


def test_the_response_test_is_mantel_and_haenszels():
    moves = people("minority_lab", rounds=80, bots="response_mode(0.7, 0.5)")
    actions, won = by_seat(moves, "action")[1].to_numpy(), by_seat(moves, "payoff")[1].to_numpy()
    excess = variance = 0
    for action in "AB":
        after = actions[:-1] == action
        stayed, wins = (actions[1:] == action)[after], won[:-1][after] == 1
        by_chance = stats.hypergeom(after.sum(), stayed.sum(), wins.sum())
        excess += (stayed & wins).sum() - by_chance.mean()
        variance += by_chance.var()

    player = nashlab.describe(moves, by="player").iloc[0]

    assert player["p_response"] == pytest.approx(stats.chi2.sf(excess**2 / variance, 1))


def test_the_runs_test_has_the_mean_and_variance_of_all_orders():
    own = "AAAABBBA"
    repeats = [sum(map(str.__eq__, order, order[1:])) for order in set(permutations(own))]

    z = (5 - np.mean(repeats)) / np.std(repeats)
    assert first_player(own)["p_runs"] == pytest.approx(2 * stats.norm.sf(abs(z)))


def test_the_frequency_test_is_the_exact_binomial():
    assert first_player("A" * 15 + "B" * 5)["p_frequencies"] == pytest.approx(
        stats.binomtest(5, 20).pvalue
    )


@pytest.mark.parametrize(
    ("bots", "mode"),
    [("response_mode(0.8, 0.2)", "direct"), ("response_mode(0.2, 0.8)", "contrarian")],
)
def test_planted_responses_are_found_and_refute_the_equilibrium(bots, mode):
    players = nashlab.describe(people("minority_lab", groups=4, bots=bots), by="player")

    assert set(players["response_mode"]) == {mode}
    assert (players["p_equilibrium"] <= 0.05).all()


@pytest.mark.parametrize("preset", ["minority_lab", "market_entry_full", "rpsd_unstable_high"])
def test_equilibrium_bots_are_rejected_at_no_more_than_the_level(preset):
    players = nashlab.describe(people(preset, groups=150, rounds=100, bots="nash"), by="player")

    for test in ("p_response", "p_runs", "p_frequencies", "p_equilibrium"):
        rejected, tested = (players[test] <= 0.05).sum(), players[test].count()
        assert tested > 300
        assert 0.015 * tested < rejected <= stats.binom.ppf(0.999, tested, 0.05), test
    # Players of market entry stay far more after losses here, and are no contrarians.
    assert abs(players["response"].mean()) < 0.02


def test_a_receiver_whom_nobody_asked_has_neither_won_nor_lost():
    moves = people("dating_two_sided", rounds=80, bots="random")
    stayed = by_seat(moves, "action").diff(-1).iloc[:-1] == 0
    lost = (by_seat(moves, "offered") > 0) & (by_seat(moves, "accepted") == 0)

    players = nashlab.describe(moves, by="player")

    assert players["stay_after_loss"].tolist() == pytest.approx(
        stayed[lost].astype(float).mean().tolist()
    )


def test_players_keep_their_names():
    moves = people("minority_lab", rounds=3)
    moves["participant"] = "p" + moves["seat"].astype(str)

    names = nashlab.describe(moves, by="player")["participant"]

    assert names.tolist() == ["p1", "p2", "p3", "p4", "p5"]
