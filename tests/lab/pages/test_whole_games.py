"""Every app is played to the end by people and bots. The screens must agree with the export."""

import math

import pytest
from playwright.sync_api import expect

from tests.support.player import begin, play, shown_number


def side_by_side(person, rounds, game=None):
    """Each row of the history on screen, with the exported row of the same round."""
    shown = person.history()
    exported = [row for row in person.exported() if game in (None, row["game"])]
    numbers = [str(number) for number in range(1, rounds + 1)]
    assert [row["Round"] for row in shown] == [row["round"] for row in exported] == numbers
    assert {row["actor"] for row in exported} == {"human"}
    return list(zip(shown, exported, strict=True))


def actions_in(moves, round_number):
    return [row["action"] for row in moves if row["round"] == round_number]


def finish(person):
    """Go on to the last page, whose sum must be that of payments.csv."""
    person.press("Continue")
    (paid,) = person.exported("payments")
    expect(person.page.locator(".grand")).to_have_text(f"${paid['total']}")
    return paid


def test_two_people_and_four_bots_finish_market_entry(arrive):
    people = begin(arrive("market_entry_full", 2, rounds=4, block=2, show_up_fee=2.5))
    choices = [(0, 1), (0, 0), (1, 0), (0, 1)]
    play(people, choices)
    moves = people[0].session.table()
    assert [row["actor"] for row in moves].count("bot") == 4 * 4
    label = {"enter": "X", "out": "Y"}
    for person, pressed in zip(people, zip(*choices, strict=True), strict=True):
        rounds = side_by_side(person, 4)
        assert [shown["You"] for shown, _ in rounds] == ["XY"[option] for option in pressed]
        for shown, row in rounds:
            assert shown_number(shown["Points"]) == float(row["payoff"])
            assert shown["Chose X"] == row["entrants"]
            everyone = [shown.get(f"P{seat}", shown["You"]) for seat in range(1, 7)]
            assert everyone == [label[action] for action in actions_in(moves, row["round"])]
        expect(person.page.locator(".reference .marked th")).to_have_text(row["entrants"])
        drawn = finish(person)["paid_rounds"].split()
        assert len(drawn) == 2
        for number in drawn:
            points = rounds[int(number) - 1][0]["Points"]
            expect(person.main).to_contain_text(f"Round {number}, drawn at random{points} points")


def test_three_people_finish_the_minority_game(arrive):
    people = begin(arrive("minority_lab", 3, rounds=3, payoff="linear"))
    play(people, [(0, 1, 1), (0, 0, 0), (1, 0, 1)])
    for person in people:
        rounds = side_by_side(person, 3)
        for shown, row in rounds:
            attendance = int(row["attendance"])
            assert shown["You"] == row["action"]
            assert 2 * int(shown["Chose A"]) - 5 == attendance
            assert shown["Smaller side"] == ("A" if attendance < 0 else "B")
            assert shown_number(shown["Points"]) == float(row["payoff"])
        total = shown_number(person.page.locator(".total strong").inner_text())
        assert total == pytest.approx(sum(float(row["payoff"]) for _, row in rounds))
        finish(person)


def test_the_matrix_game_marks_the_cell_that_was_played(arrive):
    actions = ["rock", "paper", "scissors", "dumb"]
    people = begin(arrive("rpsd_unstable_low", 2, rounds=2, labels="W,X,Y,Z"))
    play(people, [(3, 1), (2, 0)])
    moves, label = people[0].session.table(), dict(zip(actions, "WXYZ", strict=True))
    for person in people:
        for shown, row in side_by_side(person, 2):
            assert shown["You"] == label[row["action"]]
            assert shown["Opponent"] == label[row["opponent_action"]]
            assert shown_number(shown["Points"]) == float(row["payoff"])
            everyone = actions_in(moves, row["round"])
            assert [int(shown[name]) for name in "WXYZ"] == list(map(everyone.count, actions))
        cell = person.page.locator(".reference .marked")
        expect(cell).to_have_text(shown["Points"])
        place = cell.evaluate("(cell) => [cell.parentElement.rowIndex - 1, cell.cellIndex - 1]")
        assert place == [actions.index(row["action"]), actions.index(row["opponent_action"])]
        finish(person)


