"""The claims and figures about the Parrondo dating game."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes

from bots.engine import Engine
from games.dating import DatingGame
from games.tally import Measures
from games.theory import parrondo

from ..plots import THEORY, Chart, color
from .claims import Claim, Estimate, bounded, exact, simulated
from .paper import Paper
from .runs import Results, Run, game_of

_TURNS, _EVERY = 10_000, 100
_GAMMAS = {0.0: "B alone", 0.5: "A and B"}
_VARIANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "One-sided": ("dating_paper", {}),
    "Optimists": ("dating_paper", {"bots": "bandit(optimistic=True)"}),
    "Two-sided": ("dating_two_sided", {}),
    "Two-sided, winners by date": ("dating_two_sided", {"winners": "date"}),
    "Random choices": ("dating_paper", {"bots": "random"}),
    "All offers in a round": ("dating_paper", {"turns": "all", "rounds": _TURNS // 4}),
}
# For each gamma.
_MATCH_RATES = {
    "One-sided": ("0.499", "0.518"),
    "Random choices": ("0.499", "0.518"),
    "All offers in a round": ("0.499", "0.518"),
    "Two-sided": ("0.631", "0.646"),
    "Two-sided, winners by date": ("0.793", "0.701"),
}
_LOSER_DATES = {"One-sided": ("1249(2)", "1296(1)"), "Two-sided": ("1247", "1298")}
_BEST_PARTNER_DATES = {"One-sided": "474", "Optimists": "928"}
_WIN_RATES = {0: "0.499482", 0.25: "0.520999", 0.5: "0.518207", 0.75: "0.509553"}
_FAIR_MIDDLES = {3: "0.882903", 5: "0.569353", 10: "0.584078"}


def runs(quick: bool) -> dict[Hashable, Run]:
    """Declare the simulations, by variant and gamma: in full, the paper's 1,000 runs."""
    planned: dict[Hashable, Run] = {}
    for name in ("One-sided", "Optimists") if quick else _VARIANTS:
        preset, changes = _VARIANTS[name]
        groups = 32 if quick else 1000 if name in _BEST_PARTNER_DATES else 500
        for gamma in _GAMMAS:
            settings = {"turns": "one", "rounds": _TURNS, "gamma": gamma, **changes}
            planned[name, gamma] = Run(preset, groups, settings, _dates)
    return planned


def _dates(engine: Engine) -> Measures:
    """Count dates so far, (groups, times): all, the loser's, and his with the best partner."""
    game, rank = cast(DatingGame, engine.game), engine.previous["rank"]
    group = np.arange(len(rank))
    loser, best = rank[:, : game.side].argmax(axis=1), rank[:, game.side :].argmin(axis=1)
    dates, with_best = np.zeros((len(rank), game.side)), np.zeros(len(rank))
    noted = []
    for outcome in engine.play():
        dates += outcome["accepted"]
        with_best += outcome["accepted"][group, loser] & (outcome["action"][group, loser] == best)
        if (engine.round_index + 1) % _EVERY == 0:
            noted.append([dates.sum(axis=1), dates[group, loser], with_best.copy()])
    return dict(zip(("all", "loser", "with best"), np.stack(noted, axis=-1), strict=True))


def _total(results: Results, name: str, gamma: float, count: str, unit: int = 1) -> Estimate:
    return Estimate.of(results[name, gamma][count][:, -1] / unit)


def _game(proposers: int = 4) -> DatingGame:
    return cast(DatingGame, game_of("dating_paper", seats=2 * proposers))


def claims(results: Results) -> Iterator[Claim]:
    """Give the claims for which there are results."""
    yield from _chain()
    for name, references in _MATCH_RATES.items():
        for gamma, reference in zip(_GAMMAS, references, strict=True):
            if (name, gamma) in results:
                ours = _total(results, name, gamma, "all", _TURNS)
                yield simulated(f"{name}: match rate, {_GAMMAS[gamma]}", reference, ours)
    for name, references in _LOSER_DATES.items():
        for gamma, reference in zip(_GAMMAS, references, strict=True):
            if (name, gamma) in results:
                statement = f"{name}: the loser's dates in 10,000 turns, {_GAMMAS[gamma]}"
                yield simulated(statement, reference, _total(results, name, gamma, "loser"))
    yield from _paradox(results)
    yield from _optimism(results)


def _chain() -> Iterator[Claim]:
    game = _game()
    for gamma, reference in _WIN_RATES.items():
        yield exact(
            f"Exact win rate of 4 proposers at γ = {gamma:g}", reference, game.win_rate(gamma)
        )
    for proposers, reference in _FAIR_MIDDLES.items():
        statement = f"Middle chance that makes B fair for {proposers} proposers"
        yield exact(statement, reference, _game(proposers).middle)
    # For four proposers, "nearest integer" puts the thresholds at 1 and 3 winners, not 1 and 2.
    chances = np.repeat([game.settings.low, game.middle, game.settings.high], [2, 2, 1])
    statement = "Win rate of B with thresholds rounded to nearest, as the paper's text has it"
    yield exact(statement, "0.399", parrondo.steady_state(chances) @ chances)


