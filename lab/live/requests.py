"""What a participant may ask of the server. A tab speaks only for its own person."""

from typing import Any

from games.errors import UserError
from lab.live.session import LiveSession
from lab.live.states import is_asked_to_consent
from lab.wording import quiz_for, seat_view
from records.questionnaire import read_answers
from records.session import PersonRecord

MAX_QUIZ_ATTEMPTS = 200

Message = dict[str, Any]


class Requests:
    """Each request is safe to repeat, since a tab resends whatever it has had no answer to."""

    def __init__(self, session: LiveSession, person: PersonRecord) -> None:
        self._session = session
        self._person = person
        self._record = session.record
        self._ledger = session.ledger

    def move(self, message: Message) -> bool:
        """Make a move, and tell whether it was recorded."""
        table = self._session.table_of(self._person)
        if table is None or message.get("stage") != table.stage:
            self._show()
            return False
        return table.take_move(self._person, message.get("round"), message.get("move"))

    def preview(self, message: Message) -> Message:
        """Ask what a move would lead to."""
        table = self._session.table_of(self._person)
        reply = {"type": "preview", "move": message.get("move"), "round": table and table.round}
        try:
            return reply | {"preview": table.preview(self._person, reply["move"]) if table else {}}
        except UserError as error:
            return reply | {"error": str(error)}

    def back(self, message: Message) -> None:
        """Take the seat back from its stand-in."""
        if self._person.handed_over:
            self._note("returned")
        if table := self._session.table_of(self._person):
            table.welcome(self._person)

    def consent(self, message: Message) -> None:
        """Agree to the consent text, or decline."""
        if not isinstance(message.get("given"), bool):
            raise UserError("Say whether you agree.")
        if is_asked_to_consent(self._person, self._record):
            self._note("consent", given=message["given"])
            self._session.admit(self._person)
            if not message["given"]:
                self._session.on_payments_changed()
        self._show()

    def quiz(self, message: Message) -> Message | None:
        """Answer the quiz, and get the marks."""
        stage = self._stage_being_read(message)
        if stage is None or not self._record.settings.quiz or self._person.passed_quiz(stage):
            self._show()
            return None
        questions = quiz_for(seat_view(self._person, stage, self._record))
        answers = message.get("answers")
        if not isinstance(answers, list) or [type(a) for a in answers] != [int] * len(questions):
            raise UserError("Answer every question.")
        if len(self._person.quiz.get(stage, [])) >= MAX_QUIZ_ATTEMPTS:
            raise UserError("That was the last attempt. Please ask the experimenter for help.")
        marks = [given == asked.answer for given, asked in zip(answers, questions, strict=True)]
        self._note("quiz", stage=stage, answers=answers, marks=marks)
        if all(marks):
            self._show()
            return None
        hints = [None if right else q.hint for right, q in zip(marks, questions, strict=True)]
        return {"type": "marks", "marks": marks, "hints": hints}

    def ready(self, message: Message) -> None:
        """Say that the instructions are read."""
        person, stage = self._person, self._stage_being_read(message)
        if person.group and stage is not None and stage not in person.ready:
            if self._record.settings.quiz and not person.passed_quiz(stage):
                raise UserError("Answer the questions first.")
            self._note("ready", stage=stage)
            self.back(message)
            self._session.begin_if_ready(person.group)
        self._show()

    def questionnaire(self, message: Message) -> None:
        """Answer the exit questionnaire."""
        person = self._person
        is_due = self._record.settings.questionnaire and person.answers is None
        if is_due and person.group and person.group.finished:
            self._note("questionnaire", answers=read_answers(message.get("answers")))
        self._show()

    def _stage_being_read(self, message: Message) -> int | None:
        group = self._person.group
        if not group or group.finished or self._session.table_of(self._person):
            return None
        return group.stage if message.get("stage") == group.stage else None

    def _note(self, kind: str, **body: Any) -> None:
        self._ledger.note(kind, participant=self._person.code, **body)

    def _show(self) -> None:
        self._session.show([self._person])
