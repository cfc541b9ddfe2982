"""The report's section on which model explains the moves."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..describe.names import sample_names
from ..plots import PALE, THEORY, Chart, color
from ..sections import Block, Caution, Finding, Heading, Section, Table
from ..study import Study
from ..wording import MISSING, count, listed, number, percent
from .family import Parameter
from .models import Fit, folds_of
from .study import SampleFit
from .tables import fits_table, parameters_table, players_table

TITLE = "Which model explains the play"

# Kass and Raftery (1995) call a lead in BIC below 2 barely worth a mention, and above 6 strong.
TIE, CLEAR_LEAD = 2, 6
FEW_MOVES = 200

_MOST_PARAMETERS_SHOWN = 20
_INCHES_PER_MODEL = 0.2

_METHOD = (
    "Each model that the treatment allows was fitted by maximum likelihood, hearing only what the "
    "player was told. The BIC charges for every parameter, and lower is better. The held-out "
    "figure scores each fold of the data with parameters fitted to the rest. In the row named "
    "types, each player follows one of up to four models throughout. The best of these models "
    "need not be a good one: the comparison with predictions shows what it misses."
)


def named(fits: Sequence[SampleFit]) -> dict[str, SampleFit]:
    """Give each sample's fits under the sample's short name."""
    names = sample_names(Study([of.sample for of in fits]))
    return {names[of.sample]: of for of in fits}


def fit_section(fits: Sequence[SampleFit]) -> Section:
    """Rank the models, and give their parameters and bots."""
    by_name = named(fits)
    blocks: list[Block] = [_METHOD, _ranking_chart(by_name)]
    for name, of in by_name.items():
        blocks += [Heading(name)] * (len(fits) > 1)
        blocks += [" ".join(_verdict(of)), *_cautions(of), *_tables(of)]
    blocks += [Heading("Player by player"), _players_chart(by_name)]
    files = {
        "fits": fits_table(fits),
        "fit_parameters": parameters_table(fits),
        "player_fits": players_table(fits),
    }
    return Section(TITLE, _findings(by_name), blocks, files)


def described(of: SampleFit, fit: Fit) -> str:
    """Name a fit as a sentence would."""
    if of.types is None or fit is not of.types_fit:
        return f"the {fit.name} model"
    kinds = zip(of.types.shares, of.types.types, strict=True)
    parts = (f"{percent(share)} {kind.family.template.name}" for share, kind in kinds)
    return f"a mixture of types ({listed(parts)})"


def _typical_chance(of: SampleFit, log_likelihood: float) -> float:
    """The geometric mean of the probabilities that were given to the moves made."""
    return math.exp(log_likelihood / of.record.moves)


def _leaders(of: SampleFit) -> tuple[Fit, Fit]:
    """Give the best fit and its rival. A losing mixture holds the winner, and so is no rival."""
    best, *others = of.ranked
    return best, next(fit for fit in others if fit is not of.types_fit)


def _findings(by_name: Mapping[str, SampleFit]) -> Sequence[str]:
    if len(by_name) == 1:
        return [" ".join(_verdict(*by_name.values())[:3])]
    return [Finding.about(name, _verdict(of)[0]) for name, of in by_name.items()]


def _verdict(of: SampleFit) -> list[str]:
    best, second = _leaders(of)
    lead, unit = second.bic - best.bic, folds_of(of.record).unit
    margin = (
        "well ahead of" if lead > CLEAR_LEAD else "just ahead of" if lead > TIE else "tied with"
    )
    ranking = f"{described(of, best)}, {margin} {described(of, second)}"
    sentences = [f"The moves are best explained by {ranking}: BICs differ by {number(lead, 2)}."]
    if best.size:
        sentences.append(
            f"It typically gave the move that was made a probability of "
            f"{_typical_chance(of, best.log_likelihood):.1%}, where guessing gives "
            f"{1 / of.record.choices:.1%}."
        )
    if of.record.players > 1:
        rival = max(of.ranked, key=lambda fit: fit.holdout.sum())
        gaps = rival.holdout - best.holdout
        is_better = gaps.sum() > max(2 * gaps.std(ddof=1) * math.sqrt(len(gaps)), TIE)
        sentences.append(
            f"On held-out {unit}, however, {described(of, rival)} does clearly better."
            if is_better
            else f"No model does clearly better on held-out {unit}."
        )
    if of.types and best is not of.types_fit:
        sentences.append("Sorting the players into types with different models does not pay.")
    if of.record.players > 1:
        tally = np.bincount(of.best_of_players)
        sentences.append(
            f"Fitted one by one, which favours simple models, {tally.max():,} of "
            f"{of.record.players:,} players go to {of.models[int(tally.argmax())].fit.name}."
        )
    return sentences


def _cautions(of: SampleFit) -> list[Block]:
    cautions: list[Block] = []
    if of.record.moves < FEW_MOVES:
        moves = count(of.record.moves, "move")
        cautions.append(Caution(f"With only {moves}, neither ranking nor intervals mean much."))
    if after_gaps := int(of.sample.counted.sum()) - of.record.moves:
        cautions.append(
            Caution(
                f"Left out of the likelihood: {count(after_gaps, 'move')} straight after missing "
                "rounds. The models learn nothing from rounds that are missing."
            )
        )
    return cautions


def _tables(of: SampleFit) -> list[Block]:
    best, record = of.ranked[0], of.record
    ranking = pd.DataFrame(
        {
            "Model": fit.name,
            "Parameters": fit.size,
            "Log-likelihood": fit.log_likelihood,
            "BIC above the best": round(fit.bic - best.bic),
            "Held out": float(fit.holdout.sum()),
        }
        for fit in of.ranked
    )
    contenders = [fit for fit in of.ranked if fit is best or fit is not of.types_fit]
    leaders = [fit for fit in contenders if len(fit.parameters) <= _MOST_PARAMETERS_SHOWN][:3]
    estimates = pd.DataFrame(
        {
            "Model": f"{fit.name} ({fit.variant})" if fit.variant else fit.name,
            "Parameter": parameter.name,
            "Estimate": MISSING if _is_unknown(parameter) else _rounded(parameter.estimate),
            "95% interval": _interval(parameter),
        }
        for fit in leaders
        for parameter in fit.parameters
    )
    bots = pd.DataFrame({"Model": fit.name, "bots": fit.bots} for fit in of.ranked)
    size = f"{count(record.moves, 'move')} by {count(record.players, 'player')}"
    return [
        Table(f"The models, best first: {size}, holding out {folds_of(record).unit}.", ranking),
        *[Table("Parameters of the leading models.", estimates)] * (not estimates.empty),
        Table("Bots that play like these players, to paste into a session.", bots, ["bots"], True),
    ]


def _is_unknown(parameter: Parameter) -> bool:
    return parameter.open_below and parameter.open_above


def _rounded(value: float) -> str:
    return number(value if value > 1e-5 else 0)


def _interval(parameter: Parameter) -> str:
    if _is_unknown(parameter):
        return "anything: the data do not say"
    if parameter.open_above and parameter.high > 1:
        return f"{number(parameter.low)} or more"
    ends = (parameter.low, parameter.high)
    digits = next((n for n in (3, 4) if number(ends[0], n) != number(ends[1], n)), 5)
    return " to ".join(number(end, digits) for end in ends)


def model_rows(axes: Axes, names: Sequence[str]) -> None:
    """Lay out a panel with a row for each model, the first at the top."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def value_ticks(axes: Axes, most: int, is_share: bool) -> None:
    """Put a few round numbers under a panel of rows."""
    axes.xaxis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
    if is_share:
        axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:zg}%".replace("-", "−"))


