"""Which samples are compared: the treatments of one game, and games under one information."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from ..study import Population
from .account import Account, by_game, sorted_into, stacked
from .charts import headlines
from .contrast import Contrast, Side
from .names import joined

Pair: TypeAlias = tuple[Account, Account]

MOST_FOR_ALL_PAIRS = 8

# These differ between games even if players ignore what they see.
SET_BY_THE_RULES = ("payoff", "switch_rate", "stay_after_win", "stay_after_loss")


def treatment_contrasts(accounts: Sequence[Account]) -> list[Contrast]:
    """Compare samples of one game and one kind of player."""
    contrasts = []
    for of_game in by_game(accounts):
        comparable = sorted_into(of_game, lambda account: (account.sample.population, account.unit))
        effects = [pairs for alike in comparable for pairs in _effects(alike)]
        contrasts += [_between_treatments(pairs, len(effects)) for pairs in effects]
    return [contrast for contrast in contrasts if contrast.statistics]


def game_contrasts(accounts: Sequence[Account]) -> list[Contrast]:
    """Compare games in which the same kind of player was shown equally much."""

    def conditions(account: Account) -> tuple[str, ...]:
        return account.sample.game.settings.information, account.sample.population, account.unit

    pairs = [
        pair
        for alike in sorted_into(accounts, conditions)
        for pair in combinations(by_game(alike), 2)
    ]
    contrasts = [_between_games(first, second, len(pairs)) for first, second in pairs]
    return [contrast for contrast in contrasts if contrast.statistics]


def _effects(accounts: Sequence[Account]) -> Iterable[list[Pair]]:
    """Gather the pairs that differ in the same way, as those of a crossed design do."""
    effects: dict[object, list[Pair]] = {}
    for a, b in _pairs(accounts):
        change = _only_in(a, b), _only_in(b, a)
        if change[::-1] in effects:
            effects[change[::-1]].append((b, a))
        else:
            effects.setdefault(change, []).append((a, b))
    return effects.values()


def _pairs(accounts: Sequence[Account]) -> Iterator[Pair]:
    """Give the pairs with no sample between them or, of too many, each sample with the first."""
    if len(accounts) > MOST_FOR_ALL_PAIRS:
        yield from ((accounts[0], other) for other in accounts[1:])
        return
    traits = {account: set(account.traits) for account in accounts}
    for (a, one), (b, other) in combinations(traits.items(), 2):
        thirds = (third for third in traits.values() if third not in (one, other))
        if not any(one & other <= third <= one | other for third in thirds):
            yield a, b


def _only_in(account: Account, other: Account) -> tuple[str, ...]:
    """Give the traits that tell a sample from another, or its name if the other has them all."""
    return tuple(trait for trait in account.traits if trait not in other.traits) or (account.name,)


def _between_treatments(pairs: Sequence[Pair], among: int) -> Contrast:
    a, b = pairs[0]
    shared = [[trait for trait in one.traits if trait in other.traits] for one, other in pairs]
    context = [trait for trait in shared[0] if all(trait in each for each in shared)]
    strata = [[trait for trait in each if trait not in context] for each in shared]
    return Contrast(
        Side(joined(_only_in(a, b)), [one.groups for one, _ in pairs]),
        Side(joined(_only_in(b, a)), [other.groups for _, other in pairs]),
        headlines([account for pair in pairs for account in pair]),
        among,
        a.unit,
        context,
        [joined(traits or ["the rest"]) for traits in strata if len(pairs) > 1],
        list(dict.fromkeys(key for pair in pairs for key in _unnamed_differences(*pair))),
    )


def _unnamed_differences(a: Account, b: Account) -> list[str]:
    """Give the settings that differ although neither treatment's name has them."""
    names = f"{a.sample.treatment}, {b.sample.treatment}"
    if "preset=" in names and a.sample.preset != b.sample.preset:
        return []
    one, other = a.sample.game.config(), b.sample.game.config()
    if a.sample.population is Population.PEOPLE:
        del one["bots"]
    return [key for key in one if one[key] != other.get(key) and f"{key}=" not in names]


def _between_games(first: Sequence[Account], second: Sequence[Account], among: int) -> Contrast:
    a, b = first[0], second[0]
    shared = {
        name: statistic
        for name, statistic in a.statistics.items()
        if b.statistics.get(name) is statistic and name not in SET_BY_THE_RULES
    }
    frames = [
        stacked(of_game, "group").groupby(["preset", "session", "group"])[list(shared)].mean()
        for of_game in (first, second)
    ]
    # A group that played both games is not independent of itself: keep only these, or none.
    in_both = frames[0].index.intersection(frames[1].index)
    paired = 2 * len(in_both) >= min(map(len, frames))
    one, other = (frame.loc[in_both] if paired else frame.drop(in_both) for frame in frames)
    context = [f"{a.sample.game.settings.information} information"]
    if a.sample.population is not Population.PEOPLE:
        context.append(a.sample.population)
    return Contrast(
        Side(a.portrait.title.removeprefix("the "), [one]),
        Side(b.portrait.title.removeprefix("the "), [other]),
        shared,
        among,
        a.unit,
        context,
        paired=paired,
    )
