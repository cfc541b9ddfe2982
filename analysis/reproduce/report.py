"""Play every paper's simulations, and write the page, the figures and the table of claims."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import pandas as pd

from games.errors import UserError

from ..report.files import write_csv, write_report
from ..sections import Block, Section, Table
from ..wording import count
from . import dating, groves_ledyard, market_entry, minority_game, rps_dumb
from .claims import Claim, Estimate, Verdict
from .paper import Paper
from .runs import Results, play_all

PAPERS = tuple(
    module.PAPER for module in (minority_game, market_entry, rps_dumb, groves_ledyard, dating)
)

_LEAD = (
    "All play here is simulated. The papers print few numbers, so most references come from exact "
    "solutions and independent simulations of their models. A value reproduces if it is within "
    "four combined standard errors of the reference, allowing for rounding. Brackets hold a "
    "reference's standard error in its last digits, and ± is ours."
)
_QUICK = " This is a quick run: it has fewer groups, and leaves out the slow claims."
_WIDTHS = (54, 15, 19, 18)


def reproduce(out: Path, jobs: int = 1, quick: bool = False) -> pd.DataFrame:
    """Write index.html, claims.csv and figures/ into `out`; print the claims and return them.

    `jobs` changes no result. `quick` plays fewer groups and leaves out the slow claims.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot write to {out} ({error.strerror}): choose another folder."
        ) from None
    results = play_all({key: run for p in PAPERS for key, run in p.runs(quick).items()}, jobs)
    claims = {paper: list(paper.claims(results)) for paper in PAPERS}
    table = pd.DataFrame([_record(paper, claim) for paper in PAPERS for claim in claims[paper]])
    write_csv(table, out / "claims.csv")
    sections = [_section(paper, claims[paper], results) for paper in PAPERS]
    lead = _LEAD + _QUICK * quick
    page = write_report(
        out, "The papers, reproduced", sections, lead, page_name="index.html", png=True
    )
    for paper in PAPERS:
        print(*_lines(paper, claims[paper]), "", sep="\n")
    print(_tally([claim for paper in PAPERS for claim in claims[paper]]), f"See {page}")
    return table


def _record(paper: Paper, claim: Claim) -> dict[str, object]:
    value, error = claim.ours if isinstance(claim.ours, Estimate) else (math.nan, math.nan)
    return {
        "game": paper.title,
        "claim": claim.statement,
        "reference": claim.reference,
        "ours": str(claim.ours),
        "value": value,
        "standard_error": error,
        "verdict": str(claim.verdict),
    }


def _cells(claim: Claim) -> tuple[str, ...]:
    return claim.statement, claim.reference, str(claim.ours), str(claim.verdict)


def _tally(claims: Sequence[Claim]) -> str:
    verdicts = Counter(claim.verdict for claim in claims)
    text = f"{verdicts[Verdict.REPRODUCES]} of {count(len(claims), 'claim')} reproduce"
    undecided = verdicts[Verdict.INCONCLUSIVE]
    return f"{text}; too few groups were played to decide {undecided}." if undecided else f"{text}."


def _section(paper: Paper, claims: Sequence[Claim], results: Results) -> Section:
    failures = [
        f"Does not reproduce: “{claim.statement}”. "
        f"The reference is {claim.reference}, and our value is {claim.ours}."
        for claim in claims
        if claim.verdict is Verdict.FAILS
    ]
    frame = pd.DataFrame(map(_cells, claims), columns=["Claim", "Reference", "Ours", "Verdict"])
    table = Table("The claims. All games' claims are also in claims.csv.", frame)
    blocks: list[Block] = [f"After {paper.source}.", *paper.charts(results), table]
    return Section(paper.title, [_tally(claims), *failures], blocks)


def _lines(paper: Paper, claims: Sequence[Claim]) -> Iterator[str]:
    for row in [(paper.title.upper(), "REFERENCE", "OURS", "VERDICT"), *map(_cells, claims)]:
        wrapped = [
            textwrap.wrap(cell, width, subsequent_indent="  ")
            for cell, width in zip(row, _WIDTHS, strict=True)
        ]
        for line in zip_longest(*wrapped, fillvalue=""):
            yield "  ".join(map(str.ljust, line, _WIDTHS)).rstrip()
