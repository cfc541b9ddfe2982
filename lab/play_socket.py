"""The participants' socket: reads messages, refuses bad ones, and passes the rest on."""

import json
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from starlette.types import Receive, Scope, Send

from games.errors import UserError
from lab import otree_bridge as bridge
from lab.live.journal import FLOODING, GONE
from lab.live.requests import Message, Requests
from lab.live.session import LiveSession
from lab.runtime import runtime
from records.log import encode_json

PATH = "/play/{session}/{participant}"

BURST = 60
MESSAGES_PER_SECOND = 20

_HANDLERS: dict[str, Callable[[Requests, Message], Message | None]] = {
    "preview": Requests.preview,
    "back": Requests.back,
    "consent": Requests.consent,
    "quiz": Requests.quiz,
    "ready": Requests.ready,
    "questionnaire": Requests.questionnaire,
}

labels_seen: dict[str, str] = {}
"""The play page leaves its participant's label here, which saves the socket a look-up."""


class Tab:
    """One open socket, with its allowance of messages."""

    def __init__(self, send: Send) -> None:
        self.is_leaving = False
        self.is_closed = False
        self.allowance = float(BURST)
        self._send = send
        self._heard = time.monotonic()

    def send(self, text: str) -> Awaitable[None]:
        return self._send({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        if not self.is_closed:
            self.is_closed = True
            runtime.in_background(self._close(code))

    def is_flooding(self) -> bool:
        """Count a message against the allowance."""
        now = time.monotonic()
        earned = (now - self._heard) * MESSAGES_PER_SECOND
        self.allowance, self._heard = min(self.allowance + earned, BURST) - 1, now
        return self.allowance < 0

    async def _close(self, code: int) -> None:
        await self._send({"type": "websocket.close", "code": code})


async def serve_participant(scope: Scope, receive: Receive, send: Send) -> None:
    """Serve one tab. Its address holds the participant's code, which is the only key to a seat."""
    await receive()
    code, session_code = scope["path_params"]["participant"], scope["path_params"]["session"]
    session = await runtime.session(session_code) if session_code.isalnum() else None
    await send({"type": "websocket.accept"})
    tab = Tab(send)
    if session is None or session.record.settings.bots_only or code not in session.record.places:
        await send({"type": "websocket.close", "code": GONE})
        return
    person = session.connect(code, await _label(session, code), tab)
    requests = Requests(session, person)
    try:
        while (event := await receive())["type"] == "websocket.receive":
            if tab.is_flooding():
                tab.close(FLOODING)
            if not tab.is_closed:
                await _answer(event.get("text") or "", tab, requests)
    finally:
        session.disconnect(person, tab, on_purpose=tab.is_leaving)


async def _label(session: LiveSession, code: str) -> str:
    label = labels_seen.pop(code, None)
    if code in session.record.people:
        return session.record.people[code].label
    if label is None:
        places = await bridge.participants(session.record.code)
        label = next((place.label for place in places if place.code == code), "")
    return label


async def _answer(text: str, tab: Tab, requests: Requests) -> None:
    kind = None
    try:
        message = _read(text)
        kind = message["type"]
        if kind == "move":
            tab.allowance += requests.move(message)  # Quick play is no flood.
        elif kind == "ping":
            await tab.send('{"type":"pong"}')
        elif kind == "leave":
            tab.is_leaving = True
        elif kind not in _HANDLERS:
            raise UserError("The server does not know that request.")
        elif reply := _HANDLERS[kind](requests, message):
            runtime.journal.send(tab, encode_json(reply))
    except UserError as error:
        refusal = {"type": "refused", "request": kind, "message": str(error)}
        runtime.journal.send(tab, encode_json(refusal))


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_a_number(text)


def _not_a_number(text: str) -> NoReturn:
    raise UserError(f"{text} is not a number that can be played.")


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_not_a_number).decode


def _read(text: str) -> dict[str, Any]:
    try:
        message = _decode(text)
    except (json.JSONDecodeError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise UserError("The message could not be read.")
    return message
