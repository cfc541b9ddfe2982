"""Simulated files of moves, and comparisons of what was read from them."""

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.reading import read_study

import nashlab
from tests.support.table_1 import TABLE_1


def simulated(preset, rounds=5, groups=2, seed=1, **settings):
    return nashlab.simulate(preset, seed=seed, rounds=rounds, groups=groups, **settings)


def bare(preset, *columns, **settings):
    """Simulated moves with no more than someone else's file would have."""
    return simulated(preset, **settings)[["group", "round", "seat", "action", *columns]]


def table_1():
    rows = [[27, index // 3 + 1, index % 3 + 1, *row] for index, row in enumerate(TABLE_1)]
    header = ["Game", "Time", "Subject", "Gain", "Penalty", "x", "s1", "s2", "s3"]
    return pd.DataFrame(rows, columns=header)


def shuffled(frame, seed=0):
    return frame.sample(frac=1, random_state=seed)


def saved(frame, path, **options):
    (frame.to_excel if path.suffix == ".xlsx" else frame.to_csv)(path, index=False, **options)
    return path


def only_sample(*arguments, **options):
    (sample,) = read_study(*arguments, **options).samples
    return sample


def assert_same_outcome(read, expected, within=0.0, but=()):
    assert read.keys() == expected.keys()
    for key in expected.keys() - set(but):
        np.testing.assert_allclose(read[key], expected[key], rtol=0, atol=within, err_msg=key)


def assert_same_play(study, expected, within=0.0):
    for read, sample in zip(study.samples, expected.samples, strict=True):
        assert (read.game.name, read.population) == (sample.game.name, sample.population)
        assert read.game.settings.information == sample.game.settings.information
        assert read.rounds.tolist() == sample.rounds.tolist()
        assert_same_outcome(read.outcome, sample.outcome, within)


def note(study, words):
    """Give the one note that has these words."""
    found = [text for text in study.notes if words in text]
    assert len(found) == 1, study.notes
    return found[0]


def refusal(*arguments, **options):
    with pytest.raises(nashlab.UserError) as raised:
        read_study(*arguments, **options)
    return str(raised.value)
