"""What the experimenter may do. Every action that takes effect is logged."""

from typing import Any

from games.errors import UserError
from lab.live.session import LiveSession


class Controls:
    """An action that no longer fits, as after a double click, is refused and changes nothing."""

    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._record = session.record

    def start(self) -> None:
        """Form groups from those who are in the lobby."""
        if self._record.started:
            raise UserError("The session has already started.")
        if not self._session.lobby.present():
            raise UserError("Nobody is in the lobby yet.")
        self._session.start()
        self._log("start")

    def begin(self) -> None:
        """Cut instructions and quiz short for every group that is still at them."""
        tables = self._session.tables
        reading = [g for g in self._record.groups if not g.finished and g.number not in tables]
        if not reading:
            raise UserError("No group is waiting to begin.")
        self._log("begin")
        for group in reading:
            self._session.begin(group)

    def pause(self) -> None:
        """Stop all deadlines, and let no round close by itself."""
        self._set_paused(paused=True)

    def resume(self) -> None:
        """Play on, with a fresh deadline."""
        self._set_paused(paused=False)

    def close_round(self, group: int, stage: int, round_number: int) -> None:
        """Play a group's open round now, with stand-ins for whoever has not moved."""
        table = self._session.tables.get(group)
        if table is None or (table.stage, table.round) != (stage, round_number):
            raise UserError(f"Round {round_number} of group {group} is not open.")
        self._log("close_round", group=group, stage=stage, round=round_number)
        table.close_round()

    def hand_over(self, participant: str) -> None:
        """Stop waiting for a person. A bot stands in until they take the seat back."""
        person = self._record.people.get(participant)
        if person is None or person.group is None or person.group.finished:
            raise UserError("That person is not playing.")
        if person.handed_over:
            raise UserError("A bot already has that seat.")
        self._log("hand_over", group=person.group.number, participant=participant)
        if table := self._session.table_of(person):
            table.refresh(person)
        else:
            self._session.begin_if_ready(person.group)

    def end(self) -> None:
        """End the session now, and pay for the rounds that were played."""
        if self._record.finished:
            raise UserError("The session is already over.")
        self._log("end")
        self._session.end()

    def reveal(self) -> None:
        """Show results and predictions on the projector."""
        self._set_revealed(revealed=True)

    def hide(self) -> None:
        """Take them off it again."""
        self._set_revealed(revealed=False)

    def _set_revealed(self, *, revealed: bool) -> None:
        if self._record.revealed == revealed:
            raise UserError(f"The results are already {'shown' if revealed else 'hidden'}.")
        self._log("reveal" if revealed else "hide")

    def _set_paused(self, *, paused: bool) -> None:
        if self._record.finished:
            raise UserError("The session is already over.")
        if self._record.paused == paused:
            raise UserError(f"The session is {'already' if paused else 'not'} paused.")
        self._log("pause" if paused else "resume")
        for table in list(self._session.tables.values()):
            table.refresh()

    def _log(self, action: str, **details: Any) -> None:
        self._session.ledger.note("console", action=action, **details)
