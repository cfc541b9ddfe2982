"""The commands that need no server and no data: presets, predictions and simulations."""

import json
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from games.errors import UserError
from nashlab.commands import Commands, add_command, add_settings, settings_of


def add_commands(commands: Commands) -> None:
    """Declare `simulate`, `predict` and `presets`."""
    simulate = add_command(commands, "simulate", run_simulate)
    predict = add_command(commands, "predict", run_predict)
    for parser in (simulate, predict):
        parser.add_argument("preset", metavar="PRESET", help="see `nashlab presets`")
        add_settings(parser)
    simulate.add_argument("--sessions", type=int, default=1, metavar="N", help="default: 1")
    simulate.add_argument("--seed", metavar="S", help="default: drawn, and recorded")
    simulate.add_argument(
        "--jobs", type=int, default=1, metavar="J", help="processes; -1 is one per core"
    )
    simulate.add_argument(
        "-o", "--out", type=Path, metavar="moves.csv", help="default: standard output"
    )
    simulate.add_argument(
        "--summary", action="store_true", help="print statistics as JSON instead of the moves"
    )
    simulate.add_argument(
        "--warmup", type=int, default=0, metavar="W", help="first rounds that the summary skips"
    )
    predict.add_argument("--json", action="store_true", help="print JSON")
    presets = add_command(commands, "presets", run_presets)
    presets.add_argument("preset", nargs="?", metavar="PRESET", help="explain this one's settings")
    presets.add_argument("--markdown", action="store_true", help="print the reference page")


def run_simulate(options: Namespace) -> None:
    """Play sessions with only bots, and no server."""
    from nashlab import simulation

    if options.warmup and not options.summary:
        raise UserError("--warmup only applies to --summary; the moves always have every round.")
    design = simulation.design_for(options.preset, options.seed, settings_of(options))
    if options.summary:
        summary = simulation.summary(design, options.sessions, options.warmup, options.jobs)
        print(json.dumps(summary, indent=2))
    if options.out or not options.summary:
        from records.export import replacing

        with replacing(options.out) if options.out else nullcontext(sys.stdout) as file:
            file.writelines(simulation.csv_pieces(design, options.sessions, options.jobs))
    if options.seed is None and "seed" not in settings_of(options):
        print(f"Drew the seed {design.seed}.", file=sys.stderr)


def run_predict(options: Namespace) -> None:
    """Print equilibria and exact predictions."""
    from nashlab.predictions import as_lines, predictions

    predicted = predictions(options.preset, settings_of(options))
    print(json.dumps(predicted, indent=2) if options.json else "\n".join(as_lines(predicted)))


def run_presets(options: Namespace) -> None:
    """List the presets, their settings and the models."""
    from nashlab import reference

    if options.markdown:
        print(reference.markdown_page(), end="")
    else:
        print(reference.preset_text(options.preset) if options.preset else reference.overview())
