"""Lets oTree work in the data folder. Left alone, it seeks code and data in one directory."""

import os
from contextlib import chdir
from pathlib import Path

import otree.checks
import otree.cli.bots
import otree.common
import otree.templating
from otree import settings
from otree.constants import AUTO_NAME_BOTS_EXPORT_FOLDER
from otree.templating import ibis_loader
from starlette.responses import Response

from .patching import replace

BRIDGE = Path(__file__).resolve().parent
PROJECT = BRIDGE.parent.parent


def render(template: str, **context: object) -> Response:
    """A page from oTree's template engine, which escapes nothing unless told: `{{ x|escape }}`."""
    page: Response = otree.templating.render(template, context)
    return page


def install() -> None:
    with chdir(PROJECT):
        for app in settings.OTREE_APPS:
            otree.common.is_noself(app)  # reads the app's file by a relative path, once
    template_folders = [PROJECT / folder for folder in ibis_loader.dirs]
    replace(
        ibis_loader, "dirs", [*template_folders, PROJECT / "lab/templates", BRIDGE / "templates"]
    )
    _run_checks_in_project()
    _keep_test_exports_in(Path.cwd())
    os.chdir(settings.DATA_FOLDER)


def _run_checks_in_project() -> None:
    """`otree devserver` begins by checking the apps' files, by relative paths."""
    find_problems = otree.checks.get_checks_output

    def find_problems_in_project() -> object:
        with chdir(PROJECT):
            return find_problems()

    replace(otree.checks, "get_checks_output", find_problems_in_project)


def _keep_test_exports_in(start: Path) -> None:
    """`otree test --export` means the folder in which it was typed, not our temporary one."""
    run_bots = otree.cli.bots.run_all_bots_for_session_config

    def run_bots_exporting_to_start(export_path: str | None, **options: object) -> None:
        folder = "__temp_bots" if export_path == AUTO_NAME_BOTS_EXPORT_FOLDER else export_path
        run_bots(export_path=folder and start / folder, **options)

    replace(otree.cli.bots, "run_all_bots_for_session_config", run_bots_exporting_to_start)
