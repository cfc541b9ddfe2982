"""Run nashlab and each peer on the same work, and print Markdown tables."""

import argparse
import os
import platform
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module

from benchmarks.figures import HEADER, Table

ROWS = ("live", "scale", "bot_session", "minority", "fictitious", "likelihood")
SWEEPS = ("models", "commands", "server", "reports", "studies")


def main() -> None:
    """Exit with status 1 if a benchmark fails, as when the two sides' work differs."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(ROWS + SWEEPS)}; default: all")
    parser.add_argument("--quick", action="store_true", help="less work, and rougher figures")
    options = parser.parse_args()
    names = options.names or ROWS + SWEEPS
    for name in set(names) - {*ROWS, *SWEEPS}:
        parser.error(f"there is no benchmark {name!r}")

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    failed: list[str] = []
    figures = []
    for name in (name for name in ROWS if name in names):
        row = import_module(f"benchmarks.rows.{name}")
        figures += _run(name, row.figures, options.quick, failed)
    if figures:
        print(f"\n{Table(HEADER, [figure.cells() for figure in figures])}", flush=True)
    for name in (name for name in SWEEPS if name in names):
        sweep = import_module(f"benchmarks.sweep.{name}")
        for table in list(_run(name, sweep.tables, options.quick, failed)):
            print(f"\n{table}", flush=True)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def _run(
    name: str, measure: Callable[[bool], Iterable], quick: bool, failed: list[str]
) -> Iterator:
    """Show progress, and let the other benchmarks go on if this one fails."""
    print(f"{name} …", end=" ", file=sys.stderr, flush=True)
    start = time.monotonic()
    try:
        yield from measure(quick)
    except Exception:
        traceback.print_exc()
        failed.append(name)
    print(f"{time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
