"""The report's own tab: it shows progress, and then becomes the report."""

import asyncio
import mimetypes
from pathlib import Path

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from lab import otree_bridge as bridge
from lab.console.pages import check_exportable, notice, with_session
from lab.console.reports import PAGE, reports
from lab.live.session import LiveSession


@with_session
async def make(request: Request, session: LiveSession) -> Response:
    """Begin a report."""
    check_exportable(session)
    reports.start(session.record.code)
    return _to_progress(session)


@with_session
async def stop(request: Request, session: LiveSession) -> Response:
    """Give a report up."""
    await reports.stop(session.record.code)
    return _to_progress(session)


@with_session
async def progress(request: Request, session: LiveSession) -> Response:
    """Show how far the report has come, or why it failed, or else lead to it."""
    code = session.record.code
    if not (made := reports.unfinished.get(code)):
        return RedirectResponse(f"/console/{code}/report/{PAGE}", status_code=303)
    if made.error:
        return notice("There is no report", made.error, code)
    page = bridge.render("console/report.html", code=code, step=made.step, percent=made.percent)
    page.headers["refresh"] = "1"
    return page


@with_session
async def file(request: Request, session: LiveSession) -> Response:
    """Serve the report, and the tables and figures that it links to."""
    code, name = session.record.code, request.path_params["path"]
    content = await asyncio.to_thread(_read, reports.folder(code), name)
    if content is None:
        return notice("No such report", "Make a report on the console first.", code, status=404)
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(content, headers={"cache-control": "no-store"}, media_type=media_type)


def _read(folder: Path, name: str) -> bytes | None:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
    return files[name].read_bytes() if name in files else None


def _to_progress(session: LiveSession) -> Response:
    return RedirectResponse(f"/console/{session.record.code}/report", status_code=303)