@pytest.mark.parametrize(
    ("preset", "rounds"),
    [
        ("groves_ledyard", [("96,5", "20"), ("keep", "61.25")]),
        ("groves_ledyard_full", [(["60", "30,5", "24.5"], "keep"), ("keep", ["0", "115", "0"])]),
    ],
)
def test_two_people_and_a_bot_finish_groves_ledyard(arrive, preset, rounds):
    people = begin(arrive(preset, 2, rounds=2, information="full"))
    play(people, rounds)
    last_round = people[0].session.table()[-3:]
    for person in people:
        for shown, row in side_by_side(person, 2):
            assert shown["Bid"].startswith("kept") == (row["kept"] == "1")
            assert shown_number(shown["Bid"].split()[-1]) == round(float(row["action"]), 3)
            assert shown_number(shown["Share"]) == round(float(row["allocation"]), 3)
            assert shown_number(shown["Penalty"]) == round(float(row["penalty"]), 5)
            assert shown_number(shown["Points"]) == round(float(row["payoff"]), 5)
        plans = person.table('.last-result [aria-label="Everyone’s plan"]')
        assert [[shown_number(cell) for cell in list(plan.values())[1:]] for plan in plans] == [
            [round(float(row[f"plan_{seat}"]), 3) for seat in (1, 2, 3)] for row in last_round
        ]
        assert float(finish(person)["total"]) == round(float(row["payoff"]), 2)


def test_proposers_and_receivers_finish_two_sided_dating(arrive):
    # Three people in four seats hold both roles, however they are dealt.
    people = begin(arrive("dating_two_sided", 3, rounds=3, seats=4, information="full"))
    people.sort(key=lambda person: person.page.locator(".where").inner_text())
    proposer, _, receiver = people
    her, him = receiver.seat - 1, proposer.seat - 1
    play(people, [(her, 0, him), (1 - her, 1, him), (her, 0, 1 - him)])
    offers, answers = side_by_side(proposer, 3), side_by_side(receiver, 3)
    for shown, row in offers:
        assert int(shown["Receiver"]) + 2 == int(row["action"])
        assert shown["Offer"] == ("accepted" if row["accepted"] == "1" else "refused")
    for shown, row in answers:
        assert shown["Favourite"] == row["action"]
        assert sum(map(str.isdigit, shown["Offers from"])) == int(row["offered"])
        assert sum(map(str.isdigit, shown["Matches with"])) == int(row["accepted"])
    for shown, row in offers + answers:
        assert shown["Lucky"] == row["winners"]
        assert shown_number(shown["Points"]) == round(float(row["payoff"]), 2)
    assert offers[0][0]["Offer"] == "accepted", "A favourite is never refused."
    earned = [float(row["payoff"]) for _, row in offers[::2] if row["accepted"] == "1"]
    assert proposer.table(".reference")[her] == {
        "Receiver": str(her + 1),
        "Offers": "2",
        "Matches": str(len(earned)),
        "Average points": f"{math.fsum(earned) / len(earned):.2f}",
    }
    for person in people:
        finish(person)


def test_one_page_carries_a_person_through_two_games(arrive):
    (person,) = arrive("minority_then_entry", rounds=2, information="own", show_up_fee=4.1)
    person.page.evaluate("window.neverReloaded = true")
    for number, game in enumerate(["minority_game", "market_entry"], 1):
        expect(person.heading).to_have_text(f"Instructions for game {number} of 2")
        play(begin([person]), [[0], [1]])
        for shown, row in side_by_side(person, 2, game):
            assert shown.keys() <= {"Round", "You", "Smaller side", "Points"}
            assert shown_number(shown["Points"]) == float(row["payoff"])
        expect(person.page.locator(".tally, .reference")).to_have_count(0)
        if number == 1:
            person.press("Continue")
    finish(person)
    expect(person.main).to_contain_text("For coming$4.10")
    assert person.page.evaluate("window.neverReloaded")
