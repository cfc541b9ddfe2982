"""The minority model's likelihood, averaged over a player's two hidden modes and first history.

For each history the two modes either agree, and their common action can be summed out at once, or
one or the other prescribes option 0. That leaves 3^(2^memory) cases for each first history.

Cases drawn from the prior almost never explain a player's moves. They are grown instead, round by
round, splitting in three when a history first comes up. Where there are more than can be kept, the
likely ones all stay and the rest are drawn and weighted up: the discrete particle filter of
Fearnhead and Clifford (2003). The result is exact while every case fits, and otherwise an unbiased
estimate of the likelihood, at any values of the parameters.
"""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from bots.choice import logit
from bots.model import trembled
from games.arrays import Array

# Cases kept for each player: while growing, and for use afterwards.
ROUGH_PARTICLES, ROUGH_KEPT = 192, 48
FINE_PARTICLES, FINE_KEPT = 2048, 256

# Which cases are likely is judged for a careful player, and for a careless or the fitted one.
_CAREFUL, _CARELESS = (0.1, math.inf), (0.5, math.inf)

# Modes that differ often tie, so they explain a move a little less well than the tremble allows.
_USUAL_DISCOUNT = 0.85
_MOST_CHARGED = -20.0

_BLOCK_CASES = 2**14
_THRESHOLD_STEPS = 6


@dataclass(frozen=True)
class Evidence:
    """What players faced and did. Arrays are (rounds, players)."""

    history: Array
    """With a last axis for each first history."""
    scored: Array
    """What a mode that prescribed option 0 gained on one that did not."""
    choice: Array
    counted: Array

    def of(self, players: slice) -> "Evidence":
        """Keep some of the players."""
        return Evidence(*(getattr(self, part.name)[:, players] for part in fields(self)))

    @cached_property
    def cells(self) -> Array:
        """The histories, numbered apart for each player and first history."""
        _, players, firsts = self.history.shape
        return np.arange(players * firsts).reshape(players, firsts) * firsts + self.history

    @cached_property
    def visits(self) -> tuple[Array, Array]:
        """Mark each history's first round, and count a move's repeats.

        Those are the earlier rounds with its history and its choice, less those with the other.
        """
        size = self.history[0].size * self.history.shape[2]
        unseen, balance = np.ones(size, bool), np.zeros(size, int)
        is_new, repeats = np.empty(self.history.shape, bool), np.empty(self.history.shape, int)
        for index, toward in enumerate(self.toward_choice):
            cell = self.cells[index]
            is_new[index], repeats[index] = unseen[cell], toward * balance[cell]
            unseen[cell] = False
            balance[cell] += toward * self.counted[index, :, None]
        return is_new, repeats

    @cached_property
    def toward_choice(self) -> Array:
        """1 where option 0 was chosen, else −1, with a last axis to broadcast along."""
        return (1 - 2 * self.choice[..., None]).astype(np.int8)


@dataclass
class _Cases:
    """Arrays of shape (..., players, cases)."""

    first: Array
    """The first history."""
    says: Array
    """For either mode, a bit for each history at which it alone prescribes option 0."""
    lead: Array
    """The first mode's score less the second's."""
    mass: Array
    """The prior probability that the case stands for."""
    fit: Array
    """Its likelihood so far for each judge, up to a factor."""

    def of(self, players: Array) -> Self:
        return type(self)(*(values.take(players, axis=-2) for values in vars(self).values()))

    def put(self, players: Array, cases: Self) -> None:
        for name, values in vars(self).items():
            values[..., players, :] = getattr(cases, name)

    def difference(self, history: Array) -> Array:
        """Give 1 where only the first mode prescribes option 0, −1 where only the second."""
        bits = (self.says >> history).astype(np.int8) & 1
        return bits[0] - bits[1]

    def split(self, history: Array, is_new: Array) -> Self:
        """Triple the cases: the modes agree at this history, or either prescribes option 0."""
        cases = type(self)(
            *(np.concatenate([values] * 3, axis=-1) for values in vars(self).values())
        )
        size, bit = self.mass.shape[1], np.uint64(1) << history
        cases.says[0, :, size : 2 * size] |= bit
        cases.says[1, :, 2 * size :] |= bit
        # The modes' order is immaterial, so their first disagreement is taken one way only.
        second = 0.25 * (is_new & ((self.says[0] | self.says[1]) != 0))
        cases.mass *= np.concatenate([1 - 0.5 * is_new, 0.5 * is_new - second, second], axis=-1)
        return cases

    def thinned(self, size: int, generator: np.random.Generator) -> Self:
        """Keep `size` cases a player, each by a chance that its mass is then divided by."""
        self.fit /= (self.fit * self.mass).sum(axis=-1, keepdims=True)
        chance = _chances_to_stay(self.mass * self.fit.sum(axis=0), size)
        reached = (chance.cumsum(axis=1) + generator.random((len(chance), 1))).astype(np.intp)
        stays = np.flatnonzero(np.diff(np.minimum(reached, size), prepend=0))
        slot = stays // chance.shape[1] * size + reached.take(stays) - 1
        index = np.zeros((len(chance), size), np.intp)
        index.put(slot, stays)
        cases = type(self)(
            *(v.reshape(*v.shape[:-2], -1).take(index, axis=-1) for v in vars(self).values())
        )
        cases.mass[:] = 0
        cases.mass.put(slot, self.mass.take(stays) / chance.take(stays))
        cases.fit *= cases.mass > 0
        return cases


