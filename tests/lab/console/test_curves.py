from types import SimpleNamespace

import numpy as np
import pytest

from bots.engine import Engine
from bots.simulation import play_out
from games.chance import GroupKey
from games.design import Design
from games.presets import PRESETS
from lab.console import curves
from lab.console.curves import Curves, simulate_band
from records.session import GameRecord, GroupRecord


def game_of(preset, **settings):
    return Design(preset, settings).treatments[0].games[0]


def band_of(preset, **settings):
    return simulate_band(game_of(preset, **settings))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_charts_statistics_that_it_measures(preset):
    game = game_of(preset, rounds=3)
    measures = game.measure(play_out(Engine(game, 1, [GroupKey(1, 1)])).outcomes)
    assert game.charted()
    assert all(measures[name].shape == (3,) for name in game.charted())


@pytest.mark.parametrize("groups", [1, 5, 60])
def test_the_band_holds_nine_in_ten_means_of_fresh_groups(groups):
    settings = {"seats": 101, "rounds": 20, "bots": "random"}
    low, high = band_of("minority_lab", **settings).for_means_of(np.full(20, groups))[:, 0]
    game = game_of("minority_lab", **settings)
    fresh = play_out(Engine(game, 5, [GroupKey(1, group) for group in range(40 * groups)]))
    means = game.measure(fresh.outcomes)["attendance"].reshape(40, groups, 20).mean(axis=1)
    assert ((low <= means) & (means <= high)).mean() == pytest.approx(0.9, abs=0.04)


def test_a_block_that_fewer_groups_have_played_has_a_wider_band():
    band = band_of("minority_lab", seats=101, rounds=2, bots="random")
    low, high = band.for_means_of(np.array([16, 1]))[:, 0]
    assert (high - low)[1] / (high - low)[0] == pytest.approx(4, rel=0.2)


def test_the_band_never_plays_a_sessions_own_streams(monkeypatch):
    keys = []

    def engine(game, seed, groups):
        keys.extend(groups)
        return Engine(game, seed, groups)

    monkeypatch.setattr(curves, "Engine", engine)
    band_of("minority_lab", rounds=2)
    assert {key.session for key in keys} == {0}


def test_a_huge_game_gets_a_shorter_band_or_none():
    band = band_of("minority_lab", seats=1001, rounds=1000, bots="random")
    rounds = band.centre.shape[-1] * 5
    assert 0 < band.simulated * rounds * 1001 <= curves.SIMULATED_MOVES
    assert band_of("minority_lab", seats=2001, rounds=10_000) is None


def test_a_long_game_is_charted_in_blocks_whenever_it_is_looked_at():
    game = game_of("market_entry_full", rounds=502)
    outcomes = play_out(Engine(game, 1, [GroupKey(1, 1)])).outcomes
    played = GameRecord(game, [], [], 0)
    watched = Curves(SimpleNamespace(groups=[GroupRecord(1, "", [played])]))
    for index in range(502):
        played.outcomes.append({key: values[..., index, :] for key, values in outcomes.items()})
        if index % 7 == 0:
            watched.now()
    played.paid_rounds = []
    (curve,) = watched.now()
    entrants = game.measure(outcomes)["entrants"]
    assert curve.groups == 1
    assert curve.means()[0] == pytest.approx(
        [entrants[at : at + 3].mean() for at in range(0, 502, 3)]
    )


def test_a_statistic_that_one_round_says_little_of_is_charted_so_far():
    game = game_of("minority_lab", rounds=9)
    outcomes = play_out(Engine(game, 1, [GroupKey(1, 1)])).outcomes
    curve = curves.Curve(game, "", 0)
    curve.add(outcomes, 0)
    attendance, volatility = curve.means()
    assert volatility == pytest.approx([np.mean(attendance[:n] ** 2) / 5 for n in range(1, 10)])
