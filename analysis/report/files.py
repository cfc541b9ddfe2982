"""A report on disk: the page, its tables as CSV and its figures as PDF."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from records.text import safe

from ..plots import Chart
from ..sections import Section
from .page import Drawn, render_page

PAGE = "report.html"
FIGURES = "figures"
_TABLE_LINK = re.compile(r'<a href="(\w+\.csv)">\1</a>')
_FIGURE_LINK = re.compile(rf'<a href="({FIGURES}/\d+_[\w-]+)\.pdf">PDF</a></figcaption>')


def write_report(
    out: Path,
    title: str,
    sections: Sequence[Section],
    lead: str = "",
    notes: Sequence[str] = (),
    page_name: str = PAGE,
    png: bool = False,
) -> Path:
    """Write everything into the folder `out`, and give the page's path. `png` adds bitmaps."""
    out.mkdir(parents=True, exist_ok=True)
    page = out / page_name
    _remove_figures_of(page)
    for section in sections:
        for name, frame in section.files.items():
            write_csv(frame, out / f"{name}.csv")
    drawings = _save_charts(out, sections, ("pdf", "png") if png else ("pdf",))
    page.write_text(render_page(title, lead, notes, sections, drawings), encoding="utf-8")
    return page


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Write a table at full precision, with no cell that a spreadsheet would run."""
    texts = frame.select_dtypes(exclude=["number", "bool"]).columns
    neutral = frame.assign(**{name: frame[name].astype("category").map(safe) for name in texts})
    neutral.rename(columns=safe).to_csv(path, index=False, lineterminator="\n")


def tables_of(out: Path) -> set[Path]:
    """Give the tables that the report in a folder links to."""
    return {out / name for name in _linked(out / PAGE, _TABLE_LINK)}


def _remove_figures_of(page: Path) -> None:
    """Figures are numbered, so those of an earlier page could pass for part of the new one."""
    for stem in _linked(page, _FIGURE_LINK):
        for kind in ("pdf", "png"):
            (page.parent / f"{stem}.{kind}").unlink(missing_ok=True)


def _linked(page: Path, link: re.Pattern[str]) -> list[str]:
    return link.findall(page.read_text("utf-8", errors="replace")) if page.is_file() else []


def _save_charts(out: Path, sections: Sequence[Section], kinds: Sequence[str]) -> dict[int, Drawn]:
    charts = [block for section in sections for block in section.blocks if isinstance(block, Chart)]
    drawings = {}
    for place, chart in enumerate(charts, 1):
        svg, *files = chart.render("svg", *kinds)
        stem = f"{FIGURES}/{place:02}_{chart.name}"
        (out / FIGURES).mkdir(exist_ok=True)
        for kind, content in zip(kinds, files, strict=True):
            (out / f"{stem}.{kind}").write_bytes(content)
        drawings[id(chart)] = Drawn(svg, f"{stem}.pdf")
    return drawings
