"""fits.csv, as users get it and use it."""

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.fitting.tables import fits_table, parameters_table, players_table

import nashlab
from tests.analysis.fitting.simulated import TRUTHS, fits_of_truth
from tests.support.players import exported
from tests.support.waiting import eventually


@pytest.mark.parametrize("preset", TRUTHS)
def test_every_fitted_bot_plays_the_same_in_simulate_and_on_the_server(preset, server):
    table = fits_table([fits_of_truth(preset)]).set_index("model")
    assert "+" in table.bots["types"]
    assert ("table=" in table.bots.get("cluster", "")) == (preset == "groves_ledyard")
    for bots in table.bots:
        settings = {"bots": bots, "rounds": 4, "seed": 1}
        moves = nashlab.simulate(preset, **settings)
        code = server.create_session(preset, 1, bots_only=True, **settings)
        eventually(lambda: len(exported(server, code)) == len(moves))  # noqa: B023
        assert [float(row["payoff"]) for row in exported(server, code)] == moves.payoff.tolist()


def test_a_fitted_cluster_table_in_a_mixture_can_be_pasted_into_the_form(server, admin_page):
    table = fits_table([fits_of_truth("groves_ledyard")]).set_index("model")
    bots, before = f"{table.bots['types']} + {table.bots['cluster']}", server.session_codes()
    page = admin_page(server)
    page.goto(f"{server.url}/create_session")
    page.select_option("[name=session_config]", "groves_ledyard")
    page.click("#edit-config-groves_ledyard a")
    page.fill("[name=num_participants]", "3")
    page.fill("[name='groves_ledyard.bots']", bots)
    page.check("[name='groves_ledyard.bots_only']")
    page.click("#btn-create-session")
    page.wait_for_url(lambda url: "create_session" not in url)
    (code,) = set(server.session_codes()) - set(before)
    eventually(lambda: exported(server, code))
    assert exported(server, code)[0]["config_bots"] == bots


@pytest.mark.parametrize("preset", TRUTHS)
def test_the_tables_are_complete(preset):
    fits = fits_of_truth(preset)
    table, parameters, players = (
        of([fits]) for of in (fits_table, parameters_table, players_table)
    )
    assert table.bic.is_monotonic_increasing
    assert np.isfinite(table[["log_likelihood", "bic", "holdout_log_likelihood"]]).all(axis=None)
    assert parameters.estimate.between(parameters.low - 0.002, parameters.high + 0.002).all()
    assert len(players) == fits.record.players * len(fits.models)
    assert (players.groupby(["session", "group", "seat"]).is_best.sum() == 1).all()


def test_neither_jobs_nor_the_order_of_rows_changes_a_fit():
    moves = nashlab.simulate("minority_lab", 3, seed=1, rounds=8, seats=3, information="own")
    shuffled = moves.sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(
        nashlab.fit(moves), nashlab.fit(shuffled, jobs=2), check_exact=True
    )


def test_a_file_with_opponents_but_no_groups_gives_the_likelihoods_of_its_counts():
    moves = nashlab.simulate("rps_a", seed=1, rounds=10, bots="mixed([0.5, 0.3, 0.2])")
    plain = moves[["seat", "round", "action", "opponent_action"]].rename(columns={"seat": "id"})
    fits, counts = nashlab.fit(plain, "rps_a").set_index("model"), moves.action.value_counts()
    counts = counts[counts > 0]
    assert fits.log_likelihood["random"] == pytest.approx(-len(moves) * np.log(3))
    assert fits.log_likelihood["mixed"] == pytest.approx(counts @ np.log(counts / len(moves)))
    assert set(fits.held_out) == {"players"}
