"""The minority model's likelihood, averaged over a player's two hidden modes and first history.

For each history the two modes either agree, and their common action can be summed out at once, or
one or the other prescribes option 0. That leaves 3^(2^memory) cases for each first history.

Cases drawn from the prior almost never explain a player's moves. They are grown instead, round by
round, splitting in three when a history first comes up. Where there are more than can be kept, the
likely ones all stay and the rest are drawn and weighted up: the discrete particle filter of
Fearnhead and Clifford (2003). The result is exact while every case fits, and otherwise an unbiased
estimate of the likelihood, at any values of the parameters. Its logarithm errs low.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from bots.choice import logit
from bots.model import trembled
from games.arrays import Array

# Cases for each player: while they grow, and for use afterwards. Memory 2 has 164 in all.
GROWN, KEPT = 2048, 164

# Which cases are likely is judged for a careful and for a careless player, who make a prescribed
# move by the first chance. The second is the usual chance of a move at which the modes differ.
# These numbers change only how well the draws are spent, never what they estimate.
_OBEYS, _USUAL = np.array([[0.98], [0.8]]), np.array([[0.7], [0.55]])

_THRESHOLD_STEPS = 3

# Packs two counts into one number.
_PAIR = 2**32


@dataclass(frozen=True)
class Evidence:
    """What one player faced and did, round by round."""

    history: Array
    """(rounds, first histories)"""
    scored: Array
    """What a mode that prescribed option 0 gained on one that did not."""
    side: Array
    """1 where option 0 was chosen, −1 for the other, and 0 where the move does not count."""

    @cached_property
    def cells(self) -> Array:
        """The histories, numbered apart for each first history."""
        firsts = self.history.shape[1]
        return np.arange(firsts) * firsts + self.history

    @cached_property
    def is_new(self) -> Array:
        """Marks the round in which a history first comes up."""
        is_new = np.zeros(self.cells.shape, bool)
        is_new.put(np.unique(self.cells, return_index=True)[1], True)
        return is_new

    @cached_property
    def chosen(self) -> Array:
        """How often either option was chosen in each cell, (2, cells)."""
        size = self.history.shape[1] ** 2
        return np.array(
            [np.bincount(self.cells[self.side == side].ravel(), minlength=size) for side in (1, -1)]
        )


def _log_chance_if_modes_agree(chosen: Array, obeys: Array) -> Array:
    """Give the log chance of all the moves at a history, whichever option both modes prescribe."""
    obey, stray = np.log(obeys), np.log1p(-obeys)
    first, second = chosen
    return np.logaddexp(first * obey + second * stray, first * stray + second * obey) - np.log(2)


def _log_chance_if_modes_differ(margin: Array, tremble: Array, precision: Any) -> Array:
    """Give the log chance of a move from the lead of the mode that prescribed it."""
    scores = np.zeros((2, *tremble.shape))
    scores[0] = margin
    own, other = logit(scores, precision)
    return np.log(trembled(own, own + other, tremble, 2))


class _Cases(NamedTuple):
    """One player's cases, along the last axis."""

    first: Array
    """The first history."""
    says: Array
    """For either mode, a bit for each history at which it alone prescribes option 0."""
    lead: Array
    """The first mode's score less the second's."""
    mass: Array
    """The prior probability that the case stands for."""
    promise: Array
    """For either judge, about the log-likelihood that the case will have, up to a constant."""

    def take(self, indices: Array) -> Self:
        return type(self)(*(values.take(indices, axis=-1) for values in self))

    def difference(self, history: Array) -> Array:
        """Give 1 where only the first mode prescribes option 0, −1 where only the second."""
        return ((self.says[0] >> history) & 1) - ((self.says[1] >> history) & 1)

    def split(self, history: Array, is_new: Array, if_agree: Array) -> Self:
        """At a new history the modes agree, or either says option 0. Arguments go by `first`."""
        is_new = is_new.take(self.first)
        # The modes' order is immaterial, so their first disagreement is taken one way only.
        both_ways = is_new & (self.says[0] != 0)
        parents = [np.arange(len(is_new)), np.flatnonzero(is_new), np.flatnonzero(both_ways)]
        cases = self.take(np.concatenate(parents))
        agree, differ = len(parents[0]), len(parents[0]) + len(parents[1])
        bits = (1 << history).take(cases.first)
        cases.says[0, agree:differ] |= bits[agree:differ]
        cases.says[1, differ:] |= bits[differ:]
        cases.promise[:, :agree] += if_agree.take(self.first, axis=1)
        cases.mass[:agree] *= 1 - 0.5 * is_new
        cases.mass[agree:differ] *= 0.5 - 0.25 * both_ways.take(parents[1])
        cases.mass[differ:] *= 0.25
        return cases

    def thinned(self, size: int, generator: np.random.Generator) -> Self:
        """Keep at most `size` cases, each by a chance that its mass is then divided by."""
        if len(self.mass) <= size:
            return self
        judged = self.mass * np.exp(self.promise - self.promise.max(axis=1, keepdims=True))
        # No `@` here: its sums, and so the draws, would depend on the number of threads.
        chance = _chances_to_stay(np.einsum("t,tc->c", 1 / judged.sum(axis=1), judged), size)
        reached = (chance.cumsum() + generator.random()).astype(np.intp)
        stays = np.flatnonzero(np.diff(reached, prepend=0))[:size]
        cases = self.take(stays)
        return cases._replace(mass=cases.mass / chance.take(stays))


