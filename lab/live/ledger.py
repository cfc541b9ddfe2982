"""One session's way to the journal and to its people's tabs."""

import time
from collections import defaultdict
from typing import Any

from lab.live.journal import Connection, Journal
from records.log import Entry, Row, encode_json
from records.session import PersonRecord, SessionRecord


class Ledger:
    """The record, which changes only by `note`, and the open tabs, which hear only by `tell`."""

    def __init__(self, record: SessionRecord, entries: int, journal: Journal) -> None:
        self.record = record
        self.journal = journal
        self.entries = entries
        self.closed = False
        """The session is deleted, and nothing more is stored."""
        self.tabs: dict[str, list[Connection]] = defaultdict(list)

    def note(self, kind: str, /, **body: Any) -> None:
        """Apply an entry and queue it for the log."""
        entry = Entry(kind, {"time": round(time.time(), 3), **body})
        row = Row.of(self.record.code, self.entries, entry)
        self.record.apply(entry)
        self.entries += 1
        if not self.closed:
            self.journal.write(row)

    def is_connected(self, person: PersonRecord) -> bool:
        """Tell whether a person has the page open."""
        return bool(self.tabs.get(person.code))

    def tell(self, person: PersonRecord, message: dict[str, Any] | str) -> None:
        """Send a message to all of a person's tabs, once what was noted is committed."""
        if tabs := self.tabs.get(person.code):
            text = message if isinstance(message, str) else encode_json(message)
            for tab in tabs:
                self.journal.send(tab, text)
