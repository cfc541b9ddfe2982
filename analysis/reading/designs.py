"""Which game and settings each row was played under."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from games.arrays import Array
from games.errors import UserError
from games.game import AnyGame
from games.preset import Preset, Stage
from games.presets import PRESETS, find_preset
from games.settings import INFORMATION_LEVELS, SessionSettings
from games.syntax import split_outside_brackets, unknown
from records.moves import CONFIG_PREFIX

from ..wording import listed
from .notes import Notes
from .rows import Rows, differs_from_first, joint_codes, name_of, word_of

MAX_CONDITIONS = 10_000

_INFORMATION = {"limited": "own"} | {level: level for level in INFORMATION_LEVELS}
_OF_SESSION = tuple(SessionSettings.read({}).bearing_on_play())


@dataclass(frozen=True, eq=False)
class Conditions:
    """What is known of the rules under which some rows were played."""

    preset: Preset
    stage: Stage
    treatment: str
    values: Mapping[str, Any]
    """The settings that the file records or the user gave, by their names within the game."""
    recorded: frozenset[str]
    """Those that the file records."""

    def game(self, **found: Any) -> AnyGame:
        """Build the game, with what was found in the moves for whatever nobody has set."""
        return self.stage.build({**found, **self.values})


def check_options(preset: str | None, settings: Mapping[str, Any]) -> None:
    """Refuse options that cannot apply, before any file is read."""
    if preset is not None:
        find_preset(preset)
    if "treatments" in settings:
        raise UserError(
            "treatments deals variants to new groups, and cannot say which recorded group had "
            "which: give the file a column such as config_information instead."
        )


def split_by_conditions(
    rows: Rows, preset: str | None, settings: Mapping[str, Any], notes: Notes
) -> Iterator[tuple[Conditions, Rows]]:
    """Yield the rows of each preset, game, treatment and set of recorded settings.

    These include the seed, since simulations all number their sessions from 1.
    """
    recorded = [name.removeprefix(CONFIG_PREFIX) for name in rows.columns if _is_config(name)]
    for of_preset in rows.split(rows.texts("preset", word_of).codes):
        design = _preset_of(of_preset, preset, notes)
        for stage, of_game in _split_by_game(of_preset, design):
            given = _given_to(stage, design, settings)
            names = [name for name in recorded if name in stage.fields or name in _OF_SESSION]
            columns = [of_game.texts(CONFIG_PREFIX + name, _setting).codes for name in names]
            parts = joint_codes(of_game.texts("treatment").codes, *columns)
            _check_groups_stay_whole(of_game, parts)
            if parts.max() >= MAX_CONDITIONS:
                raise UserError(
                    f"The moves have more than {MAX_CONDITIONS:,} combinations of treatment, "
                    "settings and seed, which is the most that is read: check those columns."
                )
            implied = _implied_by_treatments(of_game, stage, names, given, notes)
            for part in of_game.split(parts):
                first = part.take(slice(1))
                yield _conditions(first, design, stage, names, given, implied, notes), part


def player_column(rows: Rows) -> str:
    """Give the column that tells a group's players apart."""
    return "seat" if rows.has("seat") else "participant"


def _check_groups_stay_whole(rows: Rows, parts: Array) -> None:
    """Refuse a round whose seats differ in conditions, unless whole groups share a name."""
    if not parts.any() or not rows.has("group"):
        return
    played = joint_codes(*map(rows.serials, ("session", "group", "round", CONFIG_PREFIX + "seed")))
    move = joint_codes(played, rows.serials(player_column(rows)))
    namesakes = played[differs_from_first(parts, within=move)]
    torn = differs_from_first(parts, within=played) & ~np.isin(played, namesakes)
    for position in np.flatnonzero(torn)[:1]:
        raise UserError(
            f"{rows.place((played == played[position]).argmax())} and {rows.place(position)} are "
            "in the same group and round, but differ in treatment or settings: correct one, or "
            "tell the groups apart with --column session=TITLE."
        )


def _is_config(name: str) -> bool:
    return name.startswith(CONFIG_PREFIX)


