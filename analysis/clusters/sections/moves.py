"""What players did in which situation."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...describe.names import sample_names
from ...plots import GREY, THEORY, Chart, color, whole_ticks
from ...sections import Block, Caution, Finding, Heading, Section, Table
from ...study import Study
from ...wording import count, listed, percent
from ..moves import DROPPED, SIGNIFICANT_SHARE, MoveClusters, move_clusters
from ..situations import situations_of
from ..tables import move_cluster_table

LARGEST = 5
MOST_FINDINGS = 2
MOST_PANELS = 12
MOST_BARS = 200

_KEY: dict[str, Any] = {
    "bbox": {"facecolor": "white", "edgecolor": "none", "alpha": 0.9},
    "family": "monospace",
    "fontsize": 8,
    "ha": "right",
    "va": "top",
}

_METHOD = (
    "Each move is classed by what had just happened to the player, and by what the player did "
    "next. A move needs the round before it and the round after it. A cluster is called "
    f"significant if it holds more than {percent(SIGNIFICANT_SHARE)} of the moves, as in Glukhov, "
    "Kuznetsova and Dodonova (2017). That is a rule of thumb and no test: a cluster can be large "
    "because its situation is common, so the tables also give its share of that situation. "
    "Situations are taken from the whole record, including what the treatment did not show."
)


def move_cluster_section(study: Study) -> Section:
    """Cluster every sample's moves."""
    names = sample_names(study)
    everything = [move_clusters(sample) for sample in study.samples]
    found = {names[clusters.sample]: clusters for clusters in everything if clusters.total}
    blocks: list[Block] = [_METHOD]
    if lacking := [names[clusters.sample] for clusters in everything if not clusters.total]:
        blocks.append(Caution(f"No player has three rounds in a row in {listed(lacking)}."))
    if found:
        blocks.append(_histograms(dict(list(found.items())[:MOST_PANELS])))
    largest = {}
    for name, clusters in found.items():
        merged = clusters.merged()
        blocks += [Heading(name)] * (len(names) > 1) + _blocks(clusters, merged)
        largest[name] = merged
    files = {"move_clusters": move_cluster_table(everything)}
    return Section("Clusters of moves", _findings(largest, named=len(names) > 1), blocks, files)


def _findings(found: Mapping[str, MoveClusters], named: bool) -> list[str]:
    """Speak of each sample if there are few, and else of the one with the largest cluster."""
    if len(found) > MOST_FINDINGS:
        name = max(found, key=lambda name: (not found[name].dropped, found[name].shares.iloc[0]))
        return [Finding.about(name, _finding(found[name], " of any treatment"))]
    return [
        Finding.about(name, _finding(clusters)) if named else _finding(clusters)
        for name, clusters in found.items()
    ]


def _finding(clusters: MoveClusters, among: str = "") -> str:
    return (
        f"The largest {'merged ' * bool(clusters.dropped)}cluster{among} "
        f"({percent(clusters.shares.iloc[0])} of moves): "
        f"{clusters.words(clusters.histogram.index[0])}."
    )


def _blocks(clusters: MoveClusters, merged: MoveClusters) -> list[Block]:
    game, significant = clusters.sample.game, len(clusters.significant)
    text = (
        f"{count(clusters.total, 'move')} fell into {count(len(clusters.histogram), 'cluster')}, "
        f"of which {significant or 'none'} {'are' if significant > 1 else 'is'} significant. "
        f"A signature lists {listed(criterion.name for criterion in clusters.criteria[:-1])}, "
        "and then the response."
    )
    if remark := situations_of(game).remark:
        text += " " + remark(
            game, dict(zip(clusters.histogram.index, clusters.histogram, strict=True))
        )
    blocks: list[Block] = [text, _largest("The largest clusters", clusters)]
    if merged.dropped:
        blocks.append(
            f"Clusters were merged by dropping {listed(merged.dropped)} (marked {DROPPED}). "
            f"That leaves {len(merged.histogram):,}, with {len(merged.significant)} significant. "
            "Dropping fewer criteria gives none."
        )
        blocks.append(_largest("The largest clusters after merging", merged))
    return blocks


def _largest(caption: str, clusters: MoveClusters) -> Table:
    largest = list(clusters.histogram.index[: max(LARGEST, len(clusters.significant))])
    frame = pd.DataFrame(
        {
            "Cluster": largest,
            "In words": [clusters.words(signature) for signature in largest],
            "Moves": clusters.histogram[largest].to_numpy(),
            "Of all moves": [f"{share:.1%}" for share in clusters.shares[largest]],
            "Of its situation": list(map(percent, clusters.response_shares[largest])),
        }
    )
    return Table(caption, frame, code=["Cluster"])


def _histograms(found: Mapping[str, MoveClusters]) -> Chart:
    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, clusters) in zip(panels, found.items(), strict=True):
            _draw_histogram(axes, clusters)
            axes.set_title(name)
        panels[0].set_ylabel("Share of moves")

    return Chart(
        "move_clusters",
        "The clusters that occurred, from the largest to the smallest, before any merging. "
        "Those above the dashed line are significant, and the key names the largest.",
        "Bar charts of each cluster's share of the moves, in falling order.",
        draw,
        panels=len(found),
        share_y=True,
    )


def _draw_histogram(axes: Axes, clusters: MoveClusters) -> None:
    shares = clusters.shares.to_numpy()[:MOST_BARS]
    ranks = np.arange(1, len(shares) + 1)
    colors = [color(0) if share > SIGNIFICANT_SHARE else GREY for share in shares]
    axes.bar(ranks, shares, color=colors, width=0.8 if len(shares) < 50 else 1, linewidth=0)
    axes.axhline(SIGNIFICANT_SHARE, **THEORY)
    axes.set_xlim(0.3, len(shares) + 0.7)
    shown = f" (the first {MOST_BARS} of {len(clusters.histogram):,})"
    axes.set_xlabel("Clusters by size" + shown * (len(clusters.histogram) > MOST_BARS))
    key = "\n".join(map("{} {}".format, ranks, clusters.histogram.index[:LARGEST]))
    axes.text(0.98, 0.97, key, transform=axes.transAxes, **_KEY)
    whole_ticks(axes.xaxis)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
