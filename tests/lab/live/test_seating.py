from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.design import Design
from games.errors import UserError
from lab.live.seating import plan_groups


def plan(preset, people, **values):
    return plan_groups(Design(preset, {"seed": 1, **values}), [f"p{n}" for n in range(people)])


@pytest.mark.parametrize(
    ("preset", "people", "values", "groups", "sent_home"),
    [
        ("market_entry_full", 17, {}, [(6, 6), (6, 6), (5, 6)], 0),
        ("market_entry_full", 17, {"fill_with_bots": False}, [(6, 6), (6, 6)], 5),
        ("market_entry_full", 5, {"people_per_group": 2}, [(2, 6), (2, 6)], 1),
        ("minority_classroom", 200, {}, [(200, 201)], 0),
        ("minority_classroom", 200, {"fill_with_bots": False}, [(199, 199)], 1),
        ("minority_classroom", 1, {}, [(1, 3)], 0),
        ("minority_classroom", 41, {"treatments": "history=1|history=2"}, [(21, 21), (20, 21)], 0),
        ("rps_a", 13, {"seats": "auto"}, [(13, 14)], 0),
        ("dating_paper", 6, {}, [(4, 8), (2, 8)], 0),
        ("dating_paper", 5, {"fill_with_bots": False}, [(4, 8)], 1),
        ("dating_two_sided", 9, {}, [(8, 8), (1, 8)], 0),
        ("groves_ledyard", 12, {"seats": "auto"}, [(10, 10), (2, 3)], 0),
    ],
)
def test_groups_fill_with_people_first(preset, people, values, groups, sent_home):
    planned, left_over = plan(preset, people, **values)
    assert [(len(group.people), group.games[0].seats) for group in planned] == groups
    assert len(left_over) == sent_home


@settings(max_examples=50, deadline=None, derandomize=True)
@given(people=st.integers(7, 80), seed=st.integers(0, 999), bots=st.booleans())
def test_everyone_gets_one_seat_or_goes_home(people, seed, bots):
    values = {"seed": seed, "fill_with_bots": bots, "treatments": "seats=3 | seats=7"}
    groups, sent_home = plan("minority_lab", people, **values)
    seated = [code for group in groups for code in group.people.values()]
    assert sorted(seated + sent_home) == sorted(f"p{n}" for n in range(people))
    assert sum(len(group.people) < group.games[0].seats for group in groups) <= bots
    counts = Counter(group.treatment for group in groups)
    assert abs(counts["seats=3"] - counts["seats=7"]) <= 1


def test_order_of_arrival_decides_neither_seat_nor_going_home():
    plans = [plan("groves_ledyard", 4, seed=seed, fill_with_bots=False) for seed in range(40)]
    assert len({sent_home[0] for _, sent_home in plans}) == 4
    assert len({groups[0].people[0] for groups, _ in plans}) == 4


def test_people_never_receive_in_the_papers_dating_game():
    groups, _ = plan("dating_paper", 22)
    assert {seat for group in groups for seat in group.people} == {0, 1, 2, 3}


def test_too_few_for_any_group_is_refused():
    with pytest.raises(UserError, match="4 people are too few"):
        plan("minority_lab", 4, fill_with_bots=False)
