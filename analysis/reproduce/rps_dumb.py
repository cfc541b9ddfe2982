"""The claims and figures about unstable play in rock-paper-scissors and its variant with Dumb."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import cast

import numpy as np
from matplotlib.axes import Axes

from bots.engine import Engine
from bots.models.fictitious import Fictitious
from games.arrays import Array
from games.rps import RpsGame
from games.tally import Measures
from games.theory import logit, shapley, symmetric

from ..plots import GREY, INK, THEORY, Chart, color
from .claims import Claim, Estimate, exact, same, simulated
from .paper import Paper
from .runs import Results, Run, game_of

_PRESETS = {
    "Game A": "rps_a",
    "Game B": "rps_b",
    "Unstable": "rpsd_unstable_high",
    "Stable": "rpsd_stable_high",
}
# The symmetric equilibrium and the Shapley polygon, as whole-number ratios.
_EXACT = {
    "Game A": ("13:10:9", "none"),
    "Game B": ("9:10:13", "6:1:3, 2:6:1, 1:3:9"),
    "Unstable": ("1:1:1:3", "9:1:3:0, 3:9:1:0, 1:3:9:0"),
    "Stable": ("1:1:1:3", "none"),
}
_TASP_OF_B = {"rock": "0.289322", "paper": "0.343642", "scissors": "0.367037"}
# By information and precision.
_DUMB_SHARES = {
    ("aggregate", 0.2): {"Unstable": "0.326(2)", "Stable": "0.401(2)"},
    ("aggregate", 1.0): {"Unstable": "0.126(2)", "Stable": "0.415(2)"},
    ("own", 1.0): {"Unstable": "0.319(2)", "Stable": "0.307(2)"},
}
_SEEING = {"aggregate": "everyone", "own": "the opponent"}
_BLOCK = 10
_CYCLE_RECENCY, _CYCLE_ROUNDS = 0.99, 3000


def runs(quick: bool) -> dict[Hashable, Run]:
    """Declare the simulations."""
    planned: dict[Hashable, Run] = {}
    for (information, precision), references in _DUMB_SHARES.items():
        bots = repr(Fictitious(recency=0.9, precision=precision))
        settings = {"information": information, "bots": bots}
        for name in references:
            run = Run(_PRESETS[name], 200 if quick else 2000, settings, _shares)
            planned[name, information, precision] = run
    for name in ("Game A", "Game B"):
        cycling = {"rounds": _CYCLE_ROUNDS, "bots": repr(Fictitious(recency=_CYCLE_RECENCY))}
        planned[name] = Run(_PRESETS[name], 1, cycling, _shares)
    return planned


def _shares(engine: Engine) -> Measures:
    """Note each action's share, (groups, rounds, actions)."""
    counts = np.array([outcome["counts"][..., 0] for outcome in engine.play()])
    return {"shares": counts.transpose(2, 0, 1) / engine.game.seats}


def _matrix(name: str) -> Array:
    return cast(RpsGame, game_of(_PRESETS[name])).matrix


def _ratios(mixtures: Array | None) -> str:
    """Write mixtures in their lowest whole numbers. Irrational ones come out very long."""
    if mixtures is None:
        return "none"
    rows = []
    for mixture in np.atleast_2d(mixtures):
        parts = [Fraction(share).limit_denominator(10**9) for share in mixture.tolist()]
        scale = max(part.denominator for part in parts)
        rows.append(":".join(str(part * scale) for part in parts))
    return ", ".join(rows)


