"""Each question is read as a person would, and answered by playing its situation out."""

import re

import numpy as np
import pytest

from records.payments import rounds_to_pay
from records.session import GameRecord
from tests.lab.wording import playing
from tests.lab.wording.seats import every_design, numbers_in, seats_of
from tests.support.games import may_be_told


def two_options(seat, own, named, count, other_named, other_count):
    labels = seat.game.labels
    counts = {named: int(count), other_named: int(other_count)}
    counts[own] += 1
    assert sum(counts.values()) == seat.game.seats
    payoff = playing.two_option_payoffs(seat.game, counts[labels[0]])[labels.index(own)]
    return pytest.approx(payoff, rel=5e-3 if seat.game.name == "minority_game" else 1e-12)


def matrix_cell(seat, own, other, asked):
    moves = [seat.game.labels.index(label) for label in (own, other)]
    return playing.matrix_payoff(seat.game, *(moves if asked == "do you" else moves[::-1]))


def share(seat, own_part, others, their_part):
    resource, rest = seat.game.settings.resource, [0] * (seat.game.seats - 2)
    parts = [float(own_part)] + [float(their_part)] * int(others)
    assert max(parts) <= resource
    outcome = playing.plans_outcome(seat.game, [[part, resource - part, *rest] for part in parts])
    return pytest.approx(outcome["allocation"][0, 0])


def penalty_of_the_furthest(seat):
    plans = [seat.game.equal_split] * seat.game.seats
    plans[0] = np.eye(seat.game.seats)[0] * seat.game.settings.resource
    penalty = playing.plans_outcome(seat.game, plans)["penalty"][0, 0]
    return "^Above zero" if penalty > 0 else "^Below zero"


def date_payoff(seat, own_value, other_value):
    return playing.mean_date_payoffs(seat.game, int(own_value), int(other_value))[0]


def favourites_offer(seat):
    accepted = playing.one_offer(seat.game, 0, from_favourite=True)["accepted"]
    return "is accepted" if accepted.any(axis=1).all() else "is refused"


def offers_decided(seat):
    decided = np.count_nonzero(playing.first_round(seat.game, [0] * seat.game.seats)["sub_game"])
    return {1: "drawn at random", seat.game.side: "^Every"}[decided]


def shown_of_others(seat):
    told = may_be_told(seat.game)
    options = {"actions": "^A list", "count": "^How many", "counts": "^How many"}
    options |= {"winner": "which side", "opponent_action": "my opponent", "action": "^Nothing"}
    return next(option for key, option in options.items() if key in told)


def paid_rounds(seat):
    rounds = range(seat.game.settings.rounds)
    record = GameRecord(seat.game, [], [], 0, outcomes=rounds)
    draws = {tuple(rounds_to_pay(record, seed, 1)) for seed in range(5)}
    if len(draws) > 1:
        return "draws at random"
    return {tuple(rounds): "^All rounds", (rounds[-1],): "the last round"}[draws.pop()]


# Each gives the right option's number, or a pattern that only the right option matches.
ANSWERERS = {
    r"You choose (.+)\. Of the other players, (.+) is chosen by (\d+) and (.+) by (\d+)\.": (
        two_options
    ),
    r"You choose (.+) and your opponent chooses (.+)\. What (do you|does your)": matrix_cell,
    r"Your plan gives you (\S+)\. Each of the other (\d+) plans gives you (\S+)\. ": share,
    r"Your distance is larger": penalty_of_the_furthest,
    r"The square root in your formula comes to 7, and your penalty is −0\.5": lambda _: 7.5,
    r"Your value is (\d+), and you have one \w+, with a player of value (\d+)": date_payoff,
    r"All (\d+) proposers are lucky": lambda seat, n: playing.percent_accepted(seat.game, int(n)),
    r"An offer comes from the receiver’s favourite": favourites_offer,
    r"Which offers are decided": offers_decided,
    r"How many other players": lambda seat: seat.game.seats - 1,
    r"After a round, what is the most that you are shown": shown_of_others,
    r"Which rounds are paid": paid_rounds,
    r"You miss a round": lambda seat: seat.game.payoff_floor,
}


def right_options(seat, question):
    (answer,) = (
        answerer(seat, *found.groups())
        for pattern, answerer in ANSWERERS.items()
        if (found := re.match(pattern, question.text))
    )
    return [
        index
        for index, option in enumerate(question.options)
        if (
            re.search(answer, option) if isinstance(answer, str) else numbers_in(option) == [answer]
        )
    ]


@every_design
def test_the_marked_answer_and_no_other_is_right_by_the_rules(preset, settings):
    for seat in seats_of(preset, settings):
        assert len(seat.quiz) >= 3
        for question in seat.quiz:
            assert len(question.options) >= 2, question
            assert right_options(seat, question) == [question.answer], question


@every_design
def test_always_picking_the_same_place_does_not_pass(preset, settings):
    for seat in seats_of(preset, settings):
        assert len({question.answer for question in seat.quiz}) > 1
