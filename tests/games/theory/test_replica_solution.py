import pytest

from games.theory.minority import critical_alpha, replica_solution


def test_values_at_alpha_one():
    solution = replica_solution(1)
    assert solution.predictability == pytest.approx(0.148, abs=5e-4)
    assert solution.volatility == pytest.approx(0.346, abs=5e-4)
    assert solution.frozen == pytest.approx(0.430, abs=5e-4)


def test_predictability_vanishes_at_the_critical_alpha_and_there_is_no_solution_below():
    assert critical_alpha() == pytest.approx(0.3374, abs=5e-5)
    assert replica_solution(critical_alpha()).predictability == pytest.approx(0, abs=1e-12)
    assert replica_solution(0.337) is None


def test_long_memories_are_as_volatile_as_coin_tossing():
    assert replica_solution(1e8).volatility == pytest.approx(1, abs=1e-3)
