"""CSV files, workbooks and data frames as columns of cells under a header."""

import contextlib
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from games.arrays import Array
from games.errors import UserError

MAX_FILE_BYTES = 2 * 10**9
MAX_CELLS = 250_000_000
MAX_COLUMNS = 2_000
MAX_UNPACKED_BYTES = 500 * 10**6
MAX_WORKBOOK_CELLS = 10_000_000
HEADER_WITHIN_LINES = 50

_HEAD_BYTES = 2**20
_PROBED_ROWS = 1000
_PADDING = "\ufeff \t\xa0"
_DELIMITERS = ",;\t|"
_ZIP_SIGNATURE = b"PK\x03\x04"
_DECIMAL_COMMA = re.compile(r"\s*[-+−]?\d*,\d+([eE][-+]?\d+)?\s*")
_DECIMAL_POINT = re.compile(r"\s*[-+−]?\d*\.\d+([eE][-+]?\d+)?\s*")
MAYBE_THOUSANDS = re.compile(r"\s*[-+−]?[1-9]\d{0,2},\d{3}\s*")

IsKnown = Callable[[str], bool]
"""Tells whether a cell is the name of a column that we look for."""


class Cells(NamedTuple):
    """A column, as indices into its distinct texts and numbers. An empty cell is "" or NaN."""

    codes: Array
    values: Array


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows under a header, without blank rows, captions and repeats of the header."""

    name: str
    stem: str
    """The path without its ending, and the sheet's title if a workbook has several."""
    header: Sequence[str]
    columns: Sequence[Cells]
    lines: Array
    """Each row's number in the file."""


def read_sheets(path: Path, is_known: IsKnown) -> list[Sheet]:
    """Read a CSV file, or every sheet of moves in a workbook."""
    try:
        _check_limit(str(path), path.stat().st_size, MAX_FILE_BYTES, "bytes")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(_ZIP_SIGNATURE):
        return _read_workbook(path, data, is_known)
    return [_read_csv(path, data, is_known)]


def sheet_of_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """Take a data frame as it is. Named levels of its index count as columns."""
    if any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index()
    return _sheet(name, name, list(frame.columns), frame, first_line=1)


