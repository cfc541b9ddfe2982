"""Users' text stays text, and large or long games still fit on a phone."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.player import Person, play
from tests.support.players import Session

MARKUP = "<b>x</b>"
LONG_LABELS = "Take the long northern highway,Stay_on_the_southern_side_road"
NARROW_PHONE = {"width": 360, "height": 640}


@pytest.mark.parametrize("preset", ["market_entry_full", "rps_a"])
def test_labels_consent_and_currency_stay_text(server, new_page, preset):
    labels = [MARKUP, 'a"><img src=x>', "&amp;"][: 3 if preset == "rps_a" else 2]
    settings = {"consent": f"{MARKUP}\n<img src=x>", "currency": MARKUP, "labels": ",".join(labels)}
    session = Session(server, preset, 2, 0, rounds=1, show_up_fee=1, quiz=True, **settings)
    person = Person(new_page(), session, query="?" + urlencode({"participant_label": MARKUP}))

    def shows_as_text(*places):
        for place in places:
            expect(person.page.locator(place)).to_contain_text(MARKUP)
        expect(person.page.locator("img, b:text-is('x')")).to_have_count(0)

    shows_as_text(".consent")
    person.press("I agree")
    shows_as_text(".facts")
    session.console.do("start")
    shows_as_text(".prose", "form")
    session.console.do("begin")
    expect(person.page.locator(".choice span")).to_have_text(labels)
    play([person], [[0]])
    shows_as_text(".story", ".tally", ".reference", ".history", "#announcer", "dialog")
    person.press("Continue")
    shows_as_text(".grand", ".facts")


@pytest.mark.parametrize(
    ("preset", "rounds", "settings"),
    [
        ("minority_lab", 99, {"payoff": "linear"}),
        ("el_farol", 2, {"seats": 200, "labels": LONG_LABELS, "deadline": 600}),
        ("rps_a", 2, {"labels": f"{LONG_LABELS},Third", "deadline": 600}),
        ("groves_ledyard_full", 2, {"seats": 10}),
        ("dating_two_sided", 2, {"seats": 200}),
    ],
)
def test_large_games_fit_a_narrow_phone(server, new_page, preset, rounds, settings):
    session = Session(server, preset, 1, seed=1, information="full", **settings)
    page = new_page(phone=True)
    page.set_viewport_size(NARROW_PHONE)
    person = Person(page, session.begin().play(rounds))
    person.wait_for_turn(rounds + 1)
    for part in ("html", "h1", ".history > .scroll", ".choice", ".facts dd"):
        fits = "(all) => all.every((each) => each.scrollWidth <= each.clientWidth)"
        assert page.locator(part).evaluate_all(fits), part
    expect(page.locator(".choice, .typed .button").first).to_be_in_viewport()
    if page.locator(".choice").count():
        expect(page.locator(".earned")).to_be_in_viewport()


def test_the_buttons_of_a_phone_never_scroll_the_result_away(server, new_page):
    session = Session(server, "market_entry_full", 1, rounds=13).begin().play(12)
    person = Person(new_page(phone=True), session)
    person.wait_for_turn(13)
    person.option(1).focus()
    person.option(0).tap()
    expect(person.status).to_be_focused()
    assert person.page.evaluate("scrollY") == 0


def test_only_as_many_rounds_stay_on_screen_as_the_treatment_allows(server, new_page):
    session = Session(server, "minority_lab", 1, history=2).begin().play(3)
    person = Person(new_page(), session)
    play([person], [[0]], first=4)
    assert [row["Round"] for row in person.history()] == ["3", "4"]
    expect(person.page.locator(".chart-dots")).to_have_attribute("d", re.compile("^(M[^M]+){2}$"))


def test_a_long_history_comes_a_hundred_rounds_at_a_time(server, new_page):
    session = Session(server, "minority_lab", 1, rounds=200).begin().play(104)
    person = Person(new_page(), session)
    play([person], [[0]], first=105)
    assert len(person.history()) == 100
    person.press("Show earlier rounds")
    assert [row["You"] for row in person.history()] == [row["action"] for row in person.exported()]
    expect(person.button("Show earlier rounds")).to_be_hidden()
