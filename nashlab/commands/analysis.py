"""The commands that analyse moves, plan a study and reproduce the papers."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from nashlab.commands import Commands, add_command, add_settings, settings_of


def add_commands(commands: Commands) -> None:
    """Declare `analyze`, `power` and `reproduce`."""
    analyze = add_command(commands, "analyze", run_analyze)
    analyze.add_argument("files", nargs="+", type=Path, metavar="FILE", help="moves: CSV or xlsx")
    analyze.add_argument("--preset", metavar="P", help="the rules, if a file does not record them")
    analyze.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="OURS=THEIRS",
        help="what a file calls one of our columns, such as action=choice",
    )
    analyze.add_argument(
        "--only", metavar="PARTS", help="some of describe,clusters,fits,comparison; default: all"
    )

    power = add_command(commands, "power", run_power)
    power.add_argument("preset", metavar="PRESET", help="see `nashlab presets`")
    power.add_argument(
        "--vary", required=True, metavar="KEY=A,B", help="a setting, or `preset`, and two values"
    )
    power.add_argument(
        "--statistic", required=True, metavar="NAME", help="a column of group_statistics.csv"
    )
    power.add_argument("--fits", type=Path, metavar="fits.csv", help="use its best bots")
    power.add_argument("--target", type=float, default=0.8, help="the power wanted; default: 0.8")
    power.add_argument("--level", type=float, default=0.05, help="of the test; default: 0.05")
    power.add_argument("--json", action="store_true", help="print JSON")

    reproduce = add_command(commands, "reproduce", run_reproduce)
    reproduce.add_argument("--quick", action="store_true", help="fewer groups, and no slow claims")

    for parser in (analyze, power):
        add_settings(parser)
    for parser in (analyze, reproduce):
        parser.add_argument(
            "-o", "--out", type=Path, required=True, metavar="DIR", help="the folder to write"
        )
    for parser, jobs in ((analyze, -1), (power, 1), (reproduce, -1)):
        parser.add_argument(
            "--jobs",
            type=int,
            default=jobs,
            metavar="J",
            help=f"processes; -1 is one per core, up to 4; default: {jobs}",
        )


def run_analyze(options: Namespace) -> None:
    """Turn moves into a report: how people played, and which learning model explains it."""
    from games.syntax import read_assignments
    from nashlab.analysis.report.analyze import analyze

    settings, columns = settings_of(options), read_assignments(options.column)
    report = analyze(
        options.files, options.out, options.preset, settings, columns, options.only, options.jobs
    )
    for note in report.notes:
        print(f"Note: {note}", file=sys.stderr)
    print(report.page)


def run_power(options: Namespace) -> None:
    """Estimate how many groups a treatment effect needs."""
    from nashlab.analysis.power import power

    estimate = power(
        options.preset,
        options.vary,
        options.statistic,
        settings_of(options),
        options.fits,
        options.target,
        options.level,
        options.jobs,
    )
    print(json.dumps(estimate.as_dict(), indent=2) if options.json else estimate)


def run_reproduce(options: Namespace) -> None:
    """Redraw the papers' figures from this code, and check their claims."""
    from nashlab.api import reproduce

    reproduce(options.out, quick=options.quick, jobs=options.jobs)
