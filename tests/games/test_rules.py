import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import UserError
from tests.support.games import ONE_PRESET_PER_RULE, engine_of, game_of, play_round
from tests.support.table_1 import TABLE_1, TABLE_1_BIDS

quick = settings(max_examples=40, deadline=None, derandomize=True)


@pytest.mark.parametrize(
    ("payoff", "minority", "majority"), [("step", 1, 0), ("sign", 1, -1), ("linear", 0.6, -0.6)]
)
def test_the_minority_wins(payoff, minority, majority):
    outcome = play_round(engine_of("minority_lab", payoff=payoff), [1, 0, 1, 1, 1])
    assert outcome["payoff"].tolist() == [[majority, minority, majority, majority, majority]]


def test_market_entry_pays_the_slides_table_exactly():
    table = game_of("market_entry_full").table
    assert table[0, 1:].tolist() == [10.2, 8.2, 6.2, 4.2, 2.2, 0.2]
    assert set(table[1]) == {8}


def test_both_roads_take_equally_long_with_twelve_on_the_main_road():
    outcome = play_round(engine_of("route_choice"), [0] * 12 + [1] * 6)
    assert set(outcome["payoff"][0]) == {10}


@pytest.mark.parametrize(("entrants", "payoff"), [(6, 1), (7, -1)])
def test_the_bar_holds_sixty_percent(entrants, payoff):
    outcome = play_round(engine_of("el_farol", seats=10), [0] * entrants + [1] * (10 - entrants))
    assert outcome["payoff"][0].tolist() == [payoff] * entrants + [0] * (10 - entrants)


@quick
@given(pairs=st.integers(1, 30), size=st.integers(2, 10), seed=st.integers(0, 999))
def test_pairings_are_mutual_and_paid_by_the_matrix(pairs, size, seed):
    matrix = np.random.default_rng(seed).integers(-9, 9, (size, size))
    values = {"seats": 2 * pairs, "matrix": matrix.tolist(), "rounds": 3, "bots": "random"}
    for outcome in engine_of("rps_a", groups=3, seed=seed, **values).play():
        action, opponent = outcome["action"], outcome["opponent"]
        assert (np.take_along_axis(opponent, opponent, 1) == np.arange(2 * pairs)).all()
        assert (opponent != np.arange(2 * pairs)).all()
        assert (outcome["payoff"] == matrix[action, np.take_along_axis(action, opponent, 1)]).all()
        assert (
            outcome["counts"][:, 2, 0].tolist() == np.bincount(action[2], minlength=size).tolist()
        )


def test_every_opponent_is_equally_likely():
    outcome = next(engine_of("rps_a", groups=6000, seats=4).play())
    assert np.bincount(outcome["opponent"][:, 0]) / 6000 == pytest.approx(
        [0] + [1 / 3] * 3, abs=0.025
    )


def test_the_bids_of_table_1_give_its_nine_rows():
    engine = engine_of("groves_ledyard", start="49, 41, 25")
    rows = []
    for bids in TABLE_1_BIDS:
        outcome = play_round(engine, bids)
        columns = [outcome[key][0] for key in ("payoff", "penalty", "allocation")]
        rows += np.vstack([*columns, outcome["plan"][:, 0]]).T.tolist()
    assert np.array(rows) == pytest.approx(np.array(TABLE_1), abs=1e-7)


@quick
@given(data=st.data(), seats=st.integers(3, 10))
def test_plans_split_the_resource_and_penalties_cancel(data, seats):
    move = st.floats(0, 115) | st.sampled_from([0, 115, "keep"])
    engine = engine_of("groves_ledyard", seats=seats, end_when_all_keep=False)
    for bids in data.draw(st.lists(st.lists(move, min_size=seats, max_size=seats), max_size=6)):
        outcome = play_round(engine, bids)
        assert outcome["plan"].min() >= 0
        assert outcome["plan"].sum(axis=0) == pytest.approx(115)
        assert outcome["allocation"].sum() == pytest.approx(115)
        assert outcome["penalty"].sum() == pytest.approx(0, abs=1e-9)
        assert outcome["payoff"].min() >= engine.game.payoff_floor
        typed = [seat for seat, bid in enumerate(bids) if bid != "keep"]
        assert outcome["action"][0, typed].tolist() == [bids[seat] for seat in typed]


@pytest.mark.parametrize("ends", [True, False])
def test_the_game_ends_when_all_keep_their_plans(ends):
    engine = engine_of("groves_ledyard", end_when_all_keep=ends)
    play_round(engine, ["keep", "keep", 115 / 3])
    assert not engine.over
    play_round(engine, ["keep"] * 3)
    assert engine.over == ends


def test_a_preview_is_the_round_in_which_the_others_keep_their_plans():
    engine = engine_of("groves_ledyard")
    play_round(engine, [80, 10, 50])
    preview = engine.game.preview(1, engine.game.read_move(1, "66,5"), engine.previous)
    outcome = play_round(engine, ["keep", 66.5, "keep"])
    assert preview["payoff"][0, 1] == outcome["payoff"][0, 1]


def test_a_typed_plan_may_be_rounded_but_not_wrong():
    game = game_of("groves_ledyard_full")
    assert game.read_move(0, ["38,33", 38.33, "38.33"]) == pytest.approx([115 / 3] * 3)
    with pytest.raises(UserError, match="add up to 114, but must add up to 115"):
        game.read_move(0, [38, 38, 38])


@pytest.mark.parametrize("preset", ["dating_paper", "dating_two_sided"])
@pytest.mark.parametrize("turns", ["all", "one"])
def test_a_date_pays_each_side_the_others_value(preset, turns):
    engine = engine_of(preset, groups=20, turns=turns, noise=0, bots="random", rounds=5)
    for outcome in engine.play():
        assert ((outcome["sub_game"] > 0).sum(axis=1) == (4 if turns == "all" else 1)).all()
        expected = np.zeros((20, 8))
        for group, proposer in np.argwhere(outcome["accepted"]):
            receiver = 4 + outcome["action"][group, proposer]
            expected[group, proposer] += 10 - outcome["rank"][group, receiver]
            expected[group, receiver] += 10 - outcome["rank"][group, proposer]
        assert (outcome["payoff"] == expected).all()


@pytest.mark.parametrize(("preset", "dates"), [("dating_paper", 0), ("dating_two_sided", 1)])
def test_only_in_the_two_sided_game_is_a_favourite_accepted_without_luck(preset, dates):
    engine = engine_of(preset, gamma=0, high=0, middle=0, low=0)
    outcome = play_round(engine, [2, 2, 2, 2, 0, 0, 1, 0])
    assert outcome["accepted"].tolist() == [[0, dates, 0, 0]]


@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
def test_no_payoff_falls_below_what_absence_pays(preset):
    engine = engine_of(preset, groups=200, bots="random", rounds=20)
    assert min(outcome["payoff"].min() for outcome in engine.play()) >= engine.game.payoff_floor
    assert engine.game.payoff_floor <= 0


@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
@pytest.mark.parametrize(
    "sent",
    [None, True, -1, 116, math.nan, math.inf, "nan", "1e999", "", "A", [], {}, [0, 0], 10**400],
)
def test_a_move_that_is_none_is_refused(preset, sent):
    with pytest.raises(UserError):
        game_of(preset).read_move(0, sent)
