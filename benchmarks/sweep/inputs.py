"""A small and a large input for each game, and the tables of their times."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from benchmarks.figures import Table, duration
from games.presets import PRESETS

# The large inputs' groups are of no preset's size, and of none that has a target.
GAMES = {
    "minority": ("minority_lab", 75),
    "market entry": ("market_entry_aggregate", 25),
    "rock-paper-scissors-dumb": ("rpsd_unstable_high", 50),
    "Groves-Ledyard": ("groves_ledyard", 5),
    "dating": ("dating_two_sided", 30),
}

Timings = Iterable[tuple[str, float]]
"""Pieces of work, each with its seconds."""


class Input(NamedTuple):
    preset: str
    groups: int
    seats: int
    rounds: int

    @property
    def players(self) -> int:
        return self.groups * self.seats

    @property
    def settings(self) -> dict[str, int]:
        return {"groups": self.groups, "seats": self.seats, "rounds": self.rounds, "seed": 1}


def by_game(title: str, measure: Callable[[Input], Timings], players: int, rounds: int) -> Table:
    """Measure one group of each game's preset, and then about `players` for `rounds`."""
    columns = []
    for preset, seats in GAMES.values():
        usual = PRESETS[preset].settings
        small = Input(preset, 1, usual["seats"].default, usual["rounds"].default)
        large = Input(preset, max(players // seats, 1), seats, rounds)
        columns.append(_side_by_side(dict(measure(small)), dict(measure(large))))
    works = dict.fromkeys(work for column in columns for work in column)
    return Table(
        [f"{title}: one group / {players:,} players for {rounds:,} rounds", *GAMES],
        [[work, *(column.get(work, "") for column in columns)] for work in works],
    )


def listed(title: str, timings: Timings) -> Table:
    return Table([title, "time"], [[work, duration(seconds)] for work, seconds in timings])


def _side_by_side(small: Mapping[str, float], large: Mapping[str, float]) -> dict[str, str]:
    return {work: f"{duration(small[work])} / {duration(large[work])}" for work in small}
