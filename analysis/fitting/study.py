"""Fit every model that applies to every sample of a study."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from games.arrays import Array

from ..study import Sample, Study
from .family import applicable
from .mixture import FEWEST_PLAYERS, Types, fit_types, row_of
from .models import Fit, ModelFit, VariantFit, fit_model, folds_of
from .record import Record


@dataclass(frozen=True, eq=False)
class SampleFit:
    """Everything that was fitted to one sample."""

    record: Record
    models: Sequence[ModelFit]
    types: Types | None
    types_fit: Fit | None

    @property
    def sample(self) -> Sample:
        """The sample."""
        return self.record.sample

    @cached_property
    def ranked(self) -> list[Fit]:
        """The single models and the mixture of types, best first by BIC."""
        fits = [model.fit for model in self.models] + ([self.types_fit] if self.types_fit else [])
        return sorted(fits, key=lambda fit: fit.bic)

    @cached_property
    def player_bics(self) -> Array:
        """Each model's BIC for each player alone, in its best variant, (models, players)."""
        return np.array([np.min([v.bics for v in model.variants], axis=0) for model in self.models])

    @cached_property
    def best_of_players(self) -> Array:
        """The index of the model that fits each player best."""
        return self.player_bics.argmin(axis=0)


def in_parallel(
    function: Callable[..., Any], tasks: Sequence[Iterable[Any]], jobs: int, doing: str
) -> Iterator[Any]:
    """Give a function's results in the order of its tasks, with progress on a terminal."""
    results = Parallel(jobs, return_as="generator")(delayed(function)(*task) for task in tasks)
    yield from tqdm(results, doing, len(tasks), leave=False, disable=None, delay=1)


def fit_study(study: Study, jobs: int = 1) -> list[SampleFit]:
    """Fit each sample on its own. The number of jobs changes no result."""
    records = [record for record in map(Record, study.samples) if record.players]
    tasks = [(forms, r) for r in records for forms in applicable(r.sample).values()]
    by_record: dict[Record, list[ModelFit]] = {record: [] for record in records}
    fitted = in_parallel(fit_model, tasks, jobs, "Fitting models")
    for (_, record), model in zip(tasks, fitted, strict=True):
        by_record[record].append(model)
    return [SampleFit(r, models, *_mixture(r, models, jobs)) for r, models in by_record.items()]


def _mixture(
    record: Record, models: Sequence[ModelFit], jobs: int
) -> tuple[Types, Fit] | tuple[None, None]:
    """Fit types to everyone, and afresh without each fold: their number and models may change."""
    if record.players < FEWEST_PLAYERS:
        return None, None
    variants = [variant for model in models for variant in model.variants]
    folds = folds_of(record).held_out
    scores = in_parallel(
        _held_out_types, [(variants, fold) for fold in folds], jobs, "Fitting types"
    )
    holdout = np.sum(list(scores), axis=0)
    types = fit_types(variants, np.ones(record.players, bool))
    return types, row_of(types, holdout)


def _held_out_types(variants: Sequence[VariantFit], held_out: Array) -> Array:
    return np.where(held_out, fit_types(variants, ~held_out).of_players, 0)
