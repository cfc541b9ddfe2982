"""Groups, pooled only where they played under the same conditions, and named by what differs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from games.arrays import Array, Outcome
from games.settings import INFORMATION_LEVELS
from games.syntax import as_text
from records.session import ACTORS, BOT, HUMAN

from ..study import Group, Population, Sample
from .block import Block
from .designs import Conditions
from .notes import Notes
from .rows import Rows, natural_order, word_of

_MOVES_BEYOND_CHANCE = 50


@dataclass
class _Pool:
    sample: Sample
    settings: dict[str, str]
    groups: list[Group] = field(default_factory=list)


class Pools:
    """Collects groups into samples."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._pools: dict[tuple[Any, ...], _Pool] = {}
        self._seen: Counter[tuple[str, str, int]] = Counter()
        self._plays: dict[tuple[str, bytes], Group] = {}

    def add(self, conditions: Conditions, block: Block, outcome: Outcome) -> None:
        """Take in a block's groups."""
        game = block.game
        treatment = conditions.treatment or f"information={game.settings.information}"
        by_population = defaultdict(list)
        for population, group in _groups(block, outcome):
            by_population[population].append(self._told_apart(game.name, group))
            if population is not Population.BOTS:
                self._note_copy(game.name, group)
        for population, groups in by_population.items():
            settings = _settings_that_matter(conditions, block, population)
            sample = Sample(
                game, conditions.preset.name, treatment, population, (), block.played_in
            )
            key = (game.name, treatment, population, *settings.items())
            self._pools.setdefault(key, _Pool(sample, settings)).groups.extend(groups)

    def _note_copy(self, game: str, group: Group) -> None:
        """Catch a file or sheet that was given twice under different names."""
        actions = group.outcome["action"]
        first = self._plays.setdefault((game, actions.tobytes()), group)
        if first is not group and actions.size >= _MOVES_BEYOND_CHANCE:
            self._notes.add_places(
                "Some groups made exactly the same moves as others. Remove any copies, since each "
                "counts as an independent group",
                [[f"session {each.session}, group {each.number}" for each in (group, first)]],
                " repeats ".join,
            )

    def _told_apart(self, game: str, group: Group) -> Group:
        key = (game, group.session, group.number)
        self._seen[key] += 1
        if self._seen[key] == 1:
            return group
        self._notes.add(
            "Some groups share a session and a number, but differ in seed, settings or treatment. "
            "They count as independent groups, with #2 and so on after the session."
        )
        return replace(group, session=f"{group.session}#{self._seen[key]}")

    def samples(self) -> list[Sample]:
        """Give the samples, each under a name that no other of its game and population has."""
        namesakes = defaultdict(list)
        for pool in self._pools.values():
            namesakes[pool.sample.game.name, pool.sample.treatment].append(pool)
        samples = []
        for pools in namesakes.values():
            differing = _differing([pool.settings for pool in pools])
            if differing:
                self._notes.add(
                    f"Groups in {pools[0].sample.treatment} differ in {', '.join(differing)}, "
                    "and are analysed apart."
                )
            for pool in pools:
                extra = [f"{key}={pool.settings[key]}" for key in differing if key in pool.settings]
                name = ", ".join([pool.sample.treatment, *extra])
                samples.append(replace(pool.sample, treatment=name, groups=pool.groups))
        games = list(dict.fromkeys(sample.game.name for sample in samples))
        kinds = list(Population)
        return sorted(
            samples,
            key=lambda sample: (
                games.index(sample.game.name),
                kinds.index(sample.population),
                INFORMATION_LEVELS.index(sample.game.settings.information),
                natural_order(sample.treatment, number=r"\d+(?:\.\d+)?"),
            ),
        )


def _settings_that_matter(
    conditions: Conditions, block: Block, population: Population
) -> dict[str, str]:
    settings = {"preset": conditions.preset.name, **(block.played_in or block.game).config()}
    if block.played_in:
        settings["groups"] = "unknown"
    if population is Population.PEOPLE and len(block.game.seats_for_people) == block.game.seats:
        del settings["bots"]  # They would only have stood in.
    if population is not Population.BOTS:
        usual = conditions.preset.settings["show_up_fee"].default
        settings["show_up_fee"] = conditions.values.get("show_up_fee", usual)
    if population is Population.MIXED:
        disclosed = str(conditions.values.get("disclose_bots", "1")) in ("1", "true")
        settings["disclose_bots"] = disclosed
    return {key: as_text(value) for key, value in settings.items()}


