"""Which learning model explains the moves: maximum likelihood with the code that plays bots."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ..reading import Source, read_study
from .study import fit_study
from .tables import fits_table

__all__ = ["fit", "fit_study"]


def fit(
    moves: Source | Iterable[Source],
    preset: str | None = None,
    columns: Mapping[str, str] | None = None,
    *,
    jobs: int = 1,
    **settings: Any,
) -> pd.DataFrame:
    """Fit every model that applies to each treatment, and give the rows of fits.csv, best first.

    `preset`, `columns` and settings are for files that do not say which game they hold.
    """
    return fits_table(fit_study(read_study(moves, preset, settings, columns), jobs))
