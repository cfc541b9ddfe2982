from collections import Counter

import pytest

from games.chance import GroupKey
from games.design import Design, load_game
from games.errors import UserError
from games.presets import PRESETS


def configs(design):
    return [game.config() for treatment in design.treatments for game in treatment.games]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_survives_the_form_and_the_export(name):
    design = Design(name, {})
    assert configs(Design(name, PRESETS[name].form_values)) == configs(design)
    for game in design.treatments[0].games:
        assert "auto" not in game.config().values()
        assert load_game(name, game.name, game.config()).config() == game.config()


@pytest.mark.parametrize(
    ("preset", "values", "message"),
    [
        ("minority", {}, "Unknown preset 'minority'"),
        ("minority_lab", {"seats": "4"}, "odd number of seats, not 4"),
        ("minority_lab", {"seat": 5}, "Unknown setting 'seat'. Did you mean 'seats'?"),
        ("minority_lab", {"capacity": 5}, "Unknown setting 'capacity'"),
        ("minority_lab", {"rounds": 10**9}, "rounds='1000000000' is refused.*1000000"),
        ("minority_lab", {"rounds": "2.5"}, "rounds='2.5' is refused.*integer"),
        ("minority_lab", {"rounds": True}, "rounds='True' is refused"),
        ("minority_lab", {"history": 0}, "history='0' is refused.*or 'all'"),
        ("minority_lab", {"information": "none"}, "'own', 'aggregate' or 'full'"),
        ("minority_lab", {"seed": -1}, "seed='-1' is refused"),
        ("minority_lab", {"labels": "A, A"}, "give 2 different labels"),
        ("minority_lab", {"labels": "Left"}, "give 2 different labels"),
        ("minority_lab", {"people_per_group": 6}, "a group has 5 seats for people"),
        ("minority_lab", {"treatments": "own | full"}, "'own' is not of the form KEY=VALUE"),
        ("minority_lab", {"treatments": "seed=1 | seed=2"}, "seed holds for the whole session"),
        ("minority_lab", {"treatments": "history=1|history = 1"}, "lists 'history=1' twice"),
        ("minority_lab", {"treatments": "seats=3 | seats=4"}, "odd number of seats"),
        ("market_entry_full", {"capacity": "nan"}, "capacity='nan' is refused.*finite"),
        ("rps_a", {"matrix": "[[1, 2], [3]]"}, "row 2 has 1 entries"),
        ("rps_a", {"matrix": "[[1, 2], [3, NaN]]"}, "finite"),
        ("rps_a", {"matrix": "1 2; 3 4"}, "JSON rows"),
        ("rps_a", {"matrix": "[" * 100_000}, "JSON rows"),
        ("rps_a", {"seats": 5}, "even number of seats"),
        ("groves_ledyard", {"seats": 11}, "3 to 10 seats"),
        ("groves_ledyard", {"types": "1, 9"}, "types has 2 numbers, but seats is 3"),
        ("groves_ledyard", {"start": "1, 2, 3"}, "start must add up to the resource, 115"),
        ("dating_paper", {"seats": 7}, "even number of seats"),
        ("dating_paper", {"high": 1, "low": 0.9}, "set middle yourself"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(preset, values, message):
    with pytest.raises(UserError, match=message):
        Design(preset, values)


def test_treatments_may_hold_commas_and_bars_of_their_own():
    bots = "cluster(table='D|UD|D|UD|S:3', step=2)"
    design = Design("groves_ledyard", {"treatments": f"types=1,4,9, bots={bots} | beta=0.001"})
    first, second = configs(design)
    assert (first["types"], first["bots"], second["beta"]) == ("1, 4, 9", bots, 0.001)


def test_treatments_are_balanced_for_any_number_of_groups_and_dealt_at_random():
    design = Design("minority_lab", {"seed": 1, "treatments": "history=1|history=2|history=3"})
    dealt = [design.treatment_of(GroupKey(1, group)).name for group in range(1, 31)]
    for groups in range(3, 31):
        counts = Counter(dealt[:groups]).values()
        assert max(counts) - min(counts) <= 1
    assert len(set(dealt[::3])) == 3


def test_in_a_sequence_a_prefix_picks_the_game_and_a_variant_outranks_it():
    values = {"rounds": 7, "entry_rounds": 9, "entry_capacity": 3}
    minority, entry = configs(Design("minority_then_entry", values))
    assert (minority["rounds"], entry["rounds"], entry["capacity"]) == (7, 9, 3)
    varied = configs(Design("minority_then_entry", values | {"treatments": "rounds=2"}))
    assert [config["rounds"] for config in varied] == [2, 2]


def test_a_seed_is_drawn_when_none_is_given():
    assert len({Design("minority_lab", {}).seed for _ in range(3)}) == 3