def _differing(settings: Sequence[dict[str, str]]) -> list[str]:
    """Give the settings that differ. Within different presets, only what those don't explain."""
    by_preset = defaultdict(list)
    for values in settings:
        by_preset[values["preset"]].append(values)
    keys = dict.fromkeys(key for values in settings for key in values)
    return ["preset"] * (len(by_preset) > 1) + [
        key for key in keys if any(len(_values_of(key, alike)) > 1 for alike in by_preset.values())
    ]


def _values_of(key: str, settings: Sequence[dict[str, str]]) -> set[str | None]:
    # Only some populations have settings for bots, but any may lack the mark of unknown groups.
    return {values.get(key) for values in settings if key in values or key == "groups"}


def _actors(block: Block) -> Array:
    """Give who moved. Without the column, people are in every seat that people may take."""
    rows, game = block.rows, block.game
    if rows.has("actor"):
        codes, words = rows.texts("actor", word_of)
        actors = np.array([ACTORS.index(word) if word in ACTORS else -1 for word in words])[codes]
        rows.refuse(actors < 0, "actor", f"is not one of {', '.join(ACTORS)}")
        actors = block.grid(actors)
    else:
        of_seat = np.where(np.isin(np.arange(game.seats), game.seats_for_people), HUMAN, BOT)
        actors = np.tile(of_seat, (len(block.rounds), 1))
    return actors[:, :1] if block.played_in else actors


def _groups(block: Block, outcome: Outcome) -> Iterator[tuple[Population, Group]]:
    actors = _actors(block)
    width = actors.shape[1]
    is_bot, is_human = actors == BOT, actors == HUMAN
    only_bots = np.logical_and.reduceat(is_bot.all(axis=1), block.starts)
    any_human = np.logical_or.reduceat(is_human.any(axis=1), block.starts)
    for_people = [seat for seat in block.game.seats_for_people if seat < width]
    mixed = np.logical_or.reduceat(is_bot[:, for_people].any(axis=1), block.starts)
    counted = np.zeros((len(actors), block.game.seats), bool)
    counted[:, :width] = is_human | np.repeat(only_bots, block.lengths)[:, None]

    firsts = block.rows.take(block.starts * width)
    block.notes.add_places(
        "Groups in which no person ever moved were left out",
        block.starts[~only_bots & ~any_human],
        block.group_name,
    )
    session_codes, sessions = firsts.texts("session")
    whole_sessions = block.unit_column == "session"
    numbers = np.ones(len(firsts), int) if whole_sessions else firsts.serials(block.unit_column)
    if block.unit_column == "group":
        _note_numbering(firsts, numbers, block.notes)
    players = _players(block)
    for index in np.flatnonzero(only_bots | any_human).tolist():
        rounds = slice(block.starts[index], block.starts[index] + block.lengths[index])
        group = Group(
            sessions[session_codes[index]],
            int(numbers[index]),
            block.rounds[rounds],
            {key: values[..., rounds, :] for key, values in outcome.items()},
            counted[rounds],
            players[index] if any(players[index]) else (),
        )
        with_people = Population.MIXED if mixed[index] else Population.PEOPLE
        yield Population.BOTS if only_bots[index] else with_people, group


def _note_numbering(firsts: Rows, numbers: Array, notes: Notes) -> None:
    codes, names = firsts.texts("group")
    _, rows = np.unique(codes, return_index=True)
    notes.add_places(
        "Groups were numbered in the order of their names",
        [row for row in rows if names[codes[row]] != str(numbers[row])],
        lambda row: f"{names[codes[row]]} is {numbers[row]}",
    )


def _players(block: Block) -> list[list[str]]:
    """Name who sat in each group's seats. A latecomer's rows follow a bot's, which name nobody."""
    column = "participant" if block.rows.has("participant") else "seat"
    codes, names = block.rows.texts(column)
    named = np.where(block.rows.filled(column), codes, -1)
    found = np.maximum.reduceat(block.grid(named), block.starts)
    players = np.array([*names, ""], object)[found]
    numbered = [str(seat) for seat in range(1, block.game.seats + 1)]
    is_bare = column == "seat" and (players == numbered[: players.shape[1]]).all()
    return (
        [[]] * len(players)
        if is_bare
        else [[*row, *[""] * bool(block.played_in)] for row in players]
    )
