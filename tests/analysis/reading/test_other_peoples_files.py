"""Files with other names and fewer columns, whose payoffs follow from the rules."""

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.reading import read_study

import nashlab
from tests.analysis.reading.plays import (
    assert_same_outcome,
    bare,
    note,
    only_sample,
    refusal,
    saved,
    shuffled,
    simulated,
    table_1,
)
from tests.support.table_1 import TABLE_1_BIDS

GERMAN = {"group": "Gruppe", "round": "Runde", "participant": "Vp", "action": "Wahl"}
PLANS = ["plan_1", "plan_2", "plan_3"]


def with_ids(moves):
    return moves.assign(participant=100 * moves["group"] + moves["seat"]).drop(columns="seat")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("preset", "columns", "spelling"),
    [
        ("minority_lab", [], {"A": 1, "B": -1}),
        ("market_entry_limited", [], {"enter": "In", "out": "Out"}),
        ("route_choice", [], {"main": "M", "side": "S"}),
        ("el_farol", [], {"enter": True, "out": False}),
        ("rpsd_stable_low", ["opponent_seat"], str.upper),
        ("groves_ledyard", [], float),
        ("groves_ledyard_full", PLANS, float),
        ("dating_paper", ["rank", "accepted", "sub_game", "payoff", "partner_payoff"], int),
    ],
)
def test_outcomes_are_derived_from_the_moves(preset, columns, spelling, kind, tmp_path):
    moves = with_ids(bare(preset, *columns))
    theirs = moves.assign(action=moves["action"].map(spelling)).rename(columns=GERMAN)
    sample = only_sample(saved(shuffled(theirs), tmp_path / f"x.{kind}"), preset, columns=GERMAN)
    assert (sample.population, sample.game.settings.rounds) == ("people", 5)
    assert sample.groups[1].players[:2] == ["201", "202"]
    assert_same_outcome(sample.outcome, only_sample(simulated(preset)).outcome, within=1e-12)


def test_settings_change_the_derived_payoffs():
    sample = only_sample(bare("market_entry_full"), "market_entry_full", {"outside": "20"})
    assert set(sample.outcome["payoff"][sample.outcome["action"] == 1]) == {20}


def test_payoffs_that_the_rules_do_not_give_are_reported():
    moves = bare("market_entry_full", "payoff", capacity=3)
    study = read_study(moves, "market_entry_full")
    entered = (moves["action"] == "enter").sum()
    assert f"in {entered} of 60 rows" in note(study, "payoff disagrees")


def test_rounded_figures_are_no_disagreement():
    moves = simulated("groves_ledyard", bots="best_response(noise=3)", rounds=20)
    rounded = moves.round(dict.fromkeys(["action", "payoff", "allocation", "penalty", *PLANS], 2))
    assert read_study(rounded).notes == []


def test_actions_without_a_customary_meaning_need_labels():
    moves = bare("market_entry_full")
    numbered = moves.assign(action=moves["action"].map({"enter": 2, "out": 1}))
    assert "--set labels=1,2" in refusal(numbered, "market_entry_full")
    sample = only_sample(numbered, "market_entry_full", {"labels": "2,1"})
    assert_same_outcome(sample.outcome, only_sample(moves, "market_entry_full").outcome)


def test_treatments_named_for_information_set_it():
    moves = bare("market_entry_full")
    study = read_study(
        moves.assign(Condition=moves["group"].map({1: "Limited", 2: "Full"})),
        "market_entry_aggregate",
    )
    informed = {s.treatment: s.game.settings.information for s in study.samples}
    assert informed == {"Limited": "own", "Full": "full"}


def test_other_treatments_share_the_rules_unless_a_column_says_more():
    moves = bare("market_entry_full")
    moves = moves.assign(treatment=moves["group"].map({1: "narrow", 2: "wide"}))
    assert note(read_study(moves, "market_entry_full"), "does not say how its treatments differ")
    sized = moves.assign(c=2 * moves["group"])
    study = read_study(sized, "market_entry_full", columns={"config_capacity": "c"})
    assert [sample.game.settings.capacity for sample in study.samples] == [2, 4]


