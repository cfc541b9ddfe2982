"""oTree's export page and REST exports, made fit for a million moves during play.

oTree gathers a whole export in memory, on the event loop and under its lock. Here an app's
`custom_export` runs on a thread of its own, without the lock, and is sent as it is written.
"""

import asyncio
import csv
import io
import json
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from datetime import datetime
from itertools import islice
from typing import Any

import otree.export
from otree import settings
from otree.channels.consumers import WSExportData
from otree.common import get_models_module
from otree.database import db, dbq
from otree.models import Session
from otree.views.cbv import validate_rest_key
from sqlalchemy.orm import selectinload
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from games.errors import UserError
from records.text import csv_text

from .database import in_database
from .gate import add_page
from .patching import replace

ROWS_A_PIECE = 200  # csv's writer keeps the interpreter to itself for a whole piece
LINES_A_PIECE = 1000

logger = logging.getLogger(__name__)

_Lines = Callable[[list[Any]], Iterator[str]]
_ready_made: dict[object, _Lines] = {}


def export_of_lines(lines: _Lines) -> Callable[[list[Any]], Iterator[list[str]]]:
    """Make a `custom_export` from lines of CSV, which the server then sends without parsing."""

    def custom_export(players: list[Any]) -> Iterator[list[str]]:
        return csv.reader(lines(players))

    _ready_made[custom_export] = lines
    return custom_export


async def _custom_csv(
    app: str, function: str, session_code: str | None
) -> AsyncGenerator[str, None]:
    exports = otree.export.get_custom_export_functions(app) if app in settings.OTREE_APPS else {}
    if function not in exports:
        raise UserError(f"No app {app!r} has an export {function!r}: see the Data page for all.")
    players = await in_database(lambda: _detached_players(app, session_code))

    def pieces() -> Generator[str, None, None]:
        if ready_made := _ready_made.get(exports[function]):
            lines = ready_made(players)
            while piece := "".join(islice(lines, LINES_A_PIECE)):
                yield piece
            return
        rows = iter(exports[function](players))
        while batch := list(islice(rows, ROWS_A_PIECE)):
            text = io.StringIO()
            csv.writer(text, lineterminator="\n").writerows(batch)
            yield text.getvalue()

    # One thread throughout, since the export may hold a database connection tied to it.
    thread, source = ThreadPoolExecutor(max_workers=1, thread_name_prefix="export"), pieces()
    try:
        while piece := await asyncio.wrap_future(thread.submit(next, source, "")):
            yield piece
    finally:
        thread.submit(source.close)
        thread.shutdown(wait=False)


def _detached_players(app: str, session_code: str | None) -> list[Any]:
    """An app's players with their sessions and participants, readable after the transaction."""
    player = get_models_module(app).Player
    query = dbq(player).options(selectinload(player.session), selectinload(player.participant))
    if session_code:
        session = Session.objects_first(code=session_code)
        if session is None:
            raise UserError(f"There is no session {session_code!r}: check its code.")
        query = query.filter_by(session_id=session.id)
    players = list(query.order_by(player.id))
    db._db.expunge_all()
    return players


async def _builtin_csv(app: str | None) -> AsyncGenerator[str, None]:
    text = io.StringIO()
    export = otree.export
    await in_database(lambda: export.export_app(app, text) if app else export.export_wide(text))
    yield text.getvalue()


def _file_name(stem: str) -> str:
    return f"{stem}_{datetime.now().astimezone():%Y-%m-%d}.csv"


async def _export_to_page(socket: Any, _websocket: object, request: dict[str, Any]) -> None:
    """Answer the export page, which expects the whole file in one JSON message."""
    app, function = request.get("app_name"), request.get("function_name", "custom_export")
    if app and request.get("is_custom"):
        stem, pieces = f"{app}_{function}", _custom_csv(app, function, None)
    else:
        stem, pieces = app or "all_apps_wide", _builtin_csv(app)
    try:
        first = (otree.export.BOM if request.get("for_excel") else "") + await anext(pieces, "")
    except Exception:
        logger.exception("Could not export %s", stem)
        await socket.send_json(request | {"error": "The export failed: see the server's log."})
        return

    async def message() -> AsyncIterator[str]:
        about = {"link_id": request.get("link_id"), "file_name": _file_name(stem)}
        yield json.dumps(about | {"mime_type": "text/csv", "data": first}).removesuffix('"}')
        async for piece in pieces:
            yield json.dumps(piece)[1:-1]
        yield '"}'

    async with aclosing(pieces):
        await socket.scope["connection"].stream_text(message())


async def _export_by_rest(request: Request) -> Response:
    refusal: Response | None = validate_rest_key(request)
    if refusal:
        return refusal
    query = request.query_params
    app, function = query.get("app", ""), query.get("function_name", "custom_export")
    pieces = _custom_csv(app, function, query.get("session_code"))
    # The first piece is made here, while a mistake can still be answered with its message.
    first = (otree.export.BOM if query.get("format") == "csv_bom" else "") + await anext(pieces, "")

    async def body() -> AsyncIterator[str]:
        yield first
        async for piece in pieces:
            yield piece

    file_name = _file_name(f"{app}_{function}")
    saved_as = {"content-disposition": f'attachment; filename="{file_name}"'}
    return StreamingResponse(body(), media_type="text/csv", headers=saved_as)


def install() -> None:
    replace(WSExportData, "on_receive", _export_to_page)
    add_page("/api/export_app_custom", _export_by_rest, admin=False)
    # Labels, comments and settings are users' text, which a spreadsheet would run as formulas.
    replace(otree.export, "_export_csv", lambda file, rows: file.write(csv_text(rows)))
