"""Log-likelihoods of recorded moves, from the code that plays the bots.

A model is started with its parameter values along the group axis and the players along the seat
axis. It then hears what each player was told, by the quickest route that its kind allows.
"""

import dataclasses
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from bots.attraction import AttractionModel
from bots.model import Model
from games.arrays import Array
from games.chance import Chance, GroupKey

from .record import Record, Stretch

Likelihood = Callable[[Model], Array]
ModelT = TypeVar("ModelT", bound=Model)


def log_likelihoods(model: Model, record: Record) -> Array:
    """Give each player's log-likelihood, (values, players).

    The model's `Fitted` parameters are numbers, or arrays that broadcast to that shape.
    """
    hidden = hidden_likelihood(model, record)
    return hidden(model) if hidden else replayed_log_likelihoods(model, record)


def hidden_likelihood(model: Model, record: Record, effort: float = 1) -> Likelihood | None:
    """Give the likelihood of a model with a hidden state, or None if replaying it is enough."""
    if type(model).hidden_likelihood is Model.hidden_likelihood:
        return None
    stretch = record.at_once(model)
    return _started(model, stretch).hidden_likelihood(
        stretch.feedback[0], record.choice, record.counted, effort
    )


def replayed_log_likelihoods(model: Model, record: Record) -> Array:
    """Give `log_likelihoods` for a model that has no hidden state."""
    rounds = len(record.choice)
    if isinstance(model, AttractionModel):
        chances = _scanned(model, record)
    elif model.looks_back is None or rounds <= model.looks_back:
        chances = _round_by_round(model, record, rounds)
    else:
        first = _round_by_round(model, record, model.looks_back)
        chances = np.concatenate([first, _from_windows(model, record, model.looks_back)])
    chances = np.where(record.counted[:, None], chances, 1.0)
    with np.errstate(divide="ignore"):
        return np.log(chances, out=chances).sum(axis=0)


def _scanned(model: AttractionModel, record: Record) -> Array:
    stretch = record.at_once(model)
    started = _started(model, stretch)
    started.follow(stretch.feedback[0], len(record.choice))
    return started.probability_of(record.choice[:, None])


def _round_by_round(model: Model, record: Record, rounds: int) -> Array:
    stretch = record.by_round(model)
    started = _started(model, stretch)
    chances = np.empty((rounds, *started.shape))
    for index in range(rounds):
        if index:
            started.observe(stretch.feedback[index - 1])
        chances[index] = started.probability_of(record.choice[index, None])
    return chances


def _from_windows(model: Model, record: Record, depth: int) -> Array:
    """Treat each move as a seat of its own, which hears only the few rounds before it."""
    stretch, choice = record.windows(model, depth), record.choice[depth:]
    of_players: dict[str, Any] = {
        k: np.tile(v, len(choice)) for k, v in _arrays(model).items() if v.shape[-1] > 1
    }
    started = _started(dataclasses.replace(model, **of_players), stretch)
    for feedback in stretch.feedback:
        started.observe(feedback)
    chances = np.broadcast_to(started.probability_of(choice.reshape(1, -1)), started.shape)
    return chances.reshape(-1, *choice.shape).swapaxes(0, 1)


def _arrays(model: Model) -> dict[str, Any]:
    return {name: value for name, value in vars(model).items() if isinstance(value, np.ndarray)}


def _values(model: Model) -> int:
    return max((v.shape[-2] for v in _arrays(model).values() if v.ndim > 1), default=1)


def _started(model: ModelT, stretch: Stretch) -> ModelT:
    return model.start(stretch.briefing, _idle_chance(_values(model)), stretch.seats)


@lru_cache(maxsize=256)
def _idle_chance(values: int) -> Chance:
    """Models take their number of groups from their random streams, which fitting never uses."""
    return Chance(0, [GroupKey(1, 1)] * values)
