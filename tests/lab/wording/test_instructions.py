"""The instructions say only what is true."""

import re

import numpy as np
import pytest

from bots.engine import Engine
from games.chance import GroupKey
from tests.lab.wording import playing
from tests.lab.wording.seats import Seat, every_design, numbers_in, seats_of


def sentence(seat, pattern):
    found = re.search(pattern, seat.text)
    assert found, seat.text
    return found.groups()


def example_of(seat):
    """The example's numbers, apart from any in the labels."""
    (text,) = re.findall(r"Example\.</strong>(.*?)</p>", seat.html)
    return numbers_in(re.sub(r"A\d+", "", text))


def counts_in(row):
    first, *last = map(int, numbers_in(row[0]))
    return range(first, max([first, *last]) + 1)


def check_minority(seat):
    on_first, on_second, *payoffs = example_of(seat)
    assert on_first + on_second == seat.game.seats
    assert payoffs == pytest.approx(playing.two_option_payoffs(seat.game, int(on_first)), rel=5e-3)


def check_market_entry(seat):
    if seat.view.information == "own":
        assert "a rule that you are not told" in seat.text
        return
    on_first, _, *payoffs = example_of(seat)
    assert payoffs == playing.two_option_payoffs(seat.game, int(on_first))
    assert len(seat.table()) >= 3
    for row in seat.table():
        listed = [None if cell == "–" else numbers_in(cell)[0] for cell in row[1:]]
        for count in counts_in(row):
            assert listed == playing.two_option_payoffs(seat.game, count)


def check_matrix_game(seat):
    options = range(len(seat.game.labels))
    played = [
        [playing.matrix_payoff(seat.game, own, other) for other in options] for own in options
    ]
    assert [numbers_in(" ".join(row[1:])) for row in seat.table()] == played
    assert example_of(seat) == [played[0][1], played[1][0]]


def check_groves_ledyard(seat):
    (own_type,) = sentence(seat, r"points = √\((\S+) \+ your share\) − your penalty")
    (weight,) = sentence(seat, r"multiply by (\S+):")
    resource, size = seat.game.settings.resource, seat.game.seats
    plans = np.random.default_rng(1).dirichlet(np.ones(size), size) * resource
    shares = plans.mean(axis=0)
    distances = float(weight) * ((plans - shares) ** 2).sum(axis=1)
    penalty = distances[seat.number] - distances.mean()
    earned = playing.plans_outcome(seat.game, plans)["payoff"][0, seat.number]
    assert np.sqrt(float(own_type) + shares[seat.number]) - penalty == pytest.approx(earned)

    share, gap, *_, distance, average, penalty, _, _, _, points = example_of(seat)
    assert distance == pytest.approx(float(weight) * 2 * gap**2)
    assert penalty == pytest.approx(distance - average)
    assert points == pytest.approx(np.sqrt(float(own_type) + share) - penalty, rel=1e-4)
    assert ("ends early" in seat.text) == seat.game.settings.end_when_all_keep


def check_dating(seat):
    chances = {count: numbers_in(row[1]) for row in seat.table() for count in counts_in(row)}
    side = seat.game.side
    assert chances == {n: [playing.percent_accepted(seat.game, n)] for n in range(side + 1)}
    proposer, receiver, *payoffs = example_of(seat)
    assert payoffs == playing.mean_date_payoffs(seat.game, proposer, receiver)
    assert f"You are a {'proposer' if seat.number < side else 'receiver'} in" in seat.text


CHECKS = {
    "minority_game": check_minority,
    "market_entry": check_market_entry,
    "rps_dumb": check_matrix_game,
    "groves_ledyard": check_groves_ledyard,
    "dating_parrondo": check_dating,
}


@every_design
def test_examples_tables_and_formulas_are_what_the_game_pays(preset, settings):
    for seat in seats_of(preset, settings):
        CHECKS[seat.game.name](seat)