def test_named_groups_are_numbered_in_natural_order():
    moves = bare("minority_lab")
    study = read_study(moves.assign(group=moves["group"].map({1: "G10", 2: "G9"})), "minority_lab")
    assert "G10 is 2" in note(study, "Groups were numbered")


def test_ids_that_look_like_fractions_stay_apart(tmp_path):
    moves = bare("minority_lab", seats=301, groups=1, rounds=3)
    ids = moves.assign(seat="3." + moves["seat"].astype(str))
    assert only_sample(saved(ids, tmp_path / "x.csv"), "minority_lab").game.seats == 301


def test_each_file_without_sessions_is_a_session(tmp_path):
    files = [
        saved(bare("minority_lab", groups=1, seed=seed).drop(columns="group"), tmp_path / name)
        for seed, name in enumerate(["monday.csv", "friday.csv"])
    ]
    sample = only_sample(files, "minority_lab")
    assert {group.session for group in sample.groups} == {"monday", "friday"}


def test_otrees_pairs_that_change_are_one_group():
    moves = simulated("rps_a", groups=1)
    otree = pd.DataFrame(
        {
            "participant.code": moves["seat"].map("p{:02}".format),
            "player.id_in_group": 1 + (moves["seat"] > moves["opponent_seat"]),
            "player.choice": moves["action"],
            "group.id_in_subsession": moves[["seat", "opponent_seat"]].min(axis=1),
            "subsession.round_number": moves["round"],
            "session.code": "k3x9",
        }
    )
    assert_same_outcome(only_sample(shuffled(otree), "rps_a").outcome, only_sample(moves).outcome)


def test_opponents_may_be_named_by_id():
    moves = bare("rps_a", "opponent_seat")
    named = with_ids(moves).assign(opponent_seat=100 * moves["group"] + moves["opponent_seat"])
    assert_same_outcome(only_sample(named, "rps_a").outcome, only_sample(moves, "rps_a").outcome)


@pytest.fixture
def without_groups(tmp_path):
    """Simulated moves in the layout that the R package stratEst has for Wang, Xu and Zhou's."""
    moves = simulated("rps_a", seats=6, groups=3, rounds=20)
    theirs = {
        "id": 6.0 * (moves["group"] - 1) + moves["seat"],
        "game": 1.0,
        "period": moves["round"],
        "choice": moves["action"].str[0],
        "other.choice": moves["opponent_action"].str[0],
    }
    return moves, saved(shuffled(pd.DataFrame(theirs)), tmp_path / "rps.csv")


def test_without_groups_each_player_is_a_unit(without_groups):
    moves, path = without_groups
    study = read_study(path, "rps_a", {"seats": 6})
    (sample,) = study.samples
    assert (len(sample.groups), sample.played_in.seats) == (18, 6)
    assert sample.game.settings.information == "own"
    assert sample.counted.sum(axis=0).tolist() == [len(moves), 0]
    by_player = moves.sort_values(["group", "seat", "round"])
    assert sample.outcome["payoff"][:, 0].tolist() == by_player["payoff"].tolist()
    assert note(study, "not independent")


def test_without_groups_only_the_players_own_moves_are_clustered(without_groups):
    moves, path = without_groups
    theirs, ours = nashlab.cluster(path, "rps_a"), nashlab.cluster(moves)
    assert theirs["cluster"].tolist() == ours.sort_values(["group", "seat"])["cluster"].tolist()
    assert set(theirs["participant"]) == {str(number) for number in range(1, 19)}


