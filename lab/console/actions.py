"""Reads the console's messages, and carries them out."""

import json
from collections.abc import Callable
from typing import Any

from games.errors import UserError
from lab.live.controls import Controls
from lab.live.session import LiveSession

PONG = {"type": "pong"}

# Action: what does it, and the members that it takes, in order.
_ACTIONS: dict[str, tuple[Callable[..., None], dict[str, type]]] = {
    "start": (Controls.start, {}),
    "begin": (Controls.begin, {}),
    "pause": (Controls.pause, {}),
    "resume": (Controls.resume, {}),
    "close_round": (Controls.close_round, {"group": int, "stage": int, "round": int}),
    "hand_over": (Controls.hand_over, {"participant": str}),
    "end": (Controls.end, {}),
    "reveal": (Controls.reveal, {}),
    "hide": (Controls.hide, {}),
}
_TYPE_NAMES = {int: "a whole number", str: "text"}


def answer(session: LiveSession, text: str) -> dict[str, Any]:
    """Carry out one message, and give `ok` or the refusal."""
    action = None
    try:
        message = _read(text)
        if message.get("type") == "ping":
            return PONG
        if message.get("action") not in list(_ACTIONS):
            raise UserError(f"The action must be one of: {', '.join(_ACTIONS)}.")
        action = message["action"]
        _carry_out(session, action, message)
    except UserError as error:
        return {"type": "refused", "action": action, "message": str(error)}
    return {"type": "ok", "action": action}


def _read(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise UserError("The message must be a JSON object.")
    return message


def _carry_out(session: LiveSession, action: str, message: dict[str, Any]) -> None:
    method, members = _ACTIONS[action]
    for name, kind in members.items():
        if type(message.get(name)) is not kind:
            raise UserError(f"{action} needs {name}, as {_TYPE_NAMES[kind]}.")
    if session.ledger.closed:
        raise UserError("The session has been deleted.")
    # Its entries are numbered by the worker that plays it, so the server must add none.
    if session.record.settings.bots_only:
        raise UserError("A session of bots plays by itself.")
    method(Controls(session), *(message[name] for name in members))
