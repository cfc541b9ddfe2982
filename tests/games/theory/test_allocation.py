import numpy as np
import pytest

from games.theory.allocation import best_bid, complete_plan, efficient_allocation, equilibrium_plans

TYPES, RESOURCE, BETA = np.array([1.0, 9, 25]), 115, 0.0005


def bases(plans):
    return (plans.sum(axis=1, keepdims=True) - plans) / (len(plans) - 1)


def best_plans(plans, types, resource, beta):
    basis, own = bases(plans), np.eye(len(plans), dtype=bool)
    return complete_plan(basis, own, best_bid(basis, own, types, resource, beta), resource)


def gain(plans, seat, plan, own_type, beta):
    """From the mechanism's definition, with the seat's plan replaced."""
    plans = plans.copy()
    plans[:, seat] = plan
    allocation = plans.mean(axis=1)
    distances = beta * ((plans - allocation[:, None]) ** 2).sum(axis=0)
    return np.sqrt(own_type + allocation[seat]) - distances[seat] + distances.mean()


def random_games(count):
    generator = np.random.default_rng(5)
    for _ in range(count):
        seats, resource = int(generator.integers(3, 11)), 10 ** generator.uniform(0, 3)
        types = resource * generator.uniform(-0.1, 1, seats).clip(0)
        yield generator, types, resource, 10 ** generator.uniform(-6, 1)


def test_efficiency_fills_the_lowest_types_to_one_level():
    assert efficient_allocation(TYPES, RESOURCE) == pytest.approx([49, 41, 25])
    assert efficient_allocation(TYPES, 10) == pytest.approx([9, 1, 0])


def test_bids_complete_to_the_plans_of_the_papers_table():
    # Glukhov, Kuznetsova and Dodonova, Table 1, rounds 2 and 3.
    own = np.eye(3, dtype=bool)
    second = complete_plan(np.tile([[49.0], [41], [25]], 3), own, [49, 70, 35], RESOURCE)
    assert np.transpose(second) == pytest.approx(
        np.array([[49, 41, 25], [34.5, 70, 10.5], [44, 36, 35]])
    )
    third = complete_plan(bases(second), own, [47, 60, 35], RESOURCE)
    assert third.T[:2] == pytest.approx(np.array([[47, 49.125, 18.875], [35.75, 60, 19.25]]))


@pytest.mark.parametrize(("bid", "plan"), [(100, [100, 15, 0]), (115, [115, 0, 0])])
def test_a_large_bid_empties_the_smallest_share_and_stands(bid, plan):
    own = np.array([True, False, False])
    assert complete_plan(np.array([49.0, 41, 25]), own, bid, RESOURCE) == pytest.approx(plan)


def test_the_default_equilibrium_is_efficient():
    plans = equilibrium_plans(TYPES, RESOURCE, BETA)
    assert plans.mean(axis=1) == pytest.approx([49, 41, 25], abs=1e-9)
    assert np.diag(plans) == pytest.approx([96.1405, 88.1405, 72.1405], abs=5e-5)


def test_best_replies_from_the_equal_split_reach_the_equilibrium():
    plans = best_plans(np.full((3, 3), RESOURCE / 3), TYPES, RESOURCE, BETA)
    assert plans.mean(axis=1) == pytest.approx([40.3706, 38.6938, 35.9356], abs=5e-5)
    for _ in range(19):
        plans = best_plans(plans, TYPES, RESOURCE, BETA)
    assert plans.mean(axis=1) == pytest.approx([49, 41, 25], abs=0.01)


@pytest.mark.parametrize("beta", [0, 1e-6])
def test_a_weak_penalty_makes_everyone_claim_everything(beta):
    plans = equilibrium_plans(TYPES, RESOURCE, beta)
    assert plans == pytest.approx(RESOURCE * np.eye(3))
    assert best_plans(plans, TYPES, RESOURCE, beta) == pytest.approx(plans)


def test_no_other_bid_or_plan_beats_the_best_bid():
    for generator, types, resource, beta in random_games(40):
        seats = len(types)
        plans = resource * generator.dirichlet(np.full(seats, 0.3), seats).T
        best = best_plans(plans, types, resource, beta)[:, 0]
        assert best.min() >= 0
        assert best.sum() == pytest.approx(resource)
        bids = np.clip(best[0] + resource * np.array([-1, -0.1, -1e-4, 1e-4, 0.1, 1]), 0, resource)
        own = np.arange(seats)[:, None] == 0
        rivals = [*complete_plan(bases(plans)[:, :1], own, bids, resource).T]
        rivals += [*(0.99 * best + 0.01 * resource * np.eye(seats))]
        most = max(gain(plans, 0, plan, types[0], beta) for plan in rivals)
        assert gain(plans, 0, best, types[0], beta) >= most - 1e-9


def test_equilibrium_plans_are_best_replies_also_where_bounds_bind():
    inefficient = 0
    for _, types, resource, beta in random_games(150):
        plans = equilibrium_plans(types, resource, beta)
        assert plans.min() >= 0
        assert best_plans(plans, types, resource, beta) == pytest.approx(plans, abs=1e-9)
        inefficient += not np.allclose(plans.mean(axis=1), efficient_allocation(types, resource))
    assert inefficient > 50


@pytest.mark.parametrize("seats", [3, 10])
def test_a_case_gives_the_same_bits_alone_and_in_a_batch(seats):
    generator = np.random.default_rng(3)
    basis = RESOURCE * generator.dirichlet(np.full(seats, 0.5), 50).T
    own = np.arange(seats)[:, None] == generator.integers(seats, size=50)
    types = generator.uniform(0, 30, 50)
    bids = best_bid(basis, own, types, RESOURCE, BETA)
    plans = complete_plan(basis, own, bids, RESOURCE)
    for case in range(50):
        alone = best_bid(basis[:, case], own[:, case], types[case], RESOURCE, BETA)
        assert alone == bids[case]
        assert (
            complete_plan(basis[:, case], own[:, case], alone, RESOURCE) == plans[:, case]
        ).all()
