"""The whole of what a person's page shows. `docs/protocol.md` describes each phase."""

from typing import TYPE_CHECKING, Any

from lab.live.telling import visible_rounds
from lab.wording import quiz_for, seat_view
from records.payments import payment_of
from records.questionnaire import MAX_ANSWER, QUESTIONS
from records.session import GroupRecord, PersonRecord, SessionRecord

if TYPE_CHECKING:
    from lab.live.session import LiveSession

State = dict[str, Any]


def state_of(person: PersonRecord, session: "LiveSession") -> State:
    """Give the message that draws a person's page from nothing."""
    record = session.record
    if person.group is None:
        state = _without_seat(person, record)
    elif not person.group.finished:
        state = _in_game(person, person.group, session)
    elif record.settings.questionnaire and person.answers is None:
        questions = [question._asdict() for question in QUESTIONS]
        state = {"phase": "questionnaire", "questions": questions, "max_length": MAX_ANSWER}
    else:
        state = {"phase": "done", "payment": _payment(person, record)}
    return {"type": "state", "label": person.label, "code": person.code, **state}


def is_asked_to_consent(person: PersonRecord, record: SessionRecord) -> bool:
    """Only someone who could still get a seat is asked."""
    may_yet_play = not record.started or (record.settings.latecomers and not record.finished)
    return bool(record.settings.consent) and person.consent is None and may_yet_play


def _without_seat(person: PersonRecord, record: SessionRecord) -> State:
    if is_asked_to_consent(person, record):
        return {"phase": "consent", "text": record.settings.consent}
    if person.consent is False:
        reason = "declined"
    elif not record.started:
        return {"phase": "lobby"}
    else:
        reason = "sent_home" if person.sent_home else "late"
    return {"phase": "no_seat", "reason": reason, "payment": _payment(person, record)}


def _in_game(person: PersonRecord, group: GroupRecord, session: "LiveSession") -> State:
    stage, record = group.stage, session.record
    view = seat_view(person, stage, record)
    state = {"view": view.for_page(), "instructions": person.instructions[stage]}
    if table := session.table_of(person):
        return state | {
            "phase": "play",
            "played": visible_rounds(table.record, person.seat),
            "total": table.total(person),
            "turn": table.turn(person),
        }
    is_due = record.settings.quiz and not person.passed_quiz(stage)
    questions = quiz_for(view) if is_due else []
    return state | {
        "phase": "instructions",
        "quiz": [{"text": question.text, "options": question.options} for question in questions],
        "ready": stage in person.ready,
    }


def _payment(person: PersonRecord, record: SessionRecord) -> State:
    payment = payment_of(person, record)
    games = []
    for pay, played in zip(payment.games, person.group.games if person.group else [], strict=True):
        rule = played.game.settings.pay
        listed = [] if rule == "all" else list(zip(pay.rounds, pay.round_points, strict=True))
        games.append(
            {
                "pay": rule,
                "rounds_played": len(played.outcomes),
                "paid_rounds": listed,
                "points": pay.points,
                "exchange_rate": pay.exchange_rate,
            }
        )
    return {
        "currency": record.settings.currency,
        "total": str(payment.total),
        "show_up_fee": str(payment.show_up_fee),
        "earnings": str(payment.earnings),
        "games": games,
        "ended_early": bool(person.group and person.group.ended_early),
    }
