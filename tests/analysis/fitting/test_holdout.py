import numpy as np
import pytest
from nashlab.analysis.fitting.family import applicable
from nashlab.analysis.fitting.mixture import fit_types
from nashlab.analysis.fitting.models import fit_model, folds_of
from nashlab.analysis.fitting.record import Record

from tests.analysis.fitting.simulated import simulated, with_group


def fit_of(name, sample):
    return fit_model(applicable(sample)[name], Record(sample))


@pytest.mark.parametrize(("groups", "unit"), [(2, "players"), (3, "groups"), (7, "groups")])
def test_every_player_is_held_out_once_and_with_the_group_if_there_are_enough(groups, unit):
    folds = folds_of(Record(simulated("minority_lab", groups, 3, "random")[0]))
    marks = np.reshape(folds.held_out, (-1, groups, 5))
    assert folds.unit == unit
    assert (marks.sum(axis=0) == 1).all()
    assert (marks.all(axis=2) == marks.any(axis=2)).all() == (unit == "groups")


def test_a_held_out_group_is_scored_by_the_frequencies_of_the_others():
    sample, _ = simulated("rps_a", 3, 10, "mixed([0.6, 0.3, 0.1])")
    counts = np.array([np.bincount(group.outcome["action"].ravel()) for group in sample.groups])
    others = counts.sum(axis=0) - counts
    expected = (counts * np.log(others / others.sum(axis=1, keepdims=True))).sum(axis=1)
    scores = fit_of("mixed", sample).fit.holdout.reshape(3, -1).sum(axis=1)
    assert scores == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "preset", "usual", "odd"),
    [
        ("response_mode", "minority_lab", "response_mode(0.8, 0.3)", "response_mode(0.1, 0.9)"),
        ("hypothetical", "rps_a", "hypothetical(5)", "hypothetical(choice=best)"),
        ("cluster", "groves_ledyard", "cluster(noise=2, tremble=0.1)", "fixed_bid(noise=9)"),
    ],
)
def test_a_held_out_group_has_no_say_in_parameters_variants_or_tables(name, preset, usual, odd):
    sample, _ = simulated(preset, 3, 20, usual)
    sample = with_group(sample, 0, outcome=simulated(preset, 1, 20, odd)[0].groups[0].outcome)
    first, seats = sample.groups[0], sample.game.seats
    others = fit_of(name, with_group(sample, 0, counted=np.zeros_like(first.counted)))
    trained = others.variants[0].pooled
    expected = type(trained.family)(trained.family.template, trained.family.variant, Record(sample))
    holdout = fit_of(name, sample).fit.holdout
    assert holdout[:seats].sum() == pytest.approx(
        expected.at(trained.point)[:seats].sum(), rel=0.02
    )


def test_a_held_out_group_gets_no_type_of_its_own():
    sample, _ = simulated("minority_lab", 3, 40, "response_mode(0.9, 0.9)")
    odd, _ = simulated("minority_lab", 1, 40, "response_mode(0.02, 0.02)")
    variants = fit_of(
        "response_mode", with_group(sample, 0, outcome=odd.groups[0].outcome)
    ).variants
    is_odd = np.arange(15) < 5
    with_them, without = (fit_types(variants, marks) for marks in (np.ones(15, bool), ~is_odd))
    assert with_them.of_players[is_odd].min() > -15
    assert without.of_players[is_odd].max() < -40