def claims(results: Results) -> Iterator[Claim]:
    """Give the claims."""
    for name, (equilibrium, polygon) in _EXACT.items():
        found = np.array(symmetric.symmetric_equilibria(_matrix(name)))
        yield same(f"{name}: symmetric equilibria", equilibrium, _ratios(found))
        vertices = shapley.shapley_polygon(_matrix(name))
        yield same(f"{name}: Shapley polygon", polygon, _ratios(vertices))
    average = game_of("rps_b").predictions()["tasp"]
    for action, reference in _TASP_OF_B.items():
        yield exact(f"Game B: {action} in the TASP", reference, average[action])
    yield same("Unstable: TASP", "1:1:1:0", _ratios(shapley.tasp(_matrix("Unstable"))))
    critical = logit.critical_precision(_matrix("Unstable")) or np.nan
    yield exact("Unstable: precision at which logit play loses stability", "0.165912", critical)
    for (information, precision), references in _DUMB_SHARES.items():
        for name, reference in references.items():
            dumb = results[name, information, precision]["shares"][..., -1].mean(axis=1)
            statement = f"{name}: Dumb at precision {precision:g}, seeing {_SEEING[information]}"
            yield simulated(statement, reference, Estimate.of(dumb))


def _triangle(results: Results, axes: Sequence[Axes]) -> None:
    corners = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
    for axis, name in zip(axes, ("Game A", "Game B"), strict=True):
        matrix, played = _matrix(name), results[name]["shares"][0]
        beliefs = [np.full(3, 1 / 3)]
        for shares in played:
            beliefs.append(_CYCLE_RECENCY * beliefs[-1] + (1 - _CYCLE_RECENCY) * shares)
        axis.fill(*corners.T, fill=False, edgecolor=GREY)
        axis.plot(*(beliefs @ corners).T, linewidth=0.7, label="Bots' beliefs")
        axis.plot(*symmetric.symmetric_equilibrium(matrix) @ corners, "ko", ms=4, label="Nash")
        polygon, average = shapley.shapley_polygon(matrix), shapley.tasp(matrix)
        if polygon is not None and average is not None:
            outline = np.vstack([polygon, polygon[0]]) @ corners
            axis.plot(*outline.T, "--", color=color(1), label="Shapley triangle")
            axis.plot(*average @ corners, "x", color=color(1), label="TASP")
        for (x, y), action in zip(corners, ("Rock", "Paper", "Scissors"), strict=True):
            axis.text(x, y + (0.04 if y else -0.05), action, ha="center", va="center")
        axis.set(title=name, aspect="equal", ylim=(-0.1, 0.97))
        axis.set_axis_off()


def _dumb_by_block(results: Results, axes: Sequence[Axes]) -> None:
    for axis, (information, precision) in zip(axes, _DUMB_SHARES, strict=True):
        for name in ("Unstable", "Stable"):
            dumb = results[name, information, precision]["shares"][..., -1].mean(axis=0)
            blocks = dumb.reshape(-1, _BLOCK).mean(axis=1)
            axis.plot(_BLOCK * np.arange(1, len(blocks) + 1), blocks, "o-", ms=4, label=name)
        axis.axhline(0.5, label="Nash", **THEORY)
        axis.axhline(0, color=INK, linestyle=":", linewidth=1, label="TASP, unstable")
        title = f"Precision {precision:g},\nseeing {_SEEING[information]}"
        axis.set(title=title, xlabel=f"Round, in blocks of {_BLOCK}")
    axes[0].set_ylabel("Share of Dumb")


def charts(results: Results) -> Iterator[Chart]:
    """Give the figures."""
    yield Chart(
        "rps_shapley_triangle",
        f"Twelve best-reply bots with recency {_CYCLE_RECENCY}. Beliefs settle at the equilibrium "
        "in game A, and spiral out to the Shapley triangle in game B.",
        "Two triangles of mixtures, with the path of beliefs in each.",
        partial(_triangle, results),
        panels=2,
        height=3.6,
    )
    yield Chart(
        "rps_dumb_by_block",
        "Dumb tells the stable game from the unstable one, though their equilibrium is the "
        "same, but only if bots see everyone's actions. Fictitious play with recency 0.9.",
        "The share of Dumb in each block of rounds, for both games.",
        partial(_dumb_by_block, results),
        panels=3,
        share_y=True,
    )


PAPER = Paper(
    "Rock-paper-scissors-dumb",
    "Hopkins, “Modelling how people learn in games”, second example",
    runs,
    claims,
    charts,
)
