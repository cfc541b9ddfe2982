"""The claims and figures about the modified Groves-Ledyard mechanism and its move clusters."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from bots.engine import Engine
from bots.simulation import play_out
from games.chance import GroupKey
from games.game import Coded
from games.history import History, stack_rounds
from games.tally import Measures

from ..clusters.moves import SIGNIFICANT_SHARE, MoveClusters, move_clusters
from ..plots import THEORY, Chart, color
from ..study import sample_of
from .claims import Claim, Estimate, bounded, exact, same
from .paper import Paper
from .runs import Results, Run, game_of

_PRESET = "groves_ledyard"

# The paper's Table 1: what was typed in each round, and each seat's gain, penalty and allocation.
_TABLE_START = (49, 41, 25)
_TABLE_MOVES = ((49, 41, 25), (49, 70, 35), (47, 60, "keep"))
_TABLE = {
    "payoff": (
        (7.07106781, 7.07106781, 7.07106781),
        (6.72220297, 7.45977310, 6.99344413),
        (6.63747321, 7.56048807, 6.979875286),
    ),
    "penalty": ((0, 0, 0), (-0.12675, 0.156, -0.02925), (-0.061, 0.01414062, 0.04685937)),
    "allocation": ((49, 41, 25), (42.5, 49, 23.5), (42.25, 48.375, 24.375)),
}
_PAPER_GAMES = 23


def runs(quick: bool) -> dict[Hashable, Run]:
    """Declare the one simulation that needs no more than a summary."""
    return {"best response": Run(_PRESET, 1, {"bots": "best_response", "rounds": 20}, _allocations)}


def _allocations(engine: Engine) -> Measures:
    return {"allocation": np.stack([outcome["allocation"] for outcome in engine.play()], axis=1)}


def _replay_table() -> History:
    game = game_of(_PRESET, start=_TABLE_START, rounds=len(_TABLE_MOVES))
    engine = Engine(game, 0, [GroupKey(1, 1)])
    outcomes = []
    for typed in _TABLE_MOVES:
        moves = np.stack([game.read_move(seat, sent) for seat, sent in enumerate(typed)], axis=-1)
        outcomes.append(engine.resolve(moves[:, None]))
        engine.advance(outcomes[-1])
    models = Coded(engine.model_of_seat, engine.mixture.labels)
    return History(game, "", engine.chance.groups, len(outcomes), stack_rounds(outcomes), models)


def _simulated_clusters() -> MoveClusters:
    """Cluster as many games as the paper has, played by bots that follow its Table 3."""
    game = game_of(_PRESET, bots="cluster(tremble=0.1)", end_when_all_keep=False)
    engine = Engine(game, 0, [GroupKey(1, group + 1) for group in range(_PAPER_GAMES)])
    return move_clusters(sample_of(play_out(engine), _PRESET))


def claims(results: Results) -> Iterator[Claim]:
    """Give the claims."""
    replayed = _replay_table()
    for key, printed in _TABLE.items():
        error = float(f"{np.abs(replayed.outcomes[key] - printed).max():.2g}")
        yield bounded(f"Table 1: largest error in any {key}", Estimate(error), high=1e-7)
    clusters = move_clusters(sample_of(replayed, _PRESET))
    found = ", ".join(clusters.table()["cluster"])
    yield same("Table 1: clusters", "D|UD|D|UD|D, U|DD|U|DD|D, D|DU|D|DU|S", found)
    statement = "Possible clusters: Table 2's 972, and 81 in which no allocation moves"
    yield exact(statement, str(972 + 81), clusters.possible or 0)

    predicted = game_of(_PRESET).predictions()
    path = results["best response"]["allocation"][0]
    for statement, references, values in (
        ("Equilibrium allocation", ("49", "41", "25"), predicted["equilibrium_allocation"]),
        ("Equilibrium bid", ("96.1405", "88.1405", "72.1405"), predicted["bids"]),
        ("Best replies: first allocation", ("40.3706", "38.6938", "35.9356"), path[0]),
    ):
        for seat, (reference, value) in enumerate(zip(references, values, strict=True), 1):
            yield exact(f"{statement} of seat {seat}", reference, value)
    gap = round(float(np.abs(path[-1] - predicted["allocation"]).max()), 5)
    statement = "Best replies: largest gap to the efficient allocation in round 20"
    yield bounded(statement, Estimate(gap), high=0.01)


def _histogram(axes: Sequence[Axes]) -> None:
    every, largest = axes
    clusters = _simulated_clusters()
    counts = clusters.histogram
    every.bar(np.arange(1, len(counts) + 1), counts.to_numpy()[::-1], width=1)
    every.set(xlabel="Clusters, from smallest to largest", ylabel="Moves")
    top = counts.head(8).iloc[::-1]
    largest.barh(list(top.index), 100 * top.to_numpy() / clusters.total)
    largest.axvline(100 * SIGNIFICANT_SHARE, **THEORY)
    largest.set(xlabel="Share of moves, % (dashed: significance)")


def _convergence(results: Results, axes: Sequence[Axes]) -> None:
    (axis,) = axes
    path = results["best response"]["allocation"][0]
    for seat, efficient in enumerate(game_of(_PRESET).predictions()["allocation"]):
        rounds = np.arange(1, len(path) + 1)
        axis.plot(rounds, path[:, seat], "o-", ms=4, color=color(seat), label=f"Seat {seat + 1}")
        axis.axhline(efficient, color=color(seat), linestyle="--", linewidth=1)
    axis.set(xlabel="Round", ylabel="Allocation", xticks=[1, 5, 10, 15, 20])


def charts(results: Results) -> Iterator[Chart]:
    """Give the figures."""
    yield Chart(
        "groves_ledyard_clusters",
        f"Move clusters in {_PAPER_GAMES} simulated games of cluster bots, with one move in ten "
        "at random. The paper's Figure 1 shows people, whose moves it does not list, so only "
        "the shape can be compared: a few large clusters and many small ones.",
        "A histogram of cluster sizes, and the eight largest clusters.",
        _histogram,
        panels=2,
    )
    yield Chart(
        "groves_ledyard_convergence",
        "Best-response bots reach the efficient allocation, dashed, from the equal split.",
        "Three allocations approach 49, 41 and 25.",
        partial(_convergence, results),
    )


PAPER = Paper(
    "Groves-Ledyard",
    "Glukhov, Kuznetsova and Dodonova, “Process description of clustering experimental games on "
    "allocation of limited resources by the modified Groves-Ledyard mechanism”",
    runs,
    claims,
    charts,
)
