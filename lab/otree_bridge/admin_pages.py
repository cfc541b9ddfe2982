"""Repairs to oTree's admin pages: users' text stays text, and no button can spoil a session."""

import html
import random
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

import otree.common
import otree.export
import otree.views.admin
from otree.templating import ibis_loader
from otree.templating.template import Template
from otree.views.cbv import AdminView
from otree.views.room import RoomWithoutSession, RoomWithSession
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from games.errors import UserError

from .addresses import loopback_only, public_url
from .gate import add_page
from .patching import replace

LOOPBACK_NOTE = (
    '{% if loopback_only %}<p class="alert alert-warning">These links work on this computer only.'
    " To let others join, start the lab with <code>nashlab serve --lan</code>.</p>{% endif %}"
)

# Template: {oTree's text: ours}. Its templates escape nothing by themselves.
EDITS = {
    "otree/SessionPayments.html": {
        '{{ p.label || "" }}': '{{ p.label|default("")|escape }}',
        "{% for p in participants %}": "{% for p, amount in payments %}",
        "p.payoff_in_real_world_currency()": "amount",
        "p.payoff_plus_participation_fee()": "amount",
    },
    "otree/Sessions.html": {"{{ s.label }}": '{{ s.label|default("")|escape }}'},
    "otree/CreateDemoSession.html": {
        "'{{ config_name }}'": "decodeURIComponent(location.pathname.split('/').pop())"
    },
    "otree/ServerCheck.html": {"You have the latest version of oTree": "nashlab runs on oTree"},
    "otree/SessionMonitor.html": {
        '<button id="advance_users"': '<button hidden id="advance_users"'
    },
    "otree/AdminReport.html": {'<form action=""': '<form hidden action=""'},  # app and round
    "otree/RoomWithSession.html": {
        '"{{ session_url }}">Monitor the session': '"/console/{{ session_code }}">Open the console'
    },
    "otree/includes/navbar.html": {
        '<ul class="navbar-nav">': '<ul class="navbar-nav">'
        '<li class="nav-item"><a class="nav-link" href="/console">Console</a></li>'
    },
    "otree/SessionStartLinks.html": {
        "{% if use_browser_bots %}": LOOPBACK_NOTE + "{% if use_browser_bots %}"
    },
    "otree/includes/RoomParticipantLinks.html": {
        "<h3>Start links</h3>": "<h3>Start links</h3>" + LOOPBACK_NOTE,
        "{% if room.use_secure_urls %}": "{% if False %}",  # our lab room takes typed labels too
    },
    "otree/includes/CreateSessionForm.html": {
        "Must be a multiple of {{ config.get_lcm() }}": "The most people who can join.",
        "JSON.stringify(data.validation_errors)": (
            "data.validation_errors.num_participants"
            ' ? "Enter the number of participants as a whole number, 1 or more."'
            " : JSON.stringify(data.validation_errors)"
        ),
        "<h5>Custom</h5>": "",
        "<h5>General</h5>": "",  # the heading of the two fees, which are fixed
    },
}


def _load_edited(template_id: str, template_type: str | None) -> tuple[Any, Path]:
    path = ibis_loader.search_template(template_id)
    source = path.read_text("utf-8")
    for theirs, ours in EDITS.get(template_id, {}).items():
        if theirs not in source:
            raise RuntimeError(f"oTree's {template_id} has changed: install the pinned version.")
        source = source.replace(theirs, ours)
    return Template(source, template_id, template_type=template_type), path


def _escape_labels_in_monitor() -> None:
    """The Monitor tab's script sets each cell's innerHTML."""
    rows_for_monitor = otree.export.get_rows_for_monitor

    def escaped_rows(participants: object) -> list[dict[str, Any]]:
        rows = rows_for_monitor(participants)
        return [row | {"label": html.escape(row["label"] or "")} for row in rows]

    replace(otree.export, "get_rows_for_monitor", escaped_rows)


def _payments_in_session_currency(view: Any) -> dict[str, Any]:
    """oTree has one currency for all sessions, and takes the mean over unused places too."""
    places = view.session.get_participants()
    sign = html.escape(str(view.session.config["currency"]))
    total = sum(Decimal(place.payoff) for place in places)
    came = sum(bool(place.visited or place.payoff) for place in places)

    def money(amount: Any) -> str:
        return f"{sign}{Decimal(amount):.2f}"

    return {
        "payments": [(place, money(place.payoff)) for place in places],
        "total_payments": money(total),
        "mean_payment": money(total / max(came, 1)),
        "participation_fee": "Included in the payoffs, as the show-up fee",
    }


def _open_console_after_login() -> None:
    log_in = otree.views.admin.Login.form_valid

    def log_in_and_open_console(view: Any, form: Any) -> Response:
        log_in(view, form)
        return RedirectResponse("/console", status_code=302)

    replace(otree.views.admin.Login, "form_valid", log_in_and_open_console)


def _show_public_links() -> None:
    """oTree builds participants' links from the admin's own address, which is often 127.0.0.1."""

    def render_with_public_links(view: Any, context: dict[str, Any]) -> Response:
        page = AdminView.render_to_response(view, context | {"loopback_only": loopback_only()})
        links = re.escape(str(view.request.base_url)) + "(?=room/|join/|InitializeParticipant/)"
        public = html.escape(public_url(view.request)) + "/"
        return HTMLResponse(re.sub(links, lambda _: public, page.body.decode()))

    for view in (RoomWithoutSession, RoomWithSession, otree.views.admin.SessionStartLinks):
        replace(view, "render_to_response", render_with_public_links)


def _fix_fees_on_edit_page() -> None:
    """A participation fee set here would make the Payments page disagree with the screens."""

    def save_label_and_comment(view: Any, form: Any) -> Any:
        view.session.label, view.session.comment = form.label.data, form.comment.data
        otree.views.admin.enqueue_admin_message("success", "Saved.")
        return view.redirect("SessionEditProperties", code=view.session.code)

    replace(otree.views.admin.SessionEditPropertiesForm, "field_names", ["label", "comment"])
    replace(otree.views.admin.SessionEditProperties, "form_valid", save_label_and_comment)


async def _refuse_to_advance(_request: Request) -> Response:
    raise UserError("Advancing would take people out of the game: use the console instead.")


def install() -> None:
    replace(ibis_loader, "load_from_disk", _load_edited)
    _escape_labels_in_monitor()
    _open_console_after_login()
    replace(otree.views.admin.SessionPayments, "vars_for_template", _payments_in_session_currency)
    _show_public_links()
    _fix_fees_on_edit_page()
    add_page("/AdvanceSession/{code}", _refuse_to_advance, admin=True, methods=["POST"])
    # Server Check would ask the internet for newer versions, holding the lock for five seconds.
    pinned = {"installed": otree.__version__, "newest": otree.__version__}
    replace(otree.views.admin, "get_installed_and_pypi_version", lambda: pinned)
    # A participant's code opens their seat, so codes must not be predictable from one another.
    replace(otree.common, "rng", random.SystemRandom())
