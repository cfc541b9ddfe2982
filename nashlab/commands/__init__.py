"""The commands, and the options that several of them share."""

import argparse
from collections.abc import Callable
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    """Add a command, described by the docstring of the function that runs it."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def add_settings(parser: argparse.ArgumentParser) -> None:
    """Add `--set`; `settings_of` reads it."""
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a setting; `nashlab presets PRESET` lists them",
    )


def settings_of(options: argparse.Namespace) -> dict[str, str]:
    """Give the values of `--set`."""
    from games.syntax import read_assignments

    return read_assignments(options.set)
