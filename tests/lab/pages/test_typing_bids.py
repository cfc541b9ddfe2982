"""The Groves-Ledyard form: the paper's table, the preview, and bids that cannot be played."""

import pytest
from playwright.sync_api import expect

from tests.support.player import begin, play, shown_number
from tests.support.table_1 import TABLE_1, TABLE_1_BIDS


def note_of(person):
    return person.page.locator(".typed .note")


def test_three_people_who_type_the_papers_bids_see_its_table(arrive):
    people = begin(arrive("groves_ledyard", 3, rounds=3, start="49, 41, 25"))
    for number, bids in enumerate(TABLE_1_BIDS, 1):
        play(people, [map(str, bids)], first=number)
        rows = TABLE_1[3 * number - 3 : 3 * number]
        for person, (gain, penalty, share, *plan) in zip(people, rows, strict=True):
            shown, split = person.history()[-1], person.table(".last-result")
            assert shown_number(shown["Points"]) == round(gain, 5)
            assert shown_number(shown["Penalty"]) == round(penalty, 5)
            assert shown_number(shown["Share"]) == share
            assert [shown_number(line["Your plan"]) for line in split] == plan
            assert [shown_number(line["Share"]) for line in split] == [row[2] for row in rows]
    columns = ("payoff", "penalty", "allocation", "plan_1", "plan_2", "plan_3")
    exported = [[float(row[name]) for name in columns] for row in people[0].session.table()]
    assert exported == [pytest.approx(row, abs=1e-7, rel=0) for row in TABLE_1]


def test_the_preview_is_what_a_bid_earns_when_the_others_keep_their_plans(arrive):
    (person,) = begin(arrive("groves_ledyard", bots="fixed_bid"))
    person.type("70,5")
    expect(note_of(person)).to_contain_text("If the others keep their plans")
    share, penalty, points = person.page.locator(".outlook dd").all_inner_texts()
    expect(note_of(person)).to_contain_text(f"this earns {points} points")
    split = person.table(".outlook")
    assert sorted(line["Your plan"] for line in split) == ["22.25", "22.25", "70.5"]
    play([person], [["70,5"]])
    assert person.history() == [
        {"Round": "1", "Bid": "70.5", "Share": share, "Penalty": penalty, "Points": points}
    ]
    assert person.table(".last-result") == split
    expect(person.page.get_by_role("textbox")).to_have_value("")
    expect(person.page.locator(".outlook")).to_be_empty()


def test_a_bad_bid_gets_a_message_and_changes_nothing(arrive):
    (person,) = begin(arrive("groves_ledyard", information="own"))
    message = "Type a number from 0 to 115."
    for bid in ("", "NaN", "inf", "1e999", "-1", "115,01", "1,2,3", "<b>x</b>"):
        person.move(1, bid)
        expect(person.status).to_have_text(message)
    expect(note_of(person)).to_have_text(message)
    expect(person.page.get_by_role("textbox")).to_have_attribute("aria-invalid", "true")
    assert person.exported() == []

    person.type(" 12,5")
    expect(person.status).to_have_text("How much of the 115 do you ask for?")
    expect(note_of(person)).to_contain_text("Your points are √(")
    expect(person.page.locator(".outlook"), "A preview would show too much.").to_be_empty()
    play([person], [[" 12,5"]])
    assert [row["action"] for row in person.exported()] == ["12.5"]


def test_a_plan_must_add_up_and_a_draft_outlives_its_round(arrive):
    (person,) = begin(arrive("groves_ledyard_full"))
    person.move(1, ["50", "50", "50"])
    expect(person.status).to_have_text("The shares add up to 150, but must add up to 115.")
    person.session.console.do("close_round", group=1, stage=0, round=1)
    person.wait_for_turn(2)
    expect(person.page.get_by_role("textbox").last).to_have_value("50")
    play([person], [[["50", "50", "15"]]], first=2)
    missed, typed = person.exported()
    assert (missed["actor"], typed["actor"], typed["plan_3"]) == ("stand_in", "human", "15.0")
