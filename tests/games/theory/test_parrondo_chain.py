import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from games.theory.parrondo import acceptance_by_winners, fair_middle, stationary_winners, win_rate

PAPER = (0.79, 0.65, 0.15)
chances = st.sampled_from([0, 0.15, 0.5, 0.79, 1])


def test_the_thresholds_round_down():
    assert acceptance_by_winners(4, *PAPER).tolist() == [0.15, 0.15, 0.65, 0.79, 0.79]


@pytest.mark.parametrize(
    ("gamma", "rate"),
    [(0, 0.499482), (0.25, 0.520999), (0.5, 0.518207), (0.75, 0.509553), (1, 0.5)],
)
def test_mixing_two_fair_games_wins(gamma, rate):
    assert win_rate(4, gamma, *PAPER) == pytest.approx(rate, abs=5e-7)


@pytest.mark.parametrize(("n", "middle"), [(3, 0.882903), (5, 0.569353), (10, 0.584078)])
def test_the_middle_chance_that_makes_game_b_fair(n, middle):
    assert fair_middle(n, 0.79, 0.15) == pytest.approx(middle, abs=5e-7)


def test_game_b_can_be_made_fair_for_every_size_up_to_100():
    for n in range(2, 101):
        assert win_rate(n, 0, 0.79, fair_middle(n, 0.79, 0.15), 0.15) == pytest.approx(0.5)


@pytest.mark.parametrize(("n", "high", "low"), [(1, 0.79, 0.15), (4, 1, 0.15), (9, 0.79, 0)])
def test_some_games_cannot_be_made_fair(n, high, low):
    assert fair_middle(n, high, low) is None


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(1, 9), st.sampled_from([0, 0.3]), chances, chances, chances)
def test_the_distribution_is_the_chains_limit_from_fair_coins(n, gamma, high, middle, low):
    winners = np.arange(n + 1)
    chance = gamma / 2 + (1 - gamma) * acceptance_by_winners(n, high, middle, low)
    up, down = (n - winners) * chance / n, winners * (1 - chance) / n
    # Halving every move leaves the limit as it is and rules out alternation.
    step = (np.diag(2 - up - down) + np.diag(up[:-1], 1) + np.diag(down[1:], -1)) / 2
    limit = binom.pmf(winners, n, 0.5) @ np.linalg.matrix_power(step, 2**22)
    assert stationary_winners(n, gamma, high, middle, low) == pytest.approx(limit, abs=1e-6)
    assert win_rate(n, gamma, high, middle, low) == pytest.approx(limit @ chance, abs=1e-6)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(chances, chances, chances)
def test_a_hundred_players_give_a_distribution(high, middle, low):
    distribution = stationary_winners(100, 0, high, middle, low)
    assert distribution.min() >= 0
    assert distribution.sum() == pytest.approx(1)
