"""The console's pages, links and download."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import wraps
from typing import Any

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from games.errors import UserError
from games.presets import find_preset
from lab import otree_bridge as bridge
from lab.console.archive import zipped_export
from lab.console.progress import phase_of
from lab.live.session import LiveSession
from lab.runtime import runtime
from records.log import Log, LogUnavailableError
from records.session import SessionRecord

RECENT_SESSIONS = 20

Page = Callable[[Request], Awaitable[Response]]


def notice(title: str, text: str, code: str = "", status: int = 200) -> Response:
    """Give a page that says one thing, and leads back to a console or to the list."""
    page = bridge.render("console/notice.html", title=title, text=text, code=code)
    page.status_code = status
    return page


def with_session(page: Callable[[Request, LiveSession], Awaitable[Response]]) -> Page:
    """Look up the session that the address names, or explain why there is none."""

    @wraps(page)
    async def look_up(request: Request) -> Response:
        code = request.path_params["session"]
        if code.isalnum() and (session := await runtime.session(code)):
            return await page(request, session)
        if code in await bridge.session_codes():
            text = (
                f"oTree lists session {code}, but nashlab's log has no record of it, so it cannot "
                "be played. The server may have stopped while creating it, or the log was moved. "
                "Create a new session, and delete this one on oTree's Sessions page."
            )
            return notice("This session is not in the log", text, status=404)
        return notice("There is no such session", "It may have been deleted.", status=404)

    return look_up


async def session_list(request: Request) -> Response:
    """List the latest sessions, and lead to creating one."""
    try:
        records = await asyncio.to_thread(_recent_sessions)
    except LogUnavailableError as error:
        return notice("The database is not answering", str(error), status=503)
    rows = [await _listed(record) for record in records]
    return bridge.render("console/sessions.html", sessions=rows)


def _recent_sessions() -> list[SessionRecord]:
    with Log(runtime.location) as log:
        openings = map(log.opening, log.sessions()[::-1][:RECENT_SESSIONS])
        return [SessionRecord.read([opening]) for opening in openings if opening]


async def _listed(record: SessionRecord) -> dict[str, Any]:
    created = datetime.fromtimestamp(record.created, UTC).astimezone()
    return {
        "code": record.code,
        "title": find_preset(record.preset).title,
        "created": created.strftime("%Y-%m-%d %H:%M %Z"),
        "places": "bots only" if record.settings.bots_only else len(record.places),
        "room": await bridge.room_of(record.code) or "",
    }


@with_session
async def console(request: Request, session: LiveSession) -> Response:
    """The experimenter's own screen."""
    return bridge.render("console/console.html", code=session.record.code)


@with_session
async def projector(request: Request, session: LiveSession) -> Response:
    """The screen that the room sees."""
    return bridge.render("console/projector.html", code=session.record.code)


@with_session
async def join_link(request: Request, session: LiveSession) -> Response:
    """Give the address at which people join."""
    return _link(await bridge.join_address(session.record.code, request))


@with_session
async def rejoin_link(request: Request, session: LiveSession) -> Response:
    """Give the address that opens one person's seat on any device."""
    person = session.record.people.get(request.path_params["participant"])
    if person is None:
        raise UserError("That person has not joined this session.")
    return _link(f"{bridge.public_url(request)}/InitializeParticipant/{person.code}")


def _link(address: str) -> Response:
    image = segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
    link = {"address": address, "qr": image, "loopback": bridge.loopback_only()}
    return JSONResponse(link, headers={"cache-control": "no-store"})


@with_session
async def download(request: Request, session: LiveSession) -> Response:
    """Give the session's whole export, as far as it has been played."""
    check_exportable(session)
    code = session.record.code
    content = await runtime.workers.run(zipped_export, runtime.location, code)
    headers = {
        "content-disposition": f'attachment; filename="nashlab-{code}.zip"',
        "cache-control": "no-store",
    }
    return Response(content, headers=headers, media_type="application/zip")


def check_exportable(session: LiveSession) -> None:
    """Part of a session of bots would pass for the whole."""
    if phase_of(session) in ("bots", "failed"):
        raise UserError("The bots have not finished this session.")
