"""Installed from a wheel or a git URL, nashlab works from any folder, beside a user's own files."""

import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.server import LabServer, clean_environment


def run(*command, cwd):
    result = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, folder):
    """The programs of a new environment with `source` in it.

    It borrows our dependencies, to need no network. Python does not read the .pth files of a
    borrowed folder, so the checkout stays out of sight.
    """
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = [
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--ignore-installed",
        "--no-compile",
    ]
    run(folder / "bin/python", "-m", "pip", "install", *options, source, cwd=folder)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(project):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=project)
    return next(project.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("from-wheel"))


@pytest.fixture(scope="module")
def from_git(project, tmp_path_factory):
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=0",
    ]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run("git", *identity, *command, cwd=project)
    return install(f"git+{project.as_uri()}", tmp_path_factory.mktemp("from-git"))


def test_the_wheel_claims_one_name_and_holds_no_tests(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"nashlab"}
    assert [name for name in names if "/tests/" in name or "sqlite3" in name] == []


@pytest.mark.parametrize("installed", ["from_wheel", "from_git"])
def test_serve_and_simulate_work_in_a_folder_full_of_namesakes(installed, request, tmp_path):
    nashlab = request.getfixturevalue(installed) / "nashlab"
    for name in ("settings", "analysis", "games", "lab"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")

    run(nashlab, "simulate", "minority_lab", "--set", "rounds=3", "-o", "moves.csv", cwd=tmp_path)
    assert len((tmp_path / "moves.csv").read_text().splitlines()) == 1 + 3 * 5

    with LabServer(tmp_path, command=[nashlab, "serve", "--port", "{port}"], cwd=tmp_path) as lab:
        lab.create_session("minority_lab", 5, room="lab")
        page = lab.visitor().get("/room/lab?participant_label=PC01&welcome_page_ok=1")
        assert (page.status_code, "/p/" in page.url) == (200, True)
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert files
        assert all(lab.visitor().get(file).ok for file in files)
    assert not list(nashlab.parent.parent.rglob("*.sqlite3"))


@pytest.mark.parametrize("script", ["analysis.py", "bots.py"])
def test_a_researchers_script_may_share_a_name_with_our_packages(from_wheel, tmp_path, script):
    (tmp_path / script).write_text(
        "import nashlab\n"
        "nashlab.simulate('minority_lab', rounds=3, seed=1).to_csv('moves.csv', index=False)\n"
        "print(len(nashlab.read_moves('moves.csv')))\n"
    )
    assert run(from_wheel / "python", script, cwd=tmp_path) == "15\n"


@pytest.mark.parametrize("imports", ["analysis, nashlab", "nashlab, analysis"])
def test_a_researchers_own_analysis_module_stays_theirs(from_wheel, tmp_path, imports):
    (tmp_path / "analysis.py").write_text("import nashlab\nOWNER = 'researcher'")
    script = f"import {imports}, nashlab.analysis as ours; print(analysis.OWNER, ours.__file__)"
    owner, ours = run(from_wheel / "python", "-c", script, cwd=tmp_path).split()
    assert owner == "researcher"
    assert Path(ours).is_relative_to(from_wheel.parent)


def test_importing_nashlab_loads_no_heavy_library(from_wheel, tmp_path):
    script = "import sys, nashlab.cli; from nashlab import serve; print(*sys.modules)"
    loaded = run(from_wheel / "python", "-c", script, cwd=tmp_path).split()
    assert not {"numpy", "pandas", "otree"}.intersection(loaded)
