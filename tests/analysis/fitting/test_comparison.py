import dataclasses

import numpy as np
import pytest
from nashlab.analysis.comparison import compare, compare_study, observed_in
from nashlab.analysis.fitting.comparison_section import comparison_section
from nashlab.analysis.fitting.family import applicable
from nashlab.analysis.fitting.models import fit_model
from nashlab.analysis.fitting.record import Record
from nashlab.analysis.fitting.replicas import replicas_of
from nashlab.analysis.fitting.section import fit_section
from nashlab.analysis.fitting.study import SampleFit
from nashlab.analysis.sections import Caution
from nashlab.analysis.study import Population

from tests.analysis.fitting.simulated import (
    TRUTHS,
    fits_of_truth,
    only_rounds,
    simulated,
    with_group,
)


def test_the_true_bots_hold_about_95_percent_of_the_statistics_in_their_bands():
    bots, inside = "response_mode(0.8, 0.4)", []
    for seed in range(100, 120):
        sample, _ = simulated("market_entry_aggregate", 6, 20, bots, seed)
        inside.extend(compare(sample, bots, observed_in(sample))["inside"])
    assert 0.9 < np.mean(inside) < 0.99


def test_the_band_of_a_known_mean_has_its_known_width():
    sample, _ = simulated("market_entry_aggregate", 8, 25, "random")
    row = compare(sample, "mixed([0.3, 0.7])", observed_in(sample)).loc["entrants"]
    error = np.sqrt(6 * 0.3 * 0.7 / (8 * 25))
    assert row["predicted"] == pytest.approx(1.8, abs=error)
    assert row["high"] - row["low"] == pytest.approx(2 * 1.96 * error, rel=0.2)
    assert not row["inside"]


def test_replicas_keep_the_gaps_and_the_bots_of_the_sample():
    sample, _ = simulated("market_entry_aggregate", 2, 6, "mixed([0, 1])")
    sample = with_group(sample, 0, counted=np.tile(np.arange(6) < 2, (6, 1)))
    replicas = replicas_of(only_rounds(sample, 1, [1, 2, 5]), "mixed([1, 0])").sample
    with_bots, with_gap = replicas.groups[2:4]
    assert with_bots.outcome["action"].tolist() == [[0, 0, 1, 1, 1, 1]] * 6
    assert with_gap.rounds.tolist() == [1, 2, 5]
    assert not with_gap.outcome["action"].any()


@pytest.mark.parametrize("preset", TRUTHS)
def test_the_true_model_is_named_and_plays_more_like_the_data_than_chance_does(preset):
    fits = fits_of_truth(preset)
    best, section = fits.ranked[0].name, comparison_section([fits])
    rows = section.files["comparison"]
    assert f"best explained by the {best} model" in fit_section([fits]).findings[0]
    assert set(rows.model) == {fit.name for fit in fits.ranked}
    inside = rows.groupby("model").inside.mean()
    assert inside[best] > max(inside["random"], 0.75)
    assert rows.statistic.str.startswith("cluster ").any()


def test_equilibrium_values_come_from_theory_or_else_from_nash_bots():
    (rows,) = compare_study([fits_of_truth("market_entry_limited")])
    equilibrium = rows.groupby("statistic").equilibrium.first()
    assert equilibrium["entrants"] == pytest.approx(6 * 0.22)
    assert equilibrium["switch_rate"] == pytest.approx(2 * 0.22 * 0.78, abs=0.01)
    assert equilibrium.filter(like="cluster ").notna().all()


@pytest.mark.parametrize(("information", "is_said"), [("full", True), ("aggregate", False)])
def test_the_report_says_that_no_model_uses_who_did_what_where_people_kept_roles(
    information, is_said
):
    bots = "mixed([1, 0]) + 2*mixed([0, 1])"
    sample, _ = simulated("market_entry_full", 2, 10, bots, information=information)
    record = Record(dataclasses.replace(sample, population=Population.PEOPLE))
    fits = SampleFit(record, [fit_model(applicable(sample)["mixed"], record)], None, None)
    cautions = [block for block in comparison_section([fits]).blocks if isinstance(block, Caution)]
    assert any("who did what" in caution.text for caution in cautions) == is_said
