"""Rows in order of group, round and seat, and only those of complete rounds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from games.arrays import Array
from games.errors import UserError
from games.game import AnyGame
from games.settings import MAX_ROUNDS

from ..wording import count
from .block import Block
from .designs import Conditions
from .grouping import PAIR_SEATS, find_grouping
from .notes import Notes
from .outcomes import OutcomeReader
from .repeats import first_of_each_move
from .rows import Rows, joint_codes


def seat_rows(
    rows: Rows, conditions: Conditions, reader: OutcomeReader, notes: Notes
) -> Iterator[Block]:
    """Put rows in order, in one block for each size of group."""
    rows = _with_moves(rows, reader, notes)
    rounds = _rounds(rows, conditions, notes)
    player, group, pair = find_grouping(rows, conditions, reader, notes)
    unit = joint_codes(rows.serials("session"), rows.serials(group or player))
    member = joint_codes(unit, rows.serials(player))
    unit_of_member = np.zeros(member.max() + 1, np.intp)
    unit_of_member[member] = unit
    sizes = np.bincount(unit_of_member)[unit]

    order = np.lexsort((member, rounds, unit))
    order = order[first_of_each_move(rows.take(order), member[order], rounds[order], notes)]
    for size in np.unique(sizes).tolist():
        chosen = order[sizes[order] == size]
        if group and not _is_full(rows.take(chosen), unit[chosen], size, conditions, notes):
            continue
        chosen = chosen[_are_complete(rows.take(chosen), unit[chosen], rounds[chosen], size, notes)]
        if not len(chosen):
            continue
        seated, last_round = rows.take(chosen), int(rounds[chosen].max())
        game, played_in = (
            (_game(seated, conditions, size, last_round, notes), None)
            if group
            else _pair_and_whole_game(conditions, last_round)
        )
        yield Block(
            game,
            seated,
            rounds[chosen][::size],
            _starts(unit[chosen][::size]),
            notes,
            unit_column=group or player,
            labels_given="labels" in conditions.values.keys() - conditions.recorded,
            pair_column=pair,
            played_in=played_in,
        )


def _starts(keys: Array) -> Array:
    return np.flatnonzero(np.diff(keys, prepend=-1))


def _with_moves(rows: Rows, reader: OutcomeReader, notes: Notes) -> Rows:
    moved = np.zeros(len(rows), bool)
    for name in reader.move_columns:
        if not moved.all():
            moved |= rows.filled(name)
    if not moved.any():
        rows.require(reader.move_columns[0])
    notes.add_places("Rows without a move were left out", np.flatnonzero(~moved), rows.place)
    return rows.take(moved)


def _rounds(rows: Rows, conditions: Conditions, notes: Notes) -> Array:
    """Give each row's round, counted from 1."""
    rounds = rows.whole_numbers("round")
    rows.refuse(rounds < 0, "round", "is negative: remove the practice rounds")
    planned = conditions.game().settings.rounds
    if rounds.min() == 0:
        rows.refuse(
            (rounds == 0) & (rounds.max() == planned),
            "round",
            f"comes before the game's {planned:,} rounds: remove it if it was for practice, "
            f"or else give --set rounds={planned + 1}",
        )
        notes.add("The file counts rounds from 0, and here they count from 1. Remove any practice.")
        rounds = rounds + 1
    most = planned if "rounds" in conditions.values else MAX_ROUNDS
    rows.refuse(rounds > most, "round", f"lies beyond the game's {most:,} rounds")
    return rounds


def _is_full(rows: Rows, unit: Array, size: int, conditions: Conditions, notes: Notes) -> bool:
    seats = conditions.game().seats if "seats" in conditions.values else size
    if size > seats:
        raise UserError(
            f"{rows.place(0)} is in a group of {size} players, but seats is {seats}: "
            "check the columns for session, group and player, or change seats."
        )
    if size < seats:
        clause = f"Groups with moves from only {size} of their {seats} seats were left out"
        notes.add_places(clause, _starts(unit), rows.group_name)
    return size == seats


def _are_complete(rows: Rows, unit: Array, rounds: Array, size: int, notes: Notes) -> Array:
    """Mark the rows of rounds in which every seat moved."""
    played = joint_codes(unit, rounds)
    is_complete: Array = np.bincount(played)[played] == size
    firsts = _starts(played)
    notes.add_places(
        "Rounds that lack some player's move were left out",
        firsts[~is_complete[firsts]],
        lambda row: f"{rows.group_name(row)}, round {rounds[row]}",
    )
    return is_complete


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
            f"{rows.place(0)} is in a group of {count(size, 'player')} ({rows.group_name(0)}). "
            f"{error} Delete a row that is no move, such as a total, or give the true size with "
            "--set seats=N, which leaves smaller groups out."
        ) from None


def _pair_and_whole_game(conditions: Conditions, rounds: int) -> tuple[AnyGame, AnyGame]:
    """Give the game of a player who saw only the opponents, and the game at its true size."""

    def game(**changes: int) -> AnyGame:
        values = {**conditions.values, "information": "own", **changes}
        return replace(conditions, values=values).game(rounds=rounds)

    return game(seats=PAIR_SEATS), game()
