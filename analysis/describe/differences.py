"""The sections that compare treatments of one game, and one information treatment across games."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import pandas as pd

from ..sections import Block, Section
from ..study import Population
from ..wording import count, p_value
from .account import Account, by_game, sorted_into, stacked
from .charts import MOST_DRAWN, groups_chart, headlines
from .contrast import Contrast, Side, clearest_first

MOST_FOR_ALL_PAIRS = 5
MOST_SHOWN = 4

# These differ between games even if players ignore what they see.
SET_BY_THE_RULES = ("payoff", "switch_rate", "stay_after_win", "stay_after_loss")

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
        "difference. Plain rates of switching and staying are left out, since they depend on how "
        "many options a game has and how often each is used."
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
    one, other = first[0], second[0]
    shared = {
        name: statistic
        for name, statistic in one.statistics.items()
        if other.statistics.get(name) is statistic and name not in SET_BY_THE_RULES
    }
    frames = [
        stacked(of_game, "group").groupby(["preset", "session", "group"])[list(shared)].mean()
        for of_game in (first, second)
    ]
    in_both = frames[0].index.intersection(frames[1].index)
    sides = (
        Side(
            account.portrait.title.removeprefix("the "),
            frame.loc[in_both] if len(in_both) else frame,
        )
        for account, frame in zip((one, other), frames, strict=True)
    )
    context = f", with {one.sample.game.settings.information} information"
    if one.sample.population is not Population.PEOPLE:
        context += f" ({one.sample.population})"
    return Contrast(next(sides), next(sides), shared, among, len(in_both) > 0, one.unit, context)


def _section(
    title: str, opening: Sequence[Block], contrasts: Sequence[Contrast], file: str
) -> Section | None:
    contrasts = [contrast for contrast in contrasts if contrast.statistics]
    if not contrasts:
        return None
    findings = [contrast.finding() for contrast in clearest_first(contrasts)[:MOST_SHOWN]]
    if len(contrasts) > MOST_SHOWN:
        findings.append(f"The section has {count(len(contrasts) - MOST_SHOWN, 'more comparison')}.")
    if limited := next((contrast for contrast in contrasts if contrast.only_hints), None):
        findings.append(
            f"So few {limited.unit}s cannot give more than a hint: the smallest possible "
            f"{p_value(limited.tested.smallest_p)} is too large for {limited.comparisons} "
            "comparisons. The power command says how many are needed."
        )
    tables = [contrast.table(folded=len(contrasts) > MOST_SHOWN) for contrast in contrasts]
    rows = pd.concat([contrast.rows for contrast in contrasts], ignore_index=True)
    return Section(title, findings, [*opening, *tables], {file: rows})
