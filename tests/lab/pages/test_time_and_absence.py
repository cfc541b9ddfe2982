"""What the page says when time runs out, a bot stands in, or the experimenter steps in."""

from playwright.sync_api import expect

from tests.support.player import begin, play


def test_a_missed_deadline_is_explained_and_the_seat_can_be_taken_back(arrive):
    (person,) = begin(arrive("minority_lab", deadline=1, missed_limit=1, payoff="sign"))
    expect(person.status).to_have_text("A bot is playing for you.")
    for place in (person.result, person.announcer):
        expect(place).to_contain_text("−1 point")
        expect(place).to_contain_text("You missed this round. A bot stood in")
    assert person.history()[0]["Points"] == "missed −1"
    assert [row["actor"] for row in person.exported()] == ["stand_in"]

    person.press("I’m back")
    expect(person.status).to_have_text("Make your choice.")
    expect(person.page.get_by_role("timer")).to_contain_text(" s")
    expect(person.announcer).to_have_text("5 seconds left in round 2.")
    play([person], [[0]], first=2)
    assert person.exported()[1]["actor"] == "human"


def test_a_pause_stops_the_clock_and_the_buttons(arrive):
    (person,) = begin(arrive("minority_lab", deadline=60))
    timer = person.page.get_by_role("timer")
    person.wait_for_turn(1)
    expect(timer).to_be_visible()
    person.session.console.do("pause")
    expect(person.status).to_have_text("The experimenter has paused the game.")
    expect(timer).to_be_hidden()
    person.page.keyboard.press("a")
    person.session.console.do("resume")
    play([person], [[1]])
    assert [row["action"] for row in person.exported()] == ["B"]


def test_ending_early_leaves_the_last_result_and_then_the_payment(arrive):
    (person,) = begin(arrive("rpsd_stable_low"))
    play([person], [[3]])
    person.session.console.do("end")
    expect(person.status).to_have_text("The game is over.")
    person.press("Continue")
    expect(person.main).to_contain_text("The experimenter ended the session early.")
    (paid,) = person.exported("payments")
    expect(person.page.locator(".grand")).to_have_text(f"${paid['total']}")
