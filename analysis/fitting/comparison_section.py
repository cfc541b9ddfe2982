"""The report's section on whether the fitted models, left to themselves, play like the data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..clusters.moves import move_clusters
from ..comparison import CLUSTER, compare_study
from ..describe.groups import statistics_of
from ..describe.statistic import ROUNDING, Statistic
from ..plots import GREY, INK, PALE, THEORY, Chart, color
from ..sections import Block, Caution, Finding, Heading, Section, Table
from ..study import Population
from ..wording import listed
from .section import described, model_rows, named, rows_height, value_ticks
from .study import SampleFit

TITLE = "Do the fitted models play like the data?"

_MOST_PANELS = 8
_MOST_MISSES_NAMED = 2

_METHOD = (
    "Each fitted model played the same design on its own, with the same rounds and any bots in "
    "their seats. Its band holds 95% of simulated studies with as many groups as this one. Even "
    "the true model therefore misses about one statistic in twenty. The parameters were fitted to "
    "these same moves, and the bands take them as known."
)


@dataclass(frozen=True, eq=False)
class _Compared:
    """One sample's fits and its rows of comparison.csv."""

    of: SampleFit
    rows: pd.DataFrame

    @cached_property
    def statistics(self) -> dict[str, Statistic]:
        known = set(self.rows["statistic"])
        return {k: meaning for k, meaning in statistics_of(self.of.sample).items() if k in known}

    @cached_property
    def best(self) -> pd.DataFrame:
        """The rows of the model with the lowest BIC."""
        return self.rows[self.rows["model"] == self.of.ranked[0].name].set_index("statistic")

    @cached_property
    def misses(self) -> list[str]:
        """The group statistics outside the best model's band, furthest first."""
        rows = self.best.loc[list(self.statistics)].query("inside == 0").dropna(subset="predicted")
        gap = (rows["observed"] - rows["predicted"]).abs() / (rows["high"] - rows["low"] + ROUNDING)
        return list(gap.sort_values(ascending=False, kind="stable").index)

    def score(self) -> str:
        return (
            f"Left to play on their own, the best-fitting bots match {self.best['inside'].sum()} "
            f"of {len(self.best)} statistics and cluster frequencies."
        )

    def verdict(self) -> str:
        fit, text = self.of.ranked[0], self.score()
        if self.misses:
            worst = map(self._miss, self.misses[:_MOST_MISSES_NAMED])
            text += f" They are furthest off on {listed(worst)}."
        inside = self.rows.groupby("model", sort=False)["inside"].sum()
        if inside.max() > inside[fit.name] + 2:
            rival = self.of.ranked[int(inside.argmax())]
            text += f" With {inside.max()}, {described(self.of, rival)} matches more."
        return text

    def _miss(self, name: str) -> str:
        statistic, row = self.statistics[name], self.best.to_dict("index")[name]
        low, high = statistic.write(row["low"]), statistic.write(row["high"])
        if row["observed"] < row["low"]:
            observed, low = statistic.write_apart(row["observed"], row["low"])
        else:
            observed, high = statistic.write_apart(row["observed"], row["high"])
        band = low if low == high else f"{low} to {high}"
        return f"{statistic.phrase} ({observed} observed, {band} predicted)"


def comparison_section(fits: Sequence[SampleFit], jobs: int = 1) -> Section:
    """Simulate every fitted model, and show the data against its band and against equilibrium."""
    frames = compare_study(fits, jobs)
    by_name = {
        name: _Compared(of, rows)
        for (name, of), rows in zip(named(fits).items(), frames, strict=True)
    }
    blocks: list[Block] = [_METHOD]
    for name, compared in by_name.items():
        blocks += [Heading(name), compared.verdict()] * (len(fits) > 1)
        blocks += [_bands_chart(compared), *_cautions(compared), *_tables(compared)]
    if clustered := {n: c for n, c in by_name.items() if len(c.best) > len(c.statistics)}:
        blocks += [Heading("Move clusters"), _clusters_chart(clustered)]
    files = {"comparison": pd.concat(frames, ignore_index=True)}
    return Section(TITLE, _findings(by_name), blocks, files)


def _findings(by_name: Mapping[str, _Compared]) -> Sequence[str]:
    if len(by_name) == 1:
        return [compared.verdict() for compared in by_name.values()]
    return [Finding.about(name, compared.score()) for name, compared in by_name.items()]


