"""The sections that compare treatments of one game, and one information treatment across games."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import pandas as pd

from ..sections import Block, Section
from ..wording import count
from .account import Account, by_game, sorted_into
from .behaviour import BEHAVIOUR
from .charts import MOST_DRAWN, groups_chart, headlines
from .contrast import Contrast, Side, clearest_first

MOST_FOR_ALL_PAIRS = 5
MOST_SHOWN = 4

# These mean the same in every game, which payoffs do not.
ACROSS_GAMES = {name: statistic for name, statistic in BEHAVIOUR.items() if name != "payoff"}

METHOD = (
    "Players in a group affect each other, so each group counts once. A p-value is the share of "
    "all ways to deal the labels to these groups that give a difference in means at least as "
    "large. Many tests find something by chance, so the adjusted p allows for every statistic "
    "(Westfall-Young) and every comparison (Bonferroni). Use the plain p only for a test that you "
    "chose before seeing the data."
)


def treatment_section(accounts: Sequence[Account]) -> Section | None:
    """Compare samples of one game and one kind of player, if there are any to compare."""
    contrasts: list[Contrast] = []
    charts: list[Block] = []
    for of_game in by_game(accounts):
        comparable = sorted_into(of_game, lambda account: (account.sample.population, account.unit))
        pairs = [pair for alike in comparable for pair in _pairs(alike)]
        contrasts += [
            Contrast(_side(a), _side(b), headlines([a, b]), len(pairs), unit=a.unit)
            for a, b in pairs
        ]
        if pairs:
            charts.append(groups_chart(of_game[:MOST_DRAWN]))
    return _section(
        "Differences between treatments", [METHOD, *charts], contrasts, "treatment_tests"
    )


def game_section(accounts: Sequence[Account]) -> Section | None:
    """Compare how players behaved in different games that showed them equally much."""

    def conditions(account: Account) -> tuple[str, ...]:
        return account.sample.game.settings.information, account.sample.population, account.unit

    pairs = [
        pair
        for alike in sorted_into(accounts, conditions)
        for pair in combinations(by_game(alike), 2)
    ]
    contrasts = [_across_games(first, second, len(pairs)) for first, second in pairs]
    method = (
        "Does the same information have the same effect in another game? Treatments of a game "
        "that share an information level are pooled. Where the same groups played both games, "
        "each is compared with itself; if all played them in one order, the order is part of the "
        "difference. Inertia and the response to winning travel best between games, since plain "
        "rates of staying also depend on how many options there are and how often each is used."
    )
    return _section("The same information across games", [method], contrasts, "game_tests")


def _pairs(accounts: Sequence[Account]) -> Iterator[tuple[Account, Account]]:
    """Give all pairs or, where they would be too many to read, each sample with the first."""
    if len(accounts) <= MOST_FOR_ALL_PAIRS:
        return combinations(accounts, 2)
    return ((accounts[0], other) for other in accounts[1:])


def _side(account: Account) -> Side:
    return Side(account.name, account.groups)


def _across_games(first: Sequence[Account], second: Sequence[Account], among: int) -> Contrast:
    frames = [
        pd.concat(account.keyed(account.group_table()) for account in of_game)
        .groupby(["preset", "session", "group"])[list(ACROSS_GAMES)]
        .mean()
        for of_game in (first, second)
    ]
    in_both = frames[0].index.intersection(frames[1].index)
    if len(in_both):
        frames = [frame.loc[in_both] for frame in frames]
    sample = first[0].sample
    shared = f"information={sample.game.settings.information}, {sample.population}"
    sides = (
        Side(f"{of_game[0].portrait.title.removeprefix('the ')} ({shared})", frame)
        for of_game, frame in zip((first, second), frames, strict=True)
    )
    return Contrast(next(sides), next(sides), ACROSS_GAMES, among, len(in_both) > 0, first[0].unit)


def _section(
    title: str, opening: Sequence[Block], contrasts: Sequence[Contrast], file: str
) -> Section | None:
    contrasts = [contrast for contrast in contrasts if contrast.statistics]
    if not contrasts:
        return None
    findings = [contrast.finding() for contrast in clearest_first(contrasts)[:MOST_SHOWN]]
    if len(contrasts) > MOST_SHOWN:
        findings.append(f"The section has {count(len(contrasts) - MOST_SHOWN, 'more comparison')}.")
    tables = [contrast.table(folded=len(contrasts) > MOST_SHOWN) for contrast in contrasts]
    rows = pd.concat([contrast.rows for contrast in contrasts], ignore_index=True)
    return Section(title, findings, [*opening, *tables], {file: rows})
