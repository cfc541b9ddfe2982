"""The commands that run the lab and read its data."""

from argparse import Namespace
from pathlib import Path

from nashlab.commands import Commands, add_command


def add_commands(commands: Commands) -> None:
    """Declare `serve` and `export`."""
    serve = add_command(commands, "serve", run_serve)
    serve.add_argument("--port", type=int, default=8000, metavar="P", help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="let other computers and phones join")
    export = add_command(commands, "export", run_export)
    export.add_argument("-o", "--out", type=Path, required=True, metavar="DIR")
    export.add_argument(
        "--session", action="append", metavar="CODE", help="only this session; may be repeated"
    )
    for parser in (serve, export):
        parser.add_argument(
            "--data", type=Path, metavar="DIR", help="the data folder; default: this user's own"
        )


def run_serve(options: Namespace) -> None:
    """Run the lab."""
    from nashlab.serve import serve

    serve(options.port, options.lan, options.data)


def run_export(options: Namespace) -> None:
    """Write moves, payments, participants and a codebook, with the server running or not."""
    from nashlab.api import export

    for path in export(options.out, data=options.data, sessions=options.session):
        print(path)
