"""A live session: takes people from the lobby through their games to payment."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from bots.engine import Engine
from games.chance import GroupKey
from games.errors import UserError
from lab.live.entries import stored_game
from lab.live.journal import GONE, REPLACED, Connection
from lab.live.ledger import Ledger
from lab.live.lobby import Lobby
from lab.live.seating import plan_groups, seat_for_latecomer
from lab.live.states import state_of
from lab.live.table import Table, end_game, misses_in_a_row
from lab.wording import instructions_for, seat_view
from records.log import encode_json
from records.session import GroupRecord, PersonRecord

MAX_TABS = 6


class LiveSession:
    """Everything here is synchronous, and runs on the server's event loop."""

    def __init__(self, ledger: Ledger, on_payments_changed: Callable[[], None]) -> None:
        self.ledger = ledger
        self.record = ledger.record
        self.on_payments_changed = on_payments_changed
        self.lobby = Lobby(ledger, self.start_if_full)
        self.tables = {
            group.number: Table(ledger, group, self._after_game)
            for group in self.record.groups
            if not group.finished and group.games[group.stage].begun
        }

    def resume(self) -> None:
        """Pick up after being read from the log. Tables wait until someone is back."""
        if not self.record.started:
            for person in self.record.people.values():
                if not person.left:
                    self.lobby.went(person, on_purpose=False)

    def close(self) -> None:
        """Stop all timers and let all tabs go, for a session that is deleted."""
        self.ledger.closed = True
        for tabs in self.ledger.tabs.values():
            for tab in tabs:
                tab.close(GONE)
        self.lobby.close()
        for table in self.tables.values():
            table.stop()

    # Coming and going

    def connect(self, code: str, label: str, tab: Connection) -> PersonRecord:
        """Let a tab in, and show it where its person is."""
        person = self.record.people.get(code)
        if person is None or person.left:
            self.ledger.note("arrived", participant=code, label=label)
            person = self.record.people[code]
        self.lobby.came(person)
        self.admit(person)
        if (table := self.table_of(person)) and not person.handed_over:
            table.welcome(person)
        tabs = self.ledger.tabs[code]
        tabs.append(tab)
        for oldest in tabs[:-MAX_TABS]:
            oldest.close(REPLACED)
        self.ledger.journal.send(tab, encode_json(state_of(person, self)))
        return person

    def disconnect(self, person: PersonRecord, tab: Connection, *, on_purpose: bool) -> None:
        """Hear that a tab is gone. A seat stays its person's."""
        self.ledger.tabs[person.code].remove(tab)
        if not self.record.started and not self.ledger.is_connected(person):
            self.lobby.went(person, on_purpose=on_purpose)

    def admit(self, person: PersonRecord) -> None:
        """Move on for someone who has just arrived or answered the consent text."""
        if not self.record.started:
            self.start_if_full()
            return
        wants_seat = self.lobby.may_play(person) and not person.group and not person.sent_home
        if wants_seat and (found := seat_for_latecomer(self.record)):
            group, seat = found
            self.ledger.note("seated", participant=person.code, group=group.number, seat=seat)
            self._write_instructions([person])

    def table_of(self, person: PersonRecord) -> Table | None:
        """Give the table at which a person is playing now."""
        return self.tables.get(person.group.number) if person.group and not person.joining else None

    def show(self, people: Iterable[PersonRecord]) -> None:
        """Send people their whole state."""
        for person in people:
            if self.ledger.is_connected(person):
                self.ledger.tell(person, state_of(person, self))

    # From the lobby to the end

    def start_if_full(self) -> None:
        """Start without the experimenter once every place is taken."""
        if not self.record.started and self.lobby.is_full():
            with suppress(UserError):  # Too few are left for a group: the experimenter decides.
                self.start()

    def start(self) -> None:
        """Form groups from those present."""
        groups, sent_home = plan_groups(self.record.design, self.lobby.present())
        for number, treatment, games, people in groups:
            engines = (Engine(g, self.record.seed, [GroupKey(1, number)], [*people]) for g in games)
            stored = [stored_game(engine) for engine in engines]
            self.ledger.note("group", group=number, treatment=treatment, games=stored)
            for seat, code in people.items():
                self.ledger.note("seated", participant=code, group=number, seat=seat)
        self._write_instructions(person for person in self.record.people.values() if person.group)
        # Whoever is still reading the consent text came on time, and is owed a seat or the fee.
        readers = [] if self.record.settings.latecomers else self.lobby.undecided()
        self._close_lobby(sent_home + readers)

    def begin_if_ready(self, group: GroupRecord) -> None:
        """Begin a group's next game once everyone is ready, but for those who were already away."""
        if group.finished or group.number in self.tables:
            return
        stage, limit = group.stage, self.record.settings.missed_limit
        reading = [person for person in group.people.values() if stage not in person.ready]
        if len(reading) < len(group.people) and all(
            person.joining or person.handed_over or misses_in_a_row(group, person.seat) >= limit
            for person in reading
        ):
            self.begin(group)

    def begin(self, group: GroupRecord) -> None:
        """Begin a group's next game."""
        self.ledger.note("begun", group=group.number, stage=group.stage)
        table = self.tables[group.number] = Table(self.ledger, group, self._after_game)
        table.open()
        self.show(group.people.values())

    def end(self) -> None:
        """End every game where it stands. Before the start, send everyone home."""
        if not self.record.started:
            self._close_lobby([code for code, who in self.record.people.items() if not who.left])
        for table in self.tables.values():
            table.stop()
        self.tables.clear()
        for group in self.record.groups:
            if not group.finished:
                while not group.finished:
                    end_game(self.ledger, group)
                self._after_game(group)

    def _close_lobby(self, sent_home: list[str]) -> None:
        self.lobby.close()
        self.ledger.note("started", sent_home=sent_home)
        self.show(self.record.people.values())
        self.on_payments_changed()

    def _after_game(self, group: GroupRecord) -> None:
        self.tables.pop(group.number, None)
        self.show(group.people.values())
        if group.finished:
            self.on_payments_changed()
            if self.record.finished:
                self.show(map(self.record.people.__getitem__, self.lobby.undecided()))

    def _write_instructions(self, people: Iterable[PersonRecord]) -> None:
        """Store the instructions, so that they are exported exactly as they are shown."""
        readers = defaultdict(list)
        for person in people:
            for stage in range(len(self.record.game_names)):
                html = instructions_for(seat_view(person, stage, self.record))
                readers[stage, html].append(person.code)
        for (stage, html), codes in readers.items():
            self.ledger.note("instructions", stage=stage, html=html, participants=codes)
