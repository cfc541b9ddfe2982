"""The claims and the figure about sorting in market entry."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from bots.engine import Engine
from games.tally import Measures
from games.theory import congestion

from ..plots import Chart
from .claims import Claim, Estimate, exact, share, simulated
from .paper import Paper
from .runs import Results, Run, game_of, table_of

_PRESET = "market_entry_aggregate"
_SHORT, _LONG, _LIMIT = 100, 10_000, 1_000_000
_CHECKPOINTS = np.unique(np.geomspace(1, _LIMIT, 37).round().astype(int))

_BOTS = {
    "Reinforcement": "reinforcement(initial=8)",
    "Hypothetical, proportional": "hypothetical(initial=8, choice=proportional)",
    "Hypothetical, logit": "hypothetical(initial=8, choice=logit, precision=1)",
    "Hypothetical, best reply": "hypothetical(initial=8, choice=best)",
}
# Entrants in rounds 51-100, and the share of groups sorted after 100 and after 10,000 rounds.
_REFERENCES = {
    "Reinforcement": ("2.070(3)", "0.000", "0.006"),
    "Hypothetical, proportional": ("2.558(2)", "0.000", "0.000"),
    "Hypothetical, logit": ("1.998", "1.000", "1.000"),
    "Hypothetical, best reply": ("1.916", "0.949", "1.000"),
}


def runs(quick: bool) -> dict[Hashable, Run]:
    """Declare the simulations, by model and rounds."""
    lengths = {_SHORT: 500} if quick else {_SHORT: 4000, _LONG: 1000}
    cases = [(name, rounds, groups) for name in _BOTS for rounds, groups in lengths.items()]
    if not quick:
        cases.append(("Reinforcement", _LIMIT, 400))
    return {
        (name, rounds): Run(_PRESET, groups, {"bots": _BOTS[name], "rounds": rounds}, _sorting)
        for name, rounds, groups in cases
    }


def _sorting(engine: Engine) -> Measures:
    """Note entrants in rounds 51-100, and each seat's chance of entering at the checkpoints."""
    entrants, chances, is_sorted = [], [], []
    checkpoints = set(_CHECKPOINTS.tolist())
    while not engine.over:
        outcome = engine.resolve(engine.bot_moves())
        engine.advance(outcome)
        if _SHORT // 2 < engine.round_index <= _SHORT:
            entrants.append(engine.game.measure(outcome)["entrants"])
        if engine.round_index in checkpoints:
            probabilities = engine.probabilities()
            chances.append(probabilities[0].copy())
            is_sorted.append(engine.game.measure_strategies(probabilities)["sorted"])
    return {
        "entrants": np.mean(entrants, axis=0),
        "chances": np.stack(chances, axis=1),
        "sorted": np.stack(is_sorted, axis=1),
    }


def claims(results: Results) -> Iterator[Claim]:
    """Give the claims for which there are results."""
    predicted = game_of(_PRESET).predictions()
    yield exact("Equilibria of the six-seat game", "213", predicted["equilibrium_count"])
    yield exact("Pure equilibria", "15", predicted["pure_equilibrium_count"])
    yield exact("Entrants in a pure equilibrium", "2", *predicted["pure_equilibrium_counts"])
    yield exact("Symmetric chance of entering", "0.22", predicted["symmetric_equilibrium"]["enter"])
    yield exact("Variance of entrants in it", "1.0296", predicted["variance"])
    errors = [
        abs(kind.probability - (1.1 - kind.sure_on_0) / (kind.mixers - 1))
        for kind in congestion.equilibria(table_of(_PRESET)).types
        if kind.probability is not None
    ]
    statement = "With j sure entrants, n mixers enter with (1.1 − j)/(n − 1): largest error"
    yield exact(statement, "0", max(errors))
    on_main = game_of("route_choice").predictions()["pure_equilibrium_counts"]
    yield exact("Route choice: drivers of 18 on the main road", "12", *on_main)

    for name, (entrants, *sorted_shares) in _REFERENCES.items():
        ours = Estimate.of(results[name, _SHORT]["entrants"])
        yield simulated(f"{name}: entrants in rounds 51-100", entrants, ours)
        references = zip((_SHORT, _LONG, _LIMIT), (*sorted_shares, "0.01"), strict=True)
        for rounds, reference in references:
            if measures := results.get((name, rounds)):
                statement = f"{name}: groups sorted after {rounds:,} rounds"
                yield share(statement, reference, measures["sorted"][:, -1])


def _longest(results: Results, name: str) -> Measures:
    return next(results[name, n] for n in (_LIMIT, _LONG, _SHORT) if (name, n) in results)


def _sorted_groups(results: Results, axes: Sequence[Axes]) -> None:
    (axis,) = axes
    for name, style in zip(_BOTS, ("-", "--", "-", "--"), strict=True):
        shares = _longest(results, name)["sorted"].mean(axis=0)
        axis.plot(_CHECKPOINTS[: len(shares)], shares, style, label=name)
    axis.set(xscale="log", xlabel="Rounds played", ylabel="Share of groups sorted")
    axis.xaxis.set_major_formatter("{x:,.0f}")


def _one_group(results: Results, axes: Sequence[Axes]) -> None:
    for axis, name in zip(axes, _BOTS, strict=False):
        chances = _longest(results, name)["chances"][0]
        axis.plot(_CHECKPOINTS[: len(chances)], chances)
        axis.set(xscale="log", title=name, xlabel="Rounds played")
        axis.xaxis.set_major_locator(LogLocator(base=100))
        axis.minorticks_off()
        axis.xaxis.set_major_formatter("{x:,.0f}")
    axes[0].set_ylabel("Each seat's chance of entering")


def charts(results: Results) -> Iterator[Chart]:
    """Give the figures."""
    yield Chart(
        "entry_sorting",
        "A group is sorted when two seats enter with a chance above 0.9 and four below 0.1. "
        "Logit and best replies sort within a lab session; proportional choice does not.",
        "Two models sort within 100 rounds, and two stay near zero.",
        partial(_sorted_groups, results),
    )
    yield Chart(
        "entry_one_group",
        "The six seats of the first simulated group.",
        "Chances of entering spread slowly, stay together, or split quickly into 0 and 1.",
        partial(_one_group, results),
        panels=3,
        share_y=True,
    )


PAPER = Paper(
    "Market entry",
    "Hopkins, “Modelling how people learn in games”, first example",
    runs,
    claims,
    charts,
)
