"""Which columns say who played with whom."""

from typing import NamedTuple

import numpy as np

from games.arrays import Array
from games.errors import UserError

from .designs import Conditions, player_column
from .notes import Notes
from .outcomes import OutcomeReader
from .rows import Rows, differs_from_first, joint_codes

PAIR_SEATS = 2


class Grouping(NamedTuple):
    """Columns, by our names."""

    player: str
    group: str | None
    """None if each player's moves stand alone, beside those of changing opponents."""
    pair: str | None = None
    """The column in which two players who met have the same value, if there is one."""


def find_grouping(
    rows: Rows, conditions: Conditions, reader: OutcomeReader, notes: Notes
) -> Grouping:
    """Work out what a file's groups are, and refuse players who do not keep their place."""
    player = player_column(rows)
    for name in (player, "session"):
        rows.require(name)
    if rows.has("group"):
        rows.require("group")
        if (regrouped := _regrouped(rows)).any():
            return _of_changing_pairs(rows, regrouped, reader, notes)
        group = "group"
    elif reader.opponent_column and rows.has(reader.opponent_column):
        notes.add(
            "The file has no groups. Each player is a unit who is taken to have seen only the "
            "opponent's move. Players who met are not independent, so intervals and p-values "
            "may be too small. If each session was one group, give --column group=session."
        )
        player = "participant" if rows.has("participant") else player
        rows.require(player)
        return Grouping(player, None)
    else:
        _check_sessions_are_groups(rows, player, conditions)
        notes.add("The file has no groups, so each session was read as one group.")
        group = "session"
    if player == "seat":
        _check_seats_are_kept(rows.take(rows.filled("participant")))
    return Grouping(player, group)


def _regrouped(rows: Rows) -> Array:
    """Mark moves in another group than the player's first, unless groups just reuse the ids."""
    nobody = np.zeros(len(rows), bool)
    if not rows.filled("participant").all():
        return nobody
    person = joint_codes(rows.serials("session"), rows.serials("participant"))
    groups, rounds = rows.serials("group"), rows.serials("round")
    if joint_codes(person, rounds).max() < joint_codes(person, rounds, groups).max():
        return nobody
    return differs_from_first(groups, within=person)


def _of_changing_pairs(
    rows: Rows, regrouped: Array, reader: OutcomeReader, notes: Notes
) -> Grouping:
    meeting = joint_codes(*map(rows.serials, ("session", "group", "round")))
    _, distinct = np.unique(joint_codes(meeting, rows.serials("participant")), return_index=True)
    if not reader.opponent_column or np.bincount(meeting[distinct]).max() > PAIR_SEATS:
        reason = "changes group, but in this game groups stay together: check --column group"
        rows.refuse(regrouped, "participant", reason)
    notes.add("The file's groups are pairs that change, so each session was read as one group.")
    return Grouping("participant", "session", pair="group")


def _check_sessions_are_groups(rows: Rows, player: str, conditions: Conditions) -> None:
    if conditions.values.get("seats", conditions.stage.defaults.get("seats")) == "auto":
        return
    sessions = joint_codes(rows.serials("session"))
    _, members = np.unique(joint_codes(sessions, rows.serials(player)), return_index=True)
    seats, players = conditions.game().seats, np.bincount(sessions[members]).max()
    if players != seats:
        raise UserError(
            f"{rows.source(0)[0].name} has no groups, and a session has {players} players for "
            f"{seats} seats: name a column with --column group=TITLE or, if they all played "
            f"together, give --set seats={players}."
        )


def _check_seats_are_kept(named: Rows) -> None:
    """Else one seat's moves would be those of several people."""
    seat = joint_codes(*map(named.serials, ("session", "group", "seat")))
    named.refuse(
        differs_from_first(named.serials("participant"), within=seat),
        "participant",
        "has a seat that someone else has in another round: if seats were reshuffled, name the "
        "column of participants with --column seat=TITLE",
    )
