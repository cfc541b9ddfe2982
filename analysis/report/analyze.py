"""From files of moves to a folder with the report, its tables and its figures."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bots.jobs import processes
from games.errors import UserError
from games.syntax import unknown

from ..reading import Source, read_study
from ..sections import Section
from ..study import Study
from .files import tables_of, write_report
from .opening import lead_of, title_of

PARTS = ("describe", "clusters", "fits", "comparison")


class Report(NamedTuple):
    """Where the page is, and what it opens with."""

    page: Path
    findings: list[str]
    notes: list[str]


def analyze(
    files: Source | Iterable[Source],
    out: str | os.PathLike[str],
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    columns: Mapping[str, str] | None = None,
    only: str | Iterable[str] | None = None,
    jobs: int = 1,
) -> Report:
    """Write report.html into `out`. `only` picks among `PARTS`; `jobs` changes no result."""
    parts, folder, jobs = _parts(only), Path(out), processes(jobs)
    sources = [files] if isinstance(files, str | os.PathLike | pd.DataFrame) else list(files)
    _check_folder(folder)
    study = read_study(sources, preset, settings, columns)
    sections = list(_sections(study, parts, jobs))
    tables = {folder / f"{name}.csv" for section in sections for name in section.files}
    # After a full run, a table that is left from an earlier report could pass for one of this.
    outdated = tables_of(folder) - tables if parts == set(PARTS) else set()
    _spare_inputs(sources, tables | outdated)
    _announce("Drawing the figures")
    page = write_report(folder, title_of(study), sections, lead_of(study), study.notes)
    for table in outdated:
        table.unlink(missing_ok=True)
    return Report(page, [text for part in sections for text in part.findings], list(study.notes))


def _parts(only: str | Iterable[str] | None) -> set[str]:
    if only is None:
        return set(PARTS)
    names = only.split(",") if isinstance(only, str) else only
    parts = {name.strip() for name in names} or {""}
    for name in sorted(parts - set(PARTS)):
        raise unknown("part", name, PARTS)
    return parts


def _check_folder(folder: Path) -> None:
    """Find out before the long work, and without leaving an empty folder behind."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UserError(f"Cannot write the report into {folder}: choose a folder that is writable.")


def _spare_inputs(sources: Sequence[Source], tables: Iterable[Path]) -> None:
    paths = [source for source in sources if not isinstance(source, pd.DataFrame)]
    for table in tables:
        if table.exists() and any(map(table.samefile, paths)):
            raise UserError(f"The report would overwrite your file {table}: choose another folder.")


def _announce(stage: str) -> None:
    print(f"{stage}…", file=sys.stderr, flush=True)


def _sections(study: Study, parts: set[str], jobs: int) -> Iterator[Section]:
    """Answer the main questions first: what happened, and which model explains it.

    Each part is imported only if it is asked for, since some are slow to import.
    """
    secondary: list[Section] = []
    if "describe" in parts:
        from ..describe.sections import describe_sections

        _announce("Describing play")
        on_groups, on_players = describe_sections(study)
        secondary.append(on_players)
        yield from on_groups
    if parts & {"fits", "comparison"}:
        from ..fitting.comparison_section import comparison_section
        from ..fitting.section import fit_section
        from ..fitting.study import fit_study

        _announce("Fitting models")
        fits = fit_study(study, jobs)
        yield fit_section(fits)
        if "comparison" in parts:
            _announce("Simulating the fitted models")
            yield comparison_section(fits, jobs)
    if "clusters" in parts:
        from ..clusters.sections import move_cluster_section, player_type_section

        _announce("Clustering moves and players")
        secondary += [move_cluster_section(study), player_type_section(study)]
    answered = parts != {"clusters"}
    yield from (replace(section, secondary=answered) for section in secondary)
