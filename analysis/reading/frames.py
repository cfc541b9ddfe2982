"""A file of moves as a data frame, with the types that a simulation gives."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from games.errors import UserError
from games.syntax import quoted
from records.moves import CONFIG_PREFIX

from .cells import Sheet
from .columns import holds_moves, is_ours, knows, plain_name
from .rows import Rows, as_numbers, text_of
from .sheets import read_sheets

_TEXT = ("preset", "treatment", "participant", "actor", "model", "time", "version", "role")
_FLOAT = ("payoff", "response_ms")
_MISSING_TEXT = ("", "NA")
_INTEGER = re.compile(r"0|-?[1-9]\d{0,18}")


def read_moves(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a CSV file or an xlsx workbook, row for row. Numbers keep every digit."""
    sheets = read_sheets(Path(path), knows({}), holds_moves({}))
    named = [
        {name: cells for name, cells in zip(_names(sheet), sheet.columns, strict=True) if name}
        for sheet in sheets
    ]
    rows = Rows.join(sheets, named)
    is_export = "version" in rows.columns
    typed = {name: _typed(rows, name, is_export) for name in rows.columns}
    return pd.DataFrame(typed, copy=False)


def _names(sheet: Sheet) -> list[str]:
    """Write our own columns' names as we do, and leave the others as they are."""
    ours = (*_TEXT, *_FLOAT, "humans_in_group")
    names = [
        name if is_ours(name := plain_name(title)) or name in ours else title
        for title in sheet.header
    ]
    for name in names:
        if name and names.count(name) > 1:
            raise UserError(f"{sheet.name} has two columns called {quoted(name)}: rename one.")
    return names


def _typed(rows: Rows, name: str, is_export: bool) -> Any:
    if name in _FLOAT:
        return rows.numbers(name, required=False)
    codes, values = rows.cells(name)
    if not (is_export and name in _TEXT):
        if all(_INTEGER.fullmatch(text_of(v)) and abs(int(v)) < 2**63 for v in values):
            return values.astype(np.int64)[codes]
        # A code such as 12e45 or 007 only looks like a number.
        if name not in ("session", "participant"):
            numbers = as_numbers(values)
            if not np.isinf(numbers).any() and not np.isnan(numbers).all():
                return numbers[codes]
        if name.startswith(CONFIG_PREFIX):
            settings = [_setting(text_of(value)) for value in values]
            if any(not isinstance(value, str) and pd.notna(value) for value in settings):
                return np.array(settings, object)[codes]
    texts = [None if (text := text_of(value)) in _MISSING_TEXT else text for value in values]
    return pd.array(texts, dtype="str").take(codes)


def _setting(text: str) -> int | float | str:
    """Read a setting that is a number in some treatments and a word, such as `all`, in others."""
    if _INTEGER.fullmatch(text):
        return int(text)
    (number,) = as_numbers(np.array([text], object))
    return text if np.isinf(number) else float(number)
