from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from nashlab.analysis.clusters.bot import fitted_cluster_bot
from nashlab.analysis.clusters.moves import cluster_counts, move_clusters

import nashlab
from tests.analysis.reading.plays import only_sample, saved, shuffled, simulated, table_1

NOISY = {"bots": "best_response(noise=4) + random + fixed_bid", "rounds": 30, "groups": 6}


@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_table_1_gives_the_papers_three_clusters(name, tmp_path):
    clusters = nashlab.cluster(saved(shuffled(table_1()), tmp_path / name))
    assert clusters[["group", "round", "seat", "cluster"]].to_numpy().tolist() == [
        [27, 2, 1, "D|UD|D|UD|D"],
        [27, 2, 2, "U|DD|U|DD|D"],
        [27, 2, 3, "D|DU|D|DU|S"],
    ]
    assert clusters.attrs["notes"] == []


def test_a_cluster_is_put_into_words():
    assert move_clusters(only_sample(table_1())).words("U|DD|U|DU|D") == (
        "own allocation rose, the others' allocations both fell, own gain rose, "
        "the others' gains fell and rose; then the player lowered the bid"
    )


@pytest.mark.parametrize("seats", [3, 4, 10])
def test_signatures_are_those_of_a_plain_loop_over_the_rows(seats):
    moves = simulated("groves_ledyard", seats=seats, **NOISY | {"groups": 2})
    rows = {(row.group, row.round, row.seat): row for row in moves.itertuples()}

    def letter(name, group, number, seat):
        now, before = (getattr(rows[group, at, seat], name) for at in (number, number - 1))
        return "S" if abs(now - before) <= 1e-9 else "U" if now > before else "D"

    expected = []
    for group, number, seat in product((1, 2), range(2, 30), range(1, seats + 1)):
        others = [other for other in range(1, seats + 1) if other != seat]
        parts = [
            "".join(letter(name, group, number, each) for each in whose)
            for name in ("allocation", "payoff")
            for whose in ([seat], others)
        ]
        expected.append("|".join([*parts, letter("action", group, number + 1, seat)]))
    assert nashlab.cluster(moves)["cluster"].tolist() == expected


def test_moves_in_which_no_allocation_changed_are_counted():
    clusters = move_clusters(only_sample(simulated("groves_ledyard", bots="fixed_bid")))
    assert clusters.histogram.to_dict() == {"S|SS|S|SS|S": 18}
    assert clusters.possible == 972 + 81


def three_rounds(preset, settings=None, **columns):
    """Class the middle round of a game, given as a row of seats for each round."""
    seats = len(columns["action"][0])
    moves = pd.DataFrame(
        {
            "round": np.repeat([1, 2, 3], seats),
            "seat": np.tile(np.arange(1, seats + 1), 3),
            **{name: [cell for row in rows for cell in row] for name, rows in columns.items()},
        }
    )
    return nashlab.cluster(moves, preset, seats=seats, **settings or {})["cluster"].tolist()


def test_minority_moves_are_classed_by_side_result_and_crowd():
    classed = three_rounds("minority_lab", action=["ABB", "AAB", "BAB"])
    assert classed == ["A|L|U|C", "A|L|U|K", "B|W|U|K"]


def test_entry_moves_are_classed_against_the_other_option():
    classed = three_rounds("market_entry_full", action=["OOOO", "EEEO", "EOOE"])
    assert classed == ["E|L|U|K", "E|L|U|C", "E|L|U|C", "O|W|U|C"]


def test_rps_moves_are_classed_by_result_and_reply():
    assert three_rounds("rpsd_unstable_high", action=["RR", "RP", "SP"]) == ["R|L|D|B", "P|W|U|K"]
    assert three_rounds("rpsd_unstable_high", action=["RR", "RR", "DP"]) == ["R|T|S|O", "R|T|S|B"]


def test_dating_moves_are_classed_by_the_offer_and_the_next_partner():
    classed = three_rounds(
        "dating_paper",
        {"middle": 0.5},
        action=[(3, 3, 1, 1), (3, 4, 1, 1), (4, 4, 1, 1)],
        rank=[(1, 2, 2, 1)] * 3,
        accepted=[(1, 0, 1, 0), (0, 1, 0, 1), (0, 0, 0, 0)],
    )
    assert classed == ["P|R|D|U", "P|M|U|S"]


