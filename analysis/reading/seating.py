"""Who played with whom, in which seat, and which rounds are complete."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from games.arrays import Array
from games.errors import UserError
from games.game import AnyGame
from games.settings import MAX_ROUNDS

from ..wording import count
from .block import Block
from .designs import Conditions, player_column
from .notes import Notes
from .outcomes import OutcomeReader
from .rows import Rows, joint_codes, word_of

_PAIR_SEATS = 2


def seat_rows(
    rows: Rows, conditions: Conditions, reader: OutcomeReader, notes: Notes
) -> Iterator[Block]:
    """Put rows in order, in one block for each size of group."""
    rows = _with_moves(rows, reader, notes)
    player = player_column(rows)
    for name in (player, "round", "session"):
        rows.require(name)
    first_round = _first_round(rows, conditions, notes)
    last_round = int(rows.whole_numbers("round").max()) + 1 - first_round
    group, pair_column = _group_column(rows, conditions, reader, notes)
    alone = group is None
    if alone and rows.has("participant"):
        player = "participant"
    unit = joint_codes(rows.serials("session"), rows.serials(group or player))
    member = joint_codes(unit, rows.serials(player))
    rounds = rows.whole_numbers("round") + 1 - first_round
    unit_of_member = np.zeros(member.max() + 1, np.intp)
    unit_of_member[member] = unit
    sizes = np.bincount(unit_of_member)[unit]

    order = np.lexsort((member, rounds, unit))
    order = order[
        _first_of_each_move(rows.take(order), member[order], rounds[order], reader, notes)
    ]
    for size in np.unique(sizes).tolist():
        chosen = order[sizes[order] == size]
        if not alone and not _is_full(rows.take(chosen), size, conditions, notes):
            continue
        round_key = joint_codes(unit[chosen], rounds[chosen])
        is_complete = np.bincount(round_key)[round_key] == size
        if not is_complete.all():
            lost = chosen[~is_complete][np.diff(round_key[~is_complete], prepend=-1) != 0]
            places = _places(rows.take(lost), rounds[lost])
            notes.add_places("Rounds that lack some player's move were left out", places)
        if len(chosen := chosen[is_complete]):
            block = Block(
                conditions.game(rounds=last_round)
                if alone
                else _game(rows.take(chosen), conditions, size, last_round, notes),
                rows.take(chosen),
                rounds[chosen][::size],
                np.flatnonzero(np.diff(unit[chosen][::size], prepend=-1)),
                notes,
                labels_given="labels" in conditions.values.keys() - conditions.recorded,
                pair_column=pair_column,
                unit_column=group or player,
            )
            yield _one_player_each(block, conditions) if alone else block


def _first_round(rows: Rows, conditions: Conditions, notes: Notes) -> int:
    rounds = rows.whole_numbers("round")
    rows.refuse(rounds < 0, "round", "is negative: remove the practice rounds")
    first = int(rounds.min() > 0)
    if first == 0:
        notes.add("The file counts rounds from 0. Here they count from 1.")
    most = conditions.game().settings.rounds if "rounds" in conditions.values else MAX_ROUNDS
    rows.refuse(rounds - first >= most, "round", f"lies beyond the game's {most:,} rounds")
    return first


def _with_moves(rows: Rows, reader: OutcomeReader, notes: Notes) -> Rows:
    moved = np.zeros(len(rows), bool)
    for name in reader.move_columns:
        if not moved.all():
            moved |= rows.filled(name)
    if not moved.any():
        rows.require(reader.move_columns[0])
    notes.add_places("Rows without a move were left out", map(rows.place, np.flatnonzero(~moved)))
    return rows.take(moved)


def _group_column(
    rows: Rows, conditions: Conditions, reader: OutcomeReader, notes: Notes
) -> tuple[str | None, str | None]:
    """Give the column of groups, if any, and the one of changing pairs within them, if any."""
    if rows.has("group"):
        rows.require("group")
        moves = _regrouped(rows)
        if not moves.any():
            return "group", None
        key = joint_codes(*map(rows.serials, ("session", "group", "round")))
        if not reader.opponent_column or np.bincount(key).max() > _PAIR_SEATS:
            reason = "changes group, but in this game groups stay together: check --column group"
            rows.refuse(moves, "participant", reason)
        notes.add("The file's groups are pairs that change, so each session was read as one group.")
        return "session", "group"
    if reader.opponent_column and rows.has(reader.opponent_column):
        notes.add(
            "The file has no groups. Each player is a unit who is taken to have seen only the "
            "opponent's move. Players who met are not independent, so intervals and p-values "
            "may be too small."
        )
        return None, None
    if conditions.values.get("seats", conditions.stage.defaults.get("seats")) != "auto":
        player = player_column(rows)
        sessions = joint_codes(rows.serials("session"))
        _, members = np.unique(joint_codes(sessions, rows.serials(player)), return_index=True)
        seats, players = conditions.game().seats, np.bincount(sessions[members]).max()
        if players != seats:
            raise UserError(
                f"{rows.source(0)[0].name} has no groups, and a session has {players} players for "
                f"{seats} seats: name a column with --column group=TITLE or, if they all played "
                f"together, give --set seats={players}."
            )
    notes.add("The file has no groups, so each session was read as one group.")
    return "session", None


def _regrouped(rows: Rows) -> Array:
    """Mark moves in another group than the player's first, unless groups just reuse the ids."""
    nobody = np.zeros(len(rows), bool)
    if not rows.filled("participant").all():
        return nobody
    person = joint_codes(rows.serials("session"), rows.serials("participant"))
    groups, rounds = rows.serials("group"), rows.serials("round")
    if joint_codes(person, rounds).max() < joint_codes(person, rounds, groups).max():
        return nobody
    _, first_rows = np.unique(person, return_index=True)
    moves: Array = groups != groups[first_rows][person]
    return moves


