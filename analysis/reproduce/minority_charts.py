"""The minority game's figures."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import binom

from games.tally import Measures
from games.theory.minority import critical_alpha, replica_solution
from games.theory.replicator import replicator_path

from ..plots import GREY, INK, THEORY, Chart, color, marker, plain_log_ticks
from .claims import Estimate
from .minority_runs import (
    ATTENDANCE_MEMORIES,
    ATTENDANCE_SEATS,
    CROWD_MEMORIES,
    SEATS,
    agreements,
    alpha,
    series,
)
from .runs import Results, table_of

_ALPHA = "α = 2^memory / players"


def _attendance(results: Results, axes: Sequence[Axes]) -> None:
    for axis, memory in zip(axes, ATTENDANCE_MEMORIES, strict=True):
        axis.plot(results["attendance", memory]["attendance"][0], linewidth=0.6)
        axis.set(title=f"Memory {memory}", xlabel="Round, after the warm-up")
    axes[0].set_ylabel("Attendance")


def _points(
    axis: Axes, points: dict[tuple[int, int], Measures], statistic: str, label: str, index: int
) -> None:
    if points:
        means, errors = np.transpose([Estimate.of(m[statistic]) for m in points.values()])
        alphas = [alpha(*size) for size in points]
        axis.errorbar(alphas, means, 2 * errors, fmt=marker(index), color=color(index), label=label)
    axis.set(xscale="log", xlabel=_ALPHA)
    plain_log_ticks(axis.xaxis)


def _theory(axis: Axes, statistic: str) -> None:
    alphas = np.geomspace(critical_alpha(), axis.get_xlim()[1], 60)
    values = [getattr(replica_solution(value), statistic) for value in alphas]
    axis.plot(alphas, values, color=INK, linewidth=1, label="Theory, random histories")
    axis.axvline(critical_alpha(), color=GREY, linewidth=0.8, linestyle=":")


def _volatility(results: Results, axes: Sequence[Axes]) -> None:
    volatility, success = axes
    points = series(results, "memory")
    for index, seats in enumerate(sorted({seats for seats, _ in points})):
        of_size = {size: measures for size, measures in points.items() if size[0] == seats}
        _points(volatility, of_size, "volatility", f"{seats} players", index)
        _points(success, of_size, "success", f"{seats} players", index)
    _points(volatility, series(results, "transition"), "volatility", "Fixed memory", 3)
    volatility.axhline(1, label="Coin tossing", **THEORY)
    _theory(volatility, "volatility")
    volatility.set(yscale="log", ylabel="Volatility", yticks=[0.1, 0.3, 1, 3, 10])
    plain_log_ticks(volatility.yaxis)
    success.set_ylabel("Share of winning moves")


def _predictability(results: Results, axes: Sequence[Axes]) -> None:
    labels = {"predictability": "Predictability", "frozen": "Share of frozen players"}
    for axis, (statistic, label) in zip(axes, labels.items(), strict=True):
        _points(axis, series(results, "transition"), statistic, "Real histories", 0)
        _points(axis, series(results, "random history"), statistic, "Random histories", 1)
        _theory(axis, statistic)
        axis.set(ylabel=label, xticks=[0.2, 0.5, 1, 2, 4])


def _crowds(results: Results, axes: Sequence[Axes]) -> None:
    sizes, pairs = axes
    short, long = CROWD_MEMORIES
    histories = 1 << short
    # As a binary number, a mode's antagonist is its complement: the same list, reversed.
    numbers = (results["crowds", short]["modes"] > 0) @ (1 << np.arange(histories))
    users = np.array([np.bincount(group, minlength=1 << histories) for group in numbers])
    half = users.shape[1] // 2
    sides = np.sort([users[:, :half], users[:, ::-1][:, :half]], axis=0)
    ranked = np.take_along_axis(sides, np.argsort(-sides[1])[None], axis=-1).mean(axis=1)
    for offset, counts, label in ((-0.2, ranked[1], "Crowd"), (0.2, ranked[0], "Anticrowd")):
        sizes.bar(np.arange(1, half + 1) + offset, counts, 0.4, label=label)
    sizes.set(title=f"Memory {short}", xlabel="Pair of opposite modes, by crowd", ylabel="Players")

    histories = 1 << long
    alike = np.rint(agreements(results["crowds", long]["modes"]) * histories).astype(int)
    counts = np.arange(histories + 1)
    expected = alike.size * binom.pmf(counts, histories, 0.5)
    common = expected > 500
    seen = np.bincount(alike.ravel(), minlength=histories + 1)
    pairs.plot(counts[common] / histories, (seen / expected)[common], "o-", markersize=4)
    pairs.axhline(1, **THEORY)
    pairs.set(
        title=f"Memory {long}",
        xlabel="Share of histories on which two players agree",
        ylabel="Pairs, relative to chance",
    )


def _replicator(axes: Sequence[Axes]) -> None:
    times = np.linspace(0, 60, 200)
    starts = {
        "From near the symmetric equilibrium": [0.47, 0.49, 0.505, 0.51, 0.53],
        "From a majority on A": [0.55, 0.6, 0.75, 0.8, 0.9],
    }
    for axis, (title, start) in zip(axes, starts.items(), strict=True):
        axis.plot(times, replicator_path(table_of("minority_lab"), start, times).T)
        axis.set(title=title, xlabel="Time")
    axes[0].set_ylabel("Each player's chance of A")


def charts(results: Results) -> Iterator[Chart]:
    """Give the figures."""
    yield Chart(
        "minority_attendance",
        f"Attendance of {ATTENDANCE_SEATS} players never settles (the paper's Figure 4.1).",
        "Attendance swings widely at memory 2, least at memory 7, and more again at 15.",
        partial(_attendance, results),
        panels=3,
        share_y=True,
    )
    yield Chart(
        "minority_volatility",
        "Volatility depends on α alone, and is lowest near the critical α, dotted (Figure 4.2)."
        " Bars are two standard errors.",
        "Volatility falls and then rises toward 1 as α grows; success mirrors it.",
        partial(_volatility, results),
        panels=2,
        height=3.1,
    )
    yield Chart(
        "minority_predictability",
        "Above the critical α, dotted, the history predicts attendance and many players keep to"
        " one mode (Figure 4.3). The theory holds for random histories only.",
        "Both are zero at small α. Predictability then rises; the frozen share jumps and declines.",
        partial(_predictability, results),
        panels=2,
        height=3.1,
    )
    yield Chart(
        "minority_crowds",
        f"Crowds and anticrowds among {SEATS} players (Section 4.3). With a short memory, "
        "players herd on a mode and few use its opposite. With a longer one, opposed pairs are "
        "in excess.",
        "Bars compare each crowd with its anticrowd, and a line falls with agreement.",
        partial(_crowds, results),
        panels=2,
    )
    yield Chart(
        "minority_replicator",
        "Replicator dynamics of five players leave at most one of them mixing.",
        "Of five lines, four run to 0 or 1.",
        _replicator,
        panels=2,
        share_y=True,
    )
