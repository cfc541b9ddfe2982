"""Every use of oTree's private API, behind a small interface of plain data.

Importing this package adapts oTree, so each app imports it before oTree builds its routes. Each
module says why it reaches in; tests/lab/otree_bridge/test_otree_source.py fails if oTree changes.
"""

from . import (
    admin_pages,
    arrivals,
    creation,
    database,
    exports,
    folders,
    gate,
    launch,
    loop,
    settings_form,
)
from .access import is_admin
from .addresses import join_address, loopback_only, public_url
from .creation import on_create, on_delete
from .database import in_database, in_memory
from .exports import export_of_lines
from .folders import render
from .gate import add_page, add_socket
from .launch import set_up_and_serve
from .loop import on_shutdown, on_startup, run
from .sessions import Participant, participants, room_of, session_codes, set_payoffs

__all__ = [
    "Participant",
    "add_page",
    "add_socket",
    "export_of_lines",
    "in_database",
    "in_memory",
    "is_admin",
    "join_address",
    "loopback_only",
    "on_create",
    "on_delete",
    "on_shutdown",
    "on_startup",
    "participants",
    "public_url",
    "render",
    "room_of",
    "run",
    "session_codes",
    "set_payoffs",
    "set_up_and_serve",
]

folders.install()  # first, since it chooses the folder in which the database is opened
database.install()
loop.install()
gate.install()
launch.install()
admin_pages.install()
settings_form.install()
arrivals.install()
creation.install()
exports.install()
