"""A table: one group playing one game live, on the engine that simulations use."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bots.engine import Engine
from games.chance import GroupKey
from lab.live.clock import Clock
from lab.live.entries import stored_outcomes
from lab.live.ledger import Ledger
from lab.live.telling import RoundTexts, rounds_for_seat
from records.log import encode_json
from records.payments import rounds_to_pay
from records.session import HUMAN, STAND_IN, GroupRecord, PersonRecord

# After a restart or an idle spell, the first to return must not use up the others' time.
RETURN_SECONDS = 5.0


class Table:
    """Built from the group's record, so a new table and one after a restart are the same thing."""

    def __init__(
        self, ledger: Ledger, group: GroupRecord, on_end: Callable[[GroupRecord], None]
    ) -> None:
        self.group, self.stage = group, group.stage
        self.record = group.games[self.stage]
        self.game = self.record.game
        self._ledger, self._on_end = ledger, on_end
        self._where = {"group": group.number, "stage": self.stage}
        self._clock = Clock(ledger.journal, self._on_deadline)
        self._engine = Engine(self.game, ledger.record.seed, [GroupKey(1, group.number)])
        self._engine.model_of_seat = np.array([self.record.model_of_seat])
        for index in range(len(self.record.outcomes)):
            self._engine.advance(self.record.outcomes.rounds(index, index + 1))
        self._totals = {seat: float(self.record.points(seat).sum()) for seat in group.people}
        self._misses = {seat: misses_in_a_row(group, seat) for seat in group.people}
        self.awaited = self._seats_to_await()
        """The seats whose moves the open round still waits for."""

    @property
    def round(self) -> int:
        """The open round, from 1."""
        return self._engine.round_index + 1

    @property
    def running(self) -> bool:
        """Whether the open round can close: it is not paused, and someone is there to play."""
        return self._clock.running

    @property
    def seconds_left(self) -> float | None:
        """The time to choose, if a deadline is running."""
        return self._clock.seconds_left

    def is_away(self, person: PersonRecord) -> bool:
        """Tell whether the group has stopped waiting for a person."""
        limit = self._ledger.record.settings.missed_limit
        return person.handed_over or self._misses.get(person.seat, 0) >= limit

    def total(self, person: PersonRecord) -> float:
        """Give a person's points so far."""
        if person.seat not in self._totals:  # A latecomer.
            self._totals[person.seat] = float(self.record.points(person.seat).sum())
        return round(self._totals[person.seat], 9)

    def turn(self, person: PersonRecord) -> dict[str, Any]:
        """Give what a person needs to know about the open round."""
        move = self.record.open_moves.get(person.seat)
        return {
            "round": self.round,
            "seconds": self._clock.seconds_left,
            "paused": self._ledger.record.paused,
            "away": self.is_away(person),
            "move": move.move if move else None,
        }

    # What people do

    def take_move(self, person: PersonRecord, round_number: Any, sent: Any) -> bool:
        """Record a seat's first move in the open round. Any other only gets the turn again."""
        seat = person.seat
        if round_number != self.round or seat in self.record.open_moves:
            self._tell_turn(person)
            return False
        self.game.read_move(seat, sent)
        self._ledger.note(
            "move",
            **self._where,
            round=self._engine.round_index,
            seat=seat,
            move=sent,
            response_ms=round(self._clock.elapsed * 1000),
        )
        self._misses[seat] = 0
        self.awaited.discard(seat)
        if not self.running:
            self.refresh()
        elif self.awaited:
            self._tell_turn(person)
        else:
            self.close_round()
        return True

    def preview(self, person: PersonRecord, sent: Any) -> dict[str, Any]:
        """Give what the treatment lets a person know about a move before making it."""
        move = self.game.read_move(person.seat, sent)
        feedback = self.game.preview(person.seat, move, self._engine.previous)
        return rounds_for_seat(feedback, person.seat)[0] if feedback else {}

    def welcome(self, person: PersonRecord) -> None:
        """Wait again for someone who is back. One more miss is enough to stop waiting."""
        limit = self._ledger.record.settings.missed_limit
        self._misses[person.seat] = min(self._misses.get(person.seat, 0), limit - 1)
        self.refresh(person)

    # What the session does

    def open(self) -> None:
        """Start the clock of a new round, if anyone is there to play it."""
        self._clock.stop()
        if self.awaited and not self._engine.over and not self._ledger.record.paused:
            self._start_clock()

    def refresh(self, changed: PersonRecord | None = None) -> None:
        """Follow a change in who is there, or a pause, and tell those whom it concerns."""
        self.awaited = self._seats_to_await()
        was_running = self.running
        if self._ledger.record.paused or not (self.awaited or self.record.open_moves):
            self._clock.stop()
        elif not self.awaited:
            self.close_round()
            return
        elif not was_running:
            self._start_clock(RETURN_SECONDS)
        everyone = changed is None or was_running != self.running
        for person in self._players():
            if everyone or person is changed:
                self._tell_turn(person)

    def close_round(self) -> None:
        """Play the open round, with bots standing in for whoever has not moved."""
        engine, moved, players = self._engine, self.record.open_moves, self._players()
        moves = engine.bot_moves().copy()
        for seat, move in moved.items():
            moves[..., 0, seat] = self.game.read_move(seat, move.move)
        outcome = engine.resolve(moves)
        (stored,) = stored_outcomes(outcome)
        stand_ins = [person.seat for person in players if person.seat not in moved]
        self._ledger.note(
            "round", **self._where, round=engine.round_index, outcome=stored, stand_ins=stand_ins
        )
        texts = RoundTexts(engine.advance(outcome))
        for seat in stand_ins:
            self._misses[seat] = self._misses.get(seat, 0) + 1
        points, missed = stored["payoff"], self.record.missed_payoff
        for seat in self._totals:
            self._totals[seat] += points[seat] if seat in moved else missed

        self.awaited = self._seats_to_await()
        self.open()
        turns: dict[bool, str] = {}  # With no moves made yet, only `away` tells turns apart.
        for person in players:
            seat, away = person.seat, person.seat not in self.awaited
            if away not in turns:
                turns[away] = "null" if engine.over else encode_json(self.turn(person))
            played = texts.for_seat(
                seat,
                round=engine.round_index,
                actor="human" if seat in moved else "stand_in",
                points=points[seat] if seat in moved else missed,
            )
            total = self.total(person)
            text = f'{{"type":"result","played":{played},"total":{total},"turn":{turns[away]}}}'
            self._ledger.tell(person, text)
        if engine.over:
            self.end()

    def end(self) -> None:
        """End the game where it stands."""
        self.stop()
        end_game(self._ledger, self.group)
        self._on_end(self.group)

    def stop(self) -> None:
        """Cancel the deadline."""
        self._clock.stop()

    def _on_deadline(self) -> None:
        if self.record.open_moves or any(map(self._ledger.is_connected, self._players())):
            self.close_round()
        else:
            self._clock.stop()

    def _start_clock(self, extra: float = 0.0) -> None:
        deadline = self.game.settings.deadline
        self._clock.start(None if deadline == "none" else deadline + extra)

    def _players(self) -> list[PersonRecord]:
        return [person for person in self.group.people.values() if not person.joining]

    def _seats_to_await(self) -> set[int]:
        here = {person.seat for person in self._players() if not self.is_away(person)}
        return here - self.record.open_moves.keys()

    def _tell_turn(self, person: PersonRecord) -> None:
        self._ledger.tell(person, {"type": "turn", "turn": self.turn(person)})


def end_game(ledger: Ledger, group: GroupRecord) -> None:
    """End a group's current game, and fix the rounds that it pays."""
    paid = rounds_to_pay(group.games[group.stage], ledger.record.seed, group.number)
    ledger.note("ended", group=group.number, stage=group.stage, paid_rounds=paid)


def misses_in_a_row(group: GroupRecord, seat: int) -> int:
    """Count a seat's missed rounds since its last move, back through earlier games."""
    misses = 0
    for record in reversed(group.games):
        if seat in record.open_moves:
            break
        if len(record.seating):
            actors = record.seating.rounds()["actor"][::-1, seat]
            moved = np.flatnonzero(actors == HUMAN)
            misses += int((actors[: moved[0] if len(moved) else None] == STAND_IN).sum())
            if len(moved):
                break
    return misses
