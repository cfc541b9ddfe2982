"""The bridge leans on oTree's insides. When one changes, reread the modules named beside it."""

import ast
import hashlib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.server import CHECKOUT

OTREE = Path(find_spec("otree").origin).parent
BRIDGE = CHECKOUT / "lab/otree_bridge"

# oTree's file: (the start of its SHA-256, the bridge's modules that rely on it)
RELIED_ON = {
    "asgi.py": ("7f1caf7722", "access gate"),
    "bots/runner.py": ("f1b66bc785", "creation"),
    "channels/consumers.py": ("f1d6842102", "arrivals creation exports"),
    "channels/routing.py": ("df7aa00c37", "gate"),
    "channels/utils.py": ("ea0706cb9b", "arrivals loop"),
    "checks.py": ("292609c9b8", "folders"),
    "cli/bots.py": ("358368d1a4", "folders"),
    "cli/devserver_inner.py": ("8544101746", "launch"),
    "cli/prodserver1of2.py": ("3f81b99a2e", "launch"),
    "common.py": ("c6048ebce1", "access admin_pages folders"),
    "common2.py": ("b928797342", "static_files"),
    "constants.py": ("a4671c67f6", "folders"),
    "currency.py": ("33fcae2edf", "sessions"),
    "database.py": ("033864a693", "creation database places"),
    "export.py": ("eeaac7ff93", "admin_pages exports"),
    "main.py": ("b788b888ee", "launch"),
    "middleware.py": ("6db562b892", "access database gate"),
    "models/participant.py": ("d0d20f48c0", "places sessions"),
    "models/player.py": ("59648f64f4", "sessions"),
    "models/session.py": ("0721748d97", "sessions"),
    "models_concrete.py": ("edd410e3f5", "sessions"),
    "room.py": ("9695f7359a", "arrivals"),
    "session.py": ("51c59cee0b", "creation settings_form"),
    "settings.py": ("53a54dbc86", "folders"),
    "templating/loader.py": ("fe1c9035a8", "admin_pages folders"),
    "templating/template.py": ("68b319d4fb", "admin_pages"),
    "urls.py": ("1c00da890a", "gate"),
    "views/admin.py": ("aff4b4aad5", "admin_pages"),
    "views/cbv.py": ("efeb95d591", "admin_pages exports creation"),
    "views/export.py": ("9c723ad066", "exports"),
    "views/participant.py": ("5d6ef4ad0e", "arrivals"),
    "views/rest.py": ("87adcc2bb3", "creation"),
    "views/room.py": ("22dd7b5610", "admin_pages"),
}


@pytest.mark.parametrize("file", RELIED_ON)
def test_otree_is_as_the_bridge_knows_it(file):
    digest, modules = RELIED_ON[file]
    found = hashlib.sha256((OTREE / file).read_text("utf-8").encode()).hexdigest()
    assert found[:10] == digest, f"oTree's {file} has changed: check {modules}"


def otree_imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names if name.name.split(".")[0] == "otree")
        elif isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "otree":
            yield node.module


def test_every_bridge_module_that_uses_otree_is_listed():
    listed = {module for _, modules in RELIED_ON.values() for module in modules.split()}
    assert {path.stem for path in BRIDGE.glob("*.py") if any(otree_imports(path))} == listed


def test_only_the_bridge_uses_more_than_the_public_api():
    # benchmarks/ also holds plain oTree projects, as peers.
    folders = {init.parent.name for init in CHECKOUT.glob("*/__init__.py")} - {
        "tests",
        "benchmarks",
    }
    sources = [path for folder in folders for path in (CHECKOUT / folder).rglob("*.py")]
    outside = [path for path in sources if BRIDGE not in path.parents]
    assert {name for path in outside for name in otree_imports(path)} == {"otree.api"}
