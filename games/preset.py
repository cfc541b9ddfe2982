"""A preset: one game or a sequence of games, with default settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from games.errors import UserError
from games.game import AnyGame
from games.settings import SessionSettings
from games.syntax import as_text, quoted

# The same groups play every game of a session, under one information treatment.
SHARED_BY_GAMES = ("seats", "information")

# The size of a group with `seats=auto` where there are no people to count.
NOMINAL_CLASS = 31


class Entry(NamedTuple):
    """One setting of a preset."""

    default: Any
    meaning: str


@dataclass(frozen=True)
class Stage:
    """One game of a preset. In a sequence, its own settings take a prefix."""

    game: type[AnyGame]
    defaults: Mapping[str, Any]
    prefix: str = ""

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """The declarations of the game's settings."""
        return self.game.settings_type.model_fields

    def key(self, setting: str) -> str:
        """Give the name under which users know one of this game's settings."""
        return setting if setting in SHARED_BY_GAMES else self.prefix + setting

    def build(self, values: Mapping[str, Any], people: int = NOMINAL_CLASS) -> AnyGame:
        """Make the game from a session's values. A prefixed setting outranks a plain one."""
        own = dict(self.defaults)
        for setting in self.fields:
            for key in (setting, self.key(setting)):
                if key in values:
                    own[setting] = values[key]
        if own["seats"] == "auto":
            own["seats"] = self.game.seats_for(people, own)
        return self.game(self.game.settings_type.read(own))


@dataclass(frozen=True)
class Preset:
    """A design that users pick by name and then adjust."""

    name: str
    title: str
    stages: tuple[Stage, ...]
    session_defaults: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def settings(self) -> dict[str, Entry]:
        """Every setting, under the name that the form and the command line use."""
        entries = {
            stage.key(name): Entry(stage.defaults.get(name, info.default), info.description or "")
            for stage in self.stages
            for name, info in stage.fields.items()
        }
        for name, info in SessionSettings.model_fields.items():
            default = self.session_defaults.get(name, info.default)
            entries[name] = Entry(default, info.description or "")
        return entries

    def stage_of(self, game: str) -> Stage:
        """Find the stage that plays a game."""
        for stage in self.stages:
            if stage.game.name == game:
                return stage
        raise UserError(f"The preset {self.name} has no game {quoted(game)}.")

    @cached_property
    def form_values(self) -> dict[str, str | bool]:
        """The defaults as oTree's form holds them: text, since its number boxes take no `auto`."""
        return {
            key: entry.default if isinstance(entry.default, bool) else as_text(entry.default)
            for key, entry in self.settings.items()
        }

    def session_config(self) -> dict[str, Any]:
        """Give the preset as an oTree session config."""
        return {
            "name": self.name,
            "display_name": self.title,
            "doc": "",
            "app_sequence": [stage.game.name for stage in self.stages],
            "num_demo_participants": 1,
            **self.form_values,
        }
