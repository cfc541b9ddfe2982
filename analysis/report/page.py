"""Sections as one HTML page that needs no other file. Every piece of text is escaped here."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..plots import Chart
from ..sections import Block, Caution, Finding, Heading, Section, Table
from ..wording import MISSING, number

MOST_FINDINGS_UNFOLDED = 10
MOST_TABLE_ROWS = 200
LONGEST_UNBROKEN_CELL = 22
WRITTEN_NUMBER = re.compile(r"[−<\s]*[\d–∞]([\d\s.,%±−–/∞()e]|of|to|or more|or less)*|")
CONTENT_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Drawn(NamedTuple):
    """A chart as the page shows it, and the address of its PDF."""

    svg: bytes
    pdf: str


Drawings = Mapping[int, Drawn]
"""By the `id` of the chart."""


def render_page(
    title: str,
    lead: str,
    notes: Sequence[str],
    sections: Sequence[Section],
    drawings: Drawings,
) -> str:
    """Write the page: findings first, then the notes on the data, then each section."""
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    links = "".join(
        f'<a href="#section-{place}">{escape(section.title)}</a>'
        for place, section in enumerate(sections, 1)
    )
    if notes:
        links = f'<a href="#notes"><b>Notes on the data ({len(notes)})</b></a>{links}'
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{CONTENT_POLICY}">',
            f'<link rel="icon" href="data:,">\n{_tag("title", title)}',
            f"<style>\n{style}</style>\n</head>\n<body>",
            f"<header>{_tag('h1', title)}{_tag('p', lead)}",
            f'<nav aria-label="Sections">{links}</nav></header>\n<main>',
            *_findings(sections),
            *_notes(notes),
            *(_section(place, section, drawings) for place, section in enumerate(sections, 1)),
            "</main>\n</body>\n</html>\n",
        ]
    )


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _finding(text: str) -> str:
    """Embolden the name that a finding opens with."""
    if isinstance(text, Finding):
        return f"<li>{_tag('b', text.subject + ':')} {escape(text.statement)}</li>"
    return _tag("li", text)


def _findings(sections: Sequence[Section]) -> Iterator[str]:
    total = sum(len(section.findings) for section in sections)
    if not total:
        return
    yield '<section class="findings"><h2>Findings</h2>'
    for place, section in enumerate(sections, 1):
        if not section.findings:
            continue
        items = f"<ul>{''.join(map(_finding, section.findings))}</ul>"
        if section.secondary and total > MOST_FINDINGS_UNFOLDED:
            yield f"<details>{_tag('summary', section.title)}{items}</details>"
        else:
            yield f"<h3>{_link(f'#section-{place}', section.title)}</h3>{items}"
    yield "</section>"


def _notes(notes: Sequence[str]) -> Iterator[str]:
    if notes:
        yield '<section class="notes" id="notes"><h2>Notes on the data</h2>'
        yield f"<ul>{''.join(_tag('li', note) for note in notes)}</ul></section>"


def _section(place: int, section: Section, drawings: Drawings) -> str:
    parts = [f'<section id="section-{place}">', _tag("h2", section.title)]
    parts += [_block(block, drawings) for block in section.blocks]
    if section.files:
        links = ", ".join(_link(f"{name}.csv", f"{name}.csv") for name in section.files)
        parts.append(f'<p class="files">Tables at full precision: {links}</p>')
    return "\n".join([*parts, "</section>"])


def _link(address: str, text: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _block(block: Block, drawings: Drawings) -> str:
    match block:
        case Heading():
            return _tag("h3", block.text)
        case Caution():
            return f'<p class="caution">{escape(block.text)}</p>'
        case Table():
            return _table(block)
        case Chart():
            return _figure(block, drawings[id(block)])
    return _tag("p", block)


def _figure(chart: Chart, drawn: Drawn) -> str:
    source = "data:image/svg+xml;base64," + base64.b64encode(drawn.svg).decode()
    return (
        f'<figure><img src="{source}" alt="{escape(chart.alt)}">'
        f"<figcaption>{escape(chart.caption)} {_link(drawn.pdf, 'PDF')}</figcaption></figure>"
    )


def _table(table: Table) -> str:
    frame = table.frame.head(MOST_TABLE_ROWS)
    kinds = [
        "code" if name in table.code else "number" * _holds_numbers(column)
        for name, column in frame.items()
    ]
    caption = escape(table.caption)
    if len(frame) < len(table.frame):
        caption += f" The first {len(frame)} of {len(table.frame):,} rows are shown."
    head = _row("th", list(frame.columns), kinds)
    body = "\n".join(_row("td", row, kinds) for row in frame.itertuples(index=False))
    grid = (
        f'<div class="scroll" tabindex="0"><table aria-label="{escape(table.caption)}">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )
    if table.folded:
        return f"<details><summary>{caption}</summary>{grid}</details>"
    return f'<figure class="table"><figcaption>{caption}</figcaption>{grid}</figure>'


def _holds_numbers(column: "pd.Series[Any]") -> bool:
    """Tell whether a column is to be aligned right, also if its numbers come as text."""
    return pd.api.types.is_numeric_dtype(column) or all(
        WRITTEN_NUMBER.fullmatch(_cell(value)) for value in column
    )


def _row(tag: str, values: Sequence[Any], kinds: Sequence[str]) -> str:
    cells = []
    for text, kind in zip(map(_cell, values), kinds, strict=True):
        fit = "long" if len(text) > LONGEST_UNBROKEN_CELL else "short"
        cells.append(f'<{tag} class="{kind} {fit}">{escape(text)}</{tag}>')
    return f"<tr>{''.join(cells)}</tr>"


def _cell(value: Any) -> str:
    if pd.isna(value):
        return MISSING
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_integer(value):
        return number(int(value), digits=1)
    return number(float(value)) if pd.api.types.is_float(value) else str(value)
