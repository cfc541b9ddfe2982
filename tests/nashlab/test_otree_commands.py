"""The checkout is an ordinary oTree project."""

import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.server import LabServer, clean_environment

OTREE = Path(sys.executable).with_name("otree")


def otree(project, *arguments, **env):
    return subprocess.run(
        [OTREE, *arguments],
        cwd=project,
        env=clean_environment(**env),
        capture_output=True,
        text=True,
        check=False,
    )


def test_otree_test_plays_and_exports_without_touching_real_data(project, tmp_path):
    real = {"NASHLAB_DATA": str(tmp_path / "real"), "DATABASE_URL": "postgresql://127.0.0.1:1/real"}
    result = otree(project, "test", "minority_lab", "--export", "out", **real)
    assert result.returncode == 0, result.stderr
    assert "minority_lab" in (project / "out/all_apps_wide.csv").read_text()
    assert not (tmp_path / "real").exists()


def test_devserver_runs_and_none_of_its_data_gets_into_the_zip(project, tmp_path):
    # `otree devserver` only watches files, and runs this command to serve.
    with LabServer(tmp_path, command=[OTREE, "devserver_inner", "{port}"], cwd=project) as lab:
        visitor = lab.visitor()
        wish = {
            "session_config_name": "minority_lab",
            "num_participants": 5,
            "room_name": "classroom",
        }
        assert visitor.post("/api/sessions", json=wish).ok
        assert "/p/" in visitor.get("/join?welcome_page_ok=1").url
        assert otree(project, "zip").returncode == 0
    with tarfile.open(project / "nashlab.otreezip") as archive:
        names = archive.getnames()
    assert {"settings.py", "requirements.txt", "_static"}.issubset(names)
    assert [name for name in names if "sqlite3" in name or "secrets" in name] == []
    assert list(project.rglob("secrets.json")), "the server did keep secrets in the project"


@pytest.mark.parametrize("address", ["0.0.0.0:8000", ":8000"])
def test_devserver_needs_the_login_once_it_faces_a_network(project, address):
    """Only the settings are loaded, so that the test listens nowhere."""
    script = "import settings; print(settings.AUTH_LEVEL)"
    as_devserver = clean_environment(USE_TEMPLATE_RELOADER="1", OTREE_IN_MEMORY="1")
    command = [sys.executable, "-c", script, "devserver_inner", address]
    assert subprocess.check_output(command, cwd=project, env=as_devserver, text=True) == "STUDY\n"
