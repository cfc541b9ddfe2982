"""The minority model on one core, against the same model in Mesa."""

from collections.abc import Iterator
from functools import partial

import nashlab
from benchmarks.environments import MESA
from benchmarks.figures import Figure, digits, require_alike, speed_up
from benchmarks.timing import cpu_time

SESSIONS, SEATS, MEMORY = 64, 301, 6


def figures(quick: bool) -> Iterator[Figure]:
    rounds = 200 if quick else 2000
    summarize = partial(
        nashlab.summarize, "minority_lab", seed=1, seats=SEATS, bots=f"minority(memory={MEMORY})"
    )
    summarize(rounds=2)
    ours = cpu_time(lambda: summarize(SESSIONS, rounds=rounds))
    mesa = MESA.time("mesa_minority", sessions=SESSIONS, seats=SEATS, memory=MEMORY, rounds=rounds)
    require_alike("Volatility", ours.result["volatility"], mesa.result)

    work = f"Minority model, {SEATS} seats, memory {MEMORY}, {SESSIONS} sessions, {rounds:,} rounds"
    figure = speed_up(work, ours.seconds, str(MESA), mesa.seconds, 100)
    millions = SESSIONS * SEATS * rounds / ours.seconds / 1e6
    yield figure._replace(ours=f"{figure.ours}: {digits(millions)} million decisions a second")
