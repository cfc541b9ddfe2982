"""The minority model on one core, against the same model in Mesa."""

from collections.abc import Iterator
from functools import partial

import nashlab
from benchmarks.environments import MESA
from benchmarks.figures import Figure, digits, require_alike, speed_up
from benchmarks.timing import cpu_time

SESSIONS, SEATS, MEMORY = 64, 301, 6

# Mesa's sessions are played in so many parts, in turns with ours, since a machine's speed drifts.
TURNS = 8


def figures(quick: bool) -> Iterator[Figure]:
    rounds = 200 if quick else 2000
    summarize = partial(
        nashlab.summarize, "minority_lab", seed=1, seats=SEATS, bots=f"minority(memory={MEMORY})"
    )
    summarize(rounds=2)
    ours, mesa = [], []
    for turn in range(TURNS):
        seeds = list(range(turn, SESSIONS, TURNS))
        ours.append(cpu_time(lambda: summarize(SESSIONS, rounds=rounds)))
        mesa.append(
            MESA.time("mesa_minority", seeds=seeds, seats=SEATS, memory=MEMORY, rounds=rounds)
        )
    volatilities = [value for timed in mesa for value in timed.result]
    require_alike("Volatility", ours[0].result["volatility"], volatilities)
    seconds = sum(timed.seconds for timed in ours) / TURNS

    work = f"Minority model, {SEATS} seats, memory {MEMORY}, {SESSIONS} sessions, {rounds:,} rounds"
    figure = speed_up(work, seconds, str(MESA), sum(timed.seconds for timed in mesa), 100)
    millions = SESSIONS * SEATS * rounds / seconds / 1e6
    yield figure._replace(ours=f"{figure.ours}: {digits(millions)} million decisions a second")
