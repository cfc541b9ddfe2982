"""Instructions, quiz and the page's view do not change with anything that is hidden from a seat."""

import json
import re

import pytest

from games.settings import INFORMATION_LEVELS
from tests.lab.wording.seats import Seat, every_design, seats_of


@every_design
def test_seed_bot_models_and_other_treatments_leave_no_trace(preset, settings):
    # The seed also deals the dating game's values.
    hidden = {"seed": 918273645, "bots": "random", "treatments": "history=all | history=777"}
    pairs = zip(seats_of(preset, settings), seats_of(preset, settings | hidden), strict=True)
    for one, other in pairs:
        assert one.everything_sent() == other.everything_sent()


@every_design
def test_neither_treatment_nor_preset_nor_theory_is_named(preset, settings):
    framing = r"treatment|aggregate|information|stable|equilibri|minority|market|groves|parrondo"
    for seat in seats_of(preset, settings):
        page = json.dumps({**seat.view.for_page(), "game": None})
        assert re.findall(framing, f"{seat.html} {seat.quiz} {page}".lower()) == []


@pytest.mark.parametrize(
    ("preset", "other_rule"),
    [
        ("market_entry_full", {"capacity": 4.5, "outside": 11, "slope": 0.7}),
        ("el_farol", {"capacity": 3}),
        # The lowest payoff is kept, since the instructions must say what a missed round counts.
        ("route_choice", {"main_time": 1, "main_slope": 0.5, "side_time": 30, "side_slope": 2}),
    ],
)
@pytest.mark.parametrize("information", INFORMATION_LEVELS)
def test_the_entry_rule_is_told_in_all_treatments_but_own(preset, other_rule, information):
    one, other = (Seat(preset, {"information": information, **rule}) for rule in ({}, other_rule))
    assert (one.everything_sent() == other.everything_sent()) == (information == "own")


@pytest.mark.parametrize("preset", ["groves_ledyard", "groves_ledyard_full"])
@pytest.mark.parametrize("information", INFORMATION_LEVELS)
def test_a_seat_learns_its_own_type_and_no_other(preset, information):
    def sent(types):
        return Seat(preset, {"information": information, "types": types}, 1).everything_sent()

    assert sent("1, 9, 25") == sent("70, 9, 0") != sent("1, 8, 25")


@pytest.mark.parametrize("preset", ["minority_classroom", "dating_paper"])
def test_undisclosed_bots_cannot_be_counted(preset):
    alone, together = (Seat(preset, {"disclose_bots": False}, people=n) for n in (1, 4))
    assert alone.everything_sent() == together.everything_sent()
    assert "are bots" not in alone.text


def test_dates_are_matches_unless_the_frame_is_on():
    for seat in seats_of("dating_two_sided", {}):
        assert not re.search(r"\bdat(e|ing)", f"{seat.html} {seat.quiz}")
    assert "offers them a date" in Seat("dating_two_sided", {"dating_frame": True}).text
