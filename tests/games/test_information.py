"""What bots are given. tests/lab/live/test_hidden_information.py does the same for browsers."""

import numpy as np
import pytest

from games.settings import INFORMATION_LEVELS
from tests.support.games import ONE_PRESET_PER_RULE, engine_of, game_of, may_be_told, play_round


def given_to_first_seat(engine, rounds):
    """Everything that the first seat's bot gets, as comparable text."""
    (model,) = engine.models
    own = {
        key: value[..., 0] if key == "own_type" else value
        for key, value in vars(model.briefing).items()
        if key != "opening" and not key.startswith("_")
    }
    told = [engine.game.reveal(play_round(engine, sent)) for sent in rounds]
    told.append(getattr(model.briefing, "opening", {}))
    parts = [
        {key: np.round(1.0 * values[..., 0], 9) for key, values in each.items()} for each in told
    ]
    return repr([own, engine.game.rules(0), parts])


@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
@pytest.mark.parametrize("information", INFORMATION_LEVELS)
def test_a_bot_is_told_exactly_what_the_treatment_shows(preset, information):
    engine = engine_of(preset, information=information)
    (model,) = engine.models
    heard = []
    model.learn = heard.append
    engine.advance(engine.resolve(engine.bot_moves()))
    assert set(heard[0]) == may_be_told(engine.game)
    assert model.briefing.equilibrium is None
    assert not any(
        value is engine.game for value in [*vars(model).values(), *vars(model.briefing).values()]
    )


@pytest.mark.parametrize(
    ("preset", "hidden_under", "one", "other"),
    [
        ("minority_lab", "own", ({}, [0, 1, 1, 1, 1]), ({}, [0, 0, 1, 1, 1])),
        ("minority_lab", "aggregate", ({}, [0, 0, 1, 1, 1]), ({}, [0, 1, 1, 1, 0])),
        ("market_entry_full", "own", ({}, [1] * 6), ({}, [1, 0, 0, 1, 0, 1])),
        ("market_entry_full", "own", ({}, [1] * 6), ({"capacity": 4, "slope": 1}, [1] * 6)),
        ("market_entry_full", "aggregate", ({}, [0, 0, 1, 1, 1, 1]), ({}, [0, 1, 1, 1, 1, 0])),
        ("groves_ledyard", "own", ({}, [40, 20, 60]), ({}, [40, 60, 20])),
    ],
)
def test_play_that_differs_only_in_hidden_facts_looks_the_same(preset, hidden_under, one, other):
    def views(information):
        return {
            given_to_first_seat(engine_of(preset, information=information, **values), [sent])
            for values, sent in (one, other)
        }

    assert len(views(hidden_under)) == 1
    assert len(views(INFORMATION_LEVELS[INFORMATION_LEVELS.index(hidden_under) + 1])) == 2


def test_no_treatment_shows_the_other_seats_types():
    views = {
        given_to_first_seat(
            engine_of("groves_ledyard", information="full", types=types), [[9, 8, 7]]
        )
        for types in ("4, 9, 25", "4, 1, 100")
    }
    assert len(views) == 1


def test_without_the_allocation_a_preview_gives_nothing_of_the_others_away():
    game = game_of("groves_ledyard", information="own")
    previous = play_round(engine_of("groves_ledyard", information="own"), [80, 10, 50])
    assert set(game.preview(0, game.read_move(0, 5), previous)) == {"action"}


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("minority_lab", {}),
        ("minority_lab", {"payoff": "linear", "information": "own"}),
        ("route_choice", {}),
        ("rps_b", {"information": "own"}),
        ("groves_ledyard", {"seats": 4, "bots": "fixed_bid(noise=5)"}),
    ],
)
def test_foregone_payoffs_are_what_the_other_choices_would_have_paid(preset, settings):
    engine = engine_of(preset, groups=5, rounds=4, **{"bots": "random", **settings})
    game, briefing = engine.game, engine.models[0].briefing
    for outcome in engine.play():
        foregone, moves = briefing.foregone(game.reveal(outcome)), engine.bot_moves()
        for choice in range(briefing.choices):
            changed = moves.copy()
            changed[..., 1] = briefing.move(np.full(outcome["payoff"].shape, choice))[..., 1]
            assert foregone[choice, :, 1] == pytest.approx(engine.resolve(changed)["payoff"][:, 1])
