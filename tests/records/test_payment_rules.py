from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from records.payments import GamePay, Payment, rounds_to_pay
from records.session import GameRecord
from tests.support.games import game_of


def paid(played, seed=1, **values):
    record = GameRecord(game_of("minority_lab", **values), [], [], 0)
    for _ in range(played):
        record.outcomes.append({"payoff": [0.0]})
    return rounds_to_pay(record, seed, group=1)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(played=st.integers(0, 40), count=st.integers(1, 12), block=st.integers(1, 15))
def test_paid_rounds_are_distinct_rounds_that_were_played(played, count, block):
    assert paid(played, pay="all") == [*range(played)]
    assert paid(played, pay="last") == [*range(played)][-1:]
    drawn = paid(played, pay="drawn", paid_rounds=count)
    assert len(set(drawn) & set(range(played))) == len(drawn) == min(count, played)
    by_block = paid(played, pay="block", block=block)
    assert [index // block for index in by_block] == [*range(-(-played // block))]


def test_any_round_can_be_drawn():
    assert {paid(5, seed, pay="drawn")[0] for seed in range(60)} == set(range(5))


@pytest.mark.parametrize(
    ("games", "total"),
    [
        ([([1.0], 1.005)], "6.01"),  # The nearest float lies below the half cent.
        ([([0.1] * 5, 0.01)], "5.01"),
        ([([1.0], 0.004), ([1.0], 0.004)], "5.01"),  # Rounded once, not game by game.
        ([([-9.0], 1), ([4.0], 1)], "5.00"),
        ([([-0.001], 1)], "5.00"),
    ],
)
def test_money_is_rounded_once_and_never_owed(games, total):
    pays = [GamePay("game", [], points, rate) for points, rate in games]
    assert str(Payment(pays, Decimal("5.00"), final=True).total) == total
