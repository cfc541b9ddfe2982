"""What a report is made of. All text is plain: whoever renders it escapes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeAlias

import pandas as pd

from .plots import Chart


class Finding(str):
    """A finding about one treatment or comparison: "subject: statement"."""

    subject: str
    statement: str

    @classmethod
    def about(cls, subject: str, statement: str) -> Self:
        """Join the two parts, and keep them for the page to set apart."""
        finding = cls(f"{subject}: {statement}")
        finding.subject, finding.statement = subject, statement
        return finding


@dataclass(frozen=True)
class Heading:
    """The title of a part of a section."""

    text: str


@dataclass(frozen=True)
class Caution:
    """A paragraph on what the data cannot show, set apart from the rest."""

    text: str


@dataclass(frozen=True, eq=False)
class Table:
    """A small table for the page, with headers in words. The index is left out."""

    caption: str
    frame: pd.DataFrame
    code: Sequence[str] = ()
    """Columns to be copied exactly, such as a value for `bots`."""
    folded: bool = False
    """Show only the caption until the reader asks for more."""


Block: TypeAlias = str | Heading | Caution | Table | Chart
"""A string is a paragraph."""


@dataclass(frozen=True, eq=False)
class Section:
    """One question about the data, and its answer."""

    title: str
    findings: Sequence[str] = ()
    """The few things that were found, in plain words. They open the report."""
    blocks: Sequence[Block] = ()
    files: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Whole tables at full precision, saved as NAME.csv and linked from the section."""
    secondary: bool = False
    """Its findings are folded away where there are many."""
