"""The lobby: who is there before the start."""

import asyncio
from collections.abc import Callable

from lab.live.ledger import Ledger
from records.session import PersonRecord

# A phone that locks drops its connection without a word, and has not left.
SILENCE_SECONDS = 120.0
# A page that is closed says so. So does one that is only reloaded, and is back in a moment.
RELOAD_SECONDS = 2.0


class Lobby:
    """Notes that someone has left, once they have been gone for long enough."""

    def __init__(self, ledger: Ledger, on_change: Callable[[], None]) -> None:
        self._ledger = ledger
        self._on_change = on_change
        self._departures: dict[str, asyncio.TimerHandle] = {}

    def may_play(self, person: PersonRecord) -> bool:
        """Tell whether a person has given consent, or needs to give none."""
        return bool(person.consent) or not self._ledger.record.settings.consent

    def present(self) -> list[str]:
        """Give those who would get a seat now, in the order of their places."""
        record = self._ledger.record
        arrived = filter(None, map(record.people.get, record.places))
        return [person.code for person in arrived if self.may_play(person) and not person.left]

    def undecided(self) -> list[str]:
        """Give those who are still reading the consent text."""
        return [
            code
            for code, person in self._ledger.record.people.items()
            if not (person.left or person.consent is False or self.may_play(person))
        ]

    def is_full(self) -> bool:
        """Tell whether every place is taken, and everyone has answered the consent text."""
        record = self._ledger.record
        return len(record.people) == len(record.places) and not self.undecided()

    def came(self, person: PersonRecord) -> None:
        """Hear that a person has the page open."""
        if departure := self._departures.pop(person.code, None):
            departure.cancel()

    def went(self, person: PersonRecord, *, on_purpose: bool) -> None:
        """Hear that a person's last tab is gone."""
        self.came(person)
        delay = RELOAD_SECONDS if on_purpose else SILENCE_SECONDS
        loop = asyncio.get_running_loop()
        self._departures[person.code] = loop.call_later(delay, self._leave, person)

    def close(self) -> None:
        """Stop watching."""
        for departure in self._departures.values():
            departure.cancel()
        self._departures.clear()

    def _leave(self, person: PersonRecord) -> None:
        self._ledger.note("left", participant=person.code)
        self._on_change()
