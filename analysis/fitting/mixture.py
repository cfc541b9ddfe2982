"""A mixture of types: each player follows one of a few fitted models for the whole game.

Types are added one at a time while the BIC improves. A new type starts from one player's own fit.
Expectation-maximisation then refits every type to its members, and may give it another model.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import logsumexp

from games.arrays import Array
from games.syntax import as_text

from .family import Parameter
from .intervals import Z_95
from .models import Estimate, Fit, VariantFit, bic

NAME = "types"
MOST_TYPES = 4
FEWEST_PLAYERS = 4

_SEEDS_PER_VARIANT = 8
_ROUNDS_OF_EM = 12
_SETTLED = 0.1
_LEAST_SHARE = 1e-3

# So many other models are refitted to a type, of those that trail by less than this for each move.
_RIVALS, _REACH = 4, 0.15


@dataclass(frozen=True, eq=False)
class Types:
    """Types of player, and their shares."""

    types: Sequence[Estimate]
    shares: Array
    training: Array
    """Marks the players whom the mixture is fitted to."""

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
    def log_likelihood(self) -> float:
        """The log-likelihood of the training players."""
        return float(self.of_players[self.training].sum())

    @property
    def size(self) -> int:
        """The number of free parameters, shares included."""
        return sum(kind.family.size + 1 for kind in self.types) - 1

    @property
    def moves(self) -> int:
        """The number of the training players' moves."""
        return int(self.types[0].family.record.moves_of_players[self.training].sum())

    @property
    def bic(self) -> float:
        """The criterion, on the same footing as that of a single model."""
        return bic(self.log_likelihood, self.size, self.moves)

    def refitted(self, rounds: int = _ROUNDS_OF_EM) -> "Types":
        """Improve shares and parameters by EM."""
        mixture = self
        for _ in range(rounds):
            members = mixture.membership * self.training
            types = [
                kind.refitted(own, steps=2)
                for kind, own in zip(mixture.types, members, strict=True)
            ]
            shares = np.maximum(members.sum(axis=1) / self.training.sum(), _LEAST_SHARE)
            before, mixture = mixture, Types(types, shares / shares.sum(), self.training)
            if mixture.log_likelihood - before.log_likelihood < _SETTLED:
                break
        return mixture

    def parameters(self) -> list[Parameter]:
        """Give each type's share and parameters. An interval takes the other types as known."""
        found = []
        for index, (share, kind) in enumerate(zip(self.shares, self.types, strict=True)):
            others = logsumexp(np.delete(self._joint, index, axis=0), axis=0)
            own = [
                _share(share, self.membership[index]),
                *kind.family.parameters(kind.point, others - math.log(share)),
            ]
            form = ", ".join(filter(None, [kind.family.template.name, kind.family.distinction]))
            label = f"type {index + 1} ({form})"
            found += [parameter._replace(name=f"{label}: {parameter.name}") for parameter in own]
        return found


def fit_types(variants: Sequence[VariantFit], training: Array) -> Types:
    """Give the best mixture of two or more types for the marked players, largest type first."""
    seeds = _seeds(variants, training)
    single = min((own[0] for own in seeds), key=lambda pooled: pooled.bic_among(training))
    start = Types([single], np.ones(1), training)
    best = _grown(start, seeds)
    while len(best.types) < min(MOST_TYPES, training.sum() // 2) and best.bic < start.bic:
        start, larger = best, _grown(best, seeds)
        if larger.bic < best.bic:
            best = larger
    order = np.argsort(-best.shares, kind="stable")
    return Types([best.types[index] for index in order], best.shares[order], training)


def _seeds(variants: Sequence[VariantFit], training: Array) -> list[list[Estimate]]:
    """For each variant, its pooled fit and the own fits of players whom it suits best."""
    lowest = np.min([variant.bics for variant in variants], axis=0)
    seeds = []
    for variant in variants:
        family = variant.pooled.family.trained_on(training)
        behind = (variant.bics - lowest)[training]
        suited = np.argsort(behind, kind="stable")[: max(_SEEDS_PER_VARIANT, (behind < 2).sum())]
        players = suited[:: math.ceil(len(suited) / _SEEDS_PER_VARIANT)]
        points = np.array([variant.pooled.point, *variant.points[training][players]])
        rows = zip(points, family.log_likelihoods(points[:, None]), strict=True)
        seeds.append([Estimate(family, *row) for row in rows])
    return seeds


def _grown(mixture: Types, seeds: list[list[Estimate]]) -> Types:
    """Add the type that helps most, and then let every type choose its model anew."""
    cost, training = math.log(mixture.moves) / 2, mixture.training

    def worth(seed: Estimate, share: float) -> float:
        mixed = np.logaddexp(
            mixture.of_players + math.log1p(-share), seed.of_players + math.log(share)
        )
        return float(mixed[training].sum()) - cost * seed.family.size

    options = [(seed, share) for own in seeds for seed in own for share in (0.1, 0.4)]
    seed, share = max(options, key=lambda option: worth(*option))
    shares = np.append(mixture.shares * (1 - share), share)
    grown = Types([*mixture.types, seed], shares, training).refitted(rounds=3)
    for _ in range(3):
        types = [
            _best_model(kind, members * training, seeds, cost)
            for kind, members in zip(grown.types, grown.membership, strict=True)
        ]
        settled = types == list(grown.types)
        grown = replace(grown, types=types).refitted()
        if settled:
            break
    return grown


def _best_model(
    current: Estimate, members: Array, seeds: list[list[Estimate]], cost: float
) -> Estimate:
    def worth(estimate: Estimate) -> float:
        return float(estimate.of_players @ members) - cost * estimate.family.size

    rivals = [max(own, key=worth).retabulated(members > 0.5) for own in seeds]
    moves = members @ current.family.record.moves_of_players
    hopeful = [rival for rival in rivals if worth(current) - worth(rival) < cost + _REACH * moves]
    leading = sorted(hopeful, key=worth, reverse=True)[:_RIVALS]
    best = max((rival.refitted(members, steps=5) for rival in leading), key=worth, default=current)
    return best if worth(best) > worth(current) + _SETTLED else current


def row_of(mixture: Types, holdout: Array) -> Fit:
    """Sum a mixture up as a single model is."""
    terms = zip(mixture.shares, mixture.types, strict=True)
    return Fit(
        name=NAME,
        bots=" + ".join(
            f"{as_text(float(f'{share:.3g}'))}*{kind.model!r}" for share, kind in terms
        ),
        log_likelihood=mixture.log_likelihood,
        size=mixture.size,
        bic=mixture.bic,
        holdout=holdout,
        parameters=mixture.parameters(),
    )


def _share(share: float, membership: Array) -> Parameter:
    """Give a type's share with its likelihood interval, taking the types themselves as known."""
    grid = np.linspace(0, 1, 501)
    ratios = np.outer(grid, membership / share) + np.outer(1 - grid, (1 - membership) / (1 - share))
    heights = np.log(np.maximum(ratios, 1e-300)).sum(axis=1)
    inside = grid[heights >= heights.max() - Z_95**2 / 2]
    return Parameter("share", float(share), float(inside[0]), float(inside[-1]))
