"""Creating and deleting sessions, by one path for the forms, the demo page, REST and `otree test`.

oTree has no hook before a session is stored, and creates it outside its lock in several commits,
so that an error or a crash leaves half a session, which breaks its exports.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import otree.session
import otree.views.rest
from otree.channels import consumers
from otree.channels.utils import group_send, room_participants_group_name
from otree.database import db
from otree.models import Session
from otree.room import ROOM_DICT
from otree.views.cbv import validate_rest_key
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from games.errors import UserError

from .database import in_database, in_memory
from .gate import add_page
from .loop import run, start_up
from .patching import replace
from .places import check_label
from .sessions import Participant, read_participants

MAX_PARTICIPANTS = 5000
FEE_KEYS = {"participation_fee", "real_world_currency_per_point"}
REST_KEYS = (
    "session_config_name",
    "num_participants",
    "modified_session_config_fields",
    "room_name",
    "label",
    "is_demo",
)

Config = dict[str, Any]
Check = Callable[[Config, int], tuple[Config, int]]
Created = Callable[[str, Config, list[Participant]], Awaitable[None]]
Deleted = Callable[[str], Awaitable[None]]

logger = logging.getLogger(__name__)

_checks: list[Check] = []
_after_creation: list[Created] = []
_after_deletion: list[Deleted] = []
_otree_create_session = otree.session.create_session


def on_create(check: Check, created: Created) -> None:
    """`check` runs on a thread before anything is stored, and returns the config and the number of
    places to use. `created` runs before the room opens. If either raises, no session is left.
    """
    _checks.append(check)
    _after_creation.append(created)


def on_delete(callback: Deleted) -> None:
    """Await `callback(session_code)` after the experimenter has deleted a session."""
    _after_deletion.append(callback)


async def create_session(
    session_config_name: object = None,
    num_participants: object = None,
    modified_session_config_fields: object = None,
    room_name: object = None,
    label: object = "",
    is_demo: object = False,
) -> str:
    """Check, store and announce a session, and return its code. REST may send anything here."""
    config = _requested_config(session_config_name, modified_session_config_fields or {})
    places = config["num_demo_participants"] if num_participants is None else num_participants
    if type(places) is not int or not 0 <= places <= MAX_PARTICIPANTS:
        raise UserError(
            f"The number of participants must be a whole number up to {MAX_PARTICIPANTS:,}, "
            f"not {places!r}."
        )
    if room_name and room_name not in list(ROOM_DICT):
        raise UserError(f"There is no room {room_name!r}: choose {' or '.join(ROOM_DICT)}.")
    check_label(label)
    for check in _checks:
        config, places = await asyncio.to_thread(check, config, places)

    code, participants = await in_database(lambda: _store(config, places, label, bool(is_demo)))
    try:
        for created in _after_creation:
            await created(code, config, participants)
    except Exception:
        await in_database(lambda: _remove([code]))
        raise
    if room_name:
        await in_database(lambda: ROOM_DICT[room_name].set_session(Session.objects_get(code=code)))
        waiting = room_participants_group_name(room_name)
        await group_send(group=waiting, data=consumers.SESSION_READY_PAYLOAD)
    return code


def _requested_config(name: object, changes: object) -> Config:
    presets = otree.session.SESSION_CONFIGS_DICT
    if name not in list(presets):
        raise UserError(f"There is no preset {name!r}: choose one of {', '.join(presets)}.")
    if not isinstance(changes, dict):
        raise UserError("modified_session_config_fields must be an object of settings and values.")
    if fixed := changes.keys() & otree.session.NON_EDITABLE_FIELDS:
        raise UserError(f"{' and '.join(sorted(fixed))} cannot be changed: leave it out.")
    return {key: value for key, value in presets[name].items() if key not in FEE_KEYS} | changes


def _store(
    config: Config, places: int, label: object, is_demo: bool
) -> tuple[str, list[Participant]]:
    fixed = otree.session.NON_EDITABLE_FIELDS
    db._db.commit = db._db.flush  # turns oTree's many commits into the one that follows this work
    try:
        session = _otree_create_session(
            config["name"],
            num_participants=max(places, 1),  # oTree divides by it
            modified_session_config_fields={k: v for k, v in config.items() if k not in fixed},
            label=label,
            is_demo=is_demo,
        )
    finally:
        del db._db.commit
    return session.code, read_participants(session.code)


def _remove(codes: list[str]) -> None:
    Session.objects_filter(Session.code.in_(codes)).delete(synchronize_session=False)


async def _create_from_form(
    socket: Any, use_browser_bots: bool, is_mturk: bool = False, **request: object
) -> None:
    try:
        reply = {"session_url": f"/console/{await create_session(**request)}"}
    except UserError as error:
        reply = {"error": str(error), "traceback": " "}  # the page shows no error without one
    except Exception:
        logger.exception("Could not create a session")
        reply = {"error": "The session was not created: see the server's log.", "traceback": " "}
    # oTree would send this to every open form, and lead a colleague to the wrong session.
    await socket.send_json(reply)


async def _create_from_rest(request: Request) -> Response:
    refusal: Response | None = validate_rest_key(request)
    if refusal:
        return refusal
    try:
        arguments = json.loads(await request.body())
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):
        raise UserError(f"Send a JSON object, with keys from {', '.join(REST_KEYS)}.")
    if unknown := arguments.keys() - REST_KEYS:
        raise UserError(f"Unknown key {min(unknown)!r}: the keys are {', '.join(REST_KEYS)}.")
    code = await create_session(**arguments)
    urls = await in_database(
        lambda: otree.views.rest.get_session_urls(Session.objects_get(code=code), request)
    )
    return JSONResponse({"code": code, **urls})


def _create_for_otree_test(session_config_name: str, num_participants: int) -> Any:
    if not in_memory():  # `otree create_session`, whose session no running server would hear of
        raise SystemExit("Create sessions on the admin pages, or by POST to /api/sessions.")
    try:
        run(start_up())
        code = run(create_session(session_config_name, num_participants))
    except UserError as error:
        raise SystemExit(str(error)) from None
    return Session.objects_get(code=code)


async def _refuse_browser_bots(_request: Request) -> Response:
    raise UserError("oTree's browser bots cannot play these games: use bots_only instead.")


async def _delete_from_list(socket: Any, _websocket: object, codes: list[str]) -> None:
    await in_database(lambda: _remove(codes))
    for code in codes:
        for deleted in _after_deletion:
            await deleted(code)
    await socket.send_json("ok")


def install() -> None:
    otree.session.NON_EDITABLE_FIELDS.update(FEE_KEYS)  # settings.py says why they are fixed
    replace(otree.session.SessionConfig, "builtin_editable_fields", lambda _config: [])
    replace(otree.session, "create_session", _create_for_otree_test)
    replace(consumers.BaseCreateSession, "create_session_then_send_start_link", _create_from_form)
    replace(consumers.WSDeleteSessions, "on_receive", _delete_from_list)
    add_page("/api/sessions", _create_from_rest, admin=False, methods=["POST"])
    add_page("/create_browser_bots_session", _refuse_browser_bots, admin=False, methods=["POST"])
