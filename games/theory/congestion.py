"""Nash equilibria of a congestion game with two options.

The game is a `table` of shape (2, N+1): table[a, n] is the payoff of option a when n players in
all choose option 0. Everything follows from option 0's advantage when k others choose it,

    d(k) = table[0, k+1] - table[1, k],    k = 0 ... N-1,

which congestion makes non-increasing. Say that d is positive P times and negative Q times. Then
a pure equilibrium has between P and N-Q players on option 0. With fewer than P players sure on
option 0 and fewer than Q sure on option 1, one probability makes all the others indifferent.
With at least P and Q, the others are indifferent whatever they do. There is nothing else.
"""

from dataclasses import dataclass
from itertools import product
from math import comb, lgamma

import numpy as np
from numpy.typing import ArrayLike

from games.errors import UserError
from games.theory.arrays import Floats

# The number of types grows with the square of the number of players.
MAX_PLAYERS_LISTED_IN_FULL = 51
_TIE = 1e-12


@dataclass(frozen=True)
class EquilibriumType:
    """The equilibria that differ only in who takes which part.

    `probability` is each mixer's chance of option 0; it is None where there are no mixers and
    where any chance will do. `count` is the number of ways to deal the parts.
    """

    sure_on_0: int
    sure_on_1: int
    mixers: int
    probability: float | None
    count: int


@dataclass(frozen=True)
class Equilibria:
    """Types, fewest mixers first. Unless `complete`, only pure and symmetric ones are listed."""

    types: tuple[EquilibriumType, ...]
    complete: bool


def advantage(table: ArrayLike) -> Floats:
    """d(k) for k = 0 ... N-1, with payoffs that are equal on paper giving exactly 0."""
    payoffs = np.asarray(table, dtype=float)
    first, second = payoffs[0, 1:], payoffs[1, :-1]
    tie = _TIE * max(np.abs(first).max(), np.abs(second).max())
    gains: Floats = np.where(np.abs(first - second) <= tie, 0.0, first - second)
    if (np.diff(gains) > tie).any():
        raise UserError(
            "Equilibria need a congestion game: choose payoffs under which an option never "
            "becomes more attractive as more players take it."
        )
    return gains


def symmetric_equilibrium(table: ArrayLike) -> float:
    """The chance p of option 0 that is a best reply to itself; 1/2 if the options always tie."""
    gains = advantage(table)
    ever_better, ever_worse = gains[0] > 0, gains[-1] < 0
    if ever_better and ever_worse:
        return _indifference(gains)
    return 1.0 if ever_better else 0.0 if ever_worse else 0.5


def pure_equilibrium_counts(table: ArrayLike) -> list[int]:
    """How many players choose option 0 in the pure equilibria, in rising order."""
    players, better, worse = _signs(advantage(table))
    return list(range(better, players - worse + 1))


def pure_equilibrium_count(table: ArrayLike) -> int:
    """The number of pure equilibria, telling players apart."""
    players = len(advantage(table))
    return sum(comb(players, taking) for taking in pure_equilibrium_counts(table))


def equilibrium_count(table: ArrayLike) -> int | None:
    """The number of all equilibria, or None where a tie gives a continuum.

    It is C(N, P) + sum over j < P of C(N, j) S(N-j), with S(m) = sum over k < Q of C(m, k).
    Pascal's rule gives S(m+1) = 2 S(m) - C(m, Q-1), starting from S(Q) = 2^Q - 1.
    """
    players, better, worse = _signs(advantage(table))
    if better + worse < players:
        return None
    if better == 0 or worse == 0:
        return 1
    total = comb(players, better)
    splits: int = 2**worse - 1
    for rest in range(worse + 1, players + 1):
        splits = 2 * splits - comb(rest - 1, worse - 1)
        total += comb(players, rest) * splits
    return total


def equilibria(table: ArrayLike) -> Equilibria:
    """Every type of equilibrium; above MAX_PLAYERS_LISTED_IN_FULL, the pure and symmetric ones."""
    gains = advantage(table)
    players, better, worse = _signs(gains)
    complete = players <= MAX_PLAYERS_LISTED_IN_FULL
    mixed = product(range(players), repeat=2) if complete else [(0, 0)]
    types = [_type(players, n, players - n, None) for n in pure_equilibrium_counts(table)]
    for on_0, on_1 in mixed:
        if on_0 < better and on_1 < worse:
            chance = _indifference(gains[on_0 : players - on_1])
            types.append(_type(players, on_0, on_1, chance))
        elif on_0 >= better and on_1 >= worse and on_0 + on_1 < players:
            types.append(_type(players, on_0, on_1, None))
    return Equilibria(tuple(sorted(types, key=lambda kind: kind.mixers)), complete)


def _signs(gains: Floats) -> tuple[int, int, int]:
    """N, P and Q."""
    return len(gains), int((gains > 0).sum()), int((gains < 0).sum())


def _type(players: int, on_0: int, on_1: int, probability: float | None) -> EquilibriumType:
    count = comb(players, on_0) * comb(players - on_0, on_1)
    return EquilibriumType(on_0, on_1, players - on_0 - on_1, probability, count)


def _indifference(gains: Floats) -> float:
    """The p at which the mean of gains[K] is 0, for K binomial on len(gains) - 1 trials.

    The log of the positive terms' sum over the negative terms' sum cannot underflow, and falls
    by at least 1 for each unit of p's log odds, which brackets the root.
    """
    from scipy.optimize import brentq

    others = np.flatnonzero(gains)
    log_terms = np.log(np.abs(gains[others]))
    log_terms -= [lgamma(k + 1) + lgamma(len(gains) - k) for k in others]
    positive = gains[others] > 0

    def balance(log_odds: float) -> float:
        terms = log_terms + others * log_odds
        return float(np.logaddexp.reduce(terms[positive]) - np.logaddexp.reduce(terms[~positive]))

    reach = abs(balance(0.0)) + 1
    return float(1 / (1 + np.exp(-brentq(balance, -reach, reach, xtol=1e-14))))
