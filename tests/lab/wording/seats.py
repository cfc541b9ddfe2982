"""What the person in a seat reads, made without a server."""

import html
import re
import runpy
from types import SimpleNamespace

import pytest

from games.design import Design
from games.presets import PRESETS
from games.settings import INFORMATION_LEVELS
from lab.wording import instructions_for, quiz_for, register_wording, seat_view
from records.session import GameRecord, GroupRecord, PersonRecord
from tests.support.server import CHECKOUT

# Importing an app would start oTree.
for app in {stage.game.name for preset in PRESETS.values() for stage in preset.stages}:
    register_wording(app, runpy.run_path(CHECKOUT / app / "wording.py")["WORDING"])

UNUSUAL = [
    ("minority_lab", {"seats": 3, "payoff": "sign", "rounds": 1}),
    ("minority_lab", {"seats": 201, "payoff": "linear", "pay": "drawn", "paid_rounds": 100}),
    ("market_entry_full", {"seats": 2, "capacity": -3, "slope": 0.37, "block": 30}),
    ("market_entry_full", {"seats": 200, "capacity": 77.7, "pay": "last"}),
    ("route_choice", {"side_slope": 0, "pay": "block", "block": 2, "paid_rounds": 2}),
    ("el_farol", {"seats": 2}),
    ("el_farol", {"seats": 9, "capacity": 9}),
    ("rps_a", {"seats": 2, "matrix": "[[1, 1], [1, 1]]"}),
    ("rps_b", {"matrix": "[[0, -1.5], [2.25, 7]]", "exchange_rate": 0.001}),
    ("groves_ledyard", {"seats": 10, "resource": 1, "beta": 2, "end_when_all_keep": False}),
    ("groves_ledyard_full", {"resource": 9000, "start": "0, 1000, 8000", "types": "0, 2.5, 7"}),
    ("dating_paper", {"seats": 4, "turns": "one", "gamma": 0, "middle": 0.3, "noise": 0}),
    ("dating_two_sided", {"seats": 20, "winners": "date", "dating_frame": True}),
    ("dating_two_sided", {"gamma": 1}),
]

every_design = pytest.mark.parametrize(
    ("preset", "settings"), [*((name, {}) for name in PRESETS), *UNUSUAL], ids=str
)


class Seat:
    def __init__(self, preset, settings, seat=0, people=1, stage=0):
        design = Design(preset, {"seed": 1, **settings})
        treatment = design.treatments[0]
        games = [GameRecord(game, [], [], game.payoff_floor) for game in treatment.games]
        group = GroupRecord(1, treatment.name, games)
        person = PersonRecord("code", "", 0, group=group, seat=seat)
        group.people = {(seat + n) % games[0].game.seats: person for n in range(people)}
        self.game, self.number = games[stage].game, seat
        self.view = seat_view(person, stage, SimpleNamespace(settings=design.session))
        self.html, self.quiz = instructions_for(self.view), quiz_for(self.view)
        self.text = html.unescape(re.sub(r"<[^>]+>", " ", self.html))

    def table(self):
        """The rows of the instructions' table, without its titles."""
        rows = re.findall(r"<tr>(.*?)</tr>", self.html)[1:]
        return [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in rows]

    def everything_sent(self):
        return self.html, self.quiz, self.view.for_page()


def seats_of(preset, settings):
    """The first and the last seat that a person may have, in every game and treatment."""
    for information in INFORMATION_LEVELS:
        values = {**settings, "information": information}
        for stage, game in enumerate(Design(preset, values).treatments[0].games):
            for seat in (0, game.seats_for_people[-1]):
                yield Seat(preset, values, seat, stage=stage)


def numbers_in(text):
    return [float(found.replace("−", "-")) for found in re.findall(r"−?\d+(?:\.\d+)?", text)]