def test_table_1_follows_from_its_bids_alone():
    rows = [
        (number, seat, bid)
        for number, bids in enumerate(TABLE_1_BIDS, 1)
        for seat, bid in enumerate(bids, 1)
    ]
    bids = pd.DataFrame(rows, columns=["round", "player", "bid"])
    sample = only_sample(bids, "groves_ledyard", {"start": "49, 41, 25"})
    np.testing.assert_allclose(sample.outcome["payoff"].ravel(), table_1()["Gain"], atol=1e-7)


def test_receivers_without_a_say_need_no_action():
    moves = bare("dating_paper", "rank", "accepted", "payoff")
    sample = only_sample(
        moves.assign(action=moves["action"].where(moves["seat"] <= 4)), "dating_paper"
    )
    assert sample.outcome["payoff"].ravel().tolist() == moves["payoff"].tolist()
    assert not sample.counted[:, 4:].any()


def changed(moves, row, **values):
    moves = moves.astype(object)
    moves.loc[row, list(values)] = list(values.values())
    return moves


MINORITY, RPS = bare("minority_lab"), bare("rps_a", "opponent_seat", "opponent_action")
DATING = bare("dating_paper", "rank", "accepted")


@pytest.mark.parametrize(
    ("moves", "preset", "cause"),
    [
        (MINORITY, None, "name it with --preset"),
        (MINORITY.rename(columns={"action": "Wahl"}), "minority_lab", "--column action=TITLE"),
        (MINORITY.drop(columns="round"), "minority_lab", "--column round=TITLE"),
        (with_ids(MINORITY).drop(columns="group"), "minority_lab", "10 players for 5 seats"),
        (MINORITY.query("seat < 5"), "minority_lab", "odd number of seats"),
        (changed(MINORITY, 7, action="C"), "minority_lab", "row 8: action 'C' is not one of A, B"),
        (changed(MINORITY, 7, round=2.5), "minority_lab", "row 8: round '2.5' is not a whole"),
        (changed(MINORITY, 7, round=-1), "minority_lab", "practice rounds"),
        (changed(MINORITY, 7, round=10**7), "minority_lab", "beyond the game's 1,000,000 rounds"),
        (changed(MINORITY, 7, group=None), "minority_lab", "row 8: group is empty"),
        (changed(with_ids(MINORITY), 7, group=2), "minority_lab", "changes group"),
        (changed(MINORITY.assign(treatment="a"), 7, treatment="b"), "minority_lab", "differ in tr"),
        (
            MINORITY.assign(subject=(MINORITY["seat"] + MINORITY["round"]) % 5),
            "minority_lab",
            "if seats were reshuffled",
        ),
        (bare("rps_a"), "rps_a", "does not say who met whom"),
        (changed(RPS, 0, opponent_seat=1), "rps_a", "does not pair two players"),
        (RPS.assign(opponent_action="rock"), "rps_a", "not what that opponent's own row has"),
        (changed(bare("groves_ledyard"), 4, action=116), "groves_ledyard", "a bid from 0 to 115"),
        (changed(table_1(), 4, s2=7), None, "row 5: the plan adds up to 52"),
        (changed(DATING, 0, action=2), "dating_paper", "own side"),
        (changed(DATING, 0, action=None), "dating_paper", "row 1: action is empty"),
        (changed(DATING, 0, accepted=0.5), "dating_paper", "neither 0 nor 1"),
        (DATING.assign(rank=1), "dating_paper", "shared by two players"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(moves, preset, cause):
    assert cause in refusal(moves, preset)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": {"acton": "action"}}, "acton"),
        ({"columns": {"treatment": "Arm"}}, "has no column 'Arm'"),
        ({"settings": {"seat": 5}}, "seats"),
        ({"settings": {"seats": 3}}, "group of 5 players, but seats is 3"),
        ({"settings": {"treatments": "history=1"}}, "config_information"),
    ],
)
def test_a_wrong_option_names_the_cause(options, cause):
    assert cause in refusal(MINORITY, "minority_lab", **options)
