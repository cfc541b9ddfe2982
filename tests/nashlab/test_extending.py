"""Carries out docs/extending.md in a copy of the checkout."""

import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.player import Person, begin, play
from tests.support.players import Session
from tests.support.server import clean_environment


def insert_after(path, anchor, text):
    before, found, after = path.read_text("utf-8").partition(anchor)
    assert found
    path.write_text(before + found + text + after, "utf-8")


@pytest.fixture(scope="module")
def extended(project):
    page = (project / "docs/extending.md").read_text("utf-8")
    files = dict(re.findall(r'```\w+ title="(.+?)"\n(.+?)```', page, re.DOTALL))
    app = shutil.copytree(project / "rps_dumb", project / "minimum_effort")
    (app / "static/rps_dumb").rename(app / "static/minimum_effort")
    insert_after(app / "__init__.py", 'NAME_IN_URL = "', "new_")

    models, presets = project / "bots/models/__init__.py", project / "games/presets.py"
    insert_after(models, "import Model\n", "from bots.models.regret import Regret\n")
    insert_after(models, "for model in (\n", "Regret,\n")
    insert_after(presets, "import Any\n", "from games.minimum_effort import MinimumEffort\n")
    insert_after(presets, "_PRESETS = (\n", files.pop("preset"))
    for name, text in files.items():
        (project / name).write_text(text, "utf-8")
    return project


def nashlab(project, command):
    command = [sys.executable, "-m", "nashlab", *command.split()]
    environment = clean_environment(PYTHONPATH=str(project))
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()


def test_the_new_model_plays_and_is_recovered(extended):
    nashlab(extended, "simulate rps_a --set bots=regret(0.3) --set rounds=40 --seed 1 -o rps.csv")
    nashlab(extended, "analyze rps.csv -o fitted --only fits --jobs 1")
    best = pd.read_csv(extended / "fitted/fits.csv").sort_values("bic").iloc[0]
    assert best.model == "regret"
    assert float(re.search(r"forgetting=([\d.]+)", best.bots)[1]) == pytest.approx(0.3, abs=0.05)


def test_the_new_game_is_simulated_and_reported(extended):
    nashlab(extended, "simulate effort --set cost=0.5 --sessions 3 --seed 1 -o effort.csv")
    assert set(pd.read_csv(extended / "effort.csv").config_cost) == {0.5}
    nashlab(extended, "analyze effort.csv -o report --jobs 1")
    assert "reinforcement" in set(pd.read_csv(extended / "report/fits.csv").model)


def test_the_new_game_is_played_in_a_browser(extended, start_server, new_page):
    server = start_server(cwd=extended, env={"PYTHONPATH": str(extended)})
    session = Session(server, "effort", 1, people=0, rounds=2, information="full", quiz=True)
    person = Person(new_page(), session)
    person.pass_quiz()
    play(begin([person]), [[0]])
    expect(person.result).to_contain_text("The lowest choice was Low.")
    nashlab(extended, f"export --data {server.data} -o live")
    moves = pd.read_csv(extended / "live/moves.csv").query("actor == 'human'")
    assert moves[["action", "payoff"]].to_numpy().tolist() == [["low", 4]]
