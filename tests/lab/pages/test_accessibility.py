"""Every page works by keyboard alone, speaks to screen readers, and passes axe-core.

That no page loads anything from another host is checked in every test, by `new_page`.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import serious_findings
from tests.support.player import Person
from tests.support.players import Session

MOST_TAB_STOPS = 40


def tab_to(target):
    target.wait_for()
    for _ in range(MOST_TAB_STOPS):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key does not reach {target}.")


def enter(person, name):
    expect(person.button(name)).to_be_enabled()
    tab_to(person.button(name))
    person.page.keyboard.press("Enter")


def pick(question, name):
    tab_to(question.get_by_role("radio").first)
    question.page.keyboard.press("Space")
    for _ in question.get_by_role("radio").all():
        if question.get_by_role("radio", name=name, exact=True).is_checked():
            return
        question.page.keyboard.press("ArrowDown")
    raise AssertionError(f"The arrow keys do not reach {name}.")


def opens_well(person, phase):
    """A new page takes the focus to its heading, where a screen reader starts to read."""
    person.wait_for(phase)
    expect(person.heading).to_be_focused()
    assert serious_findings(person.page) == []


def test_a_whole_session_works_by_keyboard(arrive, new_page):
    settings = {"consent": "Agree?", "quiz": True, "questionnaire": True, "deadline": 600}
    (person,) = arrive("market_entry_limited", places=2, rounds=2, **settings)
    page, keyboard = person.page, person.page.keyboard
    opens_well(person, "consent")
    enter(person, "I agree")
    opens_well(person, "lobby")
    person.session.console.do("start")

    opens_well(person, "instructions")
    questions = page.locator("fieldset").all()
    for question, name in zip(questions, ["6", "Nothing", "All rounds"], strict=True):
        pick(question, name)
    keyboard.press("Enter")
    expect(page.locator(".verdict.warn")).to_have_count(2)
    assert serious_findings(page) == []
    page.reload()
    right = ["5", "Nothing", "Only what the computer draws at random"]
    for question, name in zip(questions, right, strict=True):
        pick(question, name)
    enter(person, "Check my answers")
    expect(person.announcer).to_have_text("All correct.")
    enter(person, "I am ready")

    opens_well(person, "play")
    enter(person, "Instructions")
    assert serious_findings(page) == []
    keyboard.press("Escape")
    person.wait_for_turn(1)
    keyboard.press("y")
    expect(person.announcer).to_have_text("Round 1: 8 points. You chose Y.")
    expect(person.announcer).to_have_attribute("role", "status")
    enter(person, "X")
    enter(person, "Continue")
    assert [row["action"] for row in person.exported()] == ["out", "enter"]

    opens_well(person, "questionnaire")
    pick(page.locator("fieldset").first, "25 to 34")
    tab_to(page.get_by_role("textbox").first)
    keyboard.type("By turns")
    enter(person, "Finish")
    opens_well(person, "done")
    (row,) = person.exported("participants")
    assert {"25 to 34", "By turns"} <= set(row.values())

    opens_well(Person(new_page(), person.session, 1), "no_seat")


@pytest.mark.parametrize(
    ("preset", "keys", "spoken"),
    [
        ("minority_lab", "b", r"You chose B\. The smaller side was .+ chose A, \d chose B\."),
        ("route_choice", "s", r"You chose Side\. In all, \d+ chose Main, \d+ chose Side\."),
        ("rps_a", "p", r"You chose Paper\. Your opponent chose .+ \d+ chose Scissors\."),
        ("groves_ledyard", "50\n", r"You chose a bid of 50\. Your share was .+ your penalty"),
        ("dating_paper", "3", r"You chose receiver 3\. The offer was .+ Lucky proposers now: \d"),
    ],
)
def test_every_game_is_played_by_keys_and_read_aloud(server, new_page, preset, keys, spoken):
    session = Session(server, preset, 1, information="full", deadline=600).begin().play(2)
    person = Person(new_page(), session)
    person.wait_for_turn(3)
    for field in person.page.get_by_role("textbox").all():
        tab_to(field)
    person.page.keyboard.type(keys)
    expect(person.announcer).to_have_text(re.compile(rf"^Round 3: \S+ points?\. {spoken}"))
    opener = person.page.locator(".opener").first
    tab_to(opener)
    person.page.keyboard.press("Space")
    expect(person.page.locator(".opened .result")).to_have_text(person.result.text_content())
    person.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    assert serious_findings(person.page) == []
