"""Each game's statistics, against values worked out on paper or plainly from the rows."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nashlab
from tests.analysis.describe.studies import by_seat, only_group, people, typed

ENTRY = {"E": "enter", "O": "out"}
RPS = {"R": "rock", "P": "paper", "S": "scissors", "D": "dumb"}


def paired_off(*rounds):
    """Moves in which seat 1 meets seat 2, and seat 3 meets seat 4."""
    moves = typed(*rounds, names=RPS)
    return moves.assign(opponent_seat=((moves["seat"] - 1) ^ 1) + 1)


def test_minority_statistics_match_the_sums_on_paper():
    # Attendance is 1, 3, −5 and −1, and the winners are 2, 1, 0 and 2 of at most 2.
    row = only_group(typed("AAABB", "AAAAB", "BBBBB", "AABBB"), "minority_lab", rounds=4)

    assert row["attendance"] == pytest.approx(-0.5)
    assert row["volatility"] == pytest.approx((1 + 9 + 25 + 1) / 4 / 5)
    assert row["efficiency"] == pytest.approx(5 / 8)
    assert row["success"] == row["payoff"] == pytest.approx(5 / 20)


def test_predictability_is_the_mean_over_histories_of_the_squared_mean_attendance():
    moves = people("minority_lab", rounds=60)
    attendance = by_seat(moves, "attendance")[1].tolist()
    after = {}
    for now in range(3, 60):
        after.setdefault(tuple(np.sign(attendance[now - 3 : now])), []).append(attendance[now])
    products = [
        a * b
        for values in after.values()
        for i, a in enumerate(values)
        for j, b in enumerate(values)
        if i != j
    ]

    row = only_group(moves)

    assert row["predictability"] == pytest.approx(
        np.mean([np.mean(v) ** 2 for v in after.values()]) / 5
    )
    assert row["excess_predictability"] == pytest.approx(np.mean(products) / 5)


@pytest.mark.parametrize(
    ("last_rounds", "settled", "is_sorted"),
    [
        (["EEOOOO"] * 20, 1, 1),
        (["EEOOOO"] * 19 + ["EEEOOO"], 1, 1),  # once in twenty is under 10%
        (["EEOOOO"] * 18 + ["EEEOOO"] * 2, 5 / 6, 0),  # twice is not
        (["EEEOOO"] * 20, 1, 0),  # settled, but three entrants are no equilibrium
        (["EEOOOO", "OOEEOO"] * 10, 2 / 6, 0),  # always two entrants, who take turns
    ],
)
def test_sorting_is_judged_on_the_last_twenty_rounds(last_rounds, settled, is_sorted):
    rounds = ["OOOEEE"] * 5 + last_rounds
    entrants = [moves.count("E") for moves in rounds]

    row = only_group(typed(*rounds, names=ENTRY), "market_entry_full", rounds=25)

    assert (row["settled"], row["sorted"]) == pytest.approx((settled, is_sorted))
    assert row["entrants"] == pytest.approx(np.mean(entrants))
    assert row["entrants_variance"] == pytest.approx(np.var(entrants, ddof=1))


def test_sorting_is_not_judged_across_a_gap():
    moves = typed(*["EEOOOO"] * 30, names=ENTRY).query("round != 20")

    groups = nashlab.describe(moves, "market_entry_full", by="group", rounds=30)

    assert groups["sorted"].isna().all()
    assert any("20" in note for note in groups.attrs["notes"])


def test_rps_shares_and_distances_match_the_sums_on_paper():
    moves = paired_off("RPSD", "RRDD", "PSRP")

    row = only_group(moves, "rpsd_unstable_high", seats=4, rounds=3)

    shares = np.array([4, 3, 2, 3]) / 12
    assert [row[f"share_{name}"] for name in RPS.values()] == pytest.approx(shares)
    assert row["nash_distance"] == pytest.approx(np.sqrt(2**2 + 1**2 + 0**2 + 3**2) / 12)
    assert row["tasp_distance"] == pytest.approx(np.sqrt(0**2 + 1**2 + 2**2 + 3**2) / 12)


def test_a_stable_game_has_no_distance_to_a_tasp():
    assert "tasp_distance" not in only_group(people("rpsd_stable_high", rounds=3))


@pytest.mark.parametrize(("order", "sign"), [("RPS", 1), ("RSP", -1), ("RP", 0)])
def test_rotation_is_the_sine_of_the_turn_and_positive_along_best_replies(order, sign):
    moves = paired_off(*(move * 4 for move in order * 4))

    row = only_group(moves, "rpsd_unstable_high", seats=4, rounds=4 * len(order))

    assert row["rotation"] == pytest.approx(sign * np.sin(2 * np.pi / 3))


def test_a_slow_cycle_shows_in_blocks_shorter_than_its_turn():
    moves = paired_off(*(move * 4 for move in "RRPPSS" * 4))

    blocks = nashlab.describe(moves, "rpsd_unstable_high", by="block", seats=4, rounds=24)

    rotation = blocks.query("statistic == 'rotation' and first_round > 1")["mean"]
    assert rotation.tolist() == pytest.approx([np.sin(2 * np.pi / 3) / 2] * 11)


def test_shares_by_block_are_means_over_groups():
    moves = people("rpsd_stable_high", groups=3, rounds=80)
    dumb = (moves["action"] == "dumb").groupby([(moves["round"] - 1) // 10, moves["group"]]).mean()

    blocks = nashlab.describe(moves, by="block").query("statistic == 'share_dumb'")

    assert blocks["first_round"].tolist() == list(range(1, 80, 10))
    assert blocks["mean"].tolist() == pytest.approx(dumb.unstack().mean(axis=1).tolist())
    assert blocks["se"].tolist() == pytest.approx(dumb.unstack().sem(axis=1).tolist())


def test_allocation_statistics_follow_from_the_rows():
    moves = people("groves_ledyard", rounds=12, bots="indicator(tremble=0.2)")
    allocation, types, efficient = by_seat(moves, "allocation"), [1, 9, 25], [49, 41, 25]
    errors = np.sqrt(((allocation - efficient) ** 2).sum(axis=1))
    equal = np.sqrt(np.add(types, 115 / 3)).sum()
    efficiency = (np.sqrt(allocation + types).sum(axis=1) - equal) / (3 * np.sqrt(50) - equal)

    row = only_group(moves)

    assert (row["allocation_error"], row["efficiency"]) == pytest.approx(
        (errors.mean(), efficiency.mean())
    )
    assert row["final_allocation_error"] == pytest.approx(errors[12])
    assert row["final_efficiency"] == pytest.approx(efficiency[12])
    assert row["penalty"] == pytest.approx(moves["penalty"].abs().mean())
    assert row["bid_gap"] == pytest.approx(moves["action"].mean() - 88.1405 + 8 / 3, abs=1e-3)


def test_best_response_bots_always_move_toward_the_best_reply_and_random_ones_do_not():
    toward = {
        bots: only_group(people("groves_ledyard", rounds=12, bots=bots))["toward_best_reply"]
        for bots in ("best_response", "random")
    }

    assert toward["best_response"] == 1 > toward["random"]


@pytest.mark.parametrize("turns", ["all", "one"])
def test_match_rates_follow_from_the_rows(turns, tmp_path):
    moves = people("dating_two_sided", rounds=60, turns=turns)
    proposers = moves.query("role == 'proposer'")
    by_rank = proposers.groupby("rank")[["offered", "accepted"]].sum()
    rank_of_seat = moves.groupby("seat")["rank"].first()

    row = only_group(moves)
    nashlab.analyze(moves, tmp_path, only="describe")

    rates = by_rank["accepted"] / by_rank["offered"]
    assert row["match_rate"] == pytest.approx(by_rank["accepted"].sum() / by_rank["offered"].sum())
    assert (row["loser_match_rate"], row["loser_dates"]) == pytest.approx(
        (rates[4], by_rank.accepted[4])
    )
    assert row["chose_best"] == pytest.approx((moves["action"].map(rank_of_seat) == 1).mean())
    assert pd.read_csv(tmp_path / "ranks.csv")["match_rate"].tolist() == pytest.approx(
        rates.tolist()
    )


def test_each_group_counts_once_however_long_it_played():
    moves = people("market_entry_full", groups=5, rounds=40).query("group > 1 or round <= 4")
    of_groups = moves.groupby("group")["entrants"].mean()

    row = nashlab.describe(moves).set_index("statistic").loc["entrants"]

    interval = stats.ttest_1samp(of_groups, 0).confidence_interval()
    assert (row["groups"], row["mean"]) == (5, pytest.approx(of_groups.mean()))
    assert (row["low"], row["high"]) == pytest.approx(tuple(interval))


def test_the_share_of_sorted_groups_has_an_exact_interval():
    plays = (["EEOOOO"] * 20, ["EEEOOO"] * 20, ["EOOOOO"] * 20)
    moves = pd.concat(typed(*play, names=ENTRY, group=n) for n, play in enumerate(plays, 1))

    table = nashlab.describe(moves, "market_entry_full", rounds=20).set_index("statistic")

    exact = stats.binomtest(1, 3).proportion_ci()
    assert table.loc["sorted", ["low", "high"]].tolist() == pytest.approx(list(exact))


@pytest.mark.parametrize("preset", ["minority_lab", "market_entry_full", "rpsd_unstable_high"])
def test_equilibrium_bots_meet_every_benchmark(preset):
    table = nashlab.describe(people(preset, groups=60, rounds=80, bots="nash"))

    predicted = table.dropna(subset="benchmark")
    assert len(predicted) >= 2
    assert ((predicted["mean"] - predicted["benchmark"]).abs() < 4 * predicted["se"]).all()


def test_only_human_rows_count_as_people_and_groups_with_bots_stand_apart():
    moves = people("rpsd_stable_high", groups=3, rounds=20)
    moves.loc[(moves["group"] == 1) & (moves["seat"] == 1) & (moves["round"] > 5), "actor"] = (
        "stand_in"
    )
    moves.loc[(moves["group"] == 2) & (moves["seat"] > 2) | (moves["group"] == 3), "actor"] = "bot"
    counted = moves.query("actor == 'human' or group == 3")
    dumb = (counted["action"] == "dumb").groupby(counted["group"]).mean()

    groups = nashlab.describe(moves, by="group")
    players = nashlab.describe(moves, by="player")

    assert groups["population"].tolist() == ["people", "people with bots", "bots"]
    assert groups["share_dumb"].tolist() == pytest.approx(dumb.tolist())
    assert groups["payoff"].tolist() == pytest.approx(
        counted.groupby("group")["payoff"].mean().tolist()
    )
    assert players["moves"].tolist() == counted.groupby(["group", "seat"]).size().tolist()


def test_an_unknown_table_is_refused_with_the_choices():
    with pytest.raises(nashlab.UserError, match="player"):
        nashlab.describe(people("minority_lab", rounds=2), by="players")
