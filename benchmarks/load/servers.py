"""Servers in temporary folders, and what they use of the machine."""

import ctypes
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.environments import Peer
from tests.support.server import LabServer

PEER_PROJECTS = Path(__file__).parents[1] / "peers"


@contextmanager
def our_server(database_url: str | None = None) -> Iterator[LabServer]:
    """`nashlab serve`, with default settings."""
    with tempfile.TemporaryDirectory() as folder, LabServer(folder, database_url) as server:
        yield server


@contextmanager
def project_copy(name: str) -> Iterator[Path]:
    """A peer's project in a folder of its own, since the peers keep their data beside the code."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copytree(PEER_PROJECTS / name, Path(folder, name)))


@contextmanager
def peer_server(peer: Peer, project: Path, command: list[str], **env: str) -> Iterator[LabServer]:
    env["PATH"] = str(peer.programs())
    with LabServer(project.parent, env=env, command=command, cwd=project) as server:
        try:
            yield server
        finally:
            # oTree's process for page timeouts would outlive it.
            for child in psutil.Process(server.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    child.terminate()


def query(database: Path, statement: str) -> list[tuple]:
    """Read what a server has committed."""
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(statement).fetchall()


def cpu_seconds(server: LabServer) -> float:
    """Give the time that all threads of the server's process have run, the kernel's included."""
    # Linux's clock of another process. Unlike `psutil`'s 10 ms ticks, it counts nanoseconds.
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def megabytes(server: LabServer) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
