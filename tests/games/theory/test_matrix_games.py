import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import softmax

from games.errors import UserError
from games.theory.logit import critical_precision, is_stable, logit_equilibrium
from games.theory.shapley import shapley_polygon, tasp
from games.theory.symmetric import symmetric_equilibria, symmetric_equilibrium

# From Hopkins, "Modelling how people learn in games" (2008).
GAME_A = np.array([[0, -1, 3], [2, 0, -1], [-1, 3, 0]])
GAME_B = np.array([[0, -3, 1], [1, 0, -2], [-3, 1, 0]])
UNSTABLE = np.array([[90, 0, 120, 20], [120, 90, 0, 20], [0, 120, 90, 20], [90, 90, 90, 0]])
STABLE = np.array([[60, 0, 150, 20], [150, 60, 0, 20], [0, 150, 60, 20], [90, 90, 90, 0]])
ZERO_SUM = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
DILEMMA = np.array([[3, 0], [5, 1]])
HAWK_DOVE = np.array([[-1, 2], [0, 1]])

# Small whole numbers make ties, and so degenerate games, common.
matrices = st.integers(2, 5).flatmap(
    lambda size: arrays(int, (size, size), elements=st.integers(0, 4), fill=st.nothing())
)


def shares(*weights):
    return pytest.approx(np.array(weights) / sum(weights), abs=1e-12)


@pytest.mark.parametrize(
    ("matrix", "weights"),
    [
        (GAME_A, (13, 10, 9)),
        (GAME_B, (9, 10, 13)),
        (UNSTABLE, (1, 1, 1, 3)),
        (STABLE, (1, 1, 1, 3)),
        (ZERO_SUM, (1, 1, 1)),
        (DILEMMA, (0, 1)),
    ],
)
def test_games_with_one_symmetric_equilibrium(matrix, weights):
    assert symmetric_equilibria(matrix) == [shares(*weights)]
    assert symmetric_equilibrium(matrix) == shares(*weights)


def test_a_coordination_game_lists_the_largest_support_first():
    assert symmetric_equilibria([[2, 0], [0, 1]]) == [shares(1, 2), shares(1, 0), shares(0, 1)]
    assert len(symmetric_equilibria(np.eye(10))) == 1023


def test_identical_actions_share_their_probability():
    twin_rocks = ZERO_SUM[np.ix_([0, 0, 1, 2], [0, 0, 1, 2])]
    assert symmetric_equilibrium(twin_rocks) == shares(1, 1, 2, 2)


def test_a_continuum_is_found_when_its_midpoint_is_no_equilibrium():
    tempted_by_the_middle = [[0, 0, 1], [0, 0, 1], [-1, 3, 0]]
    supports = [tuple(np.flatnonzero(x)) for x in symmetric_equilibria(tempted_by_the_middle)]
    assert (0, 1) in supports


def test_more_than_ten_actions_are_refused():
    with pytest.raises(UserError, match="at most 10"):
        symmetric_equilibrium(np.eye(11))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(matrices)
def test_every_symmetric_equilibrium_is_a_best_reply_to_itself(matrix):
    found = symmetric_equilibria(matrix)
    for mixture in found:
        assert mixture.min() >= 0
        assert mixture.sum() == pytest.approx(1)
        assert (matrix @ mixture).max() <= mixture @ matrix @ mixture + 1e-8
    pure = [int(np.argmax(mixture)) for mixture in found if mixture.max() == 1]
    assert pure == np.flatnonzero(np.diag(matrix) == matrix.max(axis=0)).tolist()
    assert found


def test_the_unstable_game_loses_stability_at_the_critical_precision():
    assert critical_precision(UNSTABLE) == pytest.approx(0.165912, abs=5e-7)
    assert is_stable(UNSTABLE, 0.1659)
    assert not is_stable(UNSTABLE, 0.166)
    assert not is_stable(UNSTABLE, np.inf)


@pytest.mark.parametrize("matrix", [STABLE, GAME_A, ZERO_SUM, DILEMMA, np.zeros((3, 3))])
def test_games_that_are_stable_at_every_precision(matrix):
    assert critical_precision(matrix) is None


def test_pure_coordination_stays_on_the_uniform_branch_past_its_bifurcation():
    assert critical_precision(np.eye(3)) == pytest.approx(3)
    assert logit_equilibrium(np.eye(3), 10) == shares(1, 1, 1)


def test_logit_play_runs_from_uniform_to_nash():
    assert logit_equilibrium(UNSTABLE, 0) == shares(1, 1, 1, 1)
    assert logit_equilibrium(UNSTABLE, np.inf) == pytest.approx([1 / 6] * 3 + [0.5], abs=1e-5)


@pytest.mark.parametrize("safe", [2.001, 3])
def test_logit_play_selects_the_risk_dominant_action(safe):
    assert logit_equilibrium([[4, 0], [safe, safe]], 100)[1] == pytest.approx(1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(matrices, st.floats(0, 50))
def test_the_logit_equilibrium_is_a_logit_reply_to_itself(matrix, precision):
    mixture = logit_equilibrium(matrix, precision)
    assert mixture == pytest.approx(softmax(precision * matrix @ mixture), abs=1e-8)


def test_the_shapley_triangle_of_game_b():
    assert list(shapley_polygon(GAME_B)) == [shares(6, 1, 3), shares(2, 6, 1), shares(1, 3, 9)]
    assert tasp(GAME_B) == pytest.approx([0.289322, 0.343642, 0.367037], abs=5e-7)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 0.7), (1e6 / 7, -3)])
def test_dumb_ties_at_the_vertices_but_is_never_played(scale, offset):
    matrix = scale * UNSTABLE + offset
    expected = [shares(9, 1, 3, 0), shares(3, 9, 1, 0), shares(1, 3, 9, 0)]
    assert list(shapley_polygon(matrix)) == expected
    assert tasp(matrix) == shares(1, 1, 1, 0)


def test_the_tasp_follows_the_actions_in_any_order():
    order = [3, 2, 0, 1]
    assert tasp(UNSTABLE[np.ix_(order, order)]) == shares(0, 1, 1, 1)


@pytest.mark.parametrize(
    "matrix", [GAME_A, STABLE, ZERO_SUM, DILEMMA, HAWK_DOVE, np.eye(3), np.zeros((3, 3)), [[1]]]
)
def test_games_in_which_play_settles_have_no_polygon(matrix):
    assert shapley_polygon(matrix) is None
    assert tasp(matrix) is None


def test_a_polygon_is_found_beside_a_strict_equilibrium():
    matrix = np.full((4, 4), -9)
    matrix[0, 0], matrix[1:, 1:] = 5, GAME_B
    assert tasp(matrix) == pytest.approx([0, *tasp(GAME_B)])


def test_generalised_rps_has_a_polygon_just_when_losses_outweigh_wins():
    generator = np.random.default_rng(2)
    for wins, losses in generator.uniform(0.5, 2, (30, 2, 3)):
        matrix = np.roll(np.diag(wins), 1, axis=0) - np.roll(np.diag(losses), -1, axis=0)
        assert (tasp(matrix) is not None) == (losses.prod() > wins.prod())


def test_the_tasp_is_the_time_average_of_slowly_forgetting_best_replies():
    belief, played = np.array([0.6, 0.1, 0.3]), np.zeros(3)
    for _ in range(40_000):
        reply = np.argmax(GAME_B @ belief)
        played[reply] += 1
        belief *= 0.995
        belief[reply] += 0.005
    assert played / played.sum() == pytest.approx(tasp(GAME_B), abs=0.01)
