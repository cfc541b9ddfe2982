"""The permutation test, against SciPy's, against its definition, and under no effect."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nashlab.analysis.describe.permutation import permutation_test
from scipy import stats

values = st.lists(st.integers(0, 5), min_size=2, max_size=5)


def column(numbers):
    return np.array(numbers, float)[:, None]


def gap(first, second, axis):
    return np.abs(first.mean(axis) - second.mean(axis))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(values, values)
def test_the_exact_p_is_scipys(first, second):
    tested = permutation_test([(column(first), column(second))])

    expected = stats.permutation_test((first, second), gap, alternative="greater").pvalue
    assert tested.exact
    assert tested.p[0] == pytest.approx(expected)


def test_strata_of_one_group_each_give_the_paired_test():
    first, second = np.random.default_rng(1).normal(size=(2, 8)) + np.arange(8) * 10

    tested = permutation_test(
        [(column([a]), column([b])) for a, b in zip(first, second, strict=True)]
    )

    expected = stats.permutation_test(
        (first, second), gap, permutation_type="samples", alternative="greater"
    )
    assert tested.p[0] == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(
    ("sizes", "smallest"),
    [([(1, 1)], 1), ([(3, 3)], 0.1), ([(3, 4)], 1 / 35), ([(4, 4)], 2 / 70), ([(3, 3)] * 2, 0.005)],
)
def test_the_clearest_difference_gives_the_smallest_p(sizes, smallest):
    tested = permutation_test([(column([1] * n), column([0] * m)) for n, m in sizes])

    assert tested.p[0] == pytest.approx(smallest) == tested.smallest_p


def test_a_sampled_p_is_near_the_exact_one_and_repeats():
    strata = [tuple(np.random.default_rng(2).normal(size=(2, 8, 3)))]

    sampled = permutation_test(strata, 4999)

    assert not sampled.exact
    assert sampled.p == pytest.approx(permutation_test(strata).p, abs=0.025)
    assert sampled.p.tolist() == permutation_test(strata, 4999).p.tolist()


def test_the_adjusted_p_steps_down_from_the_largest_standardised_gap():
    both = np.random.default_rng(3).normal(size=(9, 3)) * [1, 10, 100]
    both[:4] += [2, 8, 0]
    scores = stats.zscore(both)
    gaps = np.abs([scores[list(first)].sum(axis=0) for first in combinations(range(9), 4)])
    expected, highest = {}, 0
    for place in np.argsort(-gaps[0]):
        rest = [other for other in range(3) if other not in expected]
        highest = max(highest, np.mean(gaps[:, rest].max(axis=1) >= gaps[0, place] - 1e-12))
        expected[place] = highest

    tested = permutation_test([(both[:4], both[4:])])

    assert tested.p_among_statistics == pytest.approx([expected[place] for place in range(3)])


def test_rounding_noise_is_no_difference():
    assert permutation_test([(column([0.1 + 0.2] * 5), column([0.3] * 5))]).p[0] == 1


def test_a_difference_between_strata_is_not_taken_for_an_effect():
    random = np.random.default_rng(4)
    strata = [
        (random.normal(level, size=(n, 2000)), random.normal(level, size=(m, 2000)))
        for level, n, m in ((0, 6, 2), (5, 2, 6))
    ]
    strata[0][0][0, ::2] = np.nan

    assert np.mean(permutation_test(strata).p <= 0.05) == pytest.approx(0.05, abs=0.015)
