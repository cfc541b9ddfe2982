"""A study's description, as sections of the report and as one table."""

from collections.abc import Sequence

import pandas as pd

from games.errors import UserError
from games.syntax import unknown

from ..sections import Section
from ..study import Study
from .account import TABLES, Account, accounts_of, stacked
from .differences import game_section, rows_of, treatment_section
from .group_section import group_section
from .pairings import game_contrasts, treatment_contrasts
from .player_section import player_section


def describe_sections(study: Study) -> tuple[list[Section], Section]:
    """Give the sections on groups and on what differs between them, and the one on players."""
    accounts = accounts_of(study)
    writers = (group_section, treatment_section, game_section)
    return [part for write in writers if (part := write(accounts))], player_section(accounts)


def describe_study(study: Study, by: str = "treatment") -> pd.DataFrame:
    """Give the statistics of each treatment, group, block of rounds or player, or each test.

    `attrs["notes"]` says what the data lack.
    """
    return study.noted(_table(accounts_of(study), by))


def _table(accounts: Sequence[Account], by: str) -> pd.DataFrame:
    if by in TABLES:
        return stacked(accounts, by)
    if by != "test":
        raise unknown("table", by, [*TABLES, "test"])
    if contrasts := treatment_contrasts(accounts) + game_contrasts(accounts):
        return rows_of(contrasts)
    raise UserError("There is nothing to test: that takes two treatments with the same players.")
