"""The codebook: the meaning of every exported column."""

from collections.abc import Iterable, Mapping

from games.game import AnyGame
from games.settings import SessionSettings
from records.moves import CONFIG_PREFIX, MOVE_COLUMNS
from records.tables import EVENT_COLUMNS, PARTICIPANT_COLUMNS, PAYMENT_COLUMNS
from records.version import VERSION

_INTRODUCTION = f"""# Codebook

Written by nashlab {VERSION}. Files are UTF-8, numbers have full precision and count from 1, and an
empty cell means that the column does not apply. Text that a spreadsheet would run as a formula has
an apostrophe before it. Labels can name people, so moves.csv has none.
"""


def codebook(games: Iterable[type[AnyGame]]) -> str:
    """Describe the files of an export that holds these games."""
    of_session = {
        CONFIG_PREFIX + name: SessionSettings.model_fields[name].description or ""
        for name in SessionSettings().bearing_on_play()
    }
    sections = [_section("moves.csv: one row per seat and round", MOVE_COLUMNS | of_session)]
    of_games: dict[str, dict[str, str]] = {}
    for game in games:
        columns = of_games.setdefault(game.name, dict(game.codebook))
        for name, declared in game.settings_type.model_fields.items():
            columns.setdefault(CONFIG_PREFIX + name, declared.description or "")
    sections += [_section(f"moves.csv: {name}", columns) for name, columns in of_games.items()]
    sections += [
        _section("payments.csv", PAYMENT_COLUMNS),
        _section("participants.csv", PARTICIPANT_COLUMNS),
        _section("events.csv", EVENT_COLUMNS),
    ]
    return "\n".join([_INTRODUCTION, *sections])


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Write a table in Markdown."""
    header = list(header)
    lines = [header, ["---"] * len(header), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines
    )


def _section(title: str, columns: Mapping[str, str]) -> str:
    rows = ((f"`{name}`", meaning) for name, meaning in columns.items())
    return f"## {title}\n\n" + markdown_table(("column", "meaning"), rows)