def _cautions(compared: _Compared) -> list[Block]:
    sample = compared.of.sample
    cautions: list[Block] = []
    saw_who_did_what = sample.game.settings.information == "full"
    switching = compared.best.reindex(["switch_rate"])
    kept_roles = (switching["observed"] < switching["low"]).any()
    if saw_who_did_what and kept_roles and sample.population is not Population.BOTS:
        cautions.append(
            Caution(
                "These players switched less than the best model does. They saw who did what, "
                "which lets people sort into fixed roles, and none of the models uses that."
            )
        )
    if sample.played_in:
        seats = sample.played_in.seats
        cautions.append(
            Caution(f"The file has no groups, so the bots played in groups of seats={seats}.")
        )
    return cautions


def _tables(compared: _Compared) -> list[Block]:
    words = move_clusters(compared.of.sample).words
    rows = []
    for name, row in compared.best.iterrows():
        key = str(name)
        share = Statistic("", "", is_share=True)
        statistic = compared.statistics.get(key, share)
        rows.append(
            {
                "Statistic": statistic.title or words(key.removeprefix(CLUSTER)),
                "Observed": statistic.write(row["observed"]),
                "Band": " to ".join(statistic.write(row[end]) for end in ("low", "high")),
                "Inside": "yes" if row["inside"] else "no",
                "Equilibrium": statistic.write(row["equilibrium"]),
            }
        )
    best = described(compared.of, compared.of.ranked[0])
    return [Table(f"Every statistic against {best}.", pd.DataFrame(rows), folded=True)]


def _draw_bands(axes: Axes, rows: pd.DataFrame) -> None:
    places = np.arange(len(rows))
    for inside, shade, label in ((1, color(0), "Band holds the data"), (0, GREY, "Band misses")):
        if (kept := (rows["inside"] == inside).to_numpy()).any():
            some = rows[kept]
            axes.hlines(places[kept], some["low"], some["high"], shade, linewidth=2.2)
            style = "o-" if inside else "x-"
            axes.plot(some["predicted"], places[kept], style[0], color=shade)
            axes.plot([], [], style, color=shade, label=label)


def _bands_chart(compared: _Compared) -> Chart:
    headlines = [key for key, statistic in compared.statistics.items() if statistic.headline]
    values = compared.rows.set_index("statistic")[["observed", "low", "high"]]
    varying = [key for key in headlines if np.ptp(values.loc[[key]].to_numpy()) > ROUNDING]
    shown, models = (varying or headlines)[:_MOST_PANELS], [fit.name for fit in compared.of.ranked]

    def draw(panels: Sequence[Axes]) -> None:
        for axes, key in zip(panels, shown, strict=True):
            statistic, rows = compared.statistics[key], compared.rows.query("statistic == @key")
            axes.axvline(rows["observed"].iloc[0], color=color(1), label="Observed")
            if not np.isnan(equilibrium := rows["equilibrium"].iloc[0]):
                axes.axvline(equilibrium, **THEORY, label="Equilibrium")
            _draw_bands(axes, rows)
            model_rows(axes, models)
            value_ticks(axes, 4, statistic.is_share)
            axes.set_title(statistic.title)

    return Chart(
        "predictions",
        "What each fitted model predicts, with its 95% band, against what was observed. The "
        "models are in the order of their BIC."
        + " The nash model is the equilibrium with its fitted tremble."
        * ("nash" in models),
        "For each statistic, a band for each model and a line at the observed value.",
        draw,
        len(shown),
        columns=4,
        height=rows_height(len(models)) - 0.2,
        share_y=True,
    )


def _clusters_chart(by_name: Mapping[str, _Compared]) -> Chart:
    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, compared) in zip(panels, by_name.items(), strict=True):
            rows = compared.best.drop(index=list(compared.statistics))
            axes.barh(range(len(rows)), rows["observed"], color=PALE, label="Observed")
            _draw_bands(axes, rows)
            if rows["equilibrium"].notna().any():
                at = (rows["equilibrium"], np.arange(len(rows)))
                axes.plot(*at, "|", color=INK, markersize=11, clip_on=False, label="Equilibrium")
            model_rows(axes, [key.removeprefix(CLUSTER) for key in rows.index])
            axes.grid(False)
            value_ticks(axes, 6, is_share=True)
            axes.set(title=f"{name}: {compared.of.ranked[0].name}", xlabel="Share of moves")

    return Chart(
        "predicted_clusters",
        "The largest move clusters, against the band of the best-fitting model. The tables above "
        "give each cluster in words, in the same order.",
        "A bar for each cluster's observed share, with the band that the best model predicts.",
        draw,
        len(by_name),
        columns=2,
        height=rows_height(max(len(c.best) - len(c.statistics) for c in by_name.values())),
    )