def rows_height(rows: int) -> float:
    """Give the height of a panel with a row for each of so many models."""
    return 0.9 + _INCHES_PER_MODEL * rows


def _ranking_chart(by_name: Mapping[str, SampleFit]) -> Chart:
    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, of) in zip(panels, by_name.items(), strict=True):
            rows = range(len(of.ranked))
            fitted = [_typical_chance(of, fit.log_likelihood) for fit in of.ranked]
            held_out = [_typical_chance(of, fit.holdout.sum()) for fit in of.ranked]
            axes.axvline(1 / of.record.choices, **THEORY, label="Guessing")
            axes.plot(fitted, rows, "o", color=color(0), mfc="white", ms=8, label="Fitted moves")
            axes.plot(held_out, rows, "o", color=color(0), label="Held-out moves")
            model_rows(axes, [fit.name for fit in of.ranked])
            value_ticks(axes, 6, is_share=True)
            axes.set(title=name, xlabel="Typical probability of the move made")

    return Chart(
        "model_fits",
        "How well each model foresaw the moves, in the order of the BIC: the geometric mean of "
        "the probabilities that it gave them. A dot far left of its ring is a sign of overfitting.",
        "A row for each model, with its fit to the data and to held-out data.",
        draw,
        len(by_name),
        columns=2,
        height=rows_height(max(len(of.ranked) for of in by_name.values())),
    )


def _players_chart(by_name: Mapping[str, SampleFit]) -> Chart:
    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, of) in zip(panels, by_name.items(), strict=True):
            bics = np.sort(of.player_bics, axis=0)
            is_clear = bics[1] - bics[0] > TIE
            won, clear = (
                np.bincount(of.best_of_players, weights, len(of.models))
                for weights in (None, is_clear)
            )
            order, rows = np.argsort(-won, kind="stable"), range(len(won))
            axes.barh(rows, clear[order], color=color(0), label=f"Leads by more than {TIE}")
            rest = (won - clear)[order]
            axes.barh(rows, rest, left=clear[order], color=color(5), label="Leads by less")
            model_rows(axes, [of.models[index].fit.name for index in order])
            axes.grid(False, axis="y")
            axes.grid(True, axis="x", color=PALE)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
            axes.set(title=name, xlabel="Players")

    return Chart(
        "player_fits",
        "The model with the lowest BIC for each player alone. One player's moves are few, so "
        "simple models win more often here than they are true; the mixture of types pools them.",
        "A bar for each model, counting the players whom it fits best.",
        draw,
        len(by_name),
        columns=2,
        height=rows_height(max(len(of.models) for of in by_name.values())),
    )
