"""What the projector shows.

The whole room reads it. Until the experimenter reveals the results it gets only counts of people
and rounds: no label, treatment, outcome or prediction, and not the preset's title, which frames
the game.
"""

import math
from collections import Counter
from typing import Any

from lab.console.charts import BotCharts, LiveCharts
from lab.console.feed import Sections
from lab.console.progress import activity_of, phase_of
from lab.live.session import LiveSession


class Projection:
    """One projector's view of a session."""

    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._record = record = session.record
        self._charts = BotCharts(record) if record.settings.bots_only else LiveCharts(record)

    def sections(self) -> Sections:
        """A session of bots has no treatment to break, so its results are shown at once."""
        record, room = self._record, self._room()
        is_shown = room["phase"] == "done" if record.settings.bots_only else record.revealed
        return {"room": room, "charts": self._charts.now() if is_shown else []}

    def _room(self) -> dict[str, Any]:
        session, record = self._session, self._record
        doing = Counter(activity_of(person, session) for person in record.people.values())
        seated = sum(len(group.people) for group in record.groups)
        return {
            "phase": phase_of(session),
            "paused": record.paused,
            "joinable": not record.settings.bots_only
            and (not record.started or (record.settings.latecomers and not record.finished)),
            "people": seated if record.started else doing["lobby"],
            "ready": doing["ready"],
            "chosen": doing["chosen"],
            "choosing": doing["choosing"],
            **self._rounds(),
        }

    def _rounds(self) -> dict[str, Any]:
        """The game's length is told only if all groups share it, and a deadline only for one."""
        tables = self._session.tables.values()
        if not tables:
            return {}
        lengths = {played.game.settings.rounds for g in self._record.groups for played in g.games}
        seconds = next(iter(tables)).seconds_left if len(self._record.groups) == 1 else None
        return {
            "slowest": min(table.round for table in tables),
            "fastest": max(table.round for table in tables),
            "rounds": lengths.pop() if len(lengths) == 1 else None,
            "seconds": None if seconds is None else math.ceil(seconds),
        }
