"""The peers' own environments, installed on first use into a cache outside the checkout."""

import json
import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from benchmarks.timing import Timed
from tests.support.server import CHECKOUT, clean_environment

CACHE = platformdirs.user_cache_path("nashlab-benchmarks")


@dataclass(frozen=True)
class Peer:
    name: str
    package: str
    version: str
    extras: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def programs(self) -> Path:
        """Give the environment's folder of programs, installing it if need be."""
        folder = CACHE / f"{self.package}-{self.version}-{sys.implementation.cache_tag}"
        if not (finished := folder / "installed").exists():
            print(f"Installing {self} in {folder}", file=sys.stderr)
            venv.create(folder, clear=True, symlinks=True, with_pip=True)
            packages = [f"{self.package}=={self.version}", *self.extras]
            pip = [folder / "bin" / "python", "-m", "pip", "--disable-pip-version-check"]
            subprocess.run([*pip, "install", "-qq", *packages], check=True)
            finished.touch()
        return folder / "bin"

    def time(self, module: str, **arguments: Any) -> Timed:
        """Call `timed(**arguments)` of a module in `benchmarks.peers`, in this environment."""
        script = (
            f"import json, sys; from benchmarks.peers.{module} import timed; "
            "print(json.dumps(timed(**json.loads(sys.argv[1]))))"
        )
        command = [self.programs() / "python", "-c", script, json.dumps(arguments)]
        # Idle BLAS threads spin, which would count as the peer's CPU time.
        one_thread = clean_environment(OMP_NUM_THREADS="1")
        return Timed(*json.loads(subprocess.check_output(command, cwd=CHECKOUT, env=one_thread)))


# uproot gets the faster event loop and HTTP parser, which its server uses where they are installed.
UPROOT = Peer("uproot", "uproot-science", "0.10.1", ("uvloop", "httptools"))
OTREE = Peer("oTree", "otree", "6.0.15", ("requests",))
MESA = Peer("Mesa", "mesa", "3.3.1", ("networkx",))
QUANTECON = Peer("QuantEcon", "quantecon", "0.11.4")
NASHPY = Peer("Nashpy", "nashpy", "0.0.43")
