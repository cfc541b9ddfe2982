"""What the findings claim, and what they hold back."""

import pandas as pd
import pytest
from nashlab.analysis.describe.sections import describe_sections
from nashlab.analysis.reading import read_study
from nashlab.analysis.report.opening import lead_of
from nashlab.analysis.sections import Caution

from tests.analysis.describe.studies import people

SORTERS = "hypothetical(initial=8, choice=logit, precision=1)"


def on_groups(moves):
    (section, *_), _ = describe_sections(read_study(moves))
    cautions = [block.text for block in section.blocks if isinstance(block, Caution)]
    return " ".join([*section.findings, *cautions])


@pytest.mark.parametrize(
    ("information", "bots", "named"),
    [("full", SORTERS, True), ("full", "random", False), ("aggregate", SORTERS, False)],
)
def test_the_sorting_gap_is_named_only_where_it_is_seen(information, bots, named):
    text = on_groups(people("market_entry_full", 3, information=information, bots=bots))

    assert ("who did what" in text) is named


def test_the_two_sided_match_rate_is_not_called_mechanical():
    assert "mechanical" not in on_groups(people("dating_two_sided", 3, rounds=12))


def test_one_short_game_is_said_to_show_little():
    text = on_groups(people("market_entry_full", rounds=3))

    assert "Nothing about learning can be concluded from 3 rounds" in text
    assert "With only 1 group" in text
    assert "±" not in text


def test_learners_in_the_unstable_game_are_said_to_cycle_toward_the_tasp():
    text = on_groups(people("rpsd_unstable_high", 4, bots="fictitious(0.9, 1)"))

    assert "The TASP was nearer" in text
    assert "cycled rock → paper → scissors, as best replies do" in text


def test_a_trend_is_reported_from_each_groups_own_halves():
    moves = pd.concat(people("groves_ledyard", 2, seed=n, rounds=n) for n in (10, 30))
    moves["config_rounds"] = 30

    assert "The allocation error fell from" in on_groups(moves)


def test_people_who_play_two_games_are_counted_once():
    study = read_study(people("minority_then_entry", 2, rounds=4))

    assert lead_of(study).startswith("80 moves by 10 people in 2 groups, over 4 rounds a game.")
