"""Stochastic fictitious play on rock-paper-scissors-dumb, against QuantEcon and Nashpy.

A session is the experiment's: 12 seats for 80 rounds, paired anew in each. The peers know only two
players, so theirs is six fixed pairs. nashlab plays that too, to show that the model is the same.
"""

from collections.abc import Iterator
from functools import partial

import nashlab
from benchmarks.environments import NASHPY, QUANTECON
from benchmarks.figures import Figure, require_alike, speed_up
from benchmarks.timing import cpu_time
from games.presets import RPSD_UNSTABLE

PAIRS, ROUNDS, PRECISION = 6, 80, 0.2
PEERS = {QUANTECON: "quantecon_play", NASHPY: "nashpy_play"}


def figures(quick: bool) -> Iterator[Figure]:
    many = 100 if quick else 1000
    yield from _compare(f"{many:,} sessions", many, target=300)
    yield from _compare("one session", 1, target=4)


def _compare(size: str, sessions: int, target: float) -> Iterator[Figure]:
    bots = f"fictitious(precision={PRECISION})"
    summarize = partial(nashlab.summarize, "rpsd_unstable_high", seed=1, rounds=ROUNDS, bots=bots)
    summarize()
    ours = cpu_time(lambda: summarize(sessions, seats=2 * PAIRS))
    in_pairs = cpu_time(lambda: summarize(sessions, seats=2, groups=PAIRS))

    work = {"matrix": RPSD_UNSTABLE, "precision": PRECISION, "rounds": ROUNDS}
    theirs = {peer: peer.time(file, pairs=sessions * PAIRS, **work) for peer, file in PEERS.items()}
    if sessions > 1:
        for peer, timed in theirs.items():
            require_alike(f"Share of Dumb in {peer}", in_pairs.result["share_dumb"], timed.result)

    faster, slower = sorted(theirs, key=lambda peer: theirs[peer].seconds)
    title = f"Fictitious play, {size}"
    yield speed_up(title, ours.seconds, str(faster), theirs[faster].seconds, target)
    yield speed_up(title, ours.seconds, str(slower), theirs[slower].seconds, None)
    title += ", as fixed pairs"
    yield speed_up(title, in_pairs.seconds, str(faster), theirs[faster].seconds, None)
