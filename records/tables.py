"""The exported tables, made from sessions' records. Each column is declared with its meaning."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import numpy as np

from games.chance import GroupKey
from games.game import Coded
from games.history import History
from records.moves import Moves, Seating, moves_of
from records.payments import payment_of
from records.questionnaire import QUESTIONS
from records.session import HUMAN, STAND_IN, PersonRecord, SessionRecord

Table = Iterator[dict[str, Any]]

_WHO = {
    "session": "The session's code.",
    "participant": "The person's code, as in moves.csv.",
    "label": "The computer label or name that the person came in with.",
}

PAYMENT_COLUMNS = {
    **_WHO,
    "total": "The sum to pay: show_up_fee + earnings.",
    "show_up_fee": "Paid to whoever got a seat, was sent home or declined consent.",
    "earnings": "Points times exchange rate over all games, at least 0, rounded once to cents.",
    "currency": "The currency sign of the session.",
    "final": "1 once the payment can no longer change; else it is what ending now would pay.",
    "points": "Points in the paid rounds of the first game.",
    "paid_rounds": "Those rounds, separated by spaces.",
    "points_2": "The same for a second game.",
    "paid_rounds_2": "Its paid rounds.",
}

PARTICIPANT_COLUMNS = {
    **_WHO,
    "status": "seated, lobby, left (the lobby), declined (consent), sent_home or no_seat.",
    "arrived": "When the person first opened the page, in UTC.",
    "consent": "1 or 0; empty if it was not asked or not answered.",
    "group": "The group, as in moves.csv.",
    "seat": "The seat, as in moves.csv.",
    "treatment": "The group's treatment.",
    "moves": "Rounds in which the person moved.",
    "missed": "Rounds in which a bot stood in.",
    "quiz_attempts": "Quiz submissions, over all games.",
    "quiz_passed": "1 if every game's quiz was passed, 0 if not; empty if there was no quiz.",
    **{question.name: f"Exit questionnaire: {question.text}" for question in QUESTIONS},
}

EVENT_COLUMNS = {
    "session": _WHO["session"],
    "time": "When it happened, in UTC.",
    "event": "A console action, a quiz attempt, or an unplayed_move: one in a round still open "
    "or cut off by the end.",
    "group": "The group that it concerns, if any.",
    "participant": "The person that it concerns, if any.",
    "details": "The rest, as JSON.",
}


def moves(session: SessionRecord) -> Iterator[Moves]:
    """Give the rounds played so far, by group and game."""
    for group in session.groups:
        for record in group.games:
            if not len(record.outcomes):
                continue
            history = History(
                game=record.game,
                treatment=group.treatment,
                groups=[GroupKey(1, group.number)],
                rounds=len(record.outcomes),
                outcomes=record.outcomes.rounds(),
                models=Coded(np.array([record.model_of_seat]), record.models),
            )
            seating = None
            if len(record.seating):
                people = map(group.people.get, range(record.game.seats))
                codes = [person.code if person else None for person in people]
                seating = Seating(codes, **record.seating.rounds())
            config = session.settings.bearing_on_play()
            yield moves_of(history, session.preset, config, session.code, seating, session.version)


def payments(session: SessionRecord) -> Table:
    """Give a row for everyone who came."""
    for person in session.people.values():
        payment = payment_of(person, session)
        row = {
            **_who(person, session),
            "total": payment.total,
            "show_up_fee": payment.show_up_fee,
            "earnings": payment.earnings,
            "currency": session.settings.currency,
            "final": int(payment.final),
        }
        for suffix, game in zip(("", "_2"), payment.games, strict=False):
            row[f"points{suffix}"] = game.points
            row[f"paid_rounds{suffix}"] = " ".join(map(str, game.rounds))
        yield row


def participants(session: SessionRecord) -> Table:
    """Give a row for everyone who came."""
    for person in session.people.values():
        row = {
            **_who(person, session),
            "status": status_of(person, session),
            "arrived": _moment(person.arrived),
            "consent": None if person.consent is None else int(person.consent),
            **(person.answers or {}),
        }
        if group := person.group:
            played = (game.seating.rounds()["actor"] for game in group.games if len(game.seating))
            actors = [actor for of_game in played for actor in of_game[:, person.seat].tolist()]
            passed = all(person.passed_quiz(stage) for stage in range(len(group.games)))
            row |= {
                "group": group.number,
                "seat": person.seat + 1,
                "treatment": group.treatment,
                "moves": actors.count(HUMAN),
                "missed": actors.count(STAND_IN),
                "quiz_attempts": sum(map(len, person.quiz.values())),
                "quiz_passed": int(passed) if session.settings.quiz else None,
            }
        yield row


def status_of(person: PersonRecord, session: SessionRecord) -> str:
    """Say where a person ended up, or is now."""
    if person.group:
        return "seated"
    if person.sent_home:
        return "sent_home"
    if person.consent is False:
        return "declined"
    if person.left:
        return "left"
    return "no_seat" if session.started else "lobby"


def events(session: SessionRecord) -> Table:
    """Give what happened besides the rounds, in order of time."""
    bodies = [{"action": kind, **body} for kind, body in session.events]
    bodies += [
        {
            "action": "unplayed_move",
            "group": group.number,
            "participant": group.people[seat].code,
            "stage": stage,
            "round": len(record.outcomes) + 1,
            **move._asdict(),
        }
        for group in session.groups
        for stage, record in enumerate(group.games)
        for seat, move in record.open_moves.items()
    ]
    for body in sorted(bodies, key=lambda body: body["time"]):
        if "stage" in body:
            body["game"] = session.game_names[body.pop("stage")]
        yield {
            "session": session.code,
            "time": _moment(body.pop("time")),
            "event": body.pop("action"),
            "group": body.pop("group", None),
            "participant": body.pop("participant", None),
            "details": json.dumps(body, ensure_ascii=False) if body else None,
        }


def _who(person: PersonRecord, session: SessionRecord) -> dict[str, Any]:
    return {"session": session.code, "participant": person.code, "label": person.label}


def _moment(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