def _paradox(results: Results) -> Iterator[Claim]:
    def gain(name: str, count: str) -> Estimate:
        return _total(results, name, 0.5, count).minus(_total(results, name, 0.0, count))

    yield bounded("Mixing A into B adds dates in all", gain("One-sided", "all"), low=0)
    yield bounded("Mixing adds dates for the loser", gain("One-sided", "loser"), low=0)
    yield bounded("Mixing adds dates for an optimistic loser", gain("Optimists", "loser"), low=0)
    if (name := "Two-sided, winners by date", 0.0) in results:
        yield bounded(f"{name}: mixing costs dates", gain(name, "all"), high=0)


def _optimism(results: Results) -> Iterator[Claim]:
    hopeful, plain = (_total(results, name, 0.0, "loser") for name in ("Optimists", "One-sided"))
    yield simulated("Optimism multiplies the loser's dates by ten", "10", hopeful.over(plain))
    for name, reference in _BEST_PARTNER_DATES.items():
        statement = f"{name}: the loser's dates with the best partner, B alone"
        yield simulated(statement, reference, _total(results, name, 0.0, "with best"))


def _over_time(axis: Axes, results: Results, name: str, count: str, fair: float = 0) -> None:
    """Draw dates so far, less `fair` for each turn. Optimists are dashed."""
    turns = np.arange(_EVERY, _TURNS + 1, _EVERY)
    optimists = name == "Optimists"
    for index, (gamma, label) in enumerate(_GAMMAS.items()):
        dates = results[name, gamma][count].mean(axis=0) - fair * turns
        style, suffix = ("--", ", optimists") if optimists else ("-", "")
        axis.plot(turns, dates, style, color=color(index), label=label + suffix)
    axis.set_xlabel("Turn")


def _matches(results: Results, axes: Sequence[Axes]) -> None:
    total, excess = axes
    _over_time(total, results, "One-sided", "all")
    _over_time(excess, results, "One-sided", "all", fair=0.5)
    total.set_ylabel("Dates so far")
    excess.set_ylabel("Dates beyond half of the turns")


def _loser(results: Results, axes: Sequence[Axes]) -> None:
    titles = {"loser": "With anyone", "with best": "With the best partner"}
    for axis, (count, title) in zip(axes, titles.items(), strict=True):
        for name in _BEST_PARTNER_DATES:
            _over_time(axis, results, name, count)
        axis.set_title(title)
    axes[0].set_ylabel("The loser's dates so far")


def _size_and_gamma(axes: Sequence[Axes]) -> None:
    by_gamma, by_size = axes
    gammas = np.linspace(0, 1, 101)
    for proposers in (3, 4, 5, 10):
        game = _game(proposers)
        by_gamma.plot(gammas, [game.win_rate(g) for g in gammas], label=f"{proposers} proposers")
    games = [_game(proposers) for proposers in range(2, 21)]
    sizes = [game.side for game in games]
    by_size.plot(sizes, [game.win_rate(0.5) for game in games], "ko-", ms=4, linewidth=0.8)
    for axis in (by_gamma, by_size):
        axis.axhline(0.5, **THEORY)
    by_gamma.set(xlabel="γ, the chance of game A", ylabel="Exact match rate")
    by_size.set(xlabel="Proposers, at γ = 0.5", xticks=sizes[::2])


def charts(results: Results) -> Iterator[Chart]:
    """Give the figures."""
    yield Chart(
        "dating_matches",
        "Game B alone is fair, and mixing in the fair game A wins (the paper's Figure 1). The "
        "rate is mechanical: choices decide who dates whom, not how often.",
        "Dates grow in a straight line, slightly faster when the games are mixed.",
        partial(_matches, results),
        panels=2,
    )
    yield Chart(
        "dating_loser",
        "The lowest-ranked proposer (Figures 2 and 3). Optimism changes whom he dates, not how "
        "often: half of his offers are accepted already, so a factor of ten is impossible.",
        "Optimists have the same number of dates, and twice as many with the best partner.",
        partial(_loser, results),
        panels=2,
        share_y=True,
    )
    yield Chart(
        "dating_size_and_gamma",
        "What mixing gains depends on the number of proposers and on γ (Section "
        "3.3). The middle chance makes B fair at each size.",
        "The exact match rate against γ, and against the number of proposers.",
        _size_and_gamma,
        panels=2,
        share_y=True,
    )


PAPER = Paper(
    "Parrondo dating", "“Paradoxical way for losers in a dating game”", runs, claims, charts
)