def test_a_stand_ins_move_is_neither_situation_nor_response():
    moves = simulated("minority_lab", groups=1, rounds=7)
    missed = (moves["round"] == 4) & (moves["seat"] == 1)
    clusters = nashlab.cluster(moves.assign(actor=np.where(missed, "stand_in", "human")))
    assert clusters.query("seat == 1")["round"].tolist() == [2, 5, 6]
    assert clusters.query("seat == 2")["round"].tolist() == [2, 3, 4, 5, 6]


def test_counts_by_group_add_up_to_the_histogram():
    sample = only_sample(simulated("rps_b", rounds=12, groups=3))
    counts = cluster_counts(sample)
    assert counts.sum(axis=1).tolist() == [120] * 3
    assert counts.sum().to_dict() == move_clusters(sample).histogram.to_dict()


def test_merging_drops_as_few_criteria_as_it_takes():
    moves = simulated("groves_ledyard", seats=4, **NOISY | {"bots": "random"})
    clusters = move_clusters(only_sample(moves))
    signatures = [text.split("|") for text in clusters.table()["cluster"]]

    def largest_share(kept):
        merged = Counter(tuple(np.compress([*kept, True], parts)) for parts in signatures)
        return max(merged.values()) / len(signatures)

    enough = [kept for kept in product((0, 1), repeat=4) if largest_share(kept) > 0.1]
    merged = clusters.merged()
    kept = tuple(int(each.name not in merged.dropped) for each in clusters.criteria[:-1])
    assert clusters.significant == []
    assert kept in enough
    assert sum(kept) == max(map(sum, enough))
    assert merged.shares.iloc[0] == largest_share(kept)
    assert merged.significant[0].count("*") == len(merged.dropped)


def test_clusters_are_not_merged_where_one_is_significant():
    assert move_clusters(only_sample(table_1())).merged().dropped == ()


def responses(moves):
    """Count the responses to each situation that a seat can see."""
    parts = nashlab.cluster(moves)["cluster"].str.split("|", expand=True)
    return pd.crosstab(parts[0] + parts[1] + parts[2], parts[4])


def test_the_fitted_table_drives_the_cluster_bot():
    def rule(table, step=2):
        return {"bots": f'cluster(table="{table}", step={step})', "rounds": 20, "groups": 60}

    situations = ["U|DD|U", "D|UU|D", "U|DU|U", "U|UD|U", "D|DU|D", "D|UD|D"]
    counts = [(7, 2, 1), (1, 1, 8), (2, 6, 2), (5, 0, 5), (3, 3, 4), (1, 8, 1)]
    table = " ".join(
        f"{situation}|*|{letter}:{count}"
        for situation, row in zip(situations, counts, strict=True)
        for letter, count in zip("DSU", row, strict=True)
        if count
    )
    fitted = fitted_cluster_bot(only_sample(simulated("groves_ledyard", **rule(table))))
    replayed = responses(simulated("groves_ledyard", seed=2, **rule(fitted.table)))
    assert 2 in fitted.step
    for situation, row in zip(situations, counts, strict=True):
        seen = replayed.loc[situation.replace("|", "")]
        assert seen.sum() > 100
        assert (seen / seen.sum()).tolist() == pytest.approx(np.divide(row, 10), abs=0.12)


def test_table_1_becomes_a_value_for_bots():
    bot = fitted_cluster_bot(only_sample(table_1()))
    assert sorted(bot.table.split()) == ["D|DU|D|*|S:1", "D|UD|D|*|D:1", "U|DD|U|*|D:1"]
    assert set(bot.step) == {2, 10}
    assert set(simulated("groves_ledyard", bots=repr(bot))["model"]) == {"cluster"}


@pytest.mark.parametrize(
    ("preset", "settings"), [("minority_lab", {}), ("groves_ledyard", {"information": "own"})]
)
def test_no_bot_is_fitted_where_it_could_not_play(preset, settings):
    assert fitted_cluster_bot(only_sample(simulated(preset, **settings))) is None
