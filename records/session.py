"""A session as the log tells it.

The live server, a restart and the exports all build this record by applying the same entries in
the same order, so they cannot disagree.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from games.arrays import Array
from games.design import Design, load_game
from games.game import AnyGame
from games.history import GrowingStack
from games.settings import SessionSettings
from records.log import Entry, Row

ACTORS = ("human", "bot", "stand_in")
HUMAN, BOT, STAND_IN = range(3)


class Move(NamedTuple):
    """A person's move in the open round."""

    move: Any
    time: float
    response_ms: int


@dataclass(eq=False)
class GameRecord:
    """One group's play of one game."""

    game: AnyGame
    models: list[str]
    model_of_seat: list[int]
    missed_payoff: float
    begun: bool = False
    outcomes: GrowingStack = field(default_factory=GrowingStack)
    seating: GrowingStack = field(default_factory=GrowingStack)
    """Each round's `actor`, `time` and `response_ms`; empty in a session of bots."""
    open_moves: dict[int, Move] = field(default_factory=dict)
    paid_rounds: list[int] | None = None
    """Set when the game ends. Rounds, like seats and stages, count from 0 in the log."""

    @property
    def ended(self) -> bool:
        """Whether the game is over, at its last round or before."""
        return self.paid_rounds is not None

    def points(self, seat: int) -> Array:
        """Give what each round counts for the person in a seat."""
        if not len(self.seating):
            return np.zeros(0)
        played = self.seating.rounds()["actor"][:, seat] == HUMAN
        return np.where(played, self.outcomes.rounds()["payoff"][:, seat], self.missed_payoff)


@dataclass(eq=False)
class GroupRecord:
    """A group, which stays together for all games of the session."""

    number: int
    treatment: str
    games: list[GameRecord]
    people: dict[int, "PersonRecord"] = field(default_factory=dict)
    ended_early: bool = False
    """The experimenter ended the session before this group had finished."""

    @property
    def stage(self) -> int:
        """The index of the game that is under way or next; past the last when all are over."""
        return sum(game.ended for game in self.games)

    @property
    def finished(self) -> bool:
        """Whether the group has ended all its games."""
        return self.games[-1].ended


@dataclass(eq=False)
class PersonRecord:
    """Someone who opened the session's page."""

    code: str
    label: str
    arrived: float
    left: bool = False
    """Left the lobby, and has not come back."""
    consent: bool | None = None
    group: GroupRecord | None = None
    seat: int = -1
    joining: bool = False
    """A latecomer who is still reading the instructions, while the seat's bot plays on."""
    sent_home: bool = False
    """Was there at the start, got no seat, and is owed the show-up fee."""
    handed_over: bool = False
    """The experimenter gave the seat to its stand-in, and the person has not come back."""
    instructions: dict[int, str] = field(default_factory=dict)
    """For each stage, the HTML that was shown."""
    quiz: dict[int, list[list[bool]]] = field(default_factory=dict)
    """For each stage, every attempt's marks."""
    ready: set[int] = field(default_factory=set)
    answers: dict[str, str] | None = None

    def passed_quiz(self, stage: int) -> bool:
        """Tell whether an attempt at a game's quiz had no mistake."""
        return any(map(all, self.quiz.get(stage, [])))