def _check_limit(name: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise UserError(f"{name} has more than {limit:,} {unit}, which is the most that is read.")


def _likeness_to_header(row: Iterable[Any], is_known: IsKnown) -> tuple[int, int]:
    """Rank a row by its known names, where there are several, and then by its filled cells."""
    filled = [str(cell) for cell in row if cell is not None and str(cell).strip()]
    known = sum(map(is_known, set(filled[:MAX_COLUMNS])))
    return (known, 0) if known > 1 else (0, len(filled))


def _read_csv(path: Path, data: bytes, is_known: IsKnown) -> Sheet:
    head = data[:_HEAD_BYTES].splitlines(keepends=True)[:HEADER_WITHIN_LINES]
    if not any(line.strip() for line in head):
        raise UserError(f"{path} is empty, or starts with {HEADER_WITHIN_LINES} blank lines.")
    try:
        splits = {
            (line, delimiter): next(csv.reader([text], delimiter=delimiter))
            for line, text in enumerate(raw.decode("utf-8-sig", "replace") for raw in head)
            for delimiter in _DELIMITERS
        }
        line, delimiter = max(splits, key=lambda key: _likeness_to_header(splits[key], is_known))
        width = len(splits[line, delimiter])
        _check_limit(str(path), width, MAX_COLUMNS, "columns")
        _check_limit(str(path), width * max(map(data.count, b"\n\r")), MAX_CELLS, "cells")
        stream = io.BytesIO(data)
        stream.seek(sum(map(len, head[:line])))
        grid = pd.read_csv(
            stream,
            sep=delimiter,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            encoding="utf-8-sig",
        )
    except UnicodeDecodeError:
        raise UserError(
            f"{path} is neither UTF-8 text nor an xlsx workbook: save it as 'CSV UTF-8' or xlsx."
        ) from None
    except (csv.Error, pd.errors.EmptyDataError):
        raise UserError(f"{path} is not a table: save it as 'CSV UTF-8' or xlsx.") from None
    except pd.errors.ParserError as error:
        raise _broken_line(path, str(error), skipped=line) from None
    stem = str(path.with_suffix(""))
    return _sheet(str(path), stem, grid.iloc[0].tolist(), grid.iloc[1:], line + 2, delimiter == ";")


def _broken_line(path: Path, complaint: str, skipped: int) -> UserError:
    if match := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", complaint):
        expected, line, seen = map(int, match.groups())
        return UserError(
            f"{path}, row {line + skipped} has {seen} cells but the header has {expected}: "
            "remove the extra ones, or put quotes around a cell that holds the separator."
        )
    return UserError(f"{path} has a quotation mark that is never closed; is the file cut short?")


def _read_workbook(path: Path, data: bytes, is_known: IsKnown) -> list[Sheet]:
    try:
        grids = dict(_worksheets(path, data))
    except UserError:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise UserError(f"{path} is not a readable xlsx workbook: save it again.") from None
    headers = {}
    for title, rows in grids.items():
        ranks = [_likeness_to_header(row, is_known) for row in rows[:HEADER_WITHIN_LINES]]
        if ranks and max(ranks) > (0, 0):
            headers[title] = max(ranks), ranks.index(max(ranks))
    if not headers:
        raise UserError(f"{path} is empty.")
    best = max(rank for rank, _ in headers.values())
    chosen = {title: line for title, (rank, line) in headers.items() if rank == best}
    sheets = []
    for title, line in chosen.items():
        rows = grids[title][line:]
        _check_limit(str(path), len(rows) * max(map(len, rows)), MAX_WORKBOOK_CELLS, "cells")
        grid = pd.DataFrame(rows, dtype=object).fillna("")
        stem = str(path.with_suffix("")) + f" {title}" * (len(chosen) > 1)
        name = f"{path}, sheet {title}" if len(grids) > 1 else str(path)
        sheets.append(_sheet(name, stem, grid.iloc[0].tolist(), grid.iloc[1:], line + 2))
    return sheets


def _worksheets(path: Path, data: bytes) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
    from openpyxl import load_workbook  # Slow to import, and most files are CSV.

    # zipfile never unpacks more than a member declares, so the declared sizes are a true bound.
    unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    _check_limit(str(path), unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
    cells = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and extensions, which we skip.
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()  # The size that a sheet claims would pad every row.
            rows = []
            for row in worksheet.iter_rows(values_only=True):
                cells += len(row) + 1
                _check_limit(str(path), cells, MAX_WORKBOOK_CELLS, "cells")
                rows.append(row)
            yield worksheet.title, rows


def _sheet(
    name: str,
    stem: str,
    header: Sequence[Any],
    grid: pd.DataFrame,
    first_line: int,
    semicolons: bool = False,
) -> Sheet:
    header = [str(title).strip() for title in header]
    columns = [_cells(column) for _, column in grid.items()]
    _use_decimal_points((values for _, values in columns if values.dtype == object), semicolons)
    filled, repeats = np.zeros((2, len(grid)), np.int16)
    for title, (codes, values) in zip(header, columns, strict=True):
        if values.dtype != object:
            filled += ~np.isnan(values)
            continue
        texts = np.array([v.strip(_PADDING) if type(v) is str else v for v in values], object)
        filled += (texts != "")[codes]
        if title and (is_title := texts == title).any():
            repeats += is_title[codes]
    kept = np.flatnonzero((filled > 1) & (repeats < filled))
    if not len(kept):
        raise UserError(f"{name} has no rows of moves under a header.")
    if len(kept) < len(grid):
        columns = [Cells(codes[kept], values) for codes, values in columns]
    return Sheet(name, stem, header, columns, kept + first_line)


def _cells(column: "pd.Series[Any]") -> Cells:
    # Fractions that hardly repeat are most of the work in a large file, and are plainly numbers.
    fractions = {text for text in map(str, column.iloc[:_PROBED_ROWS]) if "." in text}
    if len(fractions) > _PROBED_ROWS // 4:
        with contextlib.suppress(ValueError, TypeError):
            return Cells(np.arange(len(column), dtype=np.int32), column.to_numpy(float))
    codes, distinct = pd.factorize(column)
    values = np.append(np.asarray(distinct, object), np.array([""], object))
    return Cells((codes % len(values)).astype(np.int32), values)  # A missing value has code −1.


def _use_decimal_points(columns: Iterable[Array], semicolons: bool) -> None:
    """Turn decimal commas into points, unless they might be separating thousands."""
    found = [(values, _matching(_DECIMAL_COMMA, values)) for values in columns]
    if semicolons or any(len(_matching(MAYBE_THOUSANDS, v[at])) < len(at) for v, at in found):
        for values, at in found:
            has_points = at and _matching(_DECIMAL_POINT, values)
            for index in at:
                if not (has_points and MAYBE_THOUSANDS.fullmatch(values[index])):
                    values[index] = values[index].replace(",", ".")


def _matching(pattern: re.Pattern[str], values: Array) -> list[int]:
    return [i for i, value in enumerate(values) if type(value) is str and pattern.fullmatch(value)]
