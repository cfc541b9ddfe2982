"""CSV in which users' text stays text, and numbers keep every digit."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from typing import Any

import numpy as np

from games.game import Coded, Column
from records.moves import Moves

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LINE_END = "\n"


def safe(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return "'" + value
    return value


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """Write a small table."""
    out = io.StringIO()
    csv.writer(out, lineterminator=_LINE_END).writerows(map(safe, row) for row in rows)
    return out.getvalue()


def move_lines(moves: Moves, header: Sequence[str]) -> list[str]:
    """Write rows of moves. Most columns are constant or nearly so, and are formatted only once."""
    cells = [_cells(moves.columns[name]) if name in moves.columns else "" for name in header]
    pieces: list[Iterable[str]] = []
    for is_constant, run in groupby(cells, key=lambda column: isinstance(column, str)):
        if is_constant:
            pieces.append(repeat(",".join(run), len(moves)))
        else:
            pieces.extend(moves.flat(np.asarray(column)).tolist() for column in run)
    return [",".join(row) + _LINE_END for row in zip(*pieces, strict=True)]


def _cells(column: Column) -> Any:
    """Give a column's cells as an array of text, or as one text if they are all the same."""
    if isinstance(column, Coded):
        codes, texts = column.codes, [_text_cell(value) for value in column.values]
    elif column.size == 1:
        return "" if math.isnan(number := column.item()) else repr(number)
    else:
        values, codes = np.unique(column, return_inverse=True)
        codes, texts = codes.reshape(column.shape), list(map(repr, values.tolist()))
        if math.isnan(values[-1]):  # `unique` gives one NaN, at the end.
            texts[-1] = ""
    return texts[0] if len(texts) == 1 else np.array(texts, object)[codes]


def _text_cell(value: str | None) -> str:
    if not value:
        return ""
    text: str = safe(value)
    if any(special in text for special in ',"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
