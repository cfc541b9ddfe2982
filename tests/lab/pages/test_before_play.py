"""Consent, lobby, quiz, and the pages of those who get no seat or come late."""

from playwright.sync_api import expect

from tests.support.player import Person, begin, play
from tests.support.players import Session


def test_consent_leads_to_the_lobby_and_declining_to_the_show_up_fee(arrive):
    willing, unwilling = arrive("minority_lab", 2, places=4, consent="Agree?", show_up_fee=3)
    willing.press("I agree")
    willing.wait_for("lobby")
    expect(willing.main).to_contain_text(willing.code)
    unwilling.press("I do not agree")
    expect(unwilling.heading).to_have_text("You have chosen not to take part")
    expect(unwilling.main).to_contain_text(f"${unwilling.exported('payments')[0]['total']}")
    willing.session.console.do("start")
    willing.wait_for("instructions")
    expect(willing.main).to_contain_text("All of the other players are bots")


def test_surplus_and_late_people_are_told_where_they_stand(arrive, new_page):
    people = arrive("minority_lab", 3, places=4, people_per_group=2, show_up_fee=5)
    session = people[0].session
    for person in people:
        person.wait_for("lobby")
    session.console.do("start")
    for person in people:
        expect(person.main).not_to_have_attribute("data-phase", "lobby")
    (surplus,) = (each for each in people if each.main.get_attribute("data-phase") == "no_seat")
    expect(surplus.heading).to_have_text("There is no seat for you this time")
    expect(surplus.main).to_contain_text("You are paid for coming$5.00")
    assert surplus.exported("payments")[0]["total"] == "5.00"

    late = Person(new_page(phone=True), session, 3)
    expect(late.heading).to_have_text("The session has started without you")
    expect(late.main).not_to_contain_text("$")


def test_a_latecomer_takes_over_a_bots_seat_but_not_its_points(server, new_page):
    session = Session(server, "minority_classroom", 2, people=1, rounds=3, deadline=600)
    session.console.do("start")
    session.begin().play(2)
    (late,) = begin([Person(new_page(phone=True), session, 1)])
    expect(late.result).to_contain_text("This was before you joined.")
    assert [row["Points"] for row in late.history()] == ["before you 0"] * 2
    session.players[0].move()
    play([late], [[0]], first=3)
    (row,) = (row for row in late.exported() if row["actor"] == "human")
    late.press("Continue")
    expect(late.main).to_contain_text(f"Your score{float(row['payoff']):g} point")
    expect(late.main).not_to_contain_text("$")


def test_the_quiz_gives_hints_and_counts_each_attempt_once(arrive):
    (person,) = arrive("market_entry_limited", quiz=True)

    def answer(option):
        person.page.get_by_role("radio", name=option, exact=True).check()

    answer("6")
    person.press("Check my answers")
    expect(person.page.locator("form").get_by_role("alert")).to_have_text(
        "Please answer every question."
    )
    answer("Nothing")
    answer("Only what the computer draws at random")
    person.button("Check my answers").dblclick()
    hint = "Not quite. The group has 6 players, and you are one of them."
    expect(person.page.locator(".verdict")).to_have_text([hint, "Correct.", "Correct."])
    expect(person.page.get_by_role("radio", name="6")).to_be_focused()
    answer("5")
    person.press("Check my answers")
    begin([person])
    assert person.exported("participants")[0]["quiz_attempts"] == "2"


def test_the_experimenter_cuts_the_quiz_short_and_the_instructions_stay_in_reach(arrive):
    (person,) = arrive("minority_lab", quiz=True)
    instructions = person.page.locator(".prose")
    read_before = instructions.inner_text()
    person.session.console.do("begin")
    person.wait_for_turn(1)
    person.press("Instructions")
    assert instructions.inner_text() == read_before
    person.page.keyboard.press("a")
    person.press("Back to the game")
    play([person], [[1]])
    assert [row["action"] for row in person.exported()] == ["B"]
