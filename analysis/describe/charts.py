"""The charts that every game gets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from games.arrays import Array

from ..plots import COLORS, GREY, INK, THEORY, Chart, color, marker, whole_ticks
from ..wording import listed
from .account import Account
from .behaviour import autocorrelation
from .players import LAGS
from .spans import Spans
from .statistic import Estimate, Statistic, sentence_case

MOST_DRAWN = len(COLORS)
"""More samples than this cannot be told apart in one chart."""

MOST_DOTS = 400
NARROWEST_SHARES = 0.12
RIVAL: dict[str, Any] = {"color": GREY, "linestyle": (0, (1, 1.5)), "linewidth": 1.4}


def headlines(accounts: Sequence[Account]) -> dict[str, Statistic]:
    """Give the headline statistics that have a value in any of these samples."""
    return {
        name: estimate.statistic
        for account in accounts
        for name, estimate in account.estimates.items()
        if estimate.statistic.headline and estimate.groups
    }


def course_chart(accounts: Sequence[Account]) -> Chart:
    """Show how the headline statistics moved over the rounds."""
    plotted = {
        name for account in accounts for name in account.course.query("groups > 0").statistic
    }
    shown = {n: s for n, s in headlines(accounts).items() if s.by_block and n in plotted}

    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, statistic) in zip(panels, shown.items(), strict=True):
            for index, account in enumerate(accounts):
                course = account.course[account.course["statistic"] == name]
                rounds = (course["first_round"] + course["last_round"]) / 2
                _line(axes, rounds.to_numpy(), course[["mean", "se"]].to_numpy(), index, account)
            _predictions(axes, accounts, name)
            _label(axes, statistic)
            axes.set_xlabel("Round")
            axes.set_xlim(0.5, max(account.last_round for account in accounts) + 0.5)
            whole_ticks(axes.xaxis)

    return Chart(
        "course",
        f"{sentence_case(accounts[0].portrait.title)} over time.{_bands(accounts)}",
        f"Lines of {listed(statistic.phrase for statistic in shown.values())} by round.",
        draw,
        len(shown),
        _columns(len(shown)),
        height=2.3,
    )


def groups_chart(accounts: Sequence[Account]) -> Chart:
    """Show every group, so that a difference in means can be judged against their spread."""
    shown = headlines(accounts)

    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, statistic) in zip(panels, shown.items(), strict=True):
            for index, account in enumerate(accounts):
                if name in account.groups:
                    values = account.groups[name].to_numpy()[:MOST_DOTS]
                    places = index + np.linspace(-0.22, 0.22, len(values) + 2)[1:-1]
                    _dots(axes, places, values, index, account)
                    axes.hlines(account.estimates[name].mean, index - 0.32, index + 0.32, INK)
            _label(axes, statistic)
            axes.set(xticks=[], xlim=(-0.6, len(accounts) - 0.4))

    return Chart(
        "groups",
        f"{sentence_case(accounts[0].portrait.title)}: each mark is one {accounts[0].unit}, and "
        "each bar a treatment's mean.",
        f"Dot plots by treatment of {listed(statistic.phrase for statistic in shown.values())}.",
        draw,
        len(shown),
        _columns(len(shown)),
        height=2.0,
    )


def players_chart(accounts: Sequence[Account]) -> Chart:
    """Show how players answered wins and losses, and how long their moves echoed."""

    def draw(panels: Sequence[Axes]) -> None:
        stays, switches, lags = panels
        for index, account in enumerate(accounts):
            players = account.players
            after = players[["stay_after_loss", "stay_after_win"]].to_numpy()[:MOST_DOTS]
            _dots(stays, after[:, 0], after[:, 1], index, account)
            rates = np.sort(players["switch_rate"].dropna().to_numpy())
            switches.step([0, *rates, 1], [*np.linspace(0, 1, len(rates) + 1), 1], where="post")
            _line(lags, np.array(LAGS), _autocorrelations(account), index, account)
        stays.axline((0, 0), (1, 1), color=GREY, linewidth=0.8)
        stays.set(xlabel="After a loss", ylabel="After a win", title="Staying")
        switches.set(xlabel="Switching rate", ylabel="Players at or below", title="Switching")
        for axes in (stays, switches):
            axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        lags.axhline(0, color=GREY, linewidth=0.8)
        lags.set(xlabel="Lag in rounds", xticks=LAGS, title="Autocorrelation")

    return Chart(
        "players",
        "Left: each mark is a player, and those above the diagonal stay more after wins. Middle: "
        "a steep curve means that players are alike. Right: how far a move resembles the same "
        f"player's earlier ones.{_bands(accounts)}",
        "Staying after wins against staying after losses, switching rates, and autocorrelations.",
        draw,
        panels=3,
    )


def _bands(accounts: Sequence[Account]) -> str:
    several = any(len(account.sample.groups) > 1 for account in accounts)
    return f" Bands are one standard error across {accounts[0].unit}s." if several else ""


def _columns(panels: int) -> int:
    return 3 if panels <= 6 else 4


def _autocorrelations(account: Account) -> Array:
    spans, statistic = Spans.of_groups(account.sample), account.statistics["autocorrelation_1"]
    of_groups = (autocorrelation(account.portrait, spans, lag).pooled() for lag in LAGS)
    estimates = [Estimate.of(statistic, values) for values in of_groups]
    return np.array([(estimate.mean, estimate.error) for estimate in estimates])


def _line(axes: Axes, places: Array, estimates: Array, index: int, account: Account) -> None:
    means, errors = estimates.T
    axes.fill_between(places, means - errors, means + errors, color=color(index), alpha=0.16, lw=0)
    axes.plot(places, means, color=color(index), marker=marker(index), ms=3.5, label=account.label)


def _dots(axes: Axes, across: Array, up: Array, index: int, account: Account) -> None:
    axes.plot(across, up, marker(index), color=color(index), alpha=0.7, mew=0, label=account.label)


def _predictions(axes: Axes, accounts: Sequence[Account], name: str) -> None:
    """Draw what theory predicts, in a sample's own colour unless it holds for all of them."""
    benchmarks: dict[tuple[str, float], list[int]] = {}
    rivals: dict[tuple[str, float], list[int]] = {}
    for index, account in enumerate(accounts):
        if statistic := account.statistics.get(name):
            if statistic.benchmark is not None:
                line = account.sample.game.benchmark_name, round(statistic.benchmark, 9)
                benchmarks.setdefault(line, []).append(index)
            if statistic.rival:
                rivals.setdefault(statistic.rival, []).append(index)
    for lines, style in ((benchmarks, THEORY), (rivals, RIVAL)):
        for (label, value), holders in lines.items():
            drawn = axes.axhline(value, **style, label=label)
            if len(holders) < len(accounts):
                drawn.set_color(color(holders[0]))


def _label(axes: Axes, statistic: Statistic) -> None:
    axes.set_title(statistic.title)
    if statistic.is_share:
        low, high = axes.get_ylim()
        # A share that hardly moves should look so, and its axis should end at none or all.
        span = min(max(high - low, NARROWEST_SHARES), 1)
        bottom = min(max((low + high - span) / 2, 0), 1 - span)
        axes.set_ylim(bottom - 0.04 * span, bottom + 1.04 * span)
        axes.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
