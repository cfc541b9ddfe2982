"""The simulations behind the claims: declared first, then played together on the engine."""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from bots.engine import Engine
from bots.summary import measure
from games.arrays import Array
from games.chance import GroupKey
from games.congestion import CongestionGame
from games.design import load_game
from games.game import AnyGame
from games.presets import find_preset
from games.tally import Measures

# The engine draws its random numbers ahead, at up to 300 kB a group.
_BATCH_GROUPS = 500
# For the progress bar: a round's fixed cost is about that of this many moves.
_MOVES_PER_ROUND = 4000

Results: TypeAlias = Mapping[Hashable, Measures]


def game_of(preset: str, **settings: Any) -> AnyGame:
    """Give a preset's game, with some settings changed."""
    return load_game(preset, find_preset(preset).stages[0].game.name, settings)


def table_of(preset: str, **settings: Any) -> Array:
    """Give the payoffs of a preset's congestion game."""
    return cast(CongestionGame[Any], game_of(preset, **settings)).table


@dataclass(frozen=True)
class Run:
    """Independent groups of bots, and what to note of each: arrays with the groups first."""

    preset: str
    groups: int
    settings: Mapping[str, Any]
    observe: Callable[[Engine], Measures] = measure

    @property
    def seed(self) -> int:
        """Follows from the settings, so that runs are independent and nobody picks their seeds."""
        return zlib.crc32(repr((self.preset, sorted(self.settings.items()))).encode())

    def play(self, groups: range) -> Measures:
        """Play some of the groups."""
        keys = [GroupKey(1, group + 1) for group in groups]
        return self.observe(Engine(game_of(self.preset, **self.settings), self.seed, keys))


def play_all(runs: Mapping[Hashable, Run], jobs: int) -> Results:
    """Play every run, the longest batches first, with progress on standard error."""
    batches = []
    for key, run in runs.items():
        game = game_of(run.preset, **run.settings)
        size = math.ceil(run.groups / math.ceil(run.groups / _BATCH_GROUPS))
        work = game.settings.rounds * (_MOVES_PER_ROUND + size * game.seats)
        starts = range(0, run.groups, size)
        batches += [(work, key, range(start, min(start + size, run.groups))) for start in starts]
    batches.sort(key=lambda batch: -batch[0])

    played = Parallel(jobs, return_as="generator", batch_size=1)(
        delayed(runs[key].play)(groups) for _, key, groups in batches
    )
    parts = defaultdict(list)
    total = sum(work for work, _, _ in batches)
    with tqdm(total=total, desc="Simulating", bar_format="{l_bar}{bar}| {elapsed}") as progress:
        for (work, key, _), measures in zip(batches, played, strict=True):
            parts[key].append(measures)
            progress.update(work)
    return {
        key: {name: np.concatenate([part[name] for part in of_run]) for name in of_run[0]}
        for key, of_run in parts.items()
    }
