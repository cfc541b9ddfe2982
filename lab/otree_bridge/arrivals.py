"""The way in: /join, the rooms and the session-wide link, in place of oTree's views for them.

Nobody takes a place before pressing Join, which a chat app's link preview never does.
"""

import re
import secrets
from collections.abc import Callable
from typing import Any

from otree.channels.utils import room_participant_path
from otree.common import make_hash
from otree.models import Participant, Session
from otree.room import ROOM_DICT
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from games.errors import UserError

from .database import in_database
from .folders import render
from .gate import add_page
from .patching import replace
from .places import SessionFullError, check_label, take_place
from .sessions import CLASSROOM

BROWSER_COOKIE = "nashlab_browser"
BROWSER_COOKIE_SECONDS = 30 * 24 * 60 * 60


async def _short_address(request: Request) -> Response:
    query = request.url.query
    return RedirectResponse(f"/room/{CLASSROOM}{'?' if query else ''}{query}", status_code=302)


async def _room(request: Request) -> Response:
    room = ROOM_DICT.get(request.path_params["name"])
    return await _arrive(request, room.get_session, room) if room else _unknown_address()


async def _session_link(request: Request) -> Response:
    code = request.path_params["code"]
    if not code.isalnum():
        return _unknown_address()
    return await _arrive(request, lambda: Session.objects_first(_anonymous_code=code), room=None)


async def _arrive(request: Request, find_session: Callable[[], Any], room: Any) -> Response:
    browser = request.cookies.get(BROWSER_COOKIE, "")
    if not re.fullmatch("[0-9a-f]{32}", browser):
        browser = secrets.token_hex(16)
    if request.method == "GET" and request.query_params.get("welcome_page_ok"):
        try:
            response = await _join(request, find_session, room, browser)
        except UserError as error:
            response = _welcome(request, room, problem=str(error))
        except SessionFullError:
            text = "Every place is taken. Please tell the experimenter that you are here."
            response = _page("This session is full", text, status=404)
    else:
        response = _welcome(request, room)
    response.set_cookie(BROWSER_COOKIE, browser, max_age=BROWSER_COOKIE_SECONDS, httponly=True)
    return response


async def _join(
    request: Request, find_session: Callable[[], Any], room: Any, browser: str
) -> Response:
    label = request.query_params.get("participant_label", "").strip()
    check_label(label)
    if room and room.has_participant_labels:
        label = _listed_label(room, label)
    signed = secrets.compare_digest(
        request.query_params.get("hash", "").encode(), make_hash(label).encode()
    )

    def enter() -> str | None:
        session = find_session()
        return take_place(session, browser, label, signed=signed) if session else None

    if start_address := await in_database(enter):
        return RedirectResponse(start_address, status_code=302)
    if room is None:
        return _unknown_address()
    # oTree's socket counts who is waiting for the room's admin page, and tells when it opens.
    socket = room_participant_path(room_name=room.name, participant_label=label, tab_unique_id=1)
    text = "The session has not begun. Keep this page open: it will move on by itself."
    return _page("You are in the waiting room", text, socket=socket, label=label)


def _listed_label(room: Any, typed: str) -> str:
    listed: dict[str, str] = {label.casefold(): label for label in room.get_participant_labels()}
    if typed.casefold() not in listed:
        raise UserError(f"No computer here has the label “{typed}”. Please check it and try again.")
    return listed[typed.casefold()]


def _welcome(request: Request, room: Any, problem: str = "") -> Response:
    label = request.query_params.get("participant_label", "")
    needs_label = bool(room and room.has_participant_labels)
    ask_label = bool(problem) or (needs_label and not label)
    return _page(
        "Welcome",
        "Enter the label of your computer." if needs_label and ask_label else "Ready to take part?",
        status=400 if problem else 200,
        form={"hash": request.query_params.get("hash", ""), "ask_label": ask_label},
        label=label,
        problem=problem,
    )


def _unknown_address() -> Response:
    text = "Nothing is at this address. Please check it, or ask the experimenter."
    return _page("No such session", text, status=404)


def _page(title: str, text: str, status: int = 200, **parts: object) -> Response:
    absent = {"form": None, "label": "", "problem": "", "socket": ""}
    response = render("Arrival.html", title=title, text=text, **absent | parts)
    response.status_code = status
    response.headers["cache-control"] = "no-store"
    return response


def install() -> None:
    add_page("/join", _short_address, admin=False)
    add_page("/join/", _short_address, admin=False)
    add_page("/join/{code}", _session_link, admin=False)
    add_page("/room/{name}", _room, admin=False)

    initialize = Participant.initialize

    def initialize_with_checked_label(participant: Any, label: str | None) -> None:
        try:
            check_label(label or "")
        except UserError as error:
            raise HTTPException(400, str(error)) from None
        initialize(participant, label)

    # A participant's own link takes a label too.
    replace(Participant, "initialize", initialize_with_checked_label)