@every_design
def test_playing_never_earns_less_than_the_stated_pay_for_absence(preset, settings):
    for stage in range(Seat(preset, settings).view.stages):
        seat = Seat(preset, {**settings, "bots": "random", "rounds": 20}, stage=stage)
        (stated,) = numbers_in(*sentence(seat, r"counts (\S+) points? for you"))
        engine = Engine(seat.game, 1, [GroupKey(1, group) for group in range(20)])
        assert min(outcome["payoff"].min() for outcome in engine.play()) >= stated


@pytest.mark.parametrize(
    ("preset", "settings", "said"),
    [
        ("market_entry_full", {}, "X pays 10.2 points if you alone choose it, and 2 points less"),
        ("market_entry_full", {}, "Y always pays 8 points."),
        ("route_choice", {}, "Side pays 25 points if you alone choose it, and 3 points less"),
        ("el_farol", {"seats": 10}, "at most 6 players, you included, and otherwise −1 point."),
        ("minority_lab", {"history": 3}, "Only the latest 3 rounds stay on your screen."),
        ("minority_lab", {"history": 100}, "You can look back at all earlier rounds."),
        ("minority_lab", {}, "There is no time limit"),
        ("minority_lab", {"deadline": 7.5}, "You have 7.5 seconds to choose"),
        ("minority_lab", {"missed_limit": 3}, "If you miss 3 rounds in a row"),
        ("minority_lab", {}, "all rounds count, and are added up. Each point that counts is"),
        ("minority_lab", {"exchange_rate": 0.125, "currency": "€"}, "is worth €0.125."),
        ("minority_lab", {"payoff": "sign"}, "less than zero, they count as zero."),
        ("minority_lab", {"exchange_rate": 0, "show_up_fee": 5}, "do not change your payment."),
        ("market_entry_full", {}, "draws 1 round at random from each block of 25 rounds. Only"),
        ("market_entry_full", {"rounds": 30}, "The last block is shorter."),
        ("market_entry_full", {"rounds": 25}, "draws 1 round at random. Only"),
        ("rpsd_stable_low", {}, "draws 10 rounds at random. Only"),
        ("rpsd_stable_low", {"rounds": 10}, "The points of all rounds count"),
        ("rpsd_stable_low", {}, "You also get $10.00 for coming"),
        ("groves_ledyard", {}, "You play up to 30 rounds in a group of 3"),
        ("groves_ledyard", {}, "Only the points of the last round that is played count."),
        ("minority_then_entry", {}, "Afterwards the same group plays another game"),
    ],
)
def test_the_settings_are_put_into_words(preset, settings, said):
    assert said in Seat(preset, settings).text


@pytest.mark.parametrize(
    ("people", "said"),
    [
        (1, "All of the other players are bots"),
        (2, "3 of the other players are bots"),
        (4, "One of the other players is a bot"),
        (5, "Everyone in your group is a person."),
    ],
)
def test_bots_are_counted(people, said):
    text = Seat("minority_lab", {}, people=people).text
    assert said in text
    assert "A bot stands in for anyone who misses a round." in text


def test_a_class_that_is_not_paid_hears_nothing_of_money():
    seat = Seat("minority_classroom", {})
    assert not re.search(r"\$|paid|payment", f"{seat.text} {seat.quiz}")


@pytest.mark.parametrize("preset", ["minority_lab", "market_entry_full", "rps_a"])
def test_what_is_promised_after_a_round_is_what_the_game_reveals(preset):
    for seat in seats_of(preset, {}):
        told = seat.game.reveal(playing.first_round(seat.game, [0] * seat.game.seats)).keys()
        page = seat.view.for_page()
        promised = "chose each option" in seat.text, "what each player chose" in seat.text
        revealed = bool({"count", "counts"} & told), "actions" in told
        assert promised == revealed == (page["sees_totals"], page["sees_everyone"])
