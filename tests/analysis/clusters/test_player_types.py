"""A quick version of benchmarks/player_types.py."""

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.clusters.partition import partition

import nashlab
from tests.analysis.reading.plays import simulated

DIRECT, CONTRARIAN = "response_mode(0.9, 0.2)", "response_mode(0.2, 0.9)"


@pytest.mark.parametrize(
    ("preset", "groups", "models"),
    [
        ("minority_lab", 14, [DIRECT, CONTRARIAN]),
        ("rpsd_unstable_high", 6, [DIRECT, CONTRARIAN, "random"]),
        ("market_entry_aggregate", 12, ["nash", DIRECT]),
        ("groves_ledyard", 24, ["best_response(noise=3)", "random"]),
        ("dating_paper", 18, ["bandit", "random"]),
    ],
)
def test_planted_types_are_found(preset, groups, models):
    moves = simulated(preset, rounds=80, groups=groups, bots=" + ".join(models))
    players = nashlab.player_types(moves).merge(moves.query("round == 1"), on=["group", "seat"])
    table = pd.crosstab(players["type"], players["model"])
    assert table.shape == (len(models), len(models))
    assert table.max(axis=1).sum() >= 0.9 * len(players)


@pytest.mark.parametrize(
    ("preset", "groups", "bots"),
    [
        ("minority_lab", 14, "response_mode(0.8, 0.3)"),
        ("market_entry_aggregate", 12, "nash"),
        ("rpsd_stable_high", 6, "auto"),
        ("groves_ledyard", 24, "best_response"),
        ("groves_ledyard", 24, "cluster"),
        ("dating_two_sided", 90, "bandit"),
    ],
)
def test_one_model_is_one_type_whatever_the_game_dealt(preset, groups, bots):
    players = nashlab.player_types(simulated(preset, rounds=80, groups=groups, bots=bots))
    assert set(players["description"]) == {"no distinct types"}
    assert set(players["type"]) == {1}


def test_skewed_clouds_are_seldom_split():
    clouds = np.random.default_rng(1).gamma(2, size=(20, 72, 4))
    standardised = (clouds - 2) / np.sqrt(2)
    assert sum(partition(cloud, np.arange(72) // 6).any() for cloud in standardised) <= 1


def test_few_points_in_many_dimensions_are_seldom_split():
    clouds = np.random.default_rng(1).normal(size=(30, 24, 9))
    assert sum(partition(cloud, np.arange(24) // 12).any() for cloud in clouds) <= 3


@pytest.mark.parametrize(("groups", "rounds"), [(2, 80), (14, 5)])
def test_too_little_data_gives_no_verdict(groups, rounds):
    players = nashlab.player_types(simulated("minority_lab", rounds=rounds, groups=groups))
    assert len(players) == 5 * groups
    assert players["type"].isna().all()
    assert set(players["description"]) == {"too little data"}