def _setting(value: Any) -> str:
    """Read a recorded setting. Single words, such as `own` and `TRUE`, may be in any case."""
    text = " ".join(name_of(value).split())
    return word_of(text) if text.isidentifier() or not word_of(text) else text


def _preset_of(rows: Rows, given: str | None, notes: Notes) -> Preset:
    (recorded,) = rows.texts("preset", word_of).values
    if recorded and (recorded in PRESETS or given is None):
        if given not in (None, recorded):
            notes.add(f"Rows that record the preset {recorded} were read as that, not as {given}.")
        try:
            return find_preset(recorded)
        except UserError as error:
            raise UserError(f"{rows.place(0)}: {error}") from None
    if given is None:
        raise UserError(
            f"{rows.place(0)} does not say which game was played: name it with --preset, "
            "and change its settings with --set. `nashlab presets` lists them."
        )
    return find_preset(given)


def _split_by_game(rows: Rows, preset: Preset) -> Iterator[tuple[Stage, Rows]]:
    """Other people's `game` columns mean other things, so only our games' names count."""
    ours = {stage.game.name for other in PRESETS.values() for stage in other.stages}
    if len(preset.stages) > 1:
        rows.require("game")
    elif ours.isdisjoint(rows.texts("game", word_of).values):
        yield preset.stages[0], rows
        return
    codes, names = rows.texts("game", word_of)
    played = [stage.game.name for stage in preset.stages]
    for code, name in enumerate(names):
        if name not in played:
            rows.refuse(
                codes == code, "game", f"is not in {preset.name}, which has {listed(played)}"
            )
    for stage in preset.stages:
        if stage.game.name in names:
            yield stage, rows.take(codes == names.index(stage.game.name))


def _given_to(stage: Stage, preset: Preset, settings: Mapping[str, Any]) -> dict[str, Any]:
    known = {*preset.settings, *(name for other in preset.stages for name in other.fields)}
    for key in settings.keys() - known:
        raise unknown("setting", key, preset.settings)
    return {
        name: settings[key]
        for name in stage.fields
        for key in (name, stage.key(name))
        if key in settings and settings[key] != "auto"
    }


def _conditions(
    first: Rows,
    preset: Preset,
    stage: Stage,
    names: list[str],
    given: Mapping[str, Any],
    implied: Mapping[str, Mapping[str, str]],
    notes: Notes,
) -> Conditions:
    (treatment,) = first.texts("treatment").values
    cells = {name: first.texts(CONFIG_PREFIX + name, _setting).values[0] for name in names}
    recorded = {**implied[treatment], **{name: text for name, text in cells.items() if text}}
    for key in given.keys() & recorded.keys():
        if name_of(given[key]) != recorded[key]:
            notes.add(f"Where the file records {key}, its value was used, not {given[key]}.")
    return Conditions(preset, stage, treatment, {**given, **recorded}, frozenset(recorded))


def _implied_by_treatments(
    rows: Rows, stage: Stage, names: list[str], given: Mapping[str, Any], notes: Notes
) -> dict[str, dict[str, str]]:
    """Give the settings that each treatment's name stands for."""
    treatments = rows.texts("treatment").values
    implied = {treatment: _named_in(treatment, stage) for treatment in treatments}
    if any(implied.values()) or any(rows.has(CONFIG_PREFIX + name) for name in names):
        return implied
    if "information" not in given and all(word_of(name) in _INFORMATION for name in treatments):
        notes.add("Treatments were read as naming the information that players had.")
        return {name: {"information": _INFORMATION[word_of(name)]} for name in treatments}
    if len(treatments) > 1:
        notes.add(
            "The file does not say how its treatments differ, so all were read under the same "
            "rules and information. Columns such as config_information can say so."
        )
    return implied


def _named_in(treatment: str, stage: Stage) -> dict[str, str]:
    """Read the settings out of a treatment's name, such as `information=own, history=1`."""
    pairs = [
        part.partition("=") for part in split_outside_brackets(treatment, r"[,;](?=\s*\w+\s*=)")
    ]
    named = {key.strip().lower(): _setting(value) for key, _, value in pairs if value}
    return {
        name: named[key] for name in stage.fields for key in (name, stage.key(name)) if key in named
    }
