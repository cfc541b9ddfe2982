"""The sections that compare treatments of one game, and one information treatment across games."""

from collections.abc import Iterator, Sequence

import pandas as pd

from ..sections import Block, Section
from ..wording import count, p_value
from .account import Account, by_game
from .charts import MOST_DRAWN, groups_chart
from .contrast import Contrast
from .pairings import game_contrasts, treatment_contrasts
from .statistic import LEVEL

MOST_SHOWN = 4

METHOD = (
    "Players in a group affect each other, so each group counts once. A p-value is the share of "
    "all ways to deal the labels to these groups that give a difference in means at least as "
    "large. Many tests find something by chance, so the adjusted p allows for every statistic "
    "(Westfall-Young) and every comparison (Bonferroni). Use the plain p only for a test that you "
    "chose before seeing the data."
)
ACROSS_GAMES = (
    "Do players who are told equally much behave alike in different games? Treatments of a game "
    "that share an information level are pooled. Where the same groups played both games, each is "
    "compared with itself; if all played them in one order, the order is part of the difference. "
    "Plain rates of switching and staying are left out, since they depend on how many options a "
    "game has and how often each is used."
)


def treatment_section(accounts: Sequence[Account]) -> Section | None:
    """Compare treatments, if there are any to compare."""
    charts = [groups_chart(of_game[:MOST_DRAWN]) for of_game in by_game(accounts) if of_game[1:]]
    contrasts = treatment_contrasts(accounts)
    return _section("Differences between treatments", [METHOD, *charts], contrasts, "treatment")


def game_section(accounts: Sequence[Account]) -> Section | None:
    """Compare games, if any were played under the same information."""
    contrasts = game_contrasts(accounts)
    return _section("The same information across games", [ACROSS_GAMES], contrasts, "game")


def rows_of(contrasts: Sequence[Contrast]) -> pd.DataFrame:
    """Give a row for each comparison and statistic."""
    return pd.concat([contrast.rows for contrast in contrasts], ignore_index=True)


def _section(
    title: str, opening: Sequence[Block], contrasts: Sequence[Contrast], between: str
) -> Section | None:
    if not contrasts:
        return None
    tables = [contrast.table(folded=len(contrasts) > MOST_SHOWN) for contrast in contrasts]
    files = {f"{between}_tests": rows_of(contrasts)}
    return Section(title, list(_findings(contrasts)), [*opening, *tables], files)


def _findings(contrasts: Sequence[Contrast]) -> Iterator[str]:
    hopeless = [contrast for contrast in contrasts if contrast.is_hopeless]
    if len(hopeless) > 1:
        contrasts = [contrast for contrast in contrasts if not contrast.is_hopeless]
    clearest = sorted(contrasts, key=lambda contrast: contrast.rows["p_adjusted"].min() > LEVEL)
    yield from (contrast.finding() for contrast in clearest[:MOST_SHOWN])
    if len(contrasts) > MOST_SHOWN:
        yield f"The section has {count(len(contrasts) - MOST_SHOWN, 'more comparison')}."
    if len(hopeless) > 1:
        best = min(hopeless, key=lambda contrast: contrast.tested.smallest_p)
        yield (
            f"No difference can be shown in {len(hopeless)} comparisons: with {best.sizes}, "
            f"even the clearest would give {p_value(best.tested.smallest_p)}."
        )
    if limited := next((contrast for contrast in contrasts if contrast.only_hints), None):
        yield (
            f"With {limited.sizes}, even the clearest difference would give "
            f"{p_value(limited.tested.smallest_p)}, which is only a hint among "
            f"{limited.comparisons} comparisons. “nashlab power” says how many groups are needed."
        )
