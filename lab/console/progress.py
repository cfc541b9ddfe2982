"""Where a session and each of its people stand."""

from typing import Literal

from lab.live.session import LiveSession
from lab.runtime import runtime
from records.session import PersonRecord, SessionRecord
from records.tables import status_of

Phase = Literal["lobby", "instructions", "play", "done", "bots", "failed"]


def phase_of(session: LiveSession) -> Phase:
    """A session is at play as long as any group is."""
    record = session.record
    if record.settings.bots_only:
        return _phase_of_bots(record)
    if not record.started:
        return "lobby"
    if session.tables:
        return "play"
    return "done" if record.finished else "instructions"


def _phase_of_bots(record: SessionRecord) -> Phase:
    task = runtime.bot_sessions.get(record.code)
    if task and not task.done():
        return "bots"
    return "failed" if task and (task.cancelled() or task.exception()) else "done"


def activity_of(person: PersonRecord, session: LiveSession) -> str:
    """Say in one word what a person is doing. `console/words.js` has each word's meaning."""
    record, group = session.record, person.group
    if group is None:
        status = status_of(person, record)
        return "consent" if status == "lobby" and not session.lobby.may_play(person) else status
    if table := session.table_of(person):
        if person.seat in table.record.open_moves:
            return "chosen"
        if person.seat in table.awaited:
            return "choosing"
        return "handed_over" if person.handed_over else "away"
    if group.finished:
        is_due = record.settings.questionnaire and person.answers is None
        return "questionnaire" if is_due else "done"
    return _before_play(person, group.stage)


def _before_play(person: PersonRecord, stage: int) -> str:
    if person.handed_over:
        return "handed_over"
    if stage in person.ready:
        return "ready"
    return "failing" if stage in person.quiz and not person.passed_quiz(stage) else "reading"
