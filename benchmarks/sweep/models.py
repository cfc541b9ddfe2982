"""Every model in every game that it can play, through `nashlab.summarize`."""

from collections.abc import Iterator
from functools import partial

import nashlab
from benchmarks.figures import Table
from benchmarks.sweep.inputs import Input, Timings, by_game
from benchmarks.timing import cpu_time
from bots.mixture import refusal
from bots.models import MODELS
from games.design import Design


def tables(quick: bool) -> Iterator[Table]:
    yield by_game("CPU time of `summarize`", _models, 450 if quick else 4500, 230)


def _models(given: Input) -> Timings:
    (game,) = Design(given.preset, given.settings).treatments[0].games
    for name, model in MODELS.items():
        if not refusal(model(), game):
            summarize = partial(nashlab.summarize, given.preset, **given.settings, bots=name)
            summarize(groups=1, rounds=2)
            yield f"`{name}`", cpu_time(summarize, repeat_for=0.05).seconds
