"""The best fitted bots for a treatment, looked up in a fits.csv."""

import os
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from games.errors import UserError
from games.game import AnyGame
from games.syntax import quoted, split_outside_brackets

from .reading.sheets import read_sheets
from .study import Population

Fits: TypeAlias = str | os.PathLike[str] | pd.DataFrame

SAMPLE_COLUMNS = ["game", "preset", "treatment", "population"]
COLUMNS = [*SAMPLE_COLUMNS, "bic", "bots"]


def read_fits(source: Fits) -> pd.DataFrame:
    """Keep the row with the lowest BIC of each sample."""
    if isinstance(source, pd.DataFrame):
        name, fits = "The table of fits", source
    else:
        sheet = read_sheets(Path(source), COLUMNS.__contains__)[0]
        cells = (values[codes] for codes, values in sheet.columns)
        name, fits = sheet.name, pd.DataFrame(dict(zip(sheet.header, cells, strict=True)))
    if missing := [column for column in COLUMNS if column not in fits]:
        raise UserError(
            f"{name} has no column {missing[0]}: give the fits.csv that `nashlab analyze` wrote."
        )
    ranked = fits[COLUMNS].astype(str).assign(bic=pd.to_numeric(fits["bic"], errors="coerce"))
    ranked = ranked.dropna().sort_values("bic", kind="stable")
    return ranked.drop_duplicates(SAMPLE_COLUMNS, ignore_index=True)


def fitted_bots(fits: pd.DataFrame, game: AnyGame, preset: str, key: str, value: str) -> str:
    """Give the bots of the sample that is most like a treatment in which `key` is `value`."""
    rows = fits[fits["game"] == game.name]
    if rows.empty:
        raise UserError(f"The fits have no row for {game.name}: analyse a session of that game.")
    assignment = f"{key}={value}"

    def had(setting: str) -> "pd.Series[bool]":
        return fits["treatment"].map(lambda name: setting in split_outside_brackets(name, ","))

    for alike in (
        fits["preset"] == value if key == "preset" else had(assignment),
        had(f"information={game.settings.information}"),
        fits["population"] == Population.PEOPLE,
        fits["preset"] == preset,
    ):
        if alike[rows.index].any():
            rows = rows[alike[rows.index]]
    if len(rows) > 1:
        treatments = "; ".join(sorted(set(rows["treatment"])))
        raise UserError(
            f"The fits do not single out bots for {quoted(assignment)} (they have: {treatments}): "
            "vary the values that were played, or delete the rows that should not be used."
        )
    return str(rows["bots"].iloc[0])
