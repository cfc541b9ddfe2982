"""What instructions are made of. All text is plain until it is escaped here, in one place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import TypeAlias


@dataclass(frozen=True)
class Heading:
    """The title of a part."""

    text: str


@dataclass(frozen=True)
class Bullets:
    """A list."""

    items: Sequence[str]


@dataclass(frozen=True)
class Example:
    """A worked example, set apart."""

    text: str


@dataclass(frozen=True)
class Formula:
    """A rule on a line of its own."""

    text: str


@dataclass(frozen=True)
class Table:
    """Each row begins with its heading."""

    caption: str
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]


Block: TypeAlias = str | Heading | Bullets | Example | Formula | Table
"""A string is a paragraph."""


def to_html(blocks: Iterable[Block]) -> str:
    """Write blocks as HTML, leaving out empty paragraphs."""
    return "\n".join(_html(block) for block in blocks if block)


def _html(block: Block) -> str:
    match block:
        case Heading(text):
            return _tags("h2", [text])
        case Bullets(items):
            return f"<ul>{_tags('li', items)}</ul>"
        case Example(text):
            return f'<p class="example"><strong>Example.</strong> {escape(text)}</p>'
        case Formula(text):
            return _tags("p", [text], ' class="formula"')
        case Table():
            return _table(block)
        case _:
            return _tags("p", [block])


def _table(table: Table) -> str:
    head = _tags("th", table.titles, ' scope="col"')
    rows = (_tags("th", row[:1], ' scope="row"') + _tags("td", row[1:]) for row in table.rows)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(table.caption)}">'
        f'<table class="figures matrix">{_tags("caption", [table.caption])}'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _tags(tag: str, texts: Iterable[str], attributes: str = "") -> str:
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>" for text in texts)
