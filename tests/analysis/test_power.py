"""`power`, against the power of the t test, and through the command line."""

import json
import math

import pandas as pd
import pytest
from nashlab.analysis import power
from scipy import stats

import nashlab
from nashlab.cli import main


@pytest.fixture(autouse=True)
def small_pools(monkeypatch):
    monkeypatch.setattr(power, "LARGEST_POOL", 2000)


def fits(*rows):
    table = pd.DataFrame(rows, columns=["treatment", "bic", "bots"])
    return table.assign(game="market_entry", preset="market_entry_full", population="people")


def test_power_is_that_of_the_t_test_where_groups_are_near_normal():
    # Equilibrium bots enter with probability (capacity − 1)/5, in each of 6 seats and 10 rounds.
    chances = (0.4, 0.46)
    means = [6 * p for p in chances]
    sds = [math.sqrt(6 * p * (1 - p) / 10) for p in chances]

    found = nashlab.power("market_entry_full", "capacity=3,3.3", "entrants", bots="nash", rounds=10)

    assert [arm.mean for arm in found.arms] == pytest.approx(means, abs=0.03)
    assert [arm.sd for arm in found.arms] == pytest.approx(sds, rel=0.05)
    for groups in (8, 12, 20):
        freedom, shift = 2 * groups - 2, (means[1] - means[0]) * groups**0.5 / math.hypot(*sds)
        expected = stats.nct.sf(stats.t.ppf(0.975, freedom), freedom, shift)
        assert found.curve[groups] == pytest.approx(expected, abs=0.06)
    assert found.groups_needed in (18, 20, 23)


@pytest.mark.parametrize(("level", "groups"), [("0.05", 4), ("0.01", 5)])
def test_even_a_huge_effect_needs_the_groups_that_the_level_allows(level, groups, capsys):
    vary = "bots=random,response_mode(0.99, 0.99)"
    options = ["--set", "rounds=10", "--level", level, "--target", "0.9", "--json"]

    main(["power", "minority_lab", "--vary", vary, "--statistic", "switch_rate", *options])

    answer = json.loads(capsys.readouterr().out)
    assert answer["groups_needed"] == groups
    assert answer["curve"][str(groups - 1)] == 0


def test_bots_that_ignore_the_treatment_need_no_number_of_groups():
    found = nashlab.power("market_entry_full", "information=aggregate,full", "entrants", rounds=5)

    assert found.groups_needed is None
    assert str(found).startswith("These bots give the same entrants in both treatments")
    assert found.curve[6] == pytest.approx(0.04, abs=0.025)


def test_a_statistic_of_players_rests_on_the_seats_that_people_take():
    settings = {"bots": "random", "rounds": 26}

    found = nashlab.power("minority_lab", "people_per_group=1,4", "switch_rate", **settings)

    assert [arm.people_per_group for arm in found.arms] == [1, 4]
    assert [arm.sd for arm in found.arms] == pytest.approx([0.1, 0.05], rel=0.06)


def test_an_effect_that_rests_on_default_bots_is_flagged():
    found = nashlab.power("market_entry_full", "information=own,full", "entrants", rounds=5)

    assert "different default bots" in str(found)


def test_each_treatment_gets_its_own_best_fitted_bots(tmp_path, capsys):
    fits(
        ("information=own", 20.5, "reinforcement"),
        ("information=own", 10.5, "random"),
        ("information=full", 9.5, "nash"),
        ("information=full", 100.5, "random"),
    ).to_csv(tmp_path / "fits.csv", index=False, sep=";", decimal=",")
    options = ["--statistic", "entrants", "--set", "rounds=10", "--fits", f"{tmp_path}/fits.csv"]

    main(["power", "market_entry_full", "--vary", "information=own,full", *options])

    first, _, own, full, *_ = capsys.readouterr().out.splitlines()
    assert first.startswith("4 groups per treatment (48 people in all) give 80% power")
    assert own.endswith("bots=random")
    assert full.endswith("bots=nash")


def test_presets_can_be_varied_and_jobs_change_nothing():
    arguments = ("rps_a", "preset=rps_a,rps_b", "share_rock")

    alone, shared = (nashlab.power(*arguments, bots="nash", rounds=8, jobs=n) for n in (1, 2))

    assert [arm.mean for arm in alone.arms] == pytest.approx([13 / 32, 9 / 32], abs=0.01)
    assert alone == shared


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"vary": "information=own"}, "two different values"),
        ({"vary": "information=own,own"}, "two different values"),
        ({"vary": "colour=red,blue"}, "colour"),
        ({"statistic": "entrant"}, "entrants"),
        ({"statistic": "sorted"}, "have no sorted"),
        ({"target": 80}, "between 0 and 1"),
        ({"level": 5}, "level must be"),
        ({"information": "own"}, "information cannot be set"),
        ({"rounds": 10_000, "seats": 500}, "lower rounds or seats"),
        ({"preset": "minority_then_entry", "statistic": "payoff"}, "minority_payoff or entry_"),
        ({"fits": fits(("a", 1, "nash")), "bots": "nash"}, "not both"),
        ({"fits": fits(("a", 1, "nash"), ("b", 1, "random"))}, "do not single out"),
        ({"fits": fits(("a", 1, "nash")).assign(game="rps_dumb")}, "no row for market_entry"),
        ({"fits": pd.DataFrame({"round": [1]})}, "has no column"),
    ],
)
def test_a_mistake_is_named(changes, cause):
    sound = {"preset": "market_entry_full", "vary": "information=own,full", "statistic": "entrants"}

    with pytest.raises(nashlab.UserError, match=cause):
        nashlab.power(**sound | {"rounds": 5} | changes)
