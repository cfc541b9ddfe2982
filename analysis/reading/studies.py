"""From files or data frames to a study."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from games.errors import UserError

from ..study import Study
from ..wording import listed
from .cells import Cells, Sheet, sheet_of_frame
from .checks import note_disagreements, note_missing_rounds
from .columns import checked, holds_moves, knows, name_columns, plain_name
from .designs import check_options, split_by_conditions
from .notes import Notes
from .outcomes import LAYOUTS, reader_for
from .rows import Rows, constant
from .samples import Pools
from .seating import seat_rows
from .sheets import read_sheets

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame


def read_study(
    sources: Source | Iterable[Source],
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    columns: Mapping[str, str] | None = None,
) -> Study:
    """Read moves, derive what followed from them by the rules, and sort them into samples.

    `preset` and `settings` give the rules wherever a file does not record them, and `columns`
    maps our names for columns to the file's.
    """
    settings, columns = settings or {}, checked(columns or {})
    check_options(preset, settings)
    notes = Notes()
    rows = _rows(_sheets(sources, columns), preset, columns, notes)
    pools = Pools(notes)
    for conditions, part in split_by_conditions(rows, preset, settings, notes):
        reader = reader_for(conditions.stage.game.name)
        for block in seat_rows(part, conditions, reader, notes):
            outcome = reader.read(block)
            note_missing_rounds(block, outcome)
            note_disagreements(block, outcome)
            pools.add(conditions, block, outcome)
    samples = pools.samples()
    if not samples:
        raise UserError(" ".join(["No group has a round to analyse.", *notes.sentences()[-3:]]))
    return Study(samples, notes.sentences())


def _sheets(sources: Source | Iterable[Source], columns: Mapping[str, str]) -> list[Sheet]:
    given = [sources] if isinstance(sources, str | os.PathLike | pd.DataFrame) else list(sources)
    one = len(given) == 1
    sheets = []
    for place, source in enumerate(given, 1):
        if isinstance(source, pd.DataFrame):
            sheets.append(
                sheet_of_frame(source, "the data frame" if one else f"data frame {place}")
            )
        elif isinstance(source, str | os.PathLike):
            sheets += read_sheets(Path(source), knows(columns), holds_moves(columns))
        else:
            raise UserError(f"Moves must be a path or a data frame, not {type(source).__name__}.")
    if not sheets:
        raise UserError("Give at least one file of moves.")
    return sheets


def _rows(
    sheets: Sequence[Sheet], preset: str | None, columns: Mapping[str, str], notes: Notes
) -> Rows:
    passed_over = list(dict.fromkeys(name for sheet in sheets for name in sheet.passed_over))
    notes.add_places("Sheets without columns for round and action were not read", passed_over)
    named = []
    for sheet, session in zip(sheets, _session_names(sheets), strict=True):
        found, guessed = name_columns(sheet, columns)
        if guessed:
            readings = listed(f"{title} as {ours}" for ours, title in guessed.items())
            notes.add(f"Columns were read by their usual meaning: {readings}.")
        implied: dict[str, Cells] = {"session": constant(session, sheet)}
        for layout in LAYOUTS:
            if preset is None and layout.fits([plain_name(title) for title in sheet.header]):
                implied["preset"] = constant(layout.preset, sheet)
        named.append(implied | found)
    return Rows.join(sheets, named)


def _session_names(sheets: Sequence[Sheet]) -> list[str]:
    """Name the session of a file that names none: after the file, if there are several."""
    stems = [Path(sheet.stem).resolve() for sheet in sheets]
    if len(set(stems)) == 1:
        return ["1"] * len(sheets)
    if len({stem.name for stem in stems}) == len(set(stems)):
        return [stem.name for stem in stems]
    return [sheet.stem for sheet in sheets]
