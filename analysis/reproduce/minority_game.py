"""The claims about the minority game."""

from collections.abc import Iterator
from math import comb

import numpy as np

from games.arrays import Array
from games.theory import congestion
from games.theory.minority import critical_alpha, replica_solution
from games.theory.replicator import replicator_path

from .claims import Claim, Estimate, bounded, exact, share, simulated
from .minority_charts import charts
from .minority_runs import CROWD_MEMORIES, SEATS, agreements, alpha, runs, series
from .paper import Paper
from .runs import Results, table_of

_STEADY_STATE = {
    "volatility": {2: "8.13(12)", 4: "1.62(2)", 6: "0.217(2)", 8: "0.562(2)", 10: "0.856(3)"},
    "predictability": {2: "0.000", 4: "0.000", 6: "0.090", 8: "0.382", 10: "0.487"},
    "frozen": {2: "0.006", 4: "0.001", 6: "0.531", 8: "0.231", 10: "0.012"},
    "success": {2: "0.389", 4: "0.453", 6: "0.482", 8: "0.471", 10: "0.463"},
}
_THEORY_AT_ONE = {"volatility": "0.346", "predictability": "0.148", "frozen": "0.430"}

# The paper's words, as numbers: curves "collapse", and predictability "is zero".
_COLLAPSE_GAP = 0.1
_NO_PREDICTABILITY = 0.01


def claims(results: Results) -> Iterator[Claim]:
    """Give the claims for which there are results."""
    yield from _equilibria()
    yield from _steady_state(results)
    yield from _crowds(results)
    yield from _theory(results)
    if "own impact" in results:
        yield from _phase_transition(results)
        yield from _variants(results)


def _chance_of_b(table: Array, sure_on_b: int, sure_on_a: int) -> float:
    return next(
        1 - kind.probability
        for kind in congestion.equilibria(table).types
        if (kind.sure_on_1, kind.sure_on_0) == (sure_on_b, sure_on_a) and kind.probability
    )


def _equilibria() -> Iterator[Claim]:
    count = congestion.pure_equilibrium_count(table_of("minority_lab"))
    yield exact("Pure equilibria of 5 players: 2·C(5, 2)", str(2 * comb(5, 2)), count)
    for seats, payoff, sure, reference in (
        (5, "step", 1, "0.6527036447"),
        (7, "step", 2, "0.7336147478"),
        (7, "linear", 2, "3/4"),
    ):
        statement = f"Mixers' chance of B: {seats} players, {sure} sure on A, {payoff} payoff"
        table = table_of("minority_lab", seats=seats, payoff=payoff)
        yield exact(statement, reference, _chance_of_b(table, 0, sure))
    starts = np.random.default_rng(0).uniform(size=(5, 200))
    ends = replicator_path(table_of("minority_lab"), starts, [0, 1e5])[..., -1]
    mixers = (np.minimum(ends, 1 - ends) > 1e-3).sum(axis=0)
    statement = "Most mixers left by replicator dynamics, 200 random starts"
    yield bounded(statement, Estimate(int(mixers.max())), high=1)


def _steady_state(results: Results) -> Iterator[Claim]:
    for statistic, references in _STEADY_STATE.items():
        for memory, reference in references.items():
            if measures := results.get(("memory", SEATS, memory)):
                statement = f"{statistic.capitalize()}: {SEATS} players, memory {memory}"
                if statistic == "frozen":
                    yield share(statement, reference, measures[statistic], among=SEATS)
                else:
                    yield simulated(statement, reference, Estimate.of(measures[statistic]))


def _crowds(results: Results) -> Iterator[Claim]:
    short, long = (
        Estimate.of(agreements(results["crowds", memory]["modes"]).mean(axis=1))
        for memory in CROWD_MEMORIES
    )
    yield bounded("Crowds: how often two players' modes agree, memory 2", short, low=0.5)
    yield bounded("Anticrowds: how often two players' modes agree, memory 6", long, high=0.5)


def _theory(results: Results) -> Iterator[Claim]:
    yield exact("Theory: the critical α", "0.3374", critical_alpha())
    for statistic, reference in _THEORY_AT_ONE.items():
        value = getattr(replica_solution(1), statistic)
        yield exact(f"Theory: {statistic} at α = 1", reference, value)
        if measures := results.get(("random history", 127, 7)):
            statement = f"Random histories follow the theory: {statistic} at α = 128/127"
            expected = getattr(replica_solution(alpha(127, 7)), statistic)
            yield simulated(statement, f"{expected:.3f}", Estimate.of(measures[statistic]))


def _phase_transition(results: Results) -> Iterator[Claim]:
    volatility = {size: m["volatility"].mean() for size, m in series(results, "memory").items()}
    gaps = [
        abs(value / volatility[SEATS, memory + (1 if seats < SEATS else -1)] - 1)
        for (seats, memory), value in volatility.items()
        if seats != SEATS
    ]
    statement = "Curves collapse: mean relative gap in volatility to 101 players at the same α"
    yield bounded(statement, Estimate(round(float(np.mean(gaps)), 3)), high=_COLLAPSE_GAP)

    transition = series(results, "transition")
    lowest = min(transition, key=lambda size: transition[size]["volatility"].mean())
    statement = f"The α of lowest volatility, among {len(transition)} at memory 6"
    yield bounded(statement, Estimate(round(alpha(*lowest), 3)), 0.34, 0.5)

    for modes in (2, 3):
        critical = modes / 2 - 0.66
        for size, measures in series(results, f"{modes} modes").items():
            statement = (
                f"Predictability starts near α = {critical:.2f} with {modes} modes: "
                f"its value at {alpha(*size):.2f}"
            )
            side = "high" if alpha(*size) < critical else "low"
            ours = Estimate.of(measures["predictability"])
            yield bounded(statement, ours, **{side: _NO_PREDICTABILITY})


def _variants(results: Results) -> Iterator[Claim]:
    for precision, reference in ((1, "0.618(10)"), (10, "7.07(6)")):
        statement = f"Noise helps: volatility at memory 2, precision {precision}"
        yield simulated(
            statement, reference, Estimate.of(results["noise", precision]["volatility"])
        )
    noisy = Estimate.of(results["noise at memory 7"]["volatility"])
    change = noisy.minus(Estimate.of(results["memory", SEATS, 7]["volatility"]))
    yield simulated("Noise changes nothing at memory 7: effect on volatility", "0", change)
    statement = "With own impact attendance is always ±1: the largest mean square of a group"
    yield exact(statement, "1", SEATS * results["own impact"]["volatility"].max())


PAPER = Paper(
    "Minority game", "“The minority game: an economics perspective”", runs, claims, charts
)
