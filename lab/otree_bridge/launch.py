"""Starts the web server in the same way for `nashlab serve`, `otree prodserver` and `devserver`."""

import gc
import logging
import os
import socket
import sys
from pathlib import Path

import otree.cli.prodserver1of2 as prodserver
import otree.main
import uvicorn
from otree import settings
from sqlalchemy.exc import ArgumentError, OperationalError

from games.errors import UserError

from . import addresses
from .loop import server_loop, shut_down, start_up
from .patching import replace
from .websocket import WebSocketConnection

# After each system call the loop must win the interpreter back from any busy thread, such as an
# export's. Python's default lets that thread keep it for 5 ms, which a broadcast pays per phone.
THREAD_SWITCH_SECONDS = 0.0002


def set_up_and_serve(listener: socket.socket) -> None:
    """Do what oTree's command line does before any command, then serve until interrupted."""
    try:
        otree.main.setup()
    except (ArgumentError, OperationalError) as error:
        cause = " ".join(str(getattr(error, "orig", error)).split())
        raise UserError(f"Cannot open the database ({cause}): check DATABASE_URL.") from None
    _serve(listener)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Since Python 3.12, uvicorn's own order waits for ever on open websockets.
        for connection in list(self.server_state.connections):
            connection.shutdown()
        await super().shutdown(sockets)


def _serve(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    addresses.note_listening_on(host)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    _allow_many_connections()
    config = uvicorn.Config(
        "otree.asgi:app",
        ws=WebSocketConnection,
        lifespan="off",
        log_config=None,
        log_level=logging.WARNING,
        access_log=False,  # addresses hold participant codes, which are as good as passwords
    )
    config.load()
    gc.freeze()  # or each full collection would stall play to look through the imported libraries

    async def serve_until_stopped() -> None:
        await start_up()
        print(_banner(port), flush=True)
        try:
            await _Server(config).serve([listener])
        finally:
            await shut_down()

    server_loop().run_until_complete(serve_until_stopped())


def _allow_many_connections() -> None:
    """macOS starts a program with room for 256 open files and Linux with 1,024: too few phones."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _banner(port: int) -> str:
    join, *others = [f"{url}/join" for url in addresses.own_urls(port)]
    if addresses.loopback_only():
        join += "  (this computer only: `nashlab serve --lan` lets others join)"
    elif others:
        join += f"  (or {', '.join(others)}: set NASHLAB_URL to choose)"
    lines = {"Admin address": f"{addresses.configured_url() or f'http://127.0.0.1:{port}'}/console"}
    if settings.AUTH_LEVEL:
        lines |= {"User name": settings.ADMIN_USERNAME, "Password": settings.ADMIN_PASSWORD}
    lines |= {"Join address": join, "Data folder": str(Path.cwd())}
    if os.environ.get("DATABASE_URL", "").startswith("postgres"):
        lines["Database"] = "PostgreSQL, from DATABASE_URL"
    rows = [f"  {name + ':':<15}{value}" for name, value in lines.items()]
    return "\n".join(["nashlab is running. Ctrl+C stops it.", *rows])


def install() -> None:
    def run_uvicorn(host: str, port: str | int, **_: object) -> None:
        try:
            listener = socket.create_server((host, int(port)))
        except OSError as error:
            sys.exit(f"Cannot listen on port {port}: {error.strerror}")
        _serve(listener)

    def handle(_command: object, addrport: str | None = None) -> None:
        run_uvicorn(*prodserver.get_addr_port(addrport))

    replace(prodserver, "run_uvicorn", run_uvicorn)
    # oTree's own also starts a process to poll for page timeouts. We keep deadlines ourselves,
    # and that process would outlive a killed server.
    replace(prodserver.Command, "handle", handle)
