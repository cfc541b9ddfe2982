"""Rows from any number of sheets, read as words, names or numbers, with errors that say where."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, SupportsIndex

import numpy as np
import pandas as pd

from games.arrays import Array
from games.errors import UserError
from games.game import Coded
from games.syntax import quoted
from records.text import safe

from .cells import MAYBE_THOUSANDS, Cells, Sheet

# How R, Stata, SQL and Excel write a missing value.
MISSING = frozenset(("", "na", "nan", "n/a", "#n/a", ".", "null"))

_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_WHOLE = re.compile(r"0|-?[1-9]\d{0,14}")
_ZERO_DECIMALS = re.compile(r"(?<=\d)\.0+$")
_LARGEST_WHOLE = 1e15


def text_of(value: Any) -> str:
    """Give a cell's text, without the apostrophe that kept it from being run as a formula."""
    text = str(value).strip()
    return text[1:] if text.startswith("'") and safe(text[1:]) == text else text


def name_of(value: Any) -> str:
    """Give a cell's text, with `7.0` as `7`."""
    text = text_of(value)
    return _ZERO_DECIMALS.sub("", text) if text.lstrip("+-").replace(".", "", 1).isdigit() else text


def word_of(value: Any) -> str:
    """Give a cell's text in lower case, and "" for a missing value."""
    word = name_of(value).casefold().replace("−", "-")
    return "" if word in MISSING else word


def as_numbers(values: Array) -> Array:
    """Read cells as floats: NaN where they are empty, and infinity where they are no number."""
    if values.dtype != object:
        return values.astype(float)
    try:
        return np.where(values == "", "nan", values).astype(float)
    except (ValueError, TypeError, OverflowError):
        return np.array([_number(word_of(value)) for value in values], float)


def _number(word: str) -> float:
    try:
        return float(_TRUTH.get(word, word or "nan"))
    except ValueError:
        return math.inf


def natural_order(name: str, number: str = r"\d{1,15}") -> list[Any]:
    """Give a key by which names sort with their numbers by value: G9 before G10."""
    parts = re.split(f"({number})", name.casefold())
    return [float(part) if place % 2 else part for place, part in enumerate(parts)]


