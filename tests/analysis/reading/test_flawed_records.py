"""Repeats, gaps and unfinished games are reported, and never bridged."""

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from nashlab.analysis.reading import read_study

import nashlab
from tests.analysis.reading.plays import (
    assert_same_play,
    bare,
    note,
    only_sample,
    refusal,
    saved,
    shuffled,
    simulated,
    table_1,
)

MOVES = simulated("minority_lab", rounds=9)


def test_a_repeated_row_counts_once_even_if_rounded():
    table = table_1()
    study = read_study(pd.concat([table, table.iloc[[8]].round(8)]))
    assert_same_play(study, read_study(table))
    assert "row 10" in note(study, "counted once")


def test_repeats_that_differ_are_refused():
    table = table_1()
    rival = table.iloc[[4]].assign(s2=60, s3=20.5)
    message = refusal(pd.concat([table, rival]))
    assert "row 5 and the data frame, row 10" in message
    assert "differ in plan_2" in message


def test_a_copy_of_a_file_under_another_name_is_reported(tmp_path):
    moves = bare("minority_lab", rounds=10, groups=1)
    study = read_study([saved(moves, tmp_path / f"{name}.csv") for name in "ab"], "minority_lab")
    assert "session b, group 1 repeats session a, group 1" in note(study, "exactly the same moves")


def test_no_move_is_classed_across_a_gap():
    with_gap = MOVES.query("group == 1 and round not in (4, 5)")
    study = read_study(with_gap)
    assert study.samples[0].follows.tolist() == [False, True, True, False, True, True, True]
    assert "session 1, group 1, rounds 4 to 5" in note(study, "Rounds are missing")
    assert set(nashlab.cluster(with_gap)["round"]) == {2, 7, 8}


def test_a_round_that_lacks_a_move_is_left_out_whole():
    study = read_study(MOVES.assign(action=MOVES["action"].mask(MOVES.index == 7)))
    assert [len(group.rounds) for group in study.samples[0].groups] == [8, 9]
    assert "row 8" in note(study, "without a move")
    assert "group 1, round 2" in note(study, "lack some player's move")


def test_a_group_that_lacks_a_seat_is_left_out():
    study = read_study(MOVES.query("group == 1 or seat < 5"))
    assert len(study.samples[0].groups) == 1
    assert "session 1, group 2" in note(study, "only 4 of their 5 seats")
    assert "No group has a round" in refusal(MOVES.query("seat < 5"))


def test_a_group_of_stand_ins_alone_is_left_out():
    study = read_study(MOVES.assign(actor=MOVES["group"].map({1: "human", 2: "stand_in"})))
    assert len(study.samples[0].groups) == 1
    assert "group 2" in note(study, "no person ever moved")


def test_plans_are_not_rebuilt_from_bids_across_a_gap():
    assert "across a gap" in refusal(bare("groves_ledyard").query("round != 3"), "groves_ledyard")


def test_a_mistyped_round_does_not_lengthen_the_game():
    moves = bare("minority_lab")
    mistyped = moves.assign(round=moves["round"].mask(moves.index == 7, 45_000))
    assert only_sample(mistyped, "minority_lab").game.settings.rounds == 5


def test_rounds_may_count_from_zero_unless_that_makes_one_too_many():
    moves = bare("minority_lab", rounds=101)
    from_zero = moves.assign(round=moves["round"] - 1)
    assert "practice" in refusal(from_zero, "minority_lab")
    study = read_study(from_zero.query("round < 100"), "minority_lab")
    assert_same_play(study, read_study(moves.query("round <= 100"), "minority_lab"))
    assert note(study, "counts rounds from 0")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(*[st.lists(st.integers(0, len(MOVES) - 1), max_size=5)] * 2, st.integers(0, 99))
def test_exactly_the_complete_rounds_are_read(lost, repeated, seed):
    left = MOVES.drop(index=lost)
    study = read_study(shuffled(pd.concat([left, left[left.index.isin(repeated)]]), seed))
    complete = left[left.groupby(["group", "round"])["seat"].transform("size") == 5]
    (sample,) = study.samples
    assert sample.rounds.tolist() == complete["round"].tolist()[::5]
    assert sample.outcome["action"].ravel().tolist() == (complete["action"] == "B").tolist()
    assert bool(study.notes) == bool(lost or repeated)