def _chances_to_stay(weights: Array, size: int) -> Array:
    """Give min(1, c·weight), with c such that a row adds up to at most `size`, and nearly that."""
    possible = weights > 0
    scale = size / weights.sum(axis=1, keepdims=True)
    for _ in range(_THRESHOLD_STEPS):
        unsure = weights * scale < 1
        places = size - weights.shape[1] + np.count_nonzero(unsure, axis=1, keepdims=True)
        rest = np.einsum("pc,pc->p", weights, unsure)[:, None]
        scale = np.maximum(scale, places / np.maximum(rest, 1e-100))
    all_fit = np.count_nonzero(possible, axis=1, keepdims=True) <= size
    return np.where(all_fit, possible, np.minimum(weights * scale, 1))


def _chance_if_modes_differ(margin: Array, tremble: Any, precision: Any) -> Array:
    """Give a move's probability from the lead of the mode that prescribed it."""
    scores = np.zeros((2, *np.broadcast_shapes(margin.shape, np.shape(precision))))
    scores[0] = margin
    own, other = logit(scores, precision)
    return trembled(own, own + other, tremble, 2)


def _chance_if_modes_agree(repeats: Array, tremble: Any) -> Array:
    """Give a move's probability from its repeats, which hint at what both modes prescribe."""
    obey, stray = trembled(1.0, 1.0, tremble, 2), trembled(0.0, 1.0, tremble, 2)
    is_prescribed = (1 + np.tanh(repeats * np.log(obey / stray) / 2)) / 2
    return trembled(is_prescribed, 1.0, tremble, 2)


class _Filter:
    """Grows the cases of a block of players."""

    def __init__(self, evidence: Evidence, unit: float, judges: list[tuple[float, float]]) -> None:
        self.evidence, self.unit, self.judges = evidence, unit, judges
        self.if_agree = [self._with_hindsight(tremble) for tremble, _ in judges]

    def _with_hindsight(self, tremble: float) -> Array:
        """Give the factor on `fit` in each round if the modes agree at its history.

        How badly that will explain the history's later moves is known from the start. Charging
        for it early frees places for better cases, and the factors still have the same product.
        """
        evidence = self.evidence
        is_new, repeats = evidence.visits
        chance = _chance_if_modes_agree(repeats, tremble)
        stray = trembled(0.0, 1.0, tremble, 2)
        usual = _USUAL_DISCOUNT * stray**stray * (1 - stray) ** (1 - stray)
        surprise = np.log(chance / usual) * evidence.counted[..., None]
        later = np.zeros(evidence.history[0].size * evidence.history.shape[2])
        factors = np.where(evidence.counted[..., None], chance, 1)
        for index in reversed(range(len(factors))):
            cell = evidence.cells[index]
            after = np.clip(later[cell], _MOST_CHARGED, 0)
            later[cell] += surprise[index]
            factors[index] *= np.exp(
                after - np.clip(later[cell], _MOST_CHARGED, 0) * ~is_new[index]
            )
        return factors

    def grow(self, size: int, generator: np.random.Generator) -> _Cases:
        _, players, firsts = self.evidence.history.shape
        slots = np.tile(np.arange(size), (players, 1))
        cases = _Cases(
            first=(slots % firsts).astype(np.uint8),
            says=np.zeros((2, players, size), np.uint64),
            lead=np.zeros((players, size)),
            mass=(slots < firsts) / firsts,
            fit=np.ones((len(self.judges), players, size)),
        )
        for index, is_new in enumerate(self.evidence.visits[0]):
            splits = is_new.any(axis=1)
            if len(rows := np.flatnonzero(splits)):
                some = cases.of(rows)
                cell = rows[:, None] * firsts + some.first
                some = some.split(self.evidence.history[index].take(cell), is_new.take(cell))
                cases.put(rows, self._weigh(some, rows, index).thinned(size, generator))
            if len(rows := np.flatnonzero(~splits)):
                cases.put(rows, self._weigh(cases.of(rows), rows, index))
        return cases

    def _weigh(self, cases: _Cases, rows: Array, index: int) -> _Cases:
        evidence = self.evidence
        cell = rows[:, None] * evidence.history.shape[2] + cases.first
        difference = cases.difference(evidence.history[index].take(cell))
        margin = cases.lead * (difference * evidence.toward_choice[index, rows])
        for number, (judge, if_agree) in enumerate(zip(self.judges, self.if_agree, strict=True)):
            if_differ = _chance_if_modes_differ(margin * self.unit, *judge)
            if_differ[~evidence.counted[index, rows]] = 1
            cases.fit[number] *= np.where(difference == 0, if_agree[index].take(cell), if_differ)
        cases.fit /= cases.fit.max(axis=-1, keepdims=True)
        cases.lead += difference * evidence.scored[index, rows, None]
        return cases

    def moves(self, cases: _Cases) -> tuple[Array, Array]:
        """Say of each move, in each case, whether the modes differ, and the margin that matters.

        Where they agree, that is the move's repeats.
        """
        history, (_, repeats) = self.evidence.history, self.evidence.visits
        cell = np.arange(history.shape[1])[:, None] * history.shape[2] + cases.first
        faced, repeats = (v.reshape(len(v), -1).take(cell, axis=1) for v in (history, repeats))
        difference = np.stack([cases.difference(of_round) for of_round in faced])
        gained = difference * self.evidence.scored[..., None].astype(np.int64)
        margin = (gained.cumsum(axis=0) - gained) * (difference * self.evidence.toward_choice)
        return difference != 0, np.where(difference != 0, margin, repeats)


