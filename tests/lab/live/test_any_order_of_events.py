"""People, the experimenter, deadlines and restarts in random order, on a real log."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from games.design import Design
from games.errors import UserError
from lab.live.controls import Controls
from lab.live.entries import opening_entry
from lab.live.journal import Journal
from lab.live.ledger import Ledger
from lab.live.requests import Requests
from lab.live.session import LiveSession
from lab.live.states import state_of
from records.log import Location, Log, Row, encode_json
from records.payments import payment_of
from records.session import SessionRecord
from tests.support.players import any_move

PRESETS = ["minority_then_entry", "el_farol", "rps_a", "groves_ledyard", "dating_two_sided"]
PEOPLE = [f"p{number}" for number in range(6)]
STEPS = 120


class Page:
    """A tab that, like a browser, knows only what it was sent."""

    def __init__(self, shown):
        self.state, self.shown = {}, shown

    async def send(self, text):
        message = json.loads(text)
        if message["type"] == "state":
            self.state = message
        else:
            self.state |= {key: message[key] for key in ("turn", "total") if key in message}
        rounds = [message["played"]] if message["type"] == "result" else message.get("played", [])
        for played in rounds:
            key = self.state["view"]["stage"], played["round"]
            assert self.shown.setdefault(key, played) == played, "A shown result has changed."

    def close(self, code):
        pass


def gist(state):
    turn = state.get("turn") and state["turn"] | {"seconds": state["turn"]["seconds"] is None}
    return [turn, *map(state.get, ("phase", "total", "ready", "reason", "payment"))]


class Room:
    def __init__(self, location, chance):
        self.location, self.chance = location, chance
        self.journal = Journal(location)
        self.pages, self.shown = {}, {code: {} for code in PEOPLE}
        self.live = None
        self.restart()

    def stored(self):
        with Log(self.location) as log:
            return log.rows("s")

    def restart(self):
        if self.live:
            self.live.close()
        rows = self.stored()
        ledger = Ledger(SessionRecord.read(rows), len(rows), self.journal)
        self.live, self.pages = LiveSession(ledger, lambda: None), {}
        self.live.resume()

    def come(self, code):
        if code not in self.pages:
            self.pages[code] = Page(self.shown[code])
            self.live.connect(code, "", self.pages[code])

    def go(self, code):
        if code in self.pages:
            person = self.live.record.people[code]
            self.live.disconnect(person, self.pages.pop(code), on_purpose=True)

    def act(self, code):
        """Do what the page asks for."""
        if code not in self.pages:
            return self.come(code)
        state, requests = self.pages[code].state, Requests(self.live, self.live.record.people[code])
        stage = {"stage": state.get("view", {}).get("stage")}
        if state["phase"] == "consent":
            requests.consent({"given": self.chance.random() < 0.9})
        elif state["phase"] == "instructions" and not state["ready"]:
            requests.ready(stage)
        elif state["phase"] == "play" and state["turn"]["move"] is None:
            number = state["turn"]["round"]
            requests.move({**stage, "round": number, "move": any_move(state["view"], number)})
        return None

    def come_back(self, code):
        if code in self.pages:
            Requests(self.live, self.live.record.people[code]).back({})

    def intervene(self, code):
        controls = Controls(self.live)
        actions = [controls.start, controls.begin, controls.pause, controls.resume, controls.resume]
        actions.append(lambda: controls.hand_over(code))
        for number, table in self.live.tables.items():
            actions.append(lambda n=number, t=table: controls.close_round(n, t.stage, t.round))
        with suppress(UserError):
            (controls.end if self.chance.random() < 0.02 else self.chance.choice(actions))()

    def let_time_pass(self, code):
        for table in list(self.live.tables.values()):
            if table.seconds_left is not None:
                table._on_deadline()

    async def do(self, event, code):
        event(code)
        await asyncio.wait_for(self.journal.committed(), 10)
        for code, page in self.pages.items():
            fresh = json.loads(encode_json(state_of(self.live.record.people[code], self.live)))
            assert gist(page.state) == gist(fresh), f"{event.__name__} left a page out of date."


async def muddle_through(location, chance):
    room = Room(location, chance)
    events = [room.act, room.go, room.come_back, room.intervene, room.let_time_pass]
    events.append(lambda code: room.restart())
    for event in chance.choices(events, [30, 3, 2, 6, 3, 1], k=STEPS):
        await room.do(event, chance.choice(PEOPLE))

    with suppress(UserError):
        Controls(room.live).resume()
    for code in PEOPLE * 25:
        await room.do(room.act, code)
    room.live.close()
    return room


@pytest.mark.parametrize("seed", range(25))
def test_pages_stay_current_and_the_session_can_always_finish(seed, tmp_path, monkeypatch):
    # The apps, which hold the wording, can be imported only inside a server.
    monkeypatch.setattr("lab.live.session.instructions_for", lambda view: "")
    chance = random.Random(seed)
    values = {
        "seed": seed,
        "rounds": 6,
        "quiz": False,
        "deadline": 3600,
        "show_up_fee": 5,
        "consent": chance.choice(["", "May we?"]),
        "latecomers": chance.choice([True, False]),
        "missed_limit": chance.choice([1, 2]),
    }
    design, location = Design(PRESETS[seed % len(PRESETS)], values), Location(tmp_path)
    with Log(location) as log:
        log.create()
        log.append([Row.of("s", 0, opening_entry(design, PEOPLE))])

    room = asyncio.run(muddle_through(location, chance))

    stored = SessionRecord.read(room.stored())
    assert stored.finished
    for code, person in stored.people.items():
        total = str(payment_of(person, stored).total)
        assert room.pages[code].state["payment"]["total"] == total
        for (stage, number), played in room.shown[code].items():
            assert played["points"] == person.group.games[stage].points(person.seat)[number - 1]