@dataclass(frozen=True, eq=False)
class Rows:
    """A selection of rows. A column that a sheet lacks is empty in that sheet's rows."""

    sheets: Sequence[Sheet]
    columns: Mapping[str, Cells]
    index: Array
    _serials: dict[str, Array] = field(default_factory=dict)

    @classmethod
    def join(cls, sheets: Sequence[Sheet], named: Sequence[Mapping[str, Cells]]) -> Self:
        """Put sheets under one another."""
        columns = {}
        for name in dict.fromkeys(name for of_sheet in named for name in of_sheet):
            parts = [
                of_sheet.get(name) or constant("", sheet)
                for sheet, of_sheet in zip(sheets, named, strict=True)
            ]
            offsets = np.cumsum([0] + [len(part.values) for part in parts]).tolist()
            columns[name] = Cells(
                np.concatenate([part.codes + offsets[i] for i, part in enumerate(parts)]),
                np.concatenate([part.values for part in parts]),
            )
        return cls(sheets, columns, np.arange(sum(len(sheet.lines) for sheet in sheets)))

    def __len__(self) -> int:
        return len(self.index)

    def take(self, selection: Array | slice) -> Self:
        """Select rows, by a mask or by position."""
        return replace(self, index=self.index[selection])

    def split(self, keys: Array) -> Iterator[Self]:
        """Yield the rows of each distinct key, in the order of the keys."""
        order = np.argsort(keys, kind="stable")
        for part in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
            yield self.take(part)

    def cells(self, name: str) -> Cells:
        """Give a column with just the values that these rows have."""
        if name not in self.columns:
            return Cells(np.zeros(len(self), np.intp), np.array([""], object))
        column = self.columns[name]
        codes, used = pd.factorize(column.codes[self.index])
        return Cells(codes, column.values[used])

    def filled(self, name: str) -> Array:
        """Mark the rows that have a value in a column."""
        codes, values = self.cells(name)
        blank = [type(value) is str and value.strip().lower() in MISSING for value in values]
        filled: Array = ~(np.array(blank, bool) | pd.isna(values))[codes]
        return filled

    def has(self, name: str) -> bool:
        """Tell whether any row has a value in a column."""
        return any(word_of(value) for value in self.cells(name).values)

    def texts(self, name: str, read: Callable[[Any], str] = name_of) -> Coded:
        """Give a column's distinct texts, and each row's index into them."""
        codes, values = self.cells(name)
        merged, texts = pd.factorize(np.array([read(value) for value in values], object))
        return Coded(merged[codes], texts.tolist())

    def numbers(self, name: str, required: bool = True) -> Array:
        """Give a column of finite numbers, with NaN for empty cells unless it is required."""
        codes, values = self.cells(name)
        numbers: Array = as_numbers(values)[codes]
        if (bad := np.isinf(numbers)).any():
            unclear = MAYBE_THOUSANDS.fullmatch(str(values[codes[bad.argmax()]]))
            advice = "write it with a decimal point, and without units or separators of thousands"
            self.refuse(
                bad,
                name,
                f"{'can be read in two ways' if unclear else 'is not a number'}: {advice}",
            )
        if required:
            self.require(name, ~np.isnan(numbers))
        return numbers

    def whole_numbers(self, name: str) -> Array:
        """Give a column of whole numbers."""
        numbers = self.numbers(name)
        bad = (numbers != np.rint(numbers)) | (np.abs(numbers) > _LARGEST_WHOLE)
        self.refuse(bad, name, "is not a whole number")
        return numbers.astype(np.int64)

    def serials(self, name: str) -> Array:
        """Number a column of names alike in all selections: as they are if they are numbers."""
        if name not in self._serials:
            everything = replace(self, index=np.arange(sum(len(s.lines) for s in self.sheets)))
            codes, names = everything.texts(name)
            if all(_WHOLE.fullmatch(text) or not text for text in names):
                serials = np.array([int(text or 0) for text in names])
            else:
                order = sorted(range(len(names)), key=lambda i: (natural_order(names[i]), names[i]))
                serials = np.argsort(order) + 1
            self._serials[name] = serials[codes]
        selected: Array = self._serials[name][self.index]
        return selected

    def require(self, name: str, filled: Array | None = None) -> None:
        """Refuse a column that is absent, or has an empty cell."""
        filled = self.filled(name) if filled is None else filled
        if filled.all():
            return
        if self.has(name):
            raise UserError(f"{self.place(int(filled.argmin()))}: {name} is empty.")
        sheet, _ = self.source(0)
        raise UserError(
            f"{sheet.name} has no column {quoted(name)} with values in it: "
            f"name one with --column {name}=TITLE. {sheet.list_columns()}"
        )

    def refuse(self, bad: Array, name: str, reason: str) -> None:
        """Raise an error for the first marked row, if there is one."""
        if bad.any():
            position = int(bad.argmax())
            value = self.take(np.array([position])).cells(name).values[0]
            raise UserError(f"{self.place(position)}: {name} {quoted(text_of(value))} {reason}.")

    def source(self, position: SupportsIndex) -> tuple[Sheet, int]:
        """Give a row's sheet, and its number there."""
        row = int(self.index[position])
        for sheet in self.sheets:
            if row < len(sheet.lines):
                break
            row -= len(sheet.lines)
        return sheet, int(sheet.lines[row])

    def group_name(self, position: SupportsIndex, column: str = "group") -> str:
        """Say which session and group a row is in. `column` tells a session's groups apart."""
        row = self.take(np.array([position]))
        (session,), (group,) = (row.texts(name).values for name in ("session", column))
        return f"session {session}" + f", {column} {group}" * (column != "session" and group != "")

    def place(self, position: SupportsIndex) -> str:
        """Say where a row stands."""
        sheet, line = self.source(position)
        return f"{sheet.name}, row {line}"


def constant(text: str, sheet: Sheet) -> Cells:
    """Make a column with the same text in all of a sheet's rows."""
    return Cells(np.zeros(len(sheet.lines), np.int32), np.array([text], object))


def joint_codes(*columns: Array) -> Array:
    """Number the distinct combinations of whole numbers from 0, in sorted order."""
    joint = np.zeros(len(columns[0]), np.intp)
    for column in columns:
        codes, distinct = pd.factorize(column, sort=True)
        if len(distinct) > 1:
            joint = pd.factorize(joint * len(distinct) + codes, sort=True)[0]
    return joint


def differs_from_first(values: Array, within: Array) -> Array:
    """Mark the values that differ from the first with the same one of `joint_codes`."""
    _, first = np.unique(within, return_index=True)
    differs: Array = values != values[first][within]
    return differs
