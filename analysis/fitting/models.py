"""Fit one model to one sample: pooled, on held-out data, and player by player."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bots.model import Model, Variant
from games.arrays import Array

from .family import Family, Parameter, family_of
from .record import Record

FOLDS = 5
FEWEST_GROUPS_TO_HOLD_OUT = 3

# A sampled likelihood makes play look noisier than it was. Variants compete with equal numbers of
# draws, and the winner is fitted again with so many times more.
WINNERS_EFFORT = 8

# A variant that trails by more than this in BIC cannot catch up by refitting to a fold.
_OUT_OF_REACH = 20


class Folds(NamedTuple):
    """How the data are split for cross-validation."""

    unit: str
    held_out: list[Array]
    """For each fold, a mark on the players whom it holds out."""


def folds_of(record: Record) -> Folds:
    """Hold out whole groups, or players where there are too few groups."""
    groups, group_of_player = np.unique(record.places[0], return_inverse=True)
    by_group = len(groups) >= FEWEST_GROUPS_TO_HOLD_OUT and record.sample.played_in is None
    fold = (group_of_player if by_group else np.arange(record.players)) % FOLDS
    held_out = [fold == index for index in np.unique(fold)] if record.players > 1 else []
    return Folds("groups" if by_group else "players", held_out)


def bic(log_likelihood: float, size: int, moves: int) -> float:
    """Give the Bayesian information criterion, with the move as the observation."""
    return float(size * math.log(moves) - 2 * log_likelihood)


@dataclass(frozen=True, eq=False)
class Estimate:
    """A family at one point, with each player's log-likelihood there."""

    family: Family
    point: Array
    of_players: Array

    @classmethod
    def at(cls, family: Family, point: Array) -> "Estimate":
        """Evaluate a family at a point."""
        return cls(family, point, family.at(point))

    @property
    def model(self) -> Model:
        """The model, ready to play."""
        return self.family.model_at(self.point)

    @property
    def bic(self) -> float:
        """The criterion if everyone plays this way."""
        return bic(self.of_players.sum(), self.family.size, self.family.record.moves)

    def bic_among(self, players: Array) -> float:
        """Give the criterion for the marked players alone."""
        moves = self.family.record.moves_of_players[players].sum()
        return bic(self.of_players[players].sum(), self.family.size, moves)

    def retabulated(self, players: Array) -> "Estimate":
        """Make any table anew from the marked players' moves."""
        family = self.family.trained_on(players)
        return self if family is self.family else Estimate.at(family, self.point)

    def refitted(self, weights: Array, steps: int = 40) -> "Estimate":
        """Climb from here to the best parameters for weighted players."""
        return Estimate.at(self.family, self.family.fit(weights, self.point, steps))


@dataclass(frozen=True, eq=False)
class VariantFit:
    """One variant, fitted to everyone and to each player."""

    pooled: Estimate
    points: Array
    of_players: Array
    """Each player's log-likelihood at that player's own point."""

    @cached_property
    def bics(self) -> Array:
        """Each player's own criterion. A table is shared by all, and costs one player nothing."""
        family = self.pooled.family
        size = family.size - family.template.table_size()
        return size * np.log(family.record.moves_of_players) - 2 * self.of_players


@dataclass(frozen=True, eq=False)
class Fit:
    """A row of fits.csv: a way to play, and how well it explains a sample."""

    name: str
    bots: str
    log_likelihood: float
    size: int
    bic: float
    holdout: Array
    """Each player's log-likelihood under parameters fitted without that player's fold."""
    parameters: Sequence[Parameter]
    variant: str = ""
    """What sets the best variant apart from the model's others."""


@dataclass(frozen=True, eq=False)
class ModelFit:
    """A model's best variant by BIC, and all its variants for the sake of single players."""

    fit: Fit
    variants: Sequence[VariantFit]


def fit_model(forms: Sequence[tuple[Model, Variant]], record: Record) -> ModelFit:
    """Fit each variant of a model, and take the best one further."""
    estimates = fit_pooled(forms, record)
    best = estimates[0]
    fit = Fit(
        name=best.family.template.name,
        bots=repr(best.model),
        log_likelihood=float(best.of_players.sum()),
        size=best.family.size,
        bic=best.bic,
        holdout=_cross_validated(estimates),
        parameters=best.family.parameters(best.point),
        variant=best.family.distinction,
    )
    return ModelFit(fit, [with_players(estimate) for estimate in estimates])


def fit_pooled(forms: Sequence[tuple[Model, Variant]], record: Record) -> list[Estimate]:
    """Fit one set of parameters to everyone in each variant, and give the best variant first."""
    everyone = np.ones(record.players)
    families = [family_of(*form, record) for form in forms]
    estimates = [Estimate.at(family, family.fit(everyone)) for family in families]
    best, *others = sorted(estimates, key=lambda estimate: estimate.bic)
    if best.family.hidden:
        family = family_of(best.family.template, best.family.variant, record, WINNERS_EFFORT)
        best = Estimate.at(family, family.fit(everyone))
    return [best, *others]


def with_players(pooled: Estimate) -> VariantFit:
    """Fit a variant to each player alone."""
    points = pooled.family.fit_each(pooled.point)
    return VariantFit(pooled, points, pooled.family.log_likelihoods(points[None])[0])


def _cross_validated(variants: Sequence[Estimate]) -> Array:
    """Score each fold by the variant and the parameters that the other folds choose."""
    record = variants[0].family.record
    scores = np.full(record.players, np.nan)
    for held_out in folds_of(record).held_out:
        training = ~held_out
        reach = min(variant.bic_among(training) for variant in variants) + _OUT_OF_REACH
        rivals = [
            variant.retabulated(training).refitted(1.0 * training)
            for variant in variants
            if variant.bic_among(training) <= reach
        ]
        chosen = rivals[int(np.argmin([rival.bic_among(training) for rival in rivals]))]
        scores[held_out] = chosen.of_players[held_out]
    return scores
