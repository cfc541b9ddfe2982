"""oTree's settings. They override its environment switches, so that no real server is left open."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

from games.errors import UserError
from games.presets import session_configs
from nashlab.data_folder import claim_data_folder
from nashlab.imports import PROJECT

# oTree's command line announces the command in these variables before it loads this file.
_PRODSERVER = "USE_TIMEOUT_WORKER" in os.environ
_DEVSERVER = "USE_TEMPLATE_RELOADER" in os.environ
_IN_MEMORY = bool(os.environ.get("OTREE_IN_MEMORY"))  # devserver and `otree test`

# No command keeps data where `otree zip` would pack it, and no trial touches real data.
if _IN_MEMORY:
    os.environ.pop("DATABASE_URL", None)
try:
    if _IN_MEMORY and _DEVSERVER:
        DATA_FOLDER = claim_data_folder(PROJECT / "__temp_devserver")
    elif _IN_MEMORY:
        _scratch = tempfile.TemporaryDirectory(prefix="nashlab-", ignore_cleanup_errors=True)
        DATA_FOLDER = claim_data_folder(Path(_scratch.name))
    elif _PRODSERVER:
        DATA_FOLDER = claim_data_folder(None)
    else:  # `nashlab serve` has moved into its folder already, and other commands serve nothing
        DATA_FOLDER = Path.cwd()
except UserError as error:
    sys.exit(str(error))

_HOSTS = {argument.rpartition(":")[0] for argument in sys.argv[2:] if ":" in argument}
_DEVSERVER_ON_LOOPBACK = _DEVSERVER and _IN_MEMORY and _HOSTS.issubset({"127.0.0.1", "localhost"})

AUTH_LEVEL = None if _DEVSERVER_ON_LOOPBACK else "STUDY"
DEBUG = False
ADMIN_USERNAME = "admin"
ADMIN_PASSWORD = os.environ.get("OTREE_ADMIN_PASSWORD") or secrets.token_urlsafe()
SECRET_KEY = os.environ.get("OTREE_SECRET_KEY") or secrets.token_urlsafe()

LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"  # never shown: each session has its `currency`
REAL_WORLD_CURRENCY_DECIMAL_PLACES = 2
USE_POINTS = False  # oTree rounds points to whole numbers

SESSION_CONFIGS = session_configs()
# oTree would pay its fee to unused places too, so the show-up fee is part of the payoff instead.
SESSION_CONFIG_DEFAULTS = {"participation_fee": 0, "real_world_currency_per_point": 1}

_OWN_LABELS = DATA_FOLDER / "lab.txt"
ROOMS = [
    {"name": "classroom", "display_name": "Classroom (anyone with the address)"},
    {
        "name": "lab",
        "display_name": "Lab (labelled computers)",
        "participant_label_file": _OWN_LABELS
        if _OWN_LABELS.exists()
        else PROJECT / "_rooms/lab.txt",
        "use_secure_urls": True,  # lists a signed link per computer: see otree_bridge/places.py
    },
]

DEMO_PAGE_TITLE = "nashlab"
DEMO_PAGE_INTRO_HTML = """
<p>Pick a game to try it yourself.</p>
<p>For a real session, open the <a href="/room_without_session/classroom">classroom</a>
or the <a href="/room_without_session/lab">lab</a>.</p>
"""
