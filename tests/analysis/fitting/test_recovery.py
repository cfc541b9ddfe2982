"""Fits of simulated play give back the bots that played. benchmarks/recovery.py has the rates."""

import numpy as np
import pytest
from nashlab.analysis.fitting.family import applicable
from nashlab.analysis.fitting.likelihood import log_likelihoods
from nashlab.analysis.fitting.models import fit_pooled
from nashlab.analysis.fitting.record import Record
from scipy.optimize import differential_evolution

from benchmarks.recovery import covers
from bots.mixture import read_mixture
from tests.analysis.fitting.simulated import TRUTHS, fits_of_truth, fitted, simulated


@pytest.mark.parametrize("preset", TRUTHS)
def test_the_true_model_wins_and_its_parameters_come_back(preset):
    fits, (*_, bots, tolerances) = fits_of_truth(preset), TRUTHS[preset]
    best = fits.ranked[0]
    (truth,), (found,) = (read_mixture(text).models for text in (bots, best.bots))
    assert (found.name, getattr(found, "memory", 0)) == (truth.name, getattr(truth, "memory", 0))
    for name, tolerance in tolerances.items():
        assert getattr(found, name) == pytest.approx(getattr(truth, name), abs=tolerance)
    assert best.log_likelihood >= log_likelihoods(truth, fits.record).sum() - 0.05


@pytest.mark.parametrize("preset", TRUTHS)
def test_the_bots_of_a_row_have_its_likelihood_and_its_bic_follows(preset):
    fits = fits_of_truth(preset)
    for fit in (model.fit for model in fits.models):
        (model,) = read_mixture(fit.bots).models
        total = log_likelihoods(model, fits.record).sum()
        assert total == pytest.approx(fit.log_likelihood, abs=0.1), fit.bots
        assert fit.bic == pytest.approx(fit.size * np.log(fits.record.moves) - 2 * total, abs=0.2)


@pytest.mark.parametrize("preset", TRUTHS)
def test_a_player_alone_is_fitted_at_least_as_well_as_in_the_pool(preset):
    for variant in (each for model in fits_of_truth(preset).models for each in model.variants):
        assert (variant.of_players >= variant.pooled.of_players - 1e-4).all()


@pytest.mark.parametrize("name", ["reinforcement", "ewa"])
def test_a_global_search_finds_no_higher_peak_for_a_model_that_is_wrong(name):
    (model,) = (each for each in fits_of_truth("minority_lab").models if each.fit.name == name)
    family = model.variants[0].pooled.family
    found = differential_evolution(
        lambda points: -family.log_likelihoods(points.T[:, None]).sum(axis=1),
        [(0, np.pi / 2)] * family.size,
        maxiter=60,
        tol=0,
        seed=1,
        polish=False,
        updating="deferred",
        vectorized=True,
    )
    assert model.fit.log_likelihood >= -found.fun - 0.05


@pytest.mark.parametrize(
    ("preset", "bots", "studies"),
    [
        ("minority_lab", "response_mode(0.8, 0.4)", 40),
        ("groves_ledyard", "indicator(0.3, noise=4, tremble=0.1)", 20),
    ],
)
def test_intervals_cover_at_about_their_rate_and_are_no_wider_than_they_need_be(
    preset, bots, studies
):
    (truth,), found = read_mixture(bots).models, []
    for seed in range(studies):
        sample, _ = simulated(preset, 6, 15, bots, seed)
        best = fit_pooled(applicable(sample)[truth.name][-1:], Record(sample))[0]
        found.append(best.family.parameters(best.point))
    covered = [covers(each, getattr(truth, each.name)) for study in found for each in study]
    assert np.mean(covered) >= 0.87
    for of_studies in zip(*found, strict=True):
        width = np.mean([each.high - each.low for each in of_studies])
        assert 0.7 < width / (2 * 1.96 * np.std([each.estimate for each in of_studies])) < 1.6


def test_intervals_widen_where_players_differ_more_than_the_model_allows():
    widths = []
    for bots in ("response_mode(0.5, 0.5)", "response_mode(0.9, 0.9) + response_mode(0.1, 0.1)"):
        sample, _ = simulated("minority_lab", 4, 60, bots)
        (best,) = fit_pooled(applicable(sample)["response_mode"], Record(sample))
        widths.append(
            np.mean([each.high - each.low for each in best.family.parameters(best.point)])
        )
    assert widths[1] > 3 * widths[0]


def test_a_parameter_that_changes_nothing_has_an_open_interval():
    sample, _ = simulated("minority_lab", 2, 20, "random")
    (best,) = fit_pooled(applicable(sample)["nash"], Record(sample))
    (tremble,) = best.family.parameters(best.point)
    assert (tremble.open_below, tremble.open_above) == (True, True)


def test_planted_types_are_found_with_their_shares_parameters_and_members():
    bots = "3*response_mode(0.9, 0.2) + fictitious(0.8, 0.3)"
    sample, engine = simulated("rpsd_unstable_high", 2, 50, bots)
    fits = fitted(sample)
    best = fits.ranked[0]
    mixture = read_mixture(best.bots)
    assert [model.name for model in mixture.models] == ["response_mode", "fictitious"]
    assert np.array_equal(fits.types.membership.argmax(axis=0), engine.model_of_seat.ravel())
    assert best.holdout.sum() > max(model.fit.holdout.sum() for model in fits.models) + 50
    parameters = {parameter.name: parameter for parameter in best.parameters}
    for name, value, widest in [
        ("type 1 (response_mode): share", 0.75, 0.4),
        ("type 1 (response_mode): stay_after_win", 0.9, 0.1),
        ("type 2 (fictitious): recency", 0.8, 0.2),
    ]:
        width = parameters[name].high - parameters[name].low
        assert abs(parameters[name].estimate - value) < width < widest