def _first_of_each_move(
    rows: Rows, member: Array, rounds: Array, reader: OutcomeReader, notes: Notes
) -> Array:
    """Mark the sorted rows that do not repeat the one before, and refuse a contradiction."""
    is_first: Array = (np.diff(member, prepend=-1) != 0) | (np.diff(rounds, prepend=0) != 0)
    repeats = np.flatnonzero(~is_first)
    both = rows.take(np.stack([repeats - 1, repeats]).ravel())
    for name in (*reader.move_columns, reader.opponent_column or "actor", "actor"):
        earlier, later = both.texts(name, word_of).codes.reshape(2, -1)
        for position in repeats[earlier != later][:1].tolist():
            raise UserError(
                f"{rows.place(position - 1)} and {rows.place(position)} are the same player's "
                f"move in the same round, but differ in {name}: delete the wrong one, or tell "
                "them apart with --column session=TITLE or --column group=TITLE."
            )
    notes.add_places("Rows that repeat a move were counted once", map(rows.place, repeats))
    return is_first


def _is_full(rows: Rows, size: int, conditions: Conditions, notes: Notes) -> bool:
    seats = conditions.game().seats if "seats" in conditions.values else size
    if size > seats:
        raise UserError(
            f"{rows.place(0)} is in a group of {size} players, but seats is {seats}: "
            "check the columns for session, group and player, or change seats."
        )
    if size < seats:
        clause = f"Groups with moves from only {size} of their {seats} seats were left out"
        notes.add_places(clause, dict.fromkeys(group_names(rows)))
    return size == seats


def _game(rows: Rows, conditions: Conditions, size: int, rounds: int, notes: Notes) -> AnyGame:
    usual = conditions.stage.defaults.get("seats")
    if "seats" in conditions.values:
        return conditions.game(rounds=rounds)
    if usual not in ("auto", size):
        notes.add(f"Some groups have {size} players, not the preset's {usual}, and were read so.")
    try:
        return conditions.game(seats=size, rounds=rounds)
    except UserError as error:
        raise UserError(
            f"{rows.place(0)} is in a group of {count(size, 'player')}. {error}"
        ) from None


def _one_player_each(block: Block, conditions: Conditions) -> Block:
    values = {**conditions.values, "seats": _PAIR_SEATS, "information": "own"}
    rounds = block.game.settings.rounds
    return replace(
        block,
        game=replace(conditions, values=values).game(rounds=rounds),
        played_in=replace(conditions, values={**conditions.values, "information": "own"}).game(
            rounds=rounds
        ),
    )


def group_names(rows: Rows, column: str = "group") -> list[str]:
    """Say which session and group each row is in."""
    sessions, groups = (
        np.array(texts, object)[codes] for codes, texts in map(rows.texts, ("session", column))
    )
    return [
        f"session {session}" + f", {column} {group}" * (column != "session" and group != "")
        for session, group in zip(sessions, groups, strict=True)
    ]


def _places(rows: Rows, rounds: Array) -> list[str]:
    return [f"{name}, round {r}" for name, r in zip(group_names(rows), rounds, strict=True)]
