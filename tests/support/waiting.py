"""Waiting for what a server does in the background."""

import time

from tests.support.server import PATIENCE_SECONDS


def eventually(read):
    """Poll until `read` gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := read()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value
