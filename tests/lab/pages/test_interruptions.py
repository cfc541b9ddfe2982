"""Whatever happens to a tab or to the server, one move is recorded and the person plays on."""

import json

from playwright.sync_api import expect

from tests.support.player import Person, begin, play
from tests.support.players import Session

SAVED_B = "Saved: B. Waiting for the others."


def actions_of(person):
    return [(row["round"], row["action"], row["actor"]) for row in person.exported()]


def with_a_partner(server, rounds_played=0):
    """A running game, and the socket client whom the first place's moves have to wait for."""
    session = Session(server, "minority_lab", 2, seed=1).begin().play(rounds_played)
    own, partner = sorted(session.players, key=lambda player: player.code != session.places[0])
    own.socket.close()
    return session, partner


def finish_round(partner, person, number):
    partner.move()
    partner.until("result")
    person.wait_for_result(number)


class Line:
    """Stands between a page and its socket, and can lose what passes either way."""

    def __init__(self, page):
        self.loses_requests = self.loses_answers = False
        self.lost = []
        page.route_web_socket("**/play/**", self._connect)

    def _connect(self, near):
        self.loses_requests = self.loses_answers = False
        self.near, far = near, near.connect_to_server()
        near.on_message(lambda text: self._pass(text, far, self.loses_requests))
        far.on_message(lambda text: self._pass(text, near, self.loses_answers))

    def _pass(self, text, onward, is_lost):
        if is_lost:
            self.lost.append(json.loads(text)["type"])
        else:
            onward.send(text)


def test_a_tab_closed_in_round_7_gives_back_seat_and_history(server, new_page):
    session, partner = with_a_partner(server, rounds_played=5)
    person = Person(new_page(), session)
    person.move(6, 0)
    finish_round(partner, person, 6)
    person.wait_for_turn(7)
    before = person.seat, person.history()
    person.page.close()

    person = Person(new_page(phone=True), session)
    person.wait_for_turn(7)
    assert (person.seat, person.history()) == before
    person.move(7, 1)
    finish_round(partner, person, 7)
    assert actions_of(person)[5:] == [("6", "A", "human"), ("7", "B", "human")]


def test_a_reload_before_or_after_choosing_loses_nothing(server, new_page):
    session, partner = with_a_partner(server)
    person = Person(new_page(), session)
    person.wait_for_turn(1)
    person.page.reload()
    person.move(1, 1)
    expect(person.status).to_have_text(SAVED_B)
    person.page.reload()
    expect(person.status).to_have_text(SAVED_B)
    expect(person.option(1)).to_have_attribute("aria-pressed", "true")
    person.page.keyboard.press("a")
    finish_round(partner, person, 1)
    assert actions_of(person) == [("1", "B", "human")]


def test_two_tabs_show_the_same_move_and_the_same_result(server, new_page):
    session, partner = with_a_partner(server)
    person = Person(new_page(), session)
    twin = person.another_tab()
    person.wait_for_turn(1)
    twin.move(1, 1)
    expect(person.status).to_have_text(SAVED_B)
    person.option(0).click(force=True)
    finish_round(partner, person, 1)
    twin.wait_for_result(1)
    assert person.history() == twin.history()
    assert actions_of(person) == [("1", "B", "human")]


def test_a_double_click_does_not_play_the_next_round_too(arrive):
    (person,) = begin(arrive("minority_lab"))
    person.wait_for_turn(1)
    person.page.clock.install(time=0)
    person.page.clock.pause_at(60)
    person.move(1, 1)
    # Against bots, round 2 is open before the second half of a slow double click lands.
    person.wait_for_result(1)
    person.page.clock.run_for(400)
    person.option(1).click(force=True, click_count=2)
    person.page.clock.resume()
    play([person], [[0]], first=2)
    assert actions_of(person) == [("1", "B", "human"), ("2", "A", "human")]


def test_a_move_survives_a_connection_that_drops_before_or_after_it_arrives(server, new_page):
    session, partner = with_a_partner(server)
    line = Line(page := new_page())
    person = Person(page, session)
    for number, lost in enumerate(["loses_requests", "loses_answers"], 1):
        person.wait_for_turn(number)
        setattr(line, lost, True)
        person.move(number, 1)
        expect(person.status).to_have_text("Sending: B…")
        while len(line.lost) < number:
            page.wait_for_timeout(10)
        line.near.close()
        expect(person.status).to_have_text(SAVED_B)
        expect(person.connection).to_be_empty()
        finish_round(partner, person, number)
    assert line.lost == ["move", "turn"]
    assert actions_of(person) == [("1", "B", "human"), ("2", "B", "human")]


def test_a_connection_that_only_looks_open_is_replaced(server, new_page):
    session, _ = with_a_partner(server)
    line = Line(page := new_page())
    page.clock.install()
    person = Person(page, session)
    person.wait_for_turn(1)
    line.loses_requests = line.loses_answers = True
    person.move(1, 1)
    page.clock.run_for(10_000)
    expect(person.status).to_have_text(SAVED_B)
    assert line.lost == ["move", "ping"]


def test_browsers_resume_by_themselves_after_the_server_is_killed(arrive, start_server):
    lab = start_server()
    early, late, slow = people = begin(arrive("minority_lab", 3, lab=lab, rounds=2, deadline=60))
    play(people, [(0, 1, 0)])
    before = [person.history() for person in people]
    early.move(2, 1)
    expect(early.status).to_have_text(SAVED_B)

    lab.kill()
    for person in people:
        expect(person.connection).to_have_text("No connection. Trying again…")
    expect(slow.page.get_by_role("timer", include_hidden=True)).to_be_empty()
    late.move(2, 1)
    lab.start()

    for person in people:
        expect(person.connection).to_be_empty()
    for person in (early, late):
        expect(person.status).to_have_text(SAVED_B)
    assert int(slow.page.get_by_role("timer").inner_text().split()[0]) > 45
    play([slow], [[0]], first=2)
    assert [person.history()[:1] for person in people] == before
    assert [actions_of(person)[1] for person in people] == [("2", a, "human") for a in "BBA"]


def test_a_deleted_session_says_so(arrive, server):
    (person,) = begin(arrive("minority_lab"))
    server.delete_session(person.session.code)
    expect(person.heading).to_have_text("This session is closed")
