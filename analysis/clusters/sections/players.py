"""Whether players fall into types."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from games.arrays import Array

from ...describe.names import sample_names
from ...plots import GREY, Chart, color, marker
from ...sections import Block, Caution, Finding, Section, Table
from ...study import Study
from ...wording import count, listed, percent
from ..players import LEAST_MOVES, LEAST_PLAYERS, PlayerTypes, find_types
from ..tables import player_type_table

MOST_FINDINGS = 3
MOST_PANELS = 12
MOST_POINTS = 1000

_METHOD = (
    "Players are clustered by k-means on their standardised statistics, together and one at a "
    "time. A split counts as types only where a valley lies between every two of them, with "
    "significantly few players in it. Players who differ by degrees are therefore one type, and "
    "so are types that overlap much, which a fitted mixture of models may still tell apart. "
    "A type describes play: identical learners can settle into "
    "different habits. Where the game deals out valuations or ranks, each player is measured "
    "against those who were dealt the same."
)


def player_type_section(study: Study) -> Section:
    """Look for types in every sample."""
    names, found = sample_names(study), {}
    for sample in study.samples:
        roles = find_types(sample)
        for types in roles:
            found[names[sample] + f", {types.role}s" * (len(roles) > 1)] = types
    judged = {name: types for name, types in found.items() if types.count}
    typed = {name: types for name, types in judged.items() if types.count > 1}

    def where(chosen: Sequence[str]) -> str:
        if len(chosen) == len(found):
            return ""
        is_short = len(chosen) <= MOST_FINDINGS
        return f" in {listed(chosen) if is_short else f'{len(chosen)} of the treatments'}"

    findings = [
        Finding.about(name, _finding(types)) if len(found) > 1 else _finding(types)
        for name, types in list(typed.items())[:MOST_FINDINGS]
    ]
    if untyped := [name for name in judged if name not in typed]:
        players = count(sum(len(judged[name].labels) for name in untyped), "player")
        findings.append(
            f"By their statistics alone, the {players}{where(untyped)} form no distinct types."
        )
    blocks: list[Block] = [_METHOD]
    if few := [name for name in found if name not in judged]:
        need = f"{LEAST_PLAYERS} players with {LEAST_MOVES} moves each"
        blocks.append(Caution(f"Types were not sought{where(few)}: that takes at least {need}."))
    if apart := [name for name, types in typed.items() if not types.meet_in_groups]:
        blocks.append(
            Caution(
                f"The types{where(apart)} hardly share a group, so they may reflect how each "
                "group's play went, and not how its people differ."
            )
        )
    if drawn := [(name, types) for name, types in judged.items() if len(types.features) > 1]:
        blocks.append(_scatter(dict(drawn[:MOST_PANELS])))
    blocks += [_table(f"The types{where([name])}", types) for name, types in typed.items()]
    files = {"player_types": player_type_table(found.values())}
    return Section("Types of players", findings, blocks, files)


def _finding(types: PlayerTypes) -> str:
    shares = np.bincount(types.labels) / len(types.labels)
    return (
        f"The {len(types.labels):,} players fall into {types.count} types, of "
        f"{listed(map(percent, shares))}. Beside the others, the largest is {types.words(1)}."
    )


def _table(caption: str, types: PlayerTypes) -> Table:
    kinds = range(1, types.count + 1)
    frame = pd.DataFrame(
        {
            "Type": kinds,
            "Players": np.bincount(types.labels),
            "Its mean against the other players'": [types.words(kind) for kind in kinds],
        }
    )
    return Table(caption, frame)


def _scatter(found: Mapping[str, PlayerTypes]) -> Chart:
    def draw(panels: Sequence[Axes]) -> None:
        for axes, (name, types) in zip(panels, found.items(), strict=True):
            _draw_players(axes, types)
            axes.set_title(name)

    return Chart(
        "player_types",
        "Each mark is a player. The horizontal axis is the statistic that best tells the types "
        "apart or, without types, says most about the others; the vertical one adds most to it. "
        f"Types are numbered within a panel, which shows at most {MOST_POINTS:,} players.",
        "Scatter plots of two statistics of each player, marked by type.",
        draw,
        panels=len(found),
        columns=2,
        height=3.2,
    )


def _draw_players(axes: Axes, types: PlayerTypes) -> None:
    across, up = (list(types.features)[index] for index in _telling_pair(types))
    players = types.players.dropna(subset="type")
    players = players.sample(min(len(players), MOST_POINTS), random_state=0)
    for index in range(types.count):
        own = players[players["type"] == index + 1]
        shade, label = (color(index), f"Type {index + 1}") if types.count > 1 else (GREY, None)
        axes.scatter(
            own[across],
            own[up],
            18,
            shade,
            marker=marker(index),
            alpha=0.7,
            linewidths=0,
            label=label,
        )
    for label_axis, name in ((axes.set_xlabel, across), (axes.set_ylabel, up)):
        label_axis(types.features[name].removeprefix("the ").capitalize())


def _telling_pair(types: PlayerTypes) -> tuple[int, int]:
    """Pick the two statistics that best predict the type or, without types, all the statistics."""
    points = types.points
    target: Array = np.eye(types.count)[types.labels] if types.count > 1 else points
    target = target - target.mean(axis=0)

    def unexplained(*chosen: int) -> float:
        given = points[:, list(chosen)]
        return float(((target - given @ np.linalg.lstsq(given, target)[0]) ** 2).sum())

    first = min(range(points.shape[1]), key=unexplained)
    others = [index for index in range(points.shape[1]) if index != first]
    return first, min(others, key=lambda index: unexplained(first, index))
