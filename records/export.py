"""Writes the stored sessions as files."""

import html
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from games.errors import UserError
from games.syntax import quoted
from records import tables
from records.codebook import codebook
from records.log import SQLITE_FILE, Location, Log, LogUnavailableError
from records.moves import MOVE_COLUMNS, Moves, column_order
from records.session import SessionRecord
from records.text import csv_text, move_lines


def read_sessions(location: Location, codes: Iterable[str] | None = None) -> list[SessionRecord]:
    """Read some sessions, or all. A server may be writing meanwhile."""
    if not location.url and not (location.folder / SQLITE_FILE).is_file():
        raise UserError(f"There are no sessions in {location.folder}. Is it the right data folder?")
    try:
        with Log(location) as log:
            stored = (log.rows(code) for code in (log.sessions() if codes is None else codes))
            return [SessionRecord.read(rows) for rows in stored if rows]
    except LogUnavailableError as error:
        raise UserError(f"The sessions could not be read: {error}") from error


def export(location: Location, out: Path, codes: Iterable[str] | None = None) -> list[Path]:
    """Write every file of an export into a folder."""
    codes = None if codes is None else list(codes)
    sessions = read_sessions(location, codes)
    for code in set(codes or ()) - {session.code for session in sessions}:
        raise UserError(f"There is no session {quoted(code)}.")
    games = dict.fromkeys(
        type(record.game) for each in sessions for group in each.groups for record in group.games
    )
    texts = {
        "payments.csv": _table(sessions, tables.payments, tables.PAYMENT_COLUMNS),
        "participants.csv": _table(sessions, tables.participants, tables.PARTICIPANT_COLUMNS),
        "events.csv": _table(sessions, tables.events, tables.EVENT_COLUMNS),
        "codebook.md": codebook(games),
        "instructions.html": _instructions(sessions),
    }
    write_moves([moves for each in sessions for moves in tables.moves(each)], out / "moves.csv")
    for name, text in texts.items():
        with replacing(out / name) as file:
            file.write(text)
    return [out / name for name in ("moves.csv", *texts)]


def export_game(location: Location, path: Path, codes: Iterable[str], game: str) -> None:
    """Write the moves of one game, for oTree's export page."""
    found = (moves for each in read_sessions(location, codes) for moves in tables.moves(each))
    write_moves([moves for moves in found if moves.game == game], path)


def write_moves(parts: Sequence[Moves], path: Path) -> None:
    """Write moves as CSV."""
    header = column_order([list(moves.columns) for moves in parts] or [list(MOVE_COLUMNS)])
    with replacing(path) as file:
        file.write(csv_text([header]))
        for moves in parts:
            file.writelines(move_lines(moves, header))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file that replaces an older one only once it is whole."""
    if path.exists() and not path.is_file():  # A pipe or a device must be written, not replaced.
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        with unfinished.open("w", encoding="utf-8", newline="") as file:
            yield file
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _table(
    sessions: Sequence[SessionRecord],
    rows_of: Callable[[SessionRecord], tables.Table],
    columns: Mapping[str, str],
) -> str:
    rows = (map(row.get, columns) for session in sessions for row in rows_of(session))
    return csv_text([columns, *rows])


def _instructions(sessions: Sequence[SessionRecord]) -> str:
    """Give each distinct text once, with those who were shown it."""
    parts = ['<!doctype html><html lang="en"><meta charset="utf-8"><title>Instructions</title>']
    for session in sessions:
        readers = defaultdict(list)
        for person in session.people.values():
            for stage, shown in person.instructions.items():
                readers[stage, shown].append(person.code)
        if consent := session.settings.consent:
            parts.append(f"<h1>Session {session.code}: consent</h1><p>{html.escape(consent)}</p>")
        for (stage, shown), codes in readers.items():
            parts.append(f"<h1>Session {session.code}: {session.game_names[stage]}</h1>")
            parts.append(f"<p><i>Shown to {', '.join(codes)}.</i></p>{shown}<hr>")
    return "\n".join(parts) + "\n"
