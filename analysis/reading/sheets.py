"""CSV files and workbooks as sheets: where the header is, and how much is too much."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from games.errors import UserError

from .cells import Sheet, sheet_of_grid

MAX_FILE_BYTES = 2 * 10**9
MAX_CELLS = 250_000_000
MAX_COLUMNS = 2_000
MAX_UNPACKED_BYTES = 500 * 10**6
MAX_WORKBOOK_CELLS = 10_000_000
HEADER_WITHIN_LINES = 50

_HEAD_CHARACTERS = 2**20
_DELIMITERS = ",;\t|"
_ZIP_SIGNATURE = b"PK\x03\x04"

IsKnown = Callable[[str], bool]
"""Tells whether a cell is the name of a column that we look for."""

IsWanted = Callable[[Sequence[str]], bool]
"""Tells whether a header has the columns that make a sheet worth reading."""


def read_sheets(
    path: Path, is_known: IsKnown, is_wanted: IsWanted = lambda header: False
) -> list[Sheet]:
    """Read a CSV file, or a workbook's wanted sheets, or else the one most like them."""
    try:
        _check_limit(path, path.stat().st_size, MAX_FILE_BYTES, "bytes")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(_ZIP_SIGNATURE):
        return _read_workbook(path, data, is_known, is_wanted)
    try:
        return [_read_csv(path, data, is_known)]
    except UnicodeDecodeError:
        problem = "is neither UTF-8 text nor an xlsx workbook"
    except (csv.Error, pd.errors.EmptyDataError):
        problem = "is not a table"
    raise UserError(f"{path} {problem}: save it as 'CSV UTF-8' or xlsx.")


def _check_limit(path: Path, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise UserError(f"{path} has more than {limit:,} {unit}, which is the most that is read.")


def _likeness_to_header(row: Iterable[Any], is_known: IsKnown) -> tuple[int, int]:
    """Rank a row by its known names, where there are several, and then by its filled cells."""
    filled = [str(cell) for cell in row if cell is not None and str(cell).strip()]
    known = sum(map(is_known, set(filled[:MAX_COLUMNS])))
    return (known, 0) if known > 1 else (0, len(filled))


def _read_csv(path: Path, data: bytes, is_known: IsKnown) -> Sheet:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="")
    head = list(islice(io.StringIO(text.read(_HEAD_CHARACTERS), newline=""), HEADER_WITHIN_LINES))
    if not any(line.strip() for line in head):
        raise UserError(f"{path} is empty, or starts with {HEADER_WITHIN_LINES} blank lines.")
    splits = {
        (above, delimiter): next(csv.reader([line], delimiter=delimiter))
        for above, line in enumerate(head)
        for delimiter in _DELIMITERS
    }
    above, delimiter = max(splits, key=lambda key: _likeness_to_header(splits[key], is_known))
    width = len(splits[above, delimiter])
    _check_limit(path, width, MAX_COLUMNS, "columns")
    _check_limit(path, width * max(map(data.count, b"\n\r")), MAX_CELLS, "cells")
    text.seek(0)
    text.read(sum(map(len, head[:above])))
    try:
        grid = pd.read_csv(
            text,
            sep=delimiter,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise _broken_line(path, str(error), skipped=above) from None
    stem, header = str(path.with_suffix("")), grid.iloc[0].tolist()
    return sheet_of_grid(str(path), stem, header, grid.iloc[1:], above + 2, delimiter == ";")


def _broken_line(path: Path, complaint: str, skipped: int) -> UserError:
    if match := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", complaint):
        expected, line, seen = map(int, match.groups())
        return UserError(
            f"{path}, row {line + skipped} has {seen} cells but the header has {expected}: "
            "remove the extra ones, or put quotes around a cell that holds the separator."
        )
    return UserError(f"{path} has a quotation mark that is never closed; is the file cut short?")


def _read_workbook(path: Path, data: bytes, is_known: IsKnown, is_wanted: IsWanted) -> list[Sheet]:
    try:
        grids = dict(_worksheets(path, data))
    except UserError:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise UserError(f"{path} is not a readable xlsx workbook: save it again.") from None
    likeness, above = {}, {}
    for title, rows in grids.items():
        ranks = [_likeness_to_header(row, is_known) for row in rows[:HEADER_WITHIN_LINES]]
        if ranks and max(ranks) > (0, 0):
            likeness[title], above[title] = max(ranks), ranks.index(max(ranks))
    if not likeness:
        raise UserError(f"{path} is empty.")
    chosen = [title for title in above if is_wanted(list(map(str, grids[title][above[title]])))]
    chosen = chosen or [max(likeness, key=likeness.__getitem__)]
    passed_over = [f"{path}, sheet {title}" for title in likeness if title not in chosen]
    tables = {title: grids[title][above[title] :] for title in chosen}
    padded = sum(len(rows) * max(map(len, rows)) for rows in tables.values())
    _check_limit(path, padded, MAX_WORKBOOK_CELLS, "cells")
    sheets = []
    for title, rows in tables.items():
        grid = pd.DataFrame(rows, dtype=object).fillna("")
        stem = str(path.with_suffix("")) + f" {title}" * (len(chosen) > 1)
        name = f"{path}, sheet {title}" if len(grids) > 1 else str(path)
        sheet = sheet_of_grid(name, stem, grid.iloc[0].tolist(), grid.iloc[1:], above[title] + 2)
        sheets.append(replace(sheet, passed_over=passed_over))
    return sheets


def _worksheets(path: Path, data: bytes) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
    from openpyxl import load_workbook  # Slow to import, and most files are CSV.

    # zipfile never unpacks more than a member declares, so the declared sizes are a true bound.
    unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    _check_limit(path, unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
    cells = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and extensions, which we skip.
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()  # The size that a sheet claims would pad every row.
            rows = []
            for row in worksheet.iter_rows(values_only=True):
                cells += len(row) + 1
                _check_limit(path, cells, MAX_WORKBOOK_CELLS, "cells")
                rows.append(row)
            yield worksheet.title, rows
