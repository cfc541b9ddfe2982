from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import UserError
from games.theory import congestion
from games.theory.replicator import expected_advantage, replicator_path


def market_entry(seats=6, capacity=2.1):
    entrants = np.arange(seats + 1)
    return np.array([8 + 2 * (capacity - entrants), np.full(seats + 1, 8.0)])


def minority(seats, payoff="step"):
    attendance = 2 * np.arange(seats + 1) - seats
    linear = np.array([-attendance, attendance]) / seats
    return linear if payoff == "linear" else (linear > 0).astype(float)


def table_with(advantages):
    return np.array([[np.nan, *advantages], [*np.zeros(len(advantages)), np.nan]])


def probability_of(table, on_0, on_1):
    types = congestion.equilibria(table).types
    return next(t.probability for t in types if (t.sure_on_0, t.sure_on_1) == (on_0, on_1))


def advantage_by_enumeration(table, chances, player):
    others = np.delete(chances, player)
    counts = np.ones(1)
    for chance in others:
        counts = np.convolve(counts, [1 - chance, chance])
    return counts @ (table[0, 1:] - table[1, :-1])


tables = st.lists(st.integers(-4, 4), min_size=2, max_size=7).map(
    lambda advantages: table_with(sorted(advantages, reverse=True))
)


def test_six_seat_market_entry_has_213_equilibria_of_which_15_are_pure():
    assert congestion.equilibrium_count(market_entry()) == 213
    assert congestion.pure_equilibrium_count(market_entry()) == 15
    assert congestion.pure_equilibrium_counts(market_entry()) == [2]


def test_symmetric_market_entry_has_the_published_probability_and_variance():
    chance = congestion.symmetric_equilibrium(market_entry())
    assert chance == pytest.approx(0.22, abs=1e-13)
    assert 6 * chance * (1 - chance) == pytest.approx(1.0296)


def test_market_entry_mixers_follow_the_closed_form():
    mixed = [kind for kind in congestion.equilibria(market_entry()).types if kind.mixers]
    assert {kind.sure_on_0 for kind in mixed} == {0, 1}
    for kind in mixed:
        assert kind.probability == pytest.approx((1.1 - kind.sure_on_0) / (kind.mixers - 1))


def test_route_choice_splits_twelve_and_six():
    on_main = np.arange(19)
    table = 40 - np.array([6 + 2 * on_main, 12 + 3 * (18 - on_main)])
    assert congestion.pure_equilibrium_counts(table) == [12]


@pytest.mark.parametrize("seats", [3, 5, 101, 2001])
def test_minority_game_has_two_pure_splits_and_a_continuum(seats):
    table, half = minority(seats), seats // 2
    assert congestion.pure_equilibrium_counts(table) == [half, half + 1]
    assert congestion.pure_equilibrium_count(table) == 2 * comb(seats, half)
    assert congestion.equilibrium_count(table) is None
    assert congestion.symmetric_equilibrium(table) == pytest.approx(0.5, abs=1e-12)


@pytest.mark.parametrize(("seats", "on_a", "on_b"), [(5, 1, 0.6527036447), (7, 2, 0.7336147478)])
def test_step_payoff_mixers_lean_away_from_the_sure_players(seats, on_a, on_b):
    assert 1 - probability_of(minority(seats), on_a, 0) == pytest.approx(on_b, abs=1e-10)


def test_linear_payoff_mixers_follow_the_closed_form():
    types = [t for t in congestion.equilibria(minority(9, "linear")).types if t.mixers > 1]
    assert len(types) == 16
    for kind in types:
        lean = (kind.sure_on_0 - kind.sure_on_1) / (2 * (kind.mixers - 1))
        assert 1 - kind.probability == pytest.approx(0.5 + lean)


def test_payoffs_equal_on_paper_give_a_continuum():
    assert congestion.equilibrium_count(market_entry(capacity=3)) is None
    assert congestion.equilibrium_count(table_with([1, 0.1 + 0.2 - 0.3, -1])) is None


@pytest.mark.parametrize(
    ("advantages", "chance"),
    [([3, 2, 1], 1), ([1, 0, 0], 1), ([-1, -2], 0), ([0, 0, -1], 0), ([0, 0], 0.5)],
)
def test_symmetric_equilibrium_at_the_corners(advantages, chance):
    assert congestion.symmetric_equilibrium(table_with(advantages)) == chance


def test_a_large_game_lists_only_pure_and_symmetric_types_and_says_so():
    found = congestion.equilibria(market_entry(2001, 1.5))
    assert not found.complete
    assert [kind.mixers for kind in found.types] == [0, 2001]
    assert found.types[1].probability == pytest.approx(0.5 / 2000)
    assert congestion.equilibrium_count(market_entry(2001, 1.5)) == 2**2001 - 1


def test_an_option_that_gains_from_a_crowd_is_refused():
    with pytest.raises(UserError, match="congestion game"):
        congestion.symmetric_equilibrium(table_with([-1, 1]))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(tables)
def test_nobody_gains_by_leaving_a_listed_equilibrium(table):
    found = congestion.equilibria(table)
    assert found.complete
    for kind in found.types:
        mixing = 0.37 if kind.probability is None else kind.probability
        chances = np.repeat([1, 0, mixing], [kind.sure_on_0, kind.sure_on_1, kind.mixers])
        for player, chance in enumerate(chances):
            gain = advantage_by_enumeration(table, chances, player)
            assert max(gain, 0) - chance * gain < 1e-10
    if (count := congestion.equilibrium_count(table)) is not None:
        assert count == sum(kind.count for kind in found.types)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(tables)
def test_pure_equilibria_match_a_search_of_every_profile(table):
    def stays(option, on_0):
        return table[option, on_0] >= table[1 - option, on_0 + (1 if option else -1)]

    profiles = product((0, 1), repeat=table.shape[1] - 1)
    stable = sum(all(stays(option, row.count(0)) for option in row) for row in profiles)
    assert congestion.pure_equilibrium_count(table) == stable


def test_expected_advantage_matches_direct_enumeration():
    chances = np.array([0.5, 0.1, 1.0, 0.0, 0.5, 0.83])
    table = market_entry() ** 2
    direct = [advantage_by_enumeration(table, chances, player) for player in range(6)]
    assert expected_advantage(table, chances) == pytest.approx(direct)


@pytest.mark.parametrize(("table", "most"), [(minority(5), 1), (market_entry(), 0)])
def test_replicator_dynamics_leave_at_most_one_mixer(table, most):
    start = np.random.default_rng(1).uniform(0.05, 0.95, (table.shape[1] - 1, 20))
    path = replicator_path(table, start, [0, 2000])
    assert path[..., 0] == pytest.approx(start)
    mixers = (np.abs(path[..., -1] - 0.5) < 0.499).sum(axis=0)
    assert mixers.max() == most