class _Block:
    """The kept cases of some players, as counts of the few kinds of move that occur in them."""

    def __init__(self, cases: _Cases, differ: Array, margin: Array, counted: Array) -> None:
        players, self.size = cases.mass.shape
        with np.errstate(divide="ignore"):
            self.log_mass = np.log(cases.mass)[..., None]
        kind = (2 * margin + differ) * players + np.arange(players)[:, None]
        used = (counted[..., None] & (cases.mass > 0)).transpose(1, 2, 0)
        kinds, column = np.unique(kind.transpose(1, 2, 0)[used], return_inverse=True)
        starts = np.concatenate([[0], used.sum(axis=-1).cumsum()])
        shape = (players * self.size, len(kinds))
        self.counts = sparse.csr_array((np.ones(len(column)), column, starts), shape)
        self.counts.sum_duplicates()
        code, self.player = np.divmod(kinds, players)
        self.differ, self.margin = code % 2 == 1, (code // 2)[:, None]

    def log_likelihoods(self, unit: float, tremble: Array, precision: Any) -> Array:
        """Take parameters of shape (players, values), and give the same."""
        differ, agree = self.differ, ~self.differ
        if np.ndim(precision):
            precision = precision[self.player[differ]]
        chance = np.empty((len(differ), tremble.shape[1]))
        chance[differ] = _chance_if_modes_differ(
            self.margin[differ] * unit, tremble[self.player[differ]], precision
        )
        chance[agree] = _chance_if_modes_agree(self.margin[agree], tremble[self.player[agree]])
        logs = (self.counts @ np.log(chance)).reshape(len(tremble), self.size, -1) + self.log_mass
        top = logs.max(axis=1)
        return top + np.log(np.exp(logs - top[:, None]).sum(axis=1))


class ModeAverage:
    """Each player's log-likelihood as a function of `tremble` and `precision`.

    It is most accurate around the model `near`. `particles` sets the number of cases outright.
    """

    def __init__(
        self, evidence: Evidence, unit: float, near: Any = None, particles: int | None = None
    ) -> None:
        _, self._players, firsts = evidence.history.shape
        self._unit = unit
        grown, kept = (FINE_PARTICLES, FINE_KEPT) if near else (ROUGH_PARTICLES, ROUGH_KEPT)
        all_cases = firsts * (3**firsts + 1) // 2
        if particles or all_cases <= FINE_KEPT:
            grown = kept = min(particles or all_cases, all_cases)
        judges = [_CAREFUL, (near.tremble, near.precision) if near else _CARELESS]
        generator = np.random.default_rng(0)
        self._blocks = []
        step = max(1, _BLOCK_CASES // grown)
        for start in range(0, self._players, step):
            players = slice(start, start + step)
            growth = _Filter(evidence.of(players), unit, judges)
            cases = growth.grow(grown, generator).thinned(kept, generator)
            block = _Block(cases, *growth.moves(cases), growth.evidence.counted)
            self._blocks.append((players, block))

    def __call__(self, model: Any) -> Array:
        """Give (values, players), for parameters that broadcast to that."""
        shape = np.broadcast_shapes(
            np.shape(model.tremble), np.shape(model.precision), (1, self._players)
        )

        def of(value: Any, players: slice) -> Array:
            return np.broadcast_to(value, shape).T[players]

        parts = [
            block.log_likelihoods(
                self._unit,
                of(model.tremble, players),
                of(model.precision, players) if np.ndim(model.precision) else model.precision,
            )
            for players, block in self._blocks
        ]
        return np.concatenate(parts).T
