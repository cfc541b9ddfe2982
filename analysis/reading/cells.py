"""A grid under a header as columns of distinct values, with decimal points in its numbers."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from games.arrays import Array
from games.errors import UserError
from games.syntax import quoted

from ..wording import listed

_PROBED_ROWS = 1000
_PADDING = "\ufeff \t\xa0"
_LONG_FRACTION = re.compile(r"\.\d{4}")
_DECIMAL_COMMA = re.compile(r"\s*[-+−]?\d*,\d+([eE][-+]?\d+)?\s*")
_DECIMAL_POINT = re.compile(r"\s*[-+−]?\d*\.\d+([eE][-+]?\d+)?\s*")
MAYBE_THOUSANDS = re.compile(r"\s*[-+−]?[1-9]\d{0,2}[,.]\d{3}\s*")


class Cells(NamedTuple):
    """A column, as indices into its distinct texts and numbers. An empty cell is "" or NaN."""

    codes: Array
    values: Array


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows under a header, without blank rows, captions and repeats of the header."""

    name: str
    stem: str
    """The path without its ending, and the sheet's title if several of a workbook are read."""
    header: Sequence[str]
    columns: Sequence[Cells]
    lines: Array
    """Each row's number in the file."""
    passed_over: Sequence[str] = ()
    """The names of the workbook's sheets that were not read."""

    def list_columns(self, most: int = 30) -> str:
        """Say which columns there are."""
        titles = [quoted(title) for title in self.header if title]
        return f"Its columns are {listed(titles[:most] + ['others'] * (len(titles) > most))}."


def sheet_of_grid(
    name: str,
    stem: str,
    header: Sequence[Any],
    grid: pd.DataFrame,
    first_line: int,
    semicolons: bool = False,
) -> Sheet:
    """Make a sheet of the rows under a header. `semicolons` says that they separated its cells."""
    header = [str(title).strip() for title in header]
    columns = [_cells(column) for _, column in grid.items()]
    _use_decimal_points([values for _, values in columns if values.dtype == object], semicolons)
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


def sheet_of_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """Take a data frame as it is. Named levels of its index count as columns."""
    if any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index()
    return sheet_of_grid(name, name, list(frame.columns), frame, first_line=1)


def _cells(column: "pd.Series[Any]") -> Cells:
    # Long fractions are most of the work in a large file. Short ones may be ids, as 3.1 and 3.10.
    fractions = set(filter(_LONG_FRACTION.search, map(str, column.iloc[:_PROBED_ROWS])))
    if len(fractions) > _PROBED_ROWS // 4:
        with contextlib.suppress(ValueError, TypeError):
            return Cells(np.arange(len(column), dtype=np.int32), column.to_numpy(float))
    codes, distinct = pd.factorize(column)
    values = np.append(np.asarray(distinct, object), np.array([""], object))
    return Cells((codes % len(values)).astype(np.int32), values)  # A missing value has code −1.


def _use_decimal_points(columns: Sequence[Array], semicolons: bool) -> None:
    """Rewrite the numbers of a sheet that has decimal commas. Unclear ones stay as they are."""
    commas = [_matching(_DECIMAL_COMMA, values) for values in columns]
    shown = any(map(_shows_decimal_mark, columns, commas))
    if not shown and not (semicolons and any(commas)):
        return
    for values, with_comma in zip(columns, commas, strict=True):
        with_point = _matching(_DECIMAL_POINT, values)
        has_decimal_points = _shows_decimal_mark(values, with_point)
        if shown and semicolons and not has_decimal_points:  # They separate thousands.
            values[with_point] = [text.replace(".", "") for text in values[with_point]]
        for index in with_comma:
            if not (has_decimal_points and MAYBE_THOUSANDS.fullmatch(values[index])):
                values[index] = values[index].replace(",", ".")


def _shows_decimal_mark(values: Array, marked: list[int]) -> bool:
    """Tell whether some of these numbers have a mark that cannot be separating thousands."""
    return not all(map(MAYBE_THOUSANDS.fullmatch, values[marked]))


def _matching(pattern: re.Pattern[str], values: Array) -> list[int]:
    return [i for i, value in enumerate(values) if type(value) is str and pattern.fullmatch(value)]
