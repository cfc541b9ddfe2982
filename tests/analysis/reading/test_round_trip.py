"""What we write is read back as the play that it came from."""

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.reading import read_study

import nashlab
from bots.simulation import play_batch
from games.chance import GroupKey
from games.design import Design
from games.presets import PRESETS
from nashlab.simulation import csv_pieces
from tests.analysis.reading.plays import (
    assert_same_outcome,
    assert_same_play,
    note,
    only_sample,
    saved,
    shuffled,
    simulated,
)
from tests.support.players import Session

TREATMENTS = "information=own | information=full, history=2"


def written(design, path):
    path.write_text("".join(csv_pieces(design, sessions=1, jobs=1)), "utf-8")
    return path


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        *((preset, {}) for preset in PRESETS),
        ("minority_lab", {"payoff": "linear", "labels": "B, A"}),
        ("el_farol", {"labels": "=in, -out", "capacity": 4, "seats": 9}),
        ("rps_a", {"matrix": "[[3, 0], [5, 1]]", "seats": 2}),
        ("groves_ledyard", {"seats": 10, "resource": 5000}),
        ("dating_two_sided", {"turns": "one", "winners": "date"}),
    ],
)
def test_a_simulation_is_read_as_the_engine_played_it(preset, settings, tmp_path):
    design = Design(
        preset, {"seed": 3, "rounds": 6, "groups": 4, "treatments": TREATMENTS, **settings}
    )
    study = read_study(written(design, tmp_path / "moves.csv"))
    histories = play_batch(design, [GroupKey(1, group) for group in range(1, 5)], None)
    samples = {(sample.game.name, sample.treatment): sample for sample in study.samples}
    assert study.notes == []
    assert len(samples) == len(histories) == 2 * len(design.preset.stages)
    for history in histories:
        sample = samples[history.game.name, history.treatment]
        assert (sample.preset, sample.population) == (preset, "bots")
        assert sample.game.config() == history.game.config()
        assert [group.number for group in sample.groups] == [key.group for key in history.groups]
        assert_same_outcome(sample.outcome, history.outcomes)


@pytest.mark.parametrize(
    "preset", ["minority_then_entry", "rps_b", "groves_ledyard", "dating_two_sided"]
)
def test_read_moves_gives_the_frame_that_simulate_gives(preset, tmp_path):
    settings = {"seed": 3, "rounds": 4, "treatments": TREATMENTS}
    path = written(Design(preset, settings), tmp_path / "moves.csv")
    frame = nashlab.simulate(preset, **settings)
    pd.testing.assert_frame_equal(nashlab.read_moves(path), frame, check_exact=True)
    assert_same_play(read_study(shuffled(frame)), read_study(path))


def test_long_fractions_keep_every_digit(tmp_path):
    design = Design("groves_ledyard", {"seed": 1, "groups": 15, "bots": "best_response(noise=3)"})
    (history,) = play_batch(design, [GroupKey(1, group) for group in range(1, 16)], None)
    sample = only_sample(written(design, tmp_path / "moves.csv"))
    assert_same_outcome(sample.outcome, history.outcomes)


def test_files_of_different_games_and_formats_are_read_together(tmp_path):
    entry, rps = simulated("market_entry_full"), simulated("rps_a")
    study = read_study([saved(entry, tmp_path / "a.csv"), saved(rps, tmp_path / "b.xlsx")])
    assert_same_play(study, read_study(pd.concat([entry, rps])))
    assert [sample.game.name for sample in study.samples] == ["market_entry", "rps_dumb"]


def test_simulations_that_share_session_numbers_are_independent_groups():
    study = read_study([simulated("minority_lab", seed=seed) for seed in (1, 2)])
    (sample,) = study.samples
    assert [(group.session, group.number) for group in sample.groups] == [
        ("1", 1),
        ("1", 2),
        ("1#2", 1),
        ("1#2", 2),
    ]
    assert note(study, "independent groups")


def test_groups_under_different_rules_are_not_pooled():
    study = read_study([simulated("market_entry_full", capacity=size) for size in (2.1, 4)])
    assert [sample.treatment for sample in study.samples] == [
        "information=full, capacity=2.1",
        "information=full, capacity=4",
    ]


