"""Runs `nashlab analyze` for the console: one report at a time, at the lowest priority."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from games.errors import UserError
from lab.console.archive import save_moves
from lab.runtime import runtime

PAGE = "report.html"
NICENESS = 19

_PROGRESS_BAR = re.compile(r"(?P<step>.*?):?\s*(?P<percent>\d+)%\|")

logger = logging.getLogger(__name__)


@dataclass
class Progress:
    """How far one report has come."""

    step: str = "Waiting for another report to finish"
    percent: int = 0
    error: str | None = None


class Reports:
    """Each session's latest report is kept in the data folder, under `reports/`."""

    def __init__(self) -> None:
        self.unfinished: dict[str, Progress] = {}
        """The reports that are being made, and those that failed."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()

    def folder(self, code: str) -> Path:
        """Give the folder of a session's report, which need not exist."""
        return runtime.location.folder / "reports" / code

    def start(self, code: str) -> None:
        """Make a report of the moves so far, unless one is being made."""
        if code not in self._tasks or self._tasks[code].done():
            progress = self.unfinished[code] = Progress()
            self._tasks[code] = runtime.in_background(self._make_in_turn(code, progress))

    async def stop(self, code: str) -> None:
        """Give up the report that is being made."""
        if (task := self._tasks.pop(code, None)) and task.cancel():
            self.unfinished[code].error = "It was stopped."
            await asyncio.wait([task])

    async def stop_all(self) -> None:
        """Leave no process behind when the server stops."""
        for code in list(self._tasks):
            await self.stop(code)

    async def delete(self, code: str) -> None:
        """Remove the report of a deleted session."""
        await self.stop(code)
        self.unfinished.pop(code, None)
        await asyncio.to_thread(shutil.rmtree, self.folder(code), ignore_errors=True)

    async def _make_in_turn(self, code: str, progress: Progress) -> None:
        try:
            async with self._turn:
                await self._make(code, progress)
        except UserError as error:
            progress.error = str(error)
        except Exception:
            logger.exception("A report could not be made.")
            progress.error = "The server's log has the cause."
        else:
            del self.unfinished[code]

    async def _make(self, code: str, progress: Progress) -> None:
        folder = self.folder(code)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as name:
            work = Path(name)
            progress.step = "Collecting the moves"
            if not await runtime.workers.run(
                save_moves, runtime.location, code, work / "moves.csv"
            ):
                raise UserError("No round has been played yet.")
            progress.step = "Analysing"
            await _analyze(work / "moves.csv", work / "new", progress)
            if folder.exists():
                folder.rename(work / "old")
            (work / "new").rename(folder)


async def _analyze(moves: Path, out: Path, progress: Progress) -> None:
    arguments = ["analyze", str(moves), "-o", str(out), "--jobs", "1"]
    process = _launch([sys.executable, "-m", "nashlab", *arguments])
    try:
        last_line = await asyncio.to_thread(_follow, process, progress)
    finally:
        process.kill()
    if process.returncode:
        cause = last_line.removeprefix("nashlab: ")
        raise UserError(cause or f"The analysis stopped with status {process.returncode}.")


def _launch(command: list[str]) -> subprocess.Popen[str]:
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"},
    )
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process


def _follow(process: subprocess.Popen[str], progress: Progress) -> str:
    """Pass stages and bars on until the process ends, and give its last other line."""
    assert process.stderr is not None
    last_line = ""
    with process:
        for line in filter(None, map(str.strip, process.stderr)):
            if bar := _PROGRESS_BAR.match(line):
                progress.step, progress.percent = bar["step"] or progress.step, int(bar["percent"])
            elif line.endswith("…"):
                progress.step, progress.percent = line.removesuffix("…"), 0
            else:
                last_line = line
    return last_line


reports = Reports()
