"""The Python API. `import nashlab` offers every name here."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from games.errors import UserError
from games.presets import PRESETS
from nashlab import simulation
from nashlab.predictions import predictions

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["UserError", "export", "predict", "presets", "simulate", "summarize"]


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
