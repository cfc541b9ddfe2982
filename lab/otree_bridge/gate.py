"""The outermost layer of the server, in place of oTree's transaction middleware.

That middleware lets some paths skip the lock although they share the connection, holds the lock
while a slow phone uploads, and runs admin views on the event loop. Here our own routes bypass
oTree altogether, and every oTree view runs under the lock on the database's thread.
"""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Sequence

import otree.middleware
from sqlalchemy.exc import OperationalError
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Match, Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from games.errors import UserError

from .access import is_admin
from .database import in_database
from .patching import replace
from .static_files import static_file

MAX_BODY_BYTES = 2**20
# oTree leaves its sockets for wait pages, chat and live methods open to all; we use none of them.
OTREE_PUBLIC_SOCKETS = {"/wait_for_session_in_room", "/auto_advance"}

_routes: list[BaseRoute] = []
_view_runner = asyncio.Runner()  # oTree's views are coroutines, so their thread needs a loop


def add_page(
    path: str,
    handler: Callable[[Request], Awaitable[Response]],
    *,
    admin: bool,
    methods: Sequence[str] = ("GET",),
) -> None:
    """Serve `path` ahead of oTree's routes and without its lock. A UserError becomes a 400."""

    async def guarded(request: Request) -> Response:
        if admin and not is_admin(request.scope):
            return RedirectResponse("/login", status_code=303)
        try:
            return await handler(request)
        except UserError as error:
            return PlainTextResponse(str(error), status_code=400)

    _routes.append(Route(path, guarded, methods=list(methods)))


def add_socket(path: str, handler: ASGIApp, *, admin: bool = False) -> None:
    """Hand sockets at `path` straight to a raw ASGI callable, which accepts them itself."""
    route = WebSocketRoute(path, handler)
    route.app = _for_admin_only(handler) if admin else handler
    _routes.append(route)


def _for_admin_only(handler: ASGIApp) -> ASGIApp:
    """Refuse before accepting. oTree accepts first, and then goes on reading messages."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if is_admin(scope):
            # The form for a new session sends the settings of every preset at once.
            scope["connection"].accept_messages_up_to(MAX_BODY_BYTES)
            await handler(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    return guarded


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.otree = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["router"] = scope["app"].router  # so that url_for works on our routes too
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif ours := _our_route(scope):
            await ours(scope, receive, send)
        elif scope["path"] in OTREE_PUBLIC_SOCKETS:
            await self.otree(scope, receive, send)
        else:
            await _for_admin_only(self.otree)(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":  # until the client goes
            body += message.get("body", b"")
            if len(body) > MAX_BODY_BYTES:
                return await PlainTextResponse("The request is over 1 MB.", 413)(
                    scope, receive, send
                )
            if not message.get("more_body"):
                return await self._answer(scope, bytes(body), receive, send)
        return None

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        try:
            if ours := _our_route(scope):
                await ours(scope, _replaying(body, then=receive), send)
            else:
                for message in await in_database(lambda: self._otree_view(scope, body)):
                    await send(message)
        except OperationalError:
            notice = "The database is not answering. This page will try again by itself."
            await PlainTextResponse(notice, 503, {"refresh": "3"})(scope, receive, send)
            raise

    def _otree_view(self, scope: Scope, body: bytes) -> list[Message]:
        """The view's whole answer, held back so that nobody hears of it before the commit."""
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        async def view() -> None:
            await self.otree(scope, _replaying(body, then=asyncio.Future), keep)

        _view_runner.run(view(), context=contextvars.copy_context())
        return answer


def _our_route(scope: Scope) -> ASGIApp | None:
    for route in _routes:
        match, found = route.matches(scope)
        if match is Match.FULL:
            scope.update(found)
            return route.handle
    return None


def _replaying(body: bytes, then: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await then()

    return receive


def install() -> None:
    replace(otree.middleware, "CommitTransactionMiddleware", Gate)
    add_page("/static/{path:path}", static_file, admin=False)