def test_samples_are_in_order_of_information_and_then_of_value():
    variants = ["information=own", "history=5", "history=10", "information=full"]
    study = read_study(simulated("minority_lab", groups=4, treatments="|".join(sorted(variants))))
    assert [sample.treatment for sample in study.samples] == variants


def test_recorded_settings_outrank_given_ones():
    study = read_study(simulated("market_entry_full"), "rps_a", {"information": "own"})
    assert study.samples[0].game.settings.information == "full"
    assert note(study, "not as rps_a")
    assert note(study, "records information")


def exported(session, folder):
    nashlab.export(folder, data=session.server.data, sessions=[session.code])
    return folder / "moves.csv"


def assert_is_what_they_saw(sample, players, stage=0):
    (group,) = sample.groups
    for player in players:
        seat = player.view["seat"]
        shown = {number: told for (of, number), told in player.shown.items() if of == stage}
        rows = np.searchsorted(group.rounds, list(shown))
        assert group.players[seat] == player.code
        assert shown
        for key in ("action", "payoff"):
            assert group.outcome[key][rows, seat].tolist() == [told[key] for told in shown.values()]


@pytest.mark.parametrize(
    ("preset", "people", "population"),
    [
        ("groves_ledyard_full", 3, "people"),
        ("dating_paper", 4, "people"),
        ("dating_two_sided", 3, "people with bots"),
        ("rpsd_stable_low", 2, "people with bots"),
    ],
)
def test_a_live_session_is_read_as_people_saw_it(server, tmp_path, preset, people, population):
    session = Session(server, preset, people, rounds=3).begin().finish()
    study = read_study(exported(session, tmp_path))
    (sample,) = study.samples
    assert (sample.population, study.notes) == (population, [])
    assert sample.counted.sum() == 3 * people
    assert_is_what_they_saw(sample, session.players)


def test_both_games_of_a_live_session_are_read(server, tmp_path):
    session = Session(server, "entry_then_minority", 5, rounds=2).begin().finish()
    session.begin().finish()
    entry, minority = read_study(exported(session, tmp_path)).samples
    assert_is_what_they_saw(entry, session.players, stage=0)
    assert_is_what_they_saw(minority, session.players, stage=1)


def test_a_stand_ins_move_is_kept_but_not_counted(server, tmp_path):
    session = Session(server, "groves_ledyard", 3, rounds=3).begin().play()
    absent, *present = session.players
    for player in present:
        player.move()
        player.until("turn")
    session.console.do("close_round", group=1, stage=0, round=2)
    for player in session.players:
        player.until("result")
    sample = only_sample(exported(session.finish(), tmp_path))
    assert sample.population == "people"
    assert np.argwhere(~sample.counted).tolist() == [[1, absent.view["seat"]]]
    assert_is_what_they_saw(sample, present)


def test_a_latecomer_counts_from_taking_the_seat(server, tmp_path):
    session = Session(server, "minority_classroom", 3, people=2, rounds=3, deadline="none")
    session.console.do("start")
    session.begin().play()
    late = session.join(2)
    session.play()
    late.ready()
    late.until_phase("play")
    session.players.append(late)
    sample = only_sample(exported(session.finish(), tmp_path))
    assert sample.population == "people with bots"
    assert sample.counted[:, late.view["seat"]].tolist() == [False, False, True]
    assert sample.groups[0].players[late.view["seat"]] == late.code


def test_an_export_in_mid_session_adds_nothing_to_the_final_one(server, tmp_path):
    session = Session(server, "minority_lab", 5, rounds=9).begin().play(2)
    session.players[0].move()
    early = exported(session, tmp_path / "early")
    assert "ends with round 2" in note(read_study(early), "stop short of round 9")

    session.play(players=session.players[1:]).players[0].until("result")
    session.console.do("end")
    final = exported(session, tmp_path / "final")
    both = read_study([early, final])
    assert_same_play(both, read_study(final))
    assert_is_what_they_saw(both.samples[0], session.players)
    assert "and 5 more" in note(both, "counted once")
    assert "ends with round 3" in note(both, "stop short of round 9")


def test_a_game_that_the_players_ended_is_not_called_unfinished(server, tmp_path):
    session = Session(server, "groves_ledyard", 3).begin().play()
    for player in session.players:
        player.move("keep")
    for player in session.players:
        player.until("result")
    study = read_study(exported(session, tmp_path))
    assert (study.samples[0].rounds.tolist(), study.notes) == ([1, 2], [])
