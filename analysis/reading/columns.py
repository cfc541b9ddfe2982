"""Which of a file's columns is which of ours."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.errors import UserError
from games.presets import PRESETS
from games.syntax import quoted, unknown
from records.moves import CONFIG_PREFIX

from .cells import Cells, Sheet
from .outcomes import LAYOUTS, MOVE_COLUMNS
from .sheets import IsKnown, IsWanted

_OF_GAMES = [
    name for preset in PRESETS.values() for stage in preset.stages for name in stage.game.codebook
]
_COMMON = "session game preset treatment group round seat participant actor action payoff"
OURS = tuple(dict.fromkeys([*_COMMON.split(), *_OF_GAMES]))
_IS_OURS = re.compile("|".join([*OURS, CONFIG_PREFIX + r"\w+"]).replace("<n>", r"\d+"))

# What oTree, z-Tree and people commonly call our columns.
USUAL_NAMES = {
    "session": ("session_code", "session_id", "sessionid"),
    "treatment": ("condition",),
    "group": ("group_id", "groupid", "group_id_in_subsession"),
    "round": ("period", "round_number", "subsession_round_number", "trial"),
    "seat": ("id_in_group", "player_id_in_group"),
    "participant": (
        "subject",
        "player",
        "id",
        "subject_id",
        "player_id",
        "participant_id",
        "participant_code",
    ),
    "action": ("choice", "decision", "move", "bid", "player_choice", "player_action"),
    "payoff": ("profit", "gain", "player_payoff"),
    "opponent_action": ("opponent_choice", "other_choice", "other_action", "opponent_move"),
}


class Named(NamedTuple):
    """A sheet's columns under our names."""

    columns: dict[str, Cells]
    guessed: dict[str, str]
    """Our names that were given to columns because of their usual meaning, and their titles."""


def plain_name(title: str) -> str:
    """Write a column's title without regard to case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "_", title.casefold()).strip("_")


def is_ours(name: str) -> bool:
    """Tell whether reading uses a column of this name."""
    return _IS_OURS.fullmatch(name) is not None


def knows(given: Mapping[str, str]) -> IsKnown:
    """Make the test by which a header is told from the rows around it."""
    names = {name for usual in USUAL_NAMES.values() for name in usual}
    names |= {plain_name(title) for title in given.values()}
    names |= {name for layout in LAYOUTS for name in layout.telltale}
    return lambda title: (name := plain_name(title)) in names or is_ours(name)


def holds_moves(given: Mapping[str, str]) -> IsWanted:
    """Make the test by which a workbook's sheets of moves are told from its other sheets."""

    def test(header: Sequence[str]) -> bool:
        found, _ = _find(list(map(plain_name, header)), given)
        return "round" in found and not MOVE_COLUMNS.isdisjoint(found)

    return test


def checked(given: Mapping[str, str]) -> dict[str, str]:
    """Check the user's OURS=THEIRS pairs."""
    for ours in given:
        if not is_ours(plain_name(ours)):
            raise unknown("column of ours", ours, OURS)
    return {plain_name(ours): str(theirs) for ours, theirs in given.items()}


def _find(names: Sequence[str], given: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Map our names to plain titles, and say which of ours were found by a usual name."""
    theirs = {name: name for name in names if is_ours(name)}
    for layout in LAYOUTS:
        if layout.fits(names):
            theirs = layout.renamed(names) | theirs
    chosen = {ours: plain_name(title) for ours, title in given.items()}
    theirs |= {ours: name for ours, name in chosen.items() if name in names}
    guessed = []
    for ours, usual in USUAL_NAMES.items():
        found = [name for name in usual if name in names and name not in theirs.values()]
        if ours not in theirs and ours not in chosen and len(found) == 1:
            theirs[ours] = found[0]
            guessed.append(ours)
    return theirs, guessed


def name_columns(sheet: Sheet, given: Mapping[str, str]) -> Named:
    """Find our columns: as the user says, else by their own names, else by their usual ones."""
    names = [plain_name(title) for title in sheet.header]
    theirs, guessed = _find(names, given)
    for ours, title in given.items():
        # In a list of files, one that has our own name for the column needs no other.
        if ours not in theirs:
            raise UserError(f"{sheet.name} has no column {quoted(title)}. {sheet.list_columns()}")
    for name in theirs.values():
        if names.count(name) > 1:
            raise UserError(f"{sheet.name} has two columns called {quoted(name)}: rename one.")
    return Named(
        {ours: sheet.columns[names.index(name)] for ours, name in theirs.items()},
        {ours: sheet.header[names.index(theirs[ours])] for ours in guessed},
    )
