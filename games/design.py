"""A design: a preset with the user's settings applied, checked, and split into treatments."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.chance import Chance, GroupKey
from games.errors import UserError
from games.game import AnyGame
from games.preset import Preset
from games.presets import find_preset
from games.settings import SessionSettings
from games.syntax import quoted, read_assignments, split_outside_brackets, unknown

MAX_TREATMENTS = 64

# Small enough for spreadsheets and statistics packages to keep every digit.
DRAWN_SEED_LIMIT = 2**31


@dataclass(frozen=True, eq=False)
class Treatment:
    """The games that a group plays, in order."""

    preset: Preset
    variant: str
    values: Mapping[str, Any]

    @cached_property
    def games(self) -> tuple[AnyGame, ...]:
        """The games, at the nominal size where `seats=auto`."""
        return tuple(stage.build(self.values) for stage in self.preset.stages)

    @property
    def name(self) -> str:
        """The variant as the user wrote it, or else the information treatment."""
        return self.variant or f"information={self.games[0].settings.information}"

    def games_for(self, people: int) -> tuple[AnyGame, ...]:
        """Give the games for a group that is to hold these people, if `seats=auto` lets it."""
        return tuple(stage.build(self.values, people) for stage in self.preset.stages)


class Design:
    """Everything that the experimenter decides about a session."""

    def __init__(self, preset: str, values: Mapping[str, Any]) -> None:
        self.preset = find_preset(preset)
        self.values = {k: v.strip() if isinstance(v, str) else v for k, v in values.items()}
        self._check_keys(self.values)
        if self.values.get("seed") in (None, "", "auto"):
            self.values["seed"] = secrets.randbelow(DRAWN_SEED_LIMIT)
        of_session = {k: v for k, v in self.values.items() if k in SessionSettings.model_fields}
        self.session = SessionSettings.read({**self.preset.session_defaults, **of_session})
        self.seed = int(self.session.seed)
        self.treatments = self._read_treatments()
        for treatment in self.treatments:
            self._check_games(treatment.games)

    @property
    def bot_groups(self) -> int:
        """The number of groups in a session without people."""
        return len(self.treatments) if self.session.groups == "auto" else self.session.groups

    def treatment_of(self, key: GroupKey) -> Treatment:
        """Deal treatments in shuffled rounds, so that any number of groups is balanced."""
        count = len(self.treatments)
        if count == 1:
            return self.treatments[0]
        deal, place = divmod(key.group - 1, count)
        chance = Chance(self.seed, [GroupKey(key.session, deal)])
        return self.treatments[int(chance.permutation("treatments", 0, count)[0, place])]

    def _check_keys(self, values: Mapping[str, Any]) -> None:
        # In a sequence of games, a setting without a prefix goes to every game that has it.
        plain = {name for stage in self.preset.stages for name in stage.fields}
        for key in values:
            if key not in self.preset.settings and key not in plain:
                raise unknown("setting", key, self.preset.settings)

    def _read_treatments(self) -> tuple[Treatment, ...]:
        if self.session.treatments in ("", "none"):
            return (Treatment(self.preset, "", self.values),)
        variants = split_outside_brackets(self.session.treatments, r"\|")
        if len(variants) > MAX_TREATMENTS:
            raise UserError(
                f"treatments has {len(variants)} variants; the most is {MAX_TREATMENTS}."
            )
        treatments: dict[str, Treatment] = {}
        for variant in variants:
            changes = read_assignments(split_outside_brackets(variant, r"[,;](?=\s*\w+\s*=)"))
            self._check_keys(changes)
            for key in changes.keys() & SessionSettings.model_fields.keys():
                raise UserError(f"{key} holds for the whole session, so treatments cannot vary it.")
            name = ", ".join(f"{key}={value}" for key, value in changes.items())
            if name in treatments:
                raise UserError(f"treatments lists {quoted(name)} twice.")
            # A variant's plain setting must not lose to a prefixed one of the whole session.
            varied = {stage.key(key) for stage in self.preset.stages for key in changes}
            kept = {key: value for key, value in self.values.items() if key not in varied}
            treatments[name] = Treatment(self.preset, name, kept | changes)
        return tuple(treatments.values())

    def _check_games(self, games: tuple[AnyGame, ...]) -> None:
        people, places = self.session.people_per_group, len(games[0].seats_for_people)
        if len({game.seats for game in games}) > 1:
            raise UserError("seats=auto gives these games groups of different sizes: set a number.")
        if people != "auto" and people > places and not self._seats_are_auto:
            raise UserError(
                f"people_per_group is {people}, but a group has {places} seats for people."
            )

    @property
    def _seats_are_auto(self) -> bool:
        return bool(self.values.get("seats", self.preset.settings["seats"].default) == "auto")


def load_game(preset: str, game: str, config: Mapping[str, Any]) -> AnyGame:
    """Rebuild a game from its recorded settings, leaving aside those of the session."""
    return find_preset(preset).stage_of(game).build(config)
