"""What every model must do, in every game and treatment that it supports."""

import dataclasses

import numpy as np
import pytest

from bots.engine import Engine
from bots.mixture import read_mixture, refusal
from bots.models import MODELS
from bots.simulation import play_out
from games.chance import GroupKey
from games.settings import INFORMATION_LEVELS
from tests.support.games import ONE_PRESET_PER_RULE, engine_of, game_of

ROUNDS = 8
CASES = [
    (name, preset, information)
    for preset in ONE_PRESET_PER_RULE
    for information in ("own", "aggregate")
    for name, model in MODELS.items()
    if not refusal(model(), game_of(preset, information=information))
]
every_case = pytest.mark.parametrize(("model", "preset", "information"), CASES)


def test_every_model_has_a_game():
    assert {name for name, _, _ in CASES} == set(MODELS)


@every_case
def test_a_group_plays_the_same_alone_in_a_batch_and_after_a_restart(model, preset, information):
    bots = f"{model}(tremble=0.2)"
    game = game_of(preset, information=information, bots=bots, rounds=ROUNDS)
    batch = play_out(Engine(game, 5, [GroupKey(session, 1) for session in (1, 2, 3)])).outcomes
    stored = {
        key: np.array(values[..., ROUNDS:-ROUNDS, :].tolist()) for key, values in batch.items()
    }

    restarted = Engine(game, 5, [GroupKey(2, 1)])
    for index in range(3):
        restarted.advance({key: values[..., [index], :] for key, values in stored.items()})
    for key, values in play_out(restarted).outcomes.items():
        assert np.array_equal(values, stored[key][..., 3:, :]), key


@every_case
def test_moves_follow_the_stated_probabilities(model, preset, information):
    engine = engine_of(preset, 300, information=information, bots=model, rounds=4)
    briefing = engine.models[0].briefing
    for outcome in engine.play():
        probabilities = engine.probabilities()
        assert probabilities.shape == (briefing.choices, 300, engine.game.seats)
        assert probabilities.min() >= 0
        assert np.allclose(probabilities.sum(axis=0), 1)
        played = briefing.played(engine.game.reveal(outcome))
        assert np.take_along_axis(probabilities, played[None], 0).min() > 0
        counts = np.bincount(played.ravel(), minlength=briefing.choices)
        deviation = np.sqrt((probabilities * (1 - probabilities)).sum(axis=(1, 2)))
        assert (abs(counts - probabilities.sum(axis=(1, 2))) <= 5 * deviation + 2).all()


@every_case
def test_a_full_tremble_is_uniform_play(model, preset, information):
    engine = engine_of(preset, information=information, bots=f"{model}(tremble=1)", rounds=3)
    for _ in engine.play():
        assert np.allclose(engine.probabilities(), 1 / engine.models[0].briefing.choices)


@pytest.mark.parametrize("name", MODELS)
def test_a_model_can_be_written_and_read_back(name):
    model = MODELS[name](tremble=0.125)
    (read,) = read_mixture(repr(model)).models
    assert dataclasses.asdict(read) == dataclasses.asdict(model)


@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
@pytest.mark.parametrize("information", INFORMATION_LEVELS)
def test_the_default_bots_suit_every_treatment(preset, information):
    assert play_out(engine_of(preset, information=information, rounds=3)).rounds == 3
