"""The numbers behind a chart: play so far, and the band that bots predict.

Workers run this too, so it must not import oTree.
"""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from bots.engine import Engine
from bots.mixture import mixture_for
from bots.simulation import BATCH_BYTES
from games.arrays import Array, Outcome
from games.chance import GroupKey
from games.design import load_game
from games.game import AnyGame, Charted
from records.export import read_sessions
from records.log import Location
from records.session import GameRecord, SessionRecord

# A longer game is charted in blocks of rounds.
MAX_POINTS = 200

COVERAGE = 0.9
FEWEST_SIMULATED, MOST_SIMULATED = 40, 1000
SIMULATED_ROUNDS = 2000
SIMULATED_MOVES = 2_000_000
SIMULATED_BYTES = 2 * 10**9  # of the bots' memory, times rounds
RESAMPLES = 1000
MOST_RESAMPLED = 24
# Sessions count from 1, so no session plays these streams: a band foretells nobody's draws.
_BAND_SESSION = 0


class Curve:
    """Some groups' mean statistics, by block of rounds. They have one game and one treatment."""

    def __init__(self, game: AnyGame, treatment: str, stage: int) -> None:
        self.game, self.treatment, self.stage = game, treatment, stage
        self.groups = 0
        self.charted = game.charted()
        self.block = block_of(game)
        points = math.ceil(game.settings.rounds / self.block)
        self.reached: Array = np.zeros(points, np.intp)
        """How many groups have played each block."""
        self._sums = np.zeros((len(self.charted), points))

    def add(self, outcomes: Outcome, first_block: int) -> None:
        """Count one group's rounds."""
        means = _block_means(_measured(self.game, outcomes, self.charted), self.block)
        blocks = slice(first_block, first_block + means.shape[-1])
        self._sums[:, blocks] += means
        self.reached[blocks] += 1

    def means(self) -> Array:
        """Give (statistics, blocks), up to the last block that any group has played."""
        played = np.count_nonzero(self.reached)
        return _as_charted(self._sums[:, :played] / self.reached[:played], self.charted)


class Curves:
    """A session's curves. Each round is measured once, when its block is complete."""

    def __init__(self, record: SessionRecord) -> None:
        self._record = record
        self._curves: dict[tuple[int, str, AnyGame], Curve] = {}
        self._counted: dict[GameRecord, int] = {}

    def now(self) -> list[Curve]:
        """Take in the rounds played since the last call."""
        for group in self._record.groups:
            for stage, played in enumerate(group.games):
                key = (stage, group.treatment, played.game)
                if key not in self._curves:
                    self._curves[key] = Curve(played.game, group.treatment, stage)
                self._catch_up(self._curves[key], played)
        return sorted(self._curves.values(), key=lambda curve: (curve.stage, curve.treatment))

    def _catch_up(self, curve: Curve, played: GameRecord) -> None:
        curve.groups += played not in self._counted
        counted, rounds = self._counted.get(played, 0), len(played.outcomes)
        complete = rounds if played.ended else rounds - rounds % curve.block
        if complete > counted:
            curve.add(played.outcomes.rounds(counted, complete), counted // curve.block)
        self._counted[played] = complete


def stored_curves(location: Location, code: str) -> list[Curve]:
    """Give the curves of a session that is only in the log."""
    return [curve for record in read_sessions(location, [code]) for curve in Curves(record).now()]


class Band(NamedTuple):
    """Where the mean of some groups of bots falls, with probability `COVERAGE`."""

    simulated: int
    centre: Array
    """(statistics, blocks)"""
    limits: Array
    """Low and high, for the mean of 1, 2, … groups: (2, groups, statistics, blocks)."""

    def for_means_of(self, groups: Array) -> Array:
        """Give (2, statistics, blocks), for each block's own number of groups.

        Beyond the resampled sizes a band narrows with the square root of the number of groups,
        down to the error of the simulation itself.
        """
        blocks = np.arange(self.centre.shape[-1])
        groups = groups[blocks]
        resampled = np.minimum(groups, MOST_RESAMPLED)
        limits = np.moveaxis(self.limits[:, resampled - 1, :, blocks], 0, -1)
        scale = np.minimum(np.sqrt(resampled / groups + resampled / self.simulated), 1)
        return self.centre + (limits - self.centre) * scale


class Prediction(NamedTuple):
    """What play is charted against."""

    benchmarks: dict[str, float]
    band: Band | None


def predict(preset: str, name: str, config: Mapping[str, Any]) -> Prediction:
    """Solving for an equilibrium can take as long as simulating, so a worker does both."""
    game = load_game(preset, name, config)
    return Prediction(game.benchmarks(), simulate_band(game))


def simulate_band(game: AnyGame) -> Band | None:
    """Let the session's bots take every seat. A game too large for that gets no band."""
    groups, rounds = _affordable(game)
    if not rounds:
        return None
    engine = Engine(game, 0, [GroupKey(_BAND_SESSION, group) for group in range(groups)])
    charted = game.charted()
    by_round = [_measured(game, outcome, charted) for outcome in islice(engine.play(), rounds)]
    by_block = _block_means(np.stack(by_round, axis=-1), block_of(game))
    values = _as_charted(by_block, charted).swapaxes(0, 1)
    generator, tail = np.random.default_rng(0), (1 - COVERAGE) / 2
    sums, limits = np.zeros((RESAMPLES, *values.shape[1:])), []
    for size in range(1, MOST_RESAMPLED + 1):
        sums += values[generator.permutation(RESAMPLES) % groups]
        limits.append(np.quantile(sums / size, [tail, 1 - tail], axis=0))
    return Band(groups, values.mean(axis=0), np.stack(limits, axis=1))


def block_of(game: AnyGame) -> int:
    """Give the number of rounds that one point of a chart stands for."""
    return math.ceil(game.settings.rounds / MAX_POINTS)


def _affordable(game: AnyGame) -> tuple[int, int]:
    """Give the groups and rounds to simulate: of a very long game, only the first blocks."""
    group_bytes = game.seats * mixture_for(game).bytes_per_seat()
    group_rounds = min(SIMULATED_MOVES // game.seats, SIMULATED_BYTES // group_bytes)
    rounds = min(game.settings.rounds, SIMULATED_ROUNDS, group_rounds // FEWEST_SIMULATED)
    if rounds < game.settings.rounds:
        rounds -= rounds % block_of(game)
    groups = min(group_rounds // max(rounds, 1), BATCH_BYTES // group_bytes, MOST_SIMULATED)
    return (groups, rounds) if groups >= FEWEST_SIMULATED else (0, 0)


def _measured(game: AnyGame, outcome: Outcome, names: Iterable[str]) -> Array:
    measures = game.measure(outcome)
    return np.array([measures[name] for name in names], float)


def _as_charted(values: Array, charted: Mapping[str, Charted]) -> Array:
    """Turn (statistics, …, blocks) into running means where the game asks for them."""
    blocks = np.arange(1, values.shape[-1] + 1)
    rows = zip(values, charted.values(), strict=True)
    return np.array([row.cumsum(axis=-1) / blocks if how.so_far else row for row, how in rows])


def _block_means(values: Array, block: int) -> Array:
    rounds = values.shape[-1]
    starts = np.arange(0, rounds, block)
    return np.add.reduceat(values, starts, axis=-1) / np.minimum(block, rounds - starts)
