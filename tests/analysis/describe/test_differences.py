"""Comparisons of treatments and of games, on simulated studies."""

from dataclasses import replace

import pandas as pd
import pytest
from nashlab.analysis.describe.account import accounts_of
from nashlab.analysis.describe.differences import treatment_section
from nashlab.analysis.describe.pairings import treatment_contrasts
from nashlab.analysis.reading import read_study
from nashlab.analysis.study import Study
from scipy import stats

import nashlab
from tests.analysis.describe.studies import people

STUDIES, GROUPS = 200, 6


def findings(moves):
    return treatment_section(accounts_of(read_study(moves))).findings


@pytest.mark.parametrize(
    ("preset", "bots", "statistic"),
    [
        ("market_entry_full", "reinforcement", "entrants"),
        ("minority_lab", "minority", "volatility"),
    ],
)
def test_with_no_effect_about_five_studies_in_a_hundred_reject(preset, bots, statistic):
    (pool,) = read_study(people(preset, 2 * GROUPS * STUDIES, rounds=20, bots=bots)).samples
    arms = [
        replace(pool, treatment="ab"[arm % 2], groups=pool.groups[arm :: 2 * STUDIES])
        for arm in range(2 * STUDIES)
    ]

    tests = [
        treatment_contrasts(accounts_of(Study(arms[first : first + 2])))[0].rows
        for first in range(0, len(arms), 2)
    ]

    low, high = stats.binom.interval(0.99, STUDIES, 0.05)
    assert low <= pd.concat(tests).query("statistic == @statistic and p <= 0.05").shape[0] <= high
    assert low <= sum(rows["p_adjusted"].min() <= 0.05 for rows in tests) <= high


def test_a_real_effect_is_found_and_told_in_the_right_direction():
    moves = pd.concat(
        people("market_entry_full", 5, seed, rounds=30, bots=bots).assign(treatment=name)
        for seed, name, bots in ((1, "coins", "random"), (2, "mixers", "nash"))
    )
    means = moves.groupby("treatment")["entrants"].mean()

    row = nashlab.describe(moves, by="test").set_index("statistic").loc["entrants"]
    (finding,) = findings(moves)

    assert (row["mean_first"], row["mean_second"]) == pytest.approx(tuple(means))
    assert row["p"] == pytest.approx(2 / 252) == row["smallest_p"]
    assert finding.startswith("coins against mixers: The number of entrants was higher")


def test_too_few_groups_are_not_taken_for_no_effect():
    moves = people("minority_lab", 6, rounds=5, treatments="information=own | information=full")

    (finding,) = findings(moves)

    assert "3 groups against 3, since even the clearest would give p = 0.10" in finding


def test_a_crossed_design_tests_each_factor_within_the_levels_of_the_other():
    cells = [f"information={shown}, history={n}" for shown in ("own", "full") for n in (1, 5)]
    moves = people("minority_lab", 12, rounds=10, treatments=" | ".join(cells))

    tests = nashlab.describe(moves, by="test").query("statistic == 'volatility'")

    sides = {frozenset(pair) for pair in zip(tests["first"], tests["second"], strict=True)}
    assert len(tests) == 2
    assert sides == {
        frozenset({"own information", "full information"}),
        frozenset({"history=1", "history=5"}),
    }
    assert tests["groups_first"].tolist() == [6, 6]
    assert tests["smallest_p"].tolist() == pytest.approx([2 / 20**2] * 2)
    assert (tests["p_adjusted"] >= (2 * tests["p"]).clip(upper=1)).all()


def test_settings_that_differ_unnamed_are_pointed_out():
    own = people("market_entry_limited", 4, seed=1, rounds=10)
    full = people("market_entry_full", 4, seed=2, rounds=20, capacity=4.1)

    section = treatment_section(accounts_of(read_study([own, full])))

    assert section.blocks[-1].caption.endswith("The two also differ in rounds and capacity.")


def test_people_are_never_tested_against_bots():
    moves = people("minority_lab", 4, rounds=5)
    moves.loc[moves["group"] > 2, "actor"] = "bot"

    with pytest.raises(nashlab.UserError, match="nothing to test"):
        nashlab.describe(moves, by="test")


def test_groups_that_played_two_games_are_compared_with_themselves():
    moves = people("minority_then_entry", 7, information="full")
    groups = nashlab.describe(moves, by="group").pivot(index="group", columns="game")
    lags = groups["autocorrelation_1"]

    row = nashlab.describe(moves, by="test").set_index("statistic").loc["autocorrelation_1"]

    expected = stats.permutation_test(
        (lags["minority_game"] - lags["market_entry"],),
        lambda gaps: abs(gaps.mean()),
        permutation_type="samples",
        alternative="greater",
    )
    assert (row["context"], row["paired"]) == ("full information", 1)
    assert (row["p"], row["smallest_p"]) == pytest.approx((expected.pvalue, 2 / 2**7))


def test_games_are_compared_only_under_the_same_information():
    studies = [
        people("minority_lab", 4, seed=1, rounds=20, information="own"),
        people("market_entry_limited", 5, seed=2, rounds=20),
        people("rpsd_stable_high", 3, seed=3, rounds=20, information="full"),
    ]

    tests = nashlab.describe(studies, by="test").query("statistic == 'autocorrelation_1'")

    (row,) = tests.to_dict("records")
    assert {row["first"], row["second"]} == {"minority game", "market entry"}
    assert (row["paired"], row["smallest_p"]) == (0, pytest.approx(1 / 126))
