"""A mixture of types: each player follows one of a few fitted models for the whole game.

Types are added one at a time while the BIC improves. A new type starts from one player's own fit.
Expectation-maximisation then refits every type to its members, and may give it another model.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import logsumexp

from games.arrays import Array
from games.syntax import as_text

from .family import Parameter
from .intervals import Z_95
from .models import Estimate, Fit, VariantFit, bic, folds_of
from .record import Record

NAME = "types"
MOST_TYPES = 4
FEWEST_PLAYERS = 4

_SEEDS_PER_VARIANT = 8
_RIVALS = 4
_ROUNDS_OF_EM = 12
_SETTLED = 0.1
_LEAST_SHARE = 1e-3


@dataclass(frozen=True, eq=False)
class Types:
    """Types of player, and their shares."""

    types: Sequence[Estimate]
    shares: Array

    @cached_property
    def _joint(self) -> Array:
        return np.log(self.shares)[:, None] + [kind.of_players for kind in self.types]

    @cached_property
    def of_players(self) -> Array:
        """Each player's log-likelihood."""
        return logsumexp(self._joint, axis=0)

    @cached_property
    def membership(self) -> Array:
        """The probability that each player is of each type, (types, players)."""
        return np.exp(self._joint - self.of_players)

    @property
    def size(self) -> int:
        """The number of free parameters, shares included."""
        return sum(kind.family.size + 1 for kind in self.types) - 1

    @property
    def bic(self) -> float:
        """The criterion, on the same footing as that of a single model."""
        return bic(self.of_players.sum(), self.size, self.types[0].family.record.moves)

    def refitted(self, weights: Array, rounds: int = _ROUNDS_OF_EM) -> "Types":
        """Improve shares and parameters by EM, for weighted players."""
        mixture = self
        for _ in range(rounds):
            members = mixture.membership * weights
            types = [
                Estimate.at(kind.family, kind.family.fit(own, kind.point, steps=2))
                for kind, own in zip(mixture.types, members, strict=True)
            ]
            shares = np.maximum(members.sum(axis=1) / weights.sum(), _LEAST_SHARE)
            before, mixture = mixture, Types(types, shares / shares.sum())
            if (mixture.of_players - before.of_players) @ weights < _SETTLED:
                break
        return mixture


def fit_types(variants: Sequence[VariantFit], record: Record) -> Types | None:
    """Give the best mixture of two or more types, largest first; None for too few players."""
    if record.players < FEWEST_PLAYERS:
        return None
    seeds = _seeds(variants)
    single = min((variant.pooled for variant in variants), key=lambda pooled: pooled.bic)
    start = Types([single], np.ones(1))
    best = _grown(start, seeds, record)
    while len(best.types) < min(MOST_TYPES, record.players // 2) and best.bic < start.bic:
        start, larger = best, _grown(best, seeds, record)
        if larger.bic < best.bic:
            best = larger
    order = np.argsort(-best.shares, kind="stable")
    return Types([best.types[index] for index in order], best.shares[order])


def _seeds(variants: Sequence[VariantFit]) -> list[list[Estimate]]:
    """For each variant, its pooled fit and the own fits of players whom it suits best."""
    lowest = np.min([variant.bics for variant in variants], axis=0)
    seeds = []
    for variant in variants:
        family = variant.pooled.family
        behind = variant.bics - lowest
        suited = np.argsort(behind, kind="stable")[: max(_SEEDS_PER_VARIANT, (behind < 2).sum())]
        players = suited[:: math.ceil(len(suited) / _SEEDS_PER_VARIANT)]
        own = [Estimate.at(family, point) for point in variant.points[players] if len(point)]
        seeds.append([variant.pooled, *own])
    return seeds


def _grown(mixture: Types, seeds: list[list[Estimate]], record: Record) -> Types:
    """Add the type that helps most, and then let every type choose its model anew."""
    cost, everyone = math.log(record.moves) / 2, np.ones(record.players)

    def worth(seed: Estimate, share: float) -> float:
        mixed = np.logaddexp(
            mixture.of_players + math.log1p(-share), seed.of_players + math.log(share)
        )
        return float(mixed.sum()) - cost * seed.family.size

    options = [(seed, share) for own in seeds for seed in own for share in (0.1, 0.4)]
    seed, share = max(options, key=lambda option: worth(*option))
    grown = Types([*mixture.types, seed], np.append(mixture.shares * (1 - share), share))
    grown = grown.refitted(everyone, rounds=3)
    for _ in range(3):
        types = [
            _best_model(kind, members, seeds, cost)
            for kind, members in zip(grown.types, grown.membership, strict=True)
        ]
        settled = types == list(grown.types)
        grown = Types(types, grown.shares).refitted(everyone)
        if settled:
            break
    return grown


def _best_model(
    current: Estimate, members: Array, seeds: list[list[Estimate]], cost: float
) -> Estimate:
    def worth(estimate: Estimate) -> float:
        return float(estimate.of_players @ members) - cost * estimate.family.size

    def refitted(rival: Estimate) -> Estimate:
        family = rival.family.trained_on(members > 0.5)
        return Estimate.at(family, family.fit(members, rival.point, steps=5))

    rivals = [max(own, key=worth) for own in seeds]
    rivals.sort(key=worth, reverse=True)
    # A table that was made from everyone's moves says little of what the members' own would do.
    tabulated = [rival for rival in rivals[_RIVALS:] if rival.family.template.table_size()]
    best = max(map(refitted, rivals[:_RIVALS] + tabulated), key=worth)
    return best if worth(best) > worth(current) + _SETTLED else current


def row_of(mixture: Types, record: Record) -> Fit:
    """Sum a mixture up as a single model is. Held-out folds refit its shares and parameters."""
    holdout = np.full(record.players, np.nan)
    for held_out in folds_of(record).held_out:
        trained = [
            Estimate.at(kind.family.trained_on((members > 0.5) & ~held_out), kind.point)
            for kind, members in zip(mixture.types, mixture.membership, strict=True)
        ]
        refitted = Types(trained, mixture.shares).refitted(1.0 * ~held_out, rounds=4)
        holdout[held_out] = refitted.of_players[held_out]
    terms = zip(mixture.shares, mixture.types, strict=True)
    return Fit(
        name=NAME,
        bots=" + ".join(
            f"{as_text(float(f'{share:.3g}'))}*{kind.model!r}" for share, kind in terms
        ),
        log_likelihood=float(mixture.of_players.sum()),
        size=mixture.size,
        bic=mixture.bic,
        holdout=holdout,
        parameters=[_share(mixture, index) for index in range(len(mixture.types))],
    )


def _share(mixture: Types, index: int) -> Parameter:
    """Give a type's share with its likelihood interval, taking the types themselves as known."""
    share, member = mixture.shares[index], mixture.membership[index]
    grid = np.linspace(0, 1, 501)
    ratios = np.outer(grid, member / share) + np.outer(1 - grid, (1 - member) / (1 - share))
    heights = np.log(np.maximum(ratios, 1e-300)).sum(axis=1)
    inside = grid[heights >= heights.max() - Z_95**2 / 2]
    name = f"share of type {index + 1} ({mixture.types[index].family.template.name})"
    return Parameter(name, float(share), float(inside[0]), float(inside[-1]))