class SessionRecord:
    """The state of a session after the entries applied so far."""

    def __init__(self, code: str, opening: Entry) -> None:
        self.code = code
        self.created: float = opening.body["time"]
        self.preset: str = opening.body["preset"]
        self.values: dict[str, Any] = opening.body["values"]
        self.version: str = opening.body["version"]
        self.game_names: list[str] = opening.body["games"]
        self.places: list[str] = opening.body["participants"]
        self.settings = SessionSettings.read(opening.body["session"])
        self.seed = int(self.settings.seed)
        self.people: dict[str, PersonRecord] = {}
        self.groups: list[GroupRecord] = []
        self.started = False
        self.paused = False
        self.ended_early = False
        self.revealed = False
        self.events: list[Entry] = []
        """What the experimenter did, and quiz attempts."""
        self._games: dict[str, AnyGame] = {}

    @classmethod
    def read(cls, rows: Iterable[Row]) -> "SessionRecord":
        """Rebuild a session from its rows."""
        opening, *rest = rows
        record = cls(opening.session, opening.entry())
        for row in rest:
            record.apply(row.entry())
        return record

    @cached_property
    def design(self) -> Design:
        """The design, for forming groups. Groups that exist have their own stored settings."""
        return Design(self.preset, self.values)

    @property
    def finished(self) -> bool:
        """Whether every group has ended all its games."""
        return self.started and all(group.finished for group in self.groups)

    def apply(self, entry: Entry) -> None:
        """Take in the next entry."""
        getattr(self, f"_apply_{entry.kind}")(entry.body)

    def _game(self, body: dict[str, Any]) -> GameRecord:
        return self.groups[body["group"] - 1].games[body["stage"]]

    def _apply_arrived(self, body: dict[str, Any]) -> None:
        code = body["participant"]
        self.people.setdefault(code, PersonRecord(code, body["label"], body["time"])).left = False

    def _apply_left(self, body: dict[str, Any]) -> None:
        self.people[body["participant"]].left = True

    def _apply_consent(self, body: dict[str, Any]) -> None:
        self.people[body["participant"]].consent = body["given"]

    def _apply_started(self, body: dict[str, Any]) -> None:
        self.started = True
        for code in body["sent_home"]:
            self.people[code].sent_home = True

    def _apply_group(self, body: dict[str, Any]) -> None:
        games = [
            GameRecord(
                self._load(game), game["models"], game["model_of_seat"], game["missed_payoff"]
            )
            for game in body["games"]
        ]
        self.groups.append(GroupRecord(body["group"], body["treatment"], games))

    def _load(self, stored: dict[str, Any]) -> AnyGame:
        """Groups with the same settings share one game."""
        key = f"{stored['game']} {stored['config']}"
        if key not in self._games:
            self._games[key] = load_game(self.preset, stored["game"], stored["config"])
        return self._games[key]

    def _apply_seated(self, body: dict[str, Any]) -> None:
        person = self.people[body["participant"]]
        person.group, person.seat = self.groups[body["group"] - 1], body["seat"]
        person.group.people[person.seat] = person
        person.joining = person.group.games[0].begun

    def _apply_instructions(self, body: dict[str, Any]) -> None:
        for code in body["participants"]:
            self.people[code].instructions[body["stage"]] = body["html"]

    def _apply_quiz(self, body: dict[str, Any]) -> None:
        self.people[body["participant"]].quiz.setdefault(body["stage"], []).append(body["marks"])
        self.events.append(Entry("quiz", body))

    def _apply_ready(self, body: dict[str, Any]) -> None:
        person = self.people[body["participant"]]
        person.ready.add(body["stage"])
        person.joining = False

    def _apply_begun(self, body: dict[str, Any]) -> None:
        self._game(body).begun = True

    def _apply_move(self, body: dict[str, Any]) -> None:
        group = self.groups[body["group"] - 1]
        move = Move(body["move"], body["time"], body["response_ms"])
        group.games[body["stage"]].open_moves[body["seat"]] = move
        group.people[body["seat"]].handed_over = False

    def _apply_round(self, body: dict[str, Any]) -> None:
        game = self._game(body)
        game.outcomes.append(body["outcome"])
        if self.settings.bots_only:
            return
        seats = game.game.seats
        actor, times, response_ms = [BOT] * seats, [body["time"]] * seats, [math.nan] * seats
        for seat in body["stand_ins"]:
            actor[seat] = STAND_IN
        for seat, move in game.open_moves.items():
            actor[seat], times[seat], response_ms[seat] = HUMAN, move.time, float(move.response_ms)
        game.seating.append(
            {"actor": np.array(actor, np.int8), "time": times, "response_ms": response_ms}
        )
        game.open_moves = {}

    def _apply_ended(self, body: dict[str, Any]) -> None:
        self._game(body).paid_rounds = body["paid_rounds"]

    def _apply_returned(self, body: dict[str, Any]) -> None:
        self.people[body["participant"]].handed_over = False

    def _apply_questionnaire(self, body: dict[str, Any]) -> None:
        self.people[body["participant"]].answers = body["answers"]

    def _apply_payments_copied(self, body: dict[str, Any]) -> None:
        """Only marks that oTree's Payments page was up to date at this point."""

    def _apply_console(self, body: dict[str, Any]) -> None:
        self.events.append(Entry("console", body))
        match body["action"]:
            case "pause" | "resume":
                self.paused = body["action"] == "pause"
            case "reveal" | "hide":
                self.revealed = body["action"] == "reveal"
            case "hand_over":
                self.people[body["participant"]].handed_over = True
            case "end":
                self.ended_early = True
                for group in self.groups:
                    group.ended_early = not group.finished
