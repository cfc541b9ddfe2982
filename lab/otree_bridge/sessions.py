"""oTree's sessions and participants as plain data. Its public API reaches them only from a page."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from otree import models
from otree.common import get_models_module
from otree.currency import Currency
from otree.database import dbq
from otree.models_concrete import RoomToSession

from games.errors import UserError

from .database import in_database

CLASSROOM = "classroom"


@dataclass(frozen=True)
class Participant:
    """A place in a session. `label` is the user's own text, or empty: escape it where shown."""

    code: str
    label: str
    id_in_session: int
    visited: bool


async def session_codes() -> list[str]:
    """The codes of all sessions, oldest first."""
    code, order = models.Session.code, models.Session.id
    return await in_database(lambda: [row.code for row in dbq(code).order_by(order)])


async def participants(session_code: str) -> list[Participant]:
    """All places of a session, taken or not, in order; none if the session is gone."""
    return await in_database(lambda: read_participants(session_code))


def read_participants(session_code: str) -> list[Participant]:
    place = models.Participant
    rows = (
        dbq(place.code, place.label, place.id_in_session, place.visited)
        .filter(place._session_code == session_code)
        .order_by(place.id_in_session)
    )
    return [Participant(code, label or "", *rest) for code, label, *rest in rows]


async def set_payoffs(session_code: str, amounts: Mapping[str, Decimal]) -> None:
    """Make oTree's Payments page show these amounts, by participant code; others keep theirs."""

    def store() -> None:
        session = models.Session.objects_first(code=session_code)
        if session is None:  # deleted while its last group was finishing
            return
        places = {place.id: place for place in session.pp_set if place.code in amounts}
        # oTree's exports expect a participant's payoff to be the sum of its players'.
        last_app = get_models_module(session.config["app_sequence"][-1])
        for player in last_app.Player.objects_filter(session=session):
            if place := places.get(player.participant_id):
                # The public setter would commit once for each player.
                place.payoff = player._payoff = Currency(amounts[place.code])

    await in_database(store)


async def room_of(session_code: str) -> str | None:
    """The name of the room that now holds this session."""
    return await in_database(lambda: _read_room(session_code))


async def join_path(session_code: str) -> str:
    def read() -> str:
        if room := _read_room(session_code):
            return "/join" if room == CLASSROOM else f"/room/{room}"
        session = models.Session.objects_first(code=session_code)
        if session is None:
            raise UserError(f"There is no session {session_code}: it may have been deleted.")
        return f"/join/{session._anonymous_code}"

    return await in_database(read)


def _read_room(session_code: str) -> str | None:
    rooms = dbq(RoomToSession.room_name).join(RoomToSession.session)
    name: str | None = rooms.filter(models.Session.code == session_code).scalar()
    return name
