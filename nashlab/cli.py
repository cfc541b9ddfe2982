"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import argparse
import os
import sys
from collections.abc import Sequence

from games.errors import UserError
from nashlab.commands import analysis, lab, models
from records.version import VERSION

USER_MISTAKE = 2
INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    """Declare every command."""
    parser = argparse.ArgumentParser(
        prog="nashlab", description="Experiments on how people learn in games."
    )
    parser.add_argument("--version", action="version", version=f"nashlab {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (lab, models, analysis):
        module.add_commands(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A user's mistake gives one message on standard error, and status 2."""
    options = build_parser().parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        print(f"nashlab: {error}", file=sys.stderr)
        sys.exit(USER_MISTAKE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