def _chances_to_stay(weights: Array, size: int) -> Array:
    """Give min(1, c·weight), with c such that these add up to at most `size`, and nearly that."""
    scale = size / weights.sum()
    for _ in range(_THRESHOLD_STEPS):
        is_unsure = weights * scale < 1
        places = size - len(weights) + np.count_nonzero(is_unsure)
        scale = max(scale, places / max((weights * is_unsure).sum(), 1e-100))
    return np.minimum(weights * scale, 1)


def _grown(evidence: Evidence, grown: int, kept: int) -> _Cases:
    """Give cases that stand for all of a player's."""
    # How well agreement will explain all the moves at a history is known from the start. Charging
    # for it at once frees places for better cases.
    if_agree = _log_chance_if_modes_agree(evidence.chosen, _OBEYS)
    if_agree = (if_agree - evidence.chosen.sum(axis=0) * np.log(_USUAL)).astype(np.float32)
    strays_ties_obeys = np.log(np.hstack([1 - _OBEYS, np.full((2, 1), 0.5), _OBEYS]) / _USUAL)
    if_differ = np.hstack([np.zeros((2, 1)), strays_ties_obeys]).astype(np.float32)

    firsts, generator = evidence.history.shape[1], np.random.default_rng(0)
    cases = _Cases(
        first=np.arange(firsts),
        says=np.zeros((2, firsts), np.int64),
        lead=np.zeros(firsts, np.int64),
        mass=np.full(firsts, 1 / firsts),
        promise=np.zeros((2, firsts), np.float32),
    )
    rounds = zip(evidence.history, evidence.cells, evidence.is_new, strict=True)
    for index, (history, cells, is_new) in enumerate(rounds):
        if is_new.any():
            cases = cases.split(history, is_new, if_agree[:, cells] * is_new)
        difference = cases.difference(history.take(cases.first))
        if side := evidence.side[index]:
            kind = difference * (2 * difference + side * np.sign(cases.lead))
            cases.promise[:] += if_differ.take(kind, axis=1)
        cases.lead[:] += difference * evidence.scored[index]
        cases = cases.thinned(grown, generator)
    return cases.thinned(kept, generator)


class _Terms(NamedTuple):
    """The few kinds of term that occur in log-likelihoods, and how often each case has them."""

    kinds: Array
    counts: Any
    """A sparse matrix, (cases, kinds)."""

    @classmethod
    def of(cls, kind: Array, occurs: Array, cases: int) -> Self:
        """Count the marked terms of arrays (cases, terms), with empty rows up to `cases`."""
        kinds, column = np.unique(kind[occurs], return_inverse=True)
        places = (occurs.nonzero()[0].astype(np.int32), column.astype(np.int32))
        return cls(kinds, sparse.csr_array((np.ones(len(column)), places), (cases, len(kinds))))

    @classmethod
    def joined(cls, of_players: Sequence[Self]) -> tuple[Self, Array]:
        """Put players' terms together, and give the player whom each kind belongs to."""
        kinds, counts = zip(*of_players, strict=True)
        player = np.repeat(np.arange(len(kinds)), [len(own) for own in kinds])
        return cls(np.concatenate(kinds), sparse.block_diag(counts, "csr")), player


def _terms(evidence: Evidence, cases: _Cases, size: int) -> tuple[_Terms, _Terms]:
    """Give the margins of the moves at which the modes differ, and the choices where they agree."""
    difference = cases.difference(evidence.history.take(cases.first, axis=1)).T
    gained = difference * evidence.scored
    toward = difference * evidence.side
    differing = _Terms.of((gained.cumsum(axis=1) - gained) * toward, toward != 0, size)
    histories = np.arange(evidence.history.shape[1])[:, None]
    first, second = evidence.chosen[:, (cases.first * len(histories) + histories).T]
    agree = (cases.difference(histories).T == 0) & (first + second > 0)
    return differing, _Terms.of(first * _PAIR + second, agree, size)


class ModeAverage:
    """Each player's log-likelihood as a function of a model's `tremble` and `precision`."""

    def __init__(self, players: Iterable[Evidence], unit: float, effort: float = 1) -> None:
        log_masses, terms = [], []
        for evidence in players:
            firsts = evidence.history.shape[1]
            size = min(KEPT, firsts * (3**firsts + 1) // 2)
            own = _grown(evidence, round(effort * GROWN), size)
            log_masses.append(np.append(np.log(own.mass), [-np.inf] * (size - len(own.mass))))
            terms.append(_terms(evidence, own, size))
        self._unit, self._log_mass = unit, np.array(log_masses)[..., None]
        self._terms = [_Terms.joined(kind) for kind in zip(*terms, strict=True)]

    def __call__(self, model: Any) -> Array:
        """Give (values, players), for parameters that broadcast to that."""
        players, cases, _ = self._log_mass.shape
        tremble, precision, _ = np.broadcast_arrays(
            model.tremble, model.precision, np.empty((1, players))
        )
        (differing, of_margin), (agreeing, of_choices) = self._terms
        logs = differing.counts @ _log_chance_if_modes_differ(
            differing.kinds[:, None] * self._unit,
            tremble.T[of_margin],
            precision.T[of_margin] if np.ndim(model.precision) else model.precision,
        )
        logs += agreeing.counts @ _log_chance_if_modes_agree(
            np.array(np.divmod(agreeing.kinds[:, None], _PAIR)),
            trembled(1.0, 1.0, tremble.T[of_choices], 2),
        )
        logs = logs.reshape(players, cases, -1) + self._log_mass
        top = logs.max(axis=1)
        return (top + np.log(np.exp(logs - top[:, None]).sum(axis=1))).T
