"""The table of moves: one row per seat and round, the same from simulations and live sessions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from games.arrays import Array
from games.chance import GroupKey
from games.game import Coded, Column
from games.history import History
from records.session import ACTORS, BOT, HUMAN
from records.version import VERSION

if TYPE_CHECKING:
    import pandas as pd

CONFIG_PREFIX = "config_"

MOVE_COLUMNS = {
    "session": "The session's code, or its number in a simulation.",
    "game": "The game, by the name of its oTree app.",
    "preset": "The preset that the session was made from.",
    "treatment": "The group's variant of `treatments`, or else its information setting.",
    "group": "The group within the session. Groups never meet.",
    "round": "The round within the game.",
    "seat": "The seat within the group.",
    "participant": "The code of the person who holds the seat; empty for a bot's seat.",
    "actor": "Who made the move: human, bot, or stand_in (a bot, for a person who missed it).",
    "model": "The model that made the move; empty for a human.",
    "humans_in_group": "Seats that people held in this round, absent ones included.",
    "time": "When the server got the move, or closed the round for a bot, in UTC.",
    "response_ms": "Milliseconds from the server's opening the round to its getting the move.",
    "action": "The move: see each game.",
    "payoff": "The points that the move earned by the rules. A stand-in's are not paid.",
    "version": "The release of nashlab that ran the session.",
}


@dataclass(frozen=True)
class Seating:
    """Who moved in a live group, and when. Arrays are (rounds, seats); times are Unix seconds."""

    participants: Sequence[str | None]
    actor: Array
    time: Array
    response_ms: Array


@dataclass(frozen=True)
class Moves:
    """Rows of the table. Each column broadcasts to `shape`, so a constant is held only once."""

    game: str
    groups: Sequence[GroupKey]
    shape: tuple[int, int]
    columns: dict[str, Column]

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def flat(self, values: Array) -> Array:
        """Give a column's value in every row."""
        flat = np.empty(self.shape, values.dtype)
        flat[...] = values
        return flat.ravel()

    def frame(self) -> "pd.DataFrame":
        """Give the rows as a data frame."""
        import pandas as pd

        series: dict[str, Any] = {}
        for name, column in self.columns.items():
            if isinstance(column, Coded):
                texts = pd.array(list(column.values), dtype="str")
                series[name] = texts.take(self.flat(column.codes))
            else:
                is_integer = column.dtype.kind == "i"
                series[name] = self.flat(column.astype(np.int64) if is_integer else column)
        return pd.DataFrame(series, copy=False)


def moves_of(
    history: History,
    preset: str,
    session_config: Mapping[str, Any],
    session: str | None = None,
    seating: Seating | None = None,
    version: str = VERSION,
) -> Moves:
    """Lay out a history. Without a `session` code, its groups' session numbers are used."""
    game, groups = history.game, len(history.groups)
    keys = np.repeat(np.array(history.groups), history.rounds, axis=0)
    models = Coded(np.repeat(history.models.codes, history.rounds, axis=0), history.models.values)
    config = {**game.config(), **session_config}
    columns: dict[str, Column] = {
        "session": keys[:, :1] if session is None else _constant(session),
        "game": _constant(game.name),
        "preset": _constant(preset),
        "treatment": _constant(history.treatment),
        "group": keys[:, 1:],
        "round": np.tile(np.arange(1, history.rounds + 1), groups)[:, None],
        "seat": np.arange(1, game.seats + 1),
        **(_of_bots(models) if seating is None else _of_people(models, seating)),
        **game.columns(history.outcomes),
        "version": _constant(version),
        **{CONFIG_PREFIX + key: _constant(value) for key, value in config.items()},
    }
    return Moves(game.name, history.groups, (groups * history.rounds, game.seats), columns)


def _constant(value: Any) -> Column:
    if value is None or isinstance(value, str):
        return Coded(np.zeros((), np.intp), (value,))
    return np.array(int(value) if isinstance(value, bool) else value)


def _of_bots(models: Coded) -> dict[str, Column]:
    return {
        "participant": _constant(None),
        "actor": _constant(ACTORS[BOT]),
        "model": models,
        "humans_in_group": _constant(0),
        "time": _constant(None),
        "response_ms": np.array(np.nan),
    }


def _of_people(models: Coded, seating: Seating) -> dict[str, Column]:
    held_by_person = seating.actor != BOT
    seats = np.arange(len(seating.participants))
    moments, moment_codes = np.unique(np.rint(seating.time * 1000), return_inverse=True)
    times = np.datetime_as_string(moments.astype("datetime64[ms]"), timezone="UTC")
    return {
        "participant": Coded(np.where(held_by_person, seats + 1, 0), [None, *seating.participants]),
        "actor": Coded(seating.actor, ACTORS),
        "model": Coded(
            np.where(seating.actor == HUMAN, 0, models.codes + 1), [None, *models.values]
        ),
        "humans_in_group": held_by_person.sum(axis=-1, keepdims=True),
        "time": Coded(moment_codes.reshape(seating.time.shape), times.tolist()),
        "response_ms": seating.response_ms,
    }


def column_order(tables: Sequence[Sequence[str]]) -> list[str]:
    """Join the columns of several games: theirs first, then the version and the settings."""
    names = dict.fromkeys(name for table in tables for name in table)
    return sorted(names, key=lambda name: (name.startswith(CONFIG_PREFIX), name == "version"))
