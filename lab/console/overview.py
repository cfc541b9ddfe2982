"""What the console shows, in sections that change at different rates."""

import math
from collections import Counter
from decimal import Decimal
from typing import Any

from games.errors import UserError
from games.presets import find_preset
from lab import otree_bridge as bridge
from lab.console.charts import BotCharts, LiveCharts
from lab.console.feed import Sections
from lab.console.progress import activity_of, phase_of
from lab.live.seating import plan_groups
from lab.live.session import LiveSession
from lab.runtime import runtime
from records.payments import payment_of
from records.session import GroupRecord, PersonRecord

LOG_LENGTH = 100


class Overview:
    """A session with people. What is costly and cannot change is worked out once."""

    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._record = session.record
        self._charts = LiveCharts(session.record)
        self._place = {code: place for place, code in enumerate(session.record.places, 1)}
        self._plan: dict[str, Any] = {"present": 0}
        self._paid: dict[str, Decimal] = {}
        self._actions: list[dict[str, Any]] = []
        self._events_read = 0

    def sections(self) -> Sections:
        """Each list about people is in their order of arrival."""
        session, people = self._session, self._record.people.values()
        return {
            "session": _summary(session),
            "plan": None if self._record.started else self._what_start_would_form(),
            "people": [self._identity(person) for person in people],
            "activities": [activity_of(person, session) for person in people],
            "connected": [int(session.ledger.is_connected(person)) for person in people],
            "attempts": [_quiz_attempts(person) for person in people],
            "groups": [self._group(group) for group in self._record.groups],
            "rounds": [self._round(group) for group in self._record.groups],
            "payments": self._payments(),
            "log": self._log(),
            "charts": self._charts.now(),
        }

    def _identity(self, person: PersonRecord) -> dict[str, Any]:
        return {
            "code": person.code,
            "name": person.label or f"P{self._place[person.code]}",
            "group": person.group and person.group.number,
            "seat": person.seat + 1,
        }

    def _group(self, group: GroupRecord) -> dict[str, Any]:
        return {
            "number": group.number,
            "treatment": group.treatment,
            "bots": group.games[0].game.seats - len(group.people),
            "rounds": [played.game.settings.rounds for played in group.games],
        }

    def _round(self, group: GroupRecord) -> dict[str, Any]:
        if not (table := self._session.tables.get(group.number)):
            return {"stage": group.stage, "played": sum(len(g.outcomes) for g in group.games)}
        seconds = table.seconds_left
        return {
            "stage": table.stage,
            "round": table.round,
            "running": table.running,
            "seconds": None if seconds is None else math.ceil(seconds),
        }

    def _what_start_would_form(self) -> dict[str, Any]:
        """Who sits where is left to chance, but the groups' sizes follow from the head count."""
        present = self._session.lobby.present()
        if len(present) != self._plan["present"]:
            self._plan = {"present": len(present)} | (self._plan_for(present) if present else {})
        return self._plan | {"undecided": len(self._session.lobby.undecided())}

    def _plan_for(self, present: list[str]) -> dict[str, Any]:
        try:
            groups, sent_home = plan_groups(self._record.design, present)
        except UserError as error:
            return {"refusal": str(error)}
        kinds = Counter((g.treatment, len(g.people), g.games[0].seats) for g in groups)
        return {
            "sent_home": len(sent_home),
            "groups": [
                {"count": count, "treatment": treatment, "people": people, "bots": seats - people}
                for (treatment, people, seats), count in kinds.items()
            ],
        }

    def _payments(self) -> dict[str, Any]:
        """Give the sums that are final, so that a group can be paid as soon as it has finished."""
        due = {}
        for code, person in self._record.people.items():
            if person.group and person.group.finished:
                if code not in self._paid:
                    self._paid[code] = payment_of(person, self._record).total
                due[code] = self._paid[code]
            elif person.sent_home or person.consent is False:
                due[code] = payment_of(person, self._record).total
        return {
            "each": {code: str(amount) for code, amount in due.items()},
            "total": str(sum(due.values())),
        }

    def _log(self) -> list[dict[str, Any]]:
        unread = self._record.events[self._events_read :]
        self._events_read += len(unread)
        self._actions += [body for kind, body in unread if kind == "console"]
        return self._actions[-LOG_LENGTH:]


class BotOverview:
    """A session of bots, which a worker plays and reads."""

    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._charts = BotCharts(session.record)

    def sections(self) -> Sections:
        """Give its state and, once it is played, its charts."""
        summary = _summary(self._session)
        if summary["phase"] == "failed":
            task = runtime.bot_sessions[summary["code"]]
            summary["failure"] = "It was stopped." if task.cancelled() else str(task.exception())
        charts = self._charts.now() if summary["phase"] == "done" else []
        return {"session": summary, "charts": charts}


def _summary(session: LiveSession) -> dict[str, Any]:
    record = session.record
    return {
        "code": record.code,
        "title": find_preset(record.preset).title,
        "phase": phase_of(session),
        "bots_only": record.settings.bots_only,
        "places": len(record.places),
        "paused": record.paused,
        "revealed": record.revealed,
        "ended_early": record.ended_early,
        "currency": record.settings.currency,
        "in_memory": bridge.in_memory(),
    }


def _quiz_attempts(person: PersonRecord) -> int:
    return len(person.quiz.get(person.group.stage, ())) if person.quiz and person.group else 0
