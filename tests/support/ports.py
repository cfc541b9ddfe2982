"""Free loopback ports."""

import random
import socket


def free_port():
    """A port below the range that systems give to clients, so it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
