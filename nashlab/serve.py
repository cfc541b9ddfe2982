"""`nashlab serve`: the oTree project in this one process, working in the data folder."""

import os
import socket
import sys
from pathlib import Path

from games.errors import UserError
from nashlab.data_folder import claim_data_folder
from nashlab.imports import PROJECT


def serve(port: int, lan: bool, data: Path | None) -> None:
    """Run the lab until interrupted. Other computers can reach it only if `lan` is set."""
    with _listen(port, lan) as listener:
        folder = claim_data_folder(data)
        # Importing oTree opens db.sqlite3 in the working directory, and wants _static there.
        (folder / "_static").mkdir(exist_ok=True)
        os.chdir(folder)
        # oTree puts the working directory first on the path, unless it is there already.
        sys.path[:] = [str(PROJECT), *sys.path, str(folder)]

        from lab.otree_bridge import set_up_and_serve

        set_up_and_serve(listener)


def _listen(port: int, lan: bool) -> socket.socket:
    if not 1 <= port <= 65535:
        raise UserError(f"There is no port {port}: give --port a number from 1 to 65535.")
    try:
        return socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}): "
            "stop the program that uses it, or choose another with --port."
        ) from None
