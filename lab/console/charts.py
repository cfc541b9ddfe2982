"""Charts of play against theory and the bots' band, as plain data for the page."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from games.arrays import Array
from games.game import AnyGame
from lab.console.curves import COVERAGE, Curve, Curves, Prediction, predict, stored_curves
from lab.runtime import runtime
from records.session import SessionRecord

DECIMALS = 4

Chart = dict[str, Any]
Result = TypeVar("Result")

logger = logging.getLogger(__name__)
_turn = asyncio.Lock()


class LiveCharts:
    """The charts of a session that is in memory: one for each game and treatment."""

    def __init__(self, record: SessionRecord) -> None:
        self._preset = record.preset
        self._curves = Curves(record)

    def now(self) -> list[Chart]:
        """Theory and the band are added once a worker has them."""
        return [_chart(self._preset, curve) for curve in self._curves.now() if curve.reached[0]]


class BotCharts:
    """The charts of a session of bots that has been played."""

    def __init__(self, record: SessionRecord) -> None:
        self._record = record
        self._reading: asyncio.Task[list[Curve] | None] | None = None

    def now(self) -> list[Chart]:
        """There are none until a worker has read the session."""
        if self._reading is None:
            job = runtime.workers.run(stored_curves, runtime.location, self._record.code)
            self._reading = runtime.in_background(_or_none(job))
        curves = self._reading.result() if self._reading.done() else None
        return [_chart(self._record.preset, curve) for curve in curves or []]


def _chart(preset: str, curve: Curve) -> Chart:
    game, job = curve.game, _prediction(preset, curve.game)
    benchmarks, band = (job.done() and job.result()) or Prediction({}, None)
    # A block that some groups have yet to play is the mean of fewer, and its band is wider.
    limits = band and band.for_means_of(np.where(curve.reached, curve.reached, curve.groups))
    means = curve.means()
    return {
        "stage": curve.stage,
        "treatment": curve.treatment,
        "groups": curve.groups,
        "seats": game.seats,
        "rounds": game.settings.rounds,
        "block": curve.block,
        "coverage": COVERAGE,
        "theory_name": game.benchmark_name,
        "panels": [
            {
                "title": how.title,
                "play": _plain(means[index]),
                "theory": benchmarks.get(name),
                "band": None if limits is None else _plain(limits[:, index]),
            }
            for index, (name, how) in enumerate(curve.charted.items())
        ],
    }


def _plain(values: Array) -> list[Any]:
    return values.round(DECIMALS).tolist()


@lru_cache(maxsize=256)
def _prediction(preset: str, game: AnyGame) -> asyncio.Task[Prediction | None]:
    return runtime.in_background(_or_none(_predict_in_turn(preset, game)))


async def _predict_in_turn(preset: str, game: AnyGame) -> Prediction:
    async with _turn:  # The other worker stays free for downloads.
        return await runtime.workers.run(predict, preset, game.name, game.config())


async def _or_none(job: Coroutine[Any, Any, Result]) -> Result | None:
    """The console must go on working without its chart."""
    try:
        return await job
    except Exception:
        logger.exception("A chart could not be made.")
        return None
