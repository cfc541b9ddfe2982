"""The Python API. `import nashlab` offers every name here."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from games.errors import UserError
from games.presets import PRESETS
from nashlab import simulation
from nashlab.predictions import predictions

if TYPE_CHECKING:
    import pandas as pd

    from analysis.fitted_bots import Fits
    from analysis.power import Power
    from analysis.reading import Source
    from analysis.report.analyze import Report

__all__ = [
    "UserError",
    "analyze",
    "cluster",
    "describe",
    "export",
    "fit",
    "player_types",
    "power",
    "predict",
    "presets",
    "read_moves",
    "reproduce",
    "simulate",
    "summarize",
]


def simulate(
    preset: str, sessions: int = 1, seed: int | None = None, *, jobs: int = 1, **settings: Any
) -> "pd.DataFrame":
    """Play sessions with only bots, and give their moves. `jobs` never changes a result."""
    return simulation.frame(simulation.design_for(preset, seed, settings), sessions, jobs)


def summarize(
    preset: str,
    sessions: int = 1,
    seed: int | None = None,
    *,
    warmup: int = 0,
    jobs: int = 1,
    **settings: Any,
) -> dict[str, dict[str, float | None]]:
    """Play sessions with only bots, and give each statistic's `mean` and `se` across them."""
    return simulation.summary(simulation.design_for(preset, seed, settings), sessions, warmup, jobs)


def predict(preset: str, **settings: Any) -> dict[str, Any]:
    """Give equilibria and exact predictions; by treatment and game where there are several."""
    return predictions(preset, settings)


def presets() -> dict[str, dict[str, Any]]:
    """Give every preset's settings with their defaults."""
    return {
        name: {key: entry.default for key, entry in preset.settings.items()}
        for name, preset in PRESETS.items()
    }


def export(
    out: str | Path, data: str | Path | None = None, sessions: Iterable[str] | None = None
) -> list[Path]:
    """Write the stored sessions, or those with these codes, into the folder `out`."""
    from nashlab.data_folder import data_folder
    from records import export as files
    from records.log import Location

    return files.export(Location.of(data_folder(Path(data) if data else None)), Path(out), sessions)


# The analyses take moves as a path, a data frame or a list of either. `preset` and the settings
# give the rules where the moves do not record them, and `columns` maps our names to the file's.
# Each imports its part when it is called, since together they take seconds to load.


def read_moves(path: str | Path) -> "pd.DataFrame":
    """Read a CSV file or workbook of moves."""
    from nashlab.analysis.reading import read_moves

    return read_moves(path)


def analyze(
    moves: "Source | Iterable[Source]",
    out: str | Path,
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    *,
    only: str | Iterable[str] | None = None,
    jobs: int = 1,
    **settings: Any,
) -> "Report":
    """Write the report into the folder `out`, and give its `page`, `findings` and `notes`."""
    from nashlab.analysis.report.analyze import analyze

    return analyze(moves, out, preset, settings, columns, only, jobs)


def describe(
    moves: "Source | Iterable[Source]",
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    *,
    by: str = "treatment",
    **settings: Any,
) -> "pd.DataFrame":
    """Give statistics by `treatment` (with intervals), `group`, `block`, `player` or `test`."""
    from nashlab.analysis.describe.sections import describe_study
    from nashlab.analysis.reading import read_study

    return describe_study(read_study(moves, preset, settings, columns), by)


def cluster(
    moves: "Source | Iterable[Source]",
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Class each move by its situation and response: the rows of move_clusters.csv."""
    from nashlab.analysis.clusters import cluster

    return cluster(moves, preset, columns, **settings)


def player_types(
    moves: "Source | Iterable[Source]",
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Sort players into types, if there are any: the rows of player_types.csv."""
    from nashlab.analysis.clusters import player_types

    return player_types(moves, preset, columns, **settings)


def fit(
    moves: "Source | Iterable[Source]",
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    *,
    jobs: int = 1,
    **settings: Any,
) -> "pd.DataFrame":
    """Fit every model that applies to each treatment: the rows of fits.csv, best first."""
    from bots.jobs import processes
    from nashlab.analysis.fitting import fit

    return fit(moves, preset, columns, jobs=processes(jobs), **settings)


def power(
    preset: str,
    vary: str,
    statistic: str,
    *,
    fits: "Fits | None" = None,
    target: float = 0.8,
    level: float = 0.05,
    jobs: int = 1,
    **settings: Any,
) -> "Power":
    """Estimate the `groups_needed` to tell the treatments in `vary`, "KEY=A,B", apart."""
    from nashlab.analysis.power import power

    return power(preset, vary, statistic, settings, fits, target, level, jobs)


def reproduce(out: str | Path, *, quick: bool = False, jobs: int = 1) -> "pd.DataFrame":
    """Redraw the papers' figures into the folder `out`, and give each claim with its verdict."""
    from bots.jobs import processes
    from nashlab.analysis.reproduce import reproduce

    return reproduce(Path(out), processes(jobs), quick)
