"""The folder in which a server keeps its databases and secrets."""

import json
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from games.errors import UserError

SECRETS_FILE = "secrets.json"
# Random bytes in each secret. The password is shorter because people type it.
SECRET_BYTES = {"OTREE_ADMIN_PASSWORD": 12, "OTREE_REST_KEY": 32, "OTREE_SECRET_KEY": 32}


def data_folder(given: Path | None) -> Path:
    """The folder given, else the one in NASHLAB_DATA, else this user's own. Nothing is created."""
    folder = given or os.environ.get("NASHLAB_DATA") or user_data_path("nashlab", appauthor=False)
    return Path(folder).expanduser().resolve()


def claim_data_folder(given: Path | None) -> Path:
    """Make the folder this process's own, and put its path and secrets into the environment."""
    folder = data_folder(given)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _lock_until_exit(folder)
        stored = _stored_secrets(folder / SECRETS_FILE)
    except Timeout:
        raise UserError(
            f"Another nashlab server is using the data folder {folder}: "
            "stop it, or give this one another folder with --data or NASHLAB_DATA."
        ) from None
    except OSError as error:
        raise UserError(
            f"Cannot keep data in {folder} ({error.strerror}): "
            "give another folder with --data or NASHLAB_DATA."
        ) from None
    os.environ["NASHLAB_DATA"] = str(folder)
    for name in SECRET_BYTES:
        os.environ[name] = os.environ.get(name) or stored[name]
    return folder


@cache  # the cache keeps the lock alive; the system frees it however the process ends
def _lock_until_exit(folder: Path) -> BaseFileLock:
    lock = FileLock(folder / "server.lock")
    lock.acquire(timeout=1)  # a server that was just killed may need a moment to let go
    return lock


def _stored_secrets(path: Path) -> dict[str, str]:
    if not path.exists():
        fresh = {name: secrets.token_urlsafe(size) for name, size in SECRET_BYTES.items()}
        # A temporary file is readable by its owner only, and the rename is all or nothing.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            json.dump(fresh, file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    try:
        stored = json.loads(path.read_bytes())
        if all(isinstance(stored[name], str) and stored[name] for name in SECRET_BYTES):
            return dict(stored)
    except (ValueError, LookupError, TypeError):
        pass
    raise UserError(f"{path} is damaged or has an empty secret: delete it to get new secrets.")
