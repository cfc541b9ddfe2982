"""Simulated samples, and their fits. Those that several tests look at are made only once."""

import dataclasses
from functools import cache

import numpy as np
from nashlab.analysis.fitting.study import fit_study
from nashlab.analysis.study import Study, sample_of

from bots.simulation import play_out
from tests.support.games import engine_of

# For each game: groups, rounds, the true model, and the parameters that such a study pins down.
TRUTHS = {
    "minority_lab": (3, 50, "minority(memory=2, tremble=0.1)", {"tremble": 0.05}),
    "market_entry_limited": (4, 80, "reinforcement(8, 0.2, tremble=0.1)", {"forgetting": 0.1}),
    "rpsd_unstable_high": (3, 40, "fictitious(0.8, 0.2)", {"recency": 0.05, "precision": 0.05}),
    "groves_ledyard": (4, 20, "indicator(0.3, noise=4)", {"step": 0.1, "noise": 0.7}),
    "dating_two_sided": (3, 30, "bandit(0.2, tremble=0.2)", {"rate": 0.05, "tremble": 0.05}),
}


def simulated(preset, groups, rounds, bots, seed=1, **settings):
    engine = engine_of(preset, groups, seed, rounds=rounds, bots=bots, **settings)
    return sample_of(play_out(engine), preset), engine


def fitted(sample, jobs=1):
    (fits,) = fit_study(Study([sample]), jobs)
    return fits


@cache
def fits_of_truth(preset):
    return fitted(simulated(preset, *TRUTHS[preset][:3])[0])


def with_group(sample, index, **changes):
    groups = list(sample.groups)
    groups[index] = dataclasses.replace(groups[index], **changes)
    return dataclasses.replace(sample, groups=groups)


def only_rounds(sample, index, rounds):
    group, rows = sample.groups[index], np.array(rounds) - 1
    outcome = {key: values[..., rows, :] for key, values in group.outcome.items()}
    return with_group(sample, index, rounds=rows + 1, outcome=outcome, counted=group.counted[rows])
