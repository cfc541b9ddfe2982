"""A sample played again, many times over, with fitted bots in the people's seats."""

import dataclasses
import math
from typing import NamedTuple

import numpy as np

from bots.engine import Engine
from games.arrays import Array, Outcome
from games.chance import Chance, GroupKey
from games.game import AnyGame
from games.history import stack_rounds

from ..study import Group, Population, Sample

SEED = 1

# Groups to simulate: fewer where they are large, but always several times the sample's.
FEWEST_GROUPS, MOST_GROUPS, MOVES, FEWEST_STUDIES = 40, 200, 200_000, 4


class Replicas(NamedTuple):
    """Simulated groups, recorded just as a sample's were: the same rounds and counted moves."""

    sample: Sample
    together: int
    """How many of its groups in a row played together: more than 1 where each is one player."""


def replicas_of(sample: Sample, bots: str, **changes: str) -> Replicas:
    """Simulate the sample's design, with these bots and settings in the people's seats.

    Seats that bots held keep the design's own bots.
    """
    game = sample.played_in or sample.game
    fitted = game.with_settings(bots=bots, **changes)
    together = game.seats if sample.played_in else 1
    rounds = max(int(group.rounds[-1]) for group in sample.groups)
    in_study = math.ceil(len(sample.groups) / together)
    wanted = min(max(MOVES // (rounds * game.seats), FEWEST_GROUPS), MOST_GROUPS)
    size = in_study * max(math.ceil(wanted / in_study), FEWEST_STUDIES)
    originals = [sample.groups[index % len(sample.groups)] for index in range(size * together)]
    if sample.played_in:
        everyone = np.ones((size, game.seats), bool)
        outcome = _as_pairs(_play(sample, fitted, everyone, rounds), sample)
    else:
        outcome = _play(
            sample, fitted, np.array([g.counted.any(axis=0) for g in originals]), rounds
        )
    groups = [
        _recorded_as(original, outcome, index, rounds, together)
        for index, original in enumerate(originals)
    ]
    return Replicas(dataclasses.replace(sample, groups=groups), together)


def _play(sample: Sample, fitted: AnyGame, is_person: Array, rounds: int) -> Outcome:
    keys = [GroupKey(session, 1) for session in range(1, len(is_person) + 1)]
    people = Engine(fitted, SEED, keys)
    if sample.population is not Population.BOTS:
        # The engine deals shares evenly to every group, but people's types fall as they may.
        shares = np.array(people.mixture.shares)
        people.model_of_seat = np.random.default_rng(SEED).choice(
            len(shares), is_person.shape, p=shares / shares.sum()
        )
    others = None if is_person.all() else Engine(sample.game, SEED + 1, keys)
    outcomes = []
    for _ in range(rounds):
        moves = people.bot_moves()
        if others:
            moves = np.where(is_person, moves, others.bot_moves())
        outcomes.append(people.resolve(moves))
        for engine in filter(None, (people, others)):
            engine.advance(outcomes[-1])
    return stack_rounds(outcomes)


def _as_pairs(outcome: Outcome, sample: Sample) -> Outcome:
    """Make a game for two of each move and the opponent's, seat by seat within each row."""
    moves = np.stack([outcome["action"].ravel(), outcome["opponent_action"].ravel()], axis=1)
    # Two seats can be paired in only one way, so one draw serves every row.
    return sample.game.resolve(moves, {}, Chance(SEED, [GroupKey(1, 1)]), 0)


def _recorded_as(
    original: Group, outcome: Outcome, index: int, rounds: int, together: int
) -> Group:
    played, seat = divmod(index, together)
    rows = (played * rounds + original.rounds - 1) * together + seat
    own = {name: values.take(rows, axis=-2) for name, values in outcome.items()}
    return Group(str(index + 1), 1, original.rounds, own, original.counted)
