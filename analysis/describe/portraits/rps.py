"""Rock-paper-scissors: shares of the actions, distance to Nash and TASP, and cycles."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from games.arrays import Array
from games.rps import RpsGame
from games.tally import Measures
from games.theory import shapley

from ...plots import GREY, INK, THEORY, Chart, color
from ...sections import Block, Table
from ...wording import percent
from ..spans import Ratio, Spans, divide, earlier
from ..statistic import FEWEST_FOR_INTERVAL, Estimate, Statistic
from .base import LOSS, WIN, Estimates, Portrait

SHORTEST_CYCLE = 3
SMOOTHING_ROUNDS = 5
MOST_ROUNDS_DRAWN = 100


class RpsPortrait(Portrait[RpsGame]):
    """The TASP is the time average of the cycle that learning follows in an unstable game."""

    title = "rock-paper-scissors"
    win_meaning = "A win paid more than the opponent got and a loss less; a draw is neither."

    @cached_property
    def tasp(self) -> Array | None:
        """The time average of the Shapley polygon, if there is one."""
        return shapley.tasp(self.game.matrix)

    @cached_property
    def cycle(self) -> list[int]:
        """Three or more actions, each the best reply to the one before; empty if there are none."""
        replies = self.game.matrix.argmax(axis=0).tolist()
        for start in range(len(replies)):
            path = [start]
            while (reply := replies[path[-1]]) not in path:
                path.append(reply)
            if reply == start and len(path) >= SHORTEST_CYCLE:
                return path
        return []

    @cached_property
    def corners(self) -> Array:
        """The cycle's actions as points round the unit circle, with any other at its centre."""
        corners = np.zeros(len(self.game.actions), complex)
        corners[self.cycle] = 1j * np.exp(2j * np.pi * np.arange(len(self.cycle)) / len(self.cycle))
        return corners

    @cached_property
    def counts(self) -> Array:
        """How many counted moves each action had in each round, (rows, actions)."""
        actions = range(len(self.game.actions))
        return np.stack([(self.counted & (self.actions == i)).sum(axis=1) for i in actions], axis=1)

    def _shares(self, counts: Array) -> Array:
        return divide(counts, counts.sum(axis=1, keepdims=True))

    def _cycle_in_words(self, step: int = 1) -> str:
        return " → ".join(self.game.actions[action] for action in self.cycle[::step])

    def statistics(self) -> dict[str, Statistic]:
        benchmarks = self.game.benchmarks()
        distance = "Euclidean distance from the group's mean shares to the "
        statistics = {
            "nash_distance": Statistic(
                "the distance to Nash", distance + "symmetric equilibrium. Noise alone adds to it."
            )
        }
        if self.tasp is not None:
            statistics["tasp_distance"] = Statistic(
                "the distance to the TASP", distance + "time average of the Shapley polygon."
            )
        for index, (name, action) in enumerate(zip(benchmarks, self.game.actions, strict=True)):
            statistics[name] = Statistic(
                f"the share of {action}",
                "Of the players' moves.",
                benchmarks[name],
                headline=True,
                is_share=True,
                rival=None if self.tasp is None else ("TASP", float(self.tasp[index])),
            )
        if self.cycle:
            statistics["rotation"] = Statistic(
                "rotation",
                f"From −1 to 1: positive if the shares turn {self._cycle_in_words()} from round "
                "to round, as best replies do. A slow cycle scores less than a quick one.",
                0.0,
                headline=True,
            )
        return statistics

    def measure(self, spans: Spans) -> Measures:
        shares = self._shares(spans.sum(self.counts))
        measures = dict(zip(self.game.benchmarks(), shares.T, strict=True))
        for name, point in (("nash", self.game.equilibrium()), ("tasp", self.tasp)):
            if point is not None:
                measures[f"{name}_distance"] = np.linalg.norm(shares - point, axis=1)
        if self.cycle:
            measures["rotation"] = self._rotation(spans)
        return measures

    def _rotation(self, spans: Spans) -> Array:
        """The area that the shares sweep round the group's mean, over the most that they could.

        The centre is that of the whole game, since a short block may hold only part of a turn.
        """
        groups = Spans.of_groups(self.sample)
        centres = self._shares(groups.sum(self.counts))[groups.of_row]
        now = (self._shares(self.counts) - centres) @ self.corners
        before = np.where(self.sample.follows, earlier(now), np.nan)
        swept = np.nan_to_num((before.conj() * now).imag)
        reach = np.nan_to_num((np.abs(now) ** 2 + np.abs(before) ** 2) / 2)
        return divide(spans.sum(swept), spans.sum(reach).round(12))

    @cached_property
    def results(self) -> Array:
        lead = np.sign(self.game.matrix - self.game.matrix.T).astype(np.int8)
        results: Array = lead[self.actions, self.outcome["opponent_action"]]
        return results

    @cached_property
    def _beat_opponent(self) -> Array:
        beat: Array = self.game.is_best_reply[
            self.actions, earlier(self.outcome["opponent_action"])
        ]
        return beat

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        habits = {
            f"share_{name}": (f"the share of {name}", spans.rate(self.actions == i, self.counted))
            for i, name in enumerate(self.game.actions)
        }
        replied = spans.rate(self._beat_opponent, self.paired())
        return {**habits, "best_reply_rate": ("best replies to the last opponent", replied)}

    def finding(self, estimates: Estimates) -> str:
        shares = [estimates[name] for name in self.game.benchmarks()]
        gaps = np.array([share.mean for share in shares]) - self.game.equilibrium()
        furthest = shares[int(np.abs(gaps).argmax())]
        text = (
            f"Furthest from equilibrium was {furthest.statistic.phrase}: "
            f"{furthest.against('the predicted', among=len(shares))}."
        )
        if self.tasp is not None:
            text += f" {self._nash_or_tasp(estimates['nash_distance'].statistic)}"
        if self.cycle and (side := estimates["rotation"].side()):
            way = "as best replies do" if side > 0 else "against the best replies"
            text += f" It cycled {self._cycle_in_words(side)}, {way}."
        return text

    def _nash_or_tasp(self, distance: Statistic) -> str:
        measures = self.measure(Spans.of_groups(self.sample))
        nash, tasp = measures["nash_distance"], measures["tasp_distance"]
        gap = Estimate.of(distance, nash - tasp)
        side = gap.side(0) if gap.groups >= FEWEST_FOR_INTERVAL else int(np.sign(gap.mean))
        verdict = (
            "Neither prediction was clearly nearer",
            "The TASP was nearer",
            "Nash was nearer",
        )[side]
        to_nash, to_tasp = distance.write_apart(nash.mean(), tasp.mean())
        return f"{verdict}: play was {to_nash} from Nash and {to_tasp} from the TASP."

    @classmethod
    def exhibits(cls, named: Mapping[str, Self]) -> list[Block]:
        rows = [row for name, portrait in named.items() for row in portrait._responses(name)]
        responses = Table(
            "What players did next, pooled over all of them. One move can be in several columns.",
            pd.DataFrame(rows),
        )
        cycling = {n: p for n, p in named.items() if p.cycle and p.sample.played_in is None}
        if not cycling:
            return [responses]

        def draw(panels: Sequence[Axes]) -> None:
            for axes, name in zip(panels, cycling, strict=True):
                cycling[name]._draw_path(axes, color(list(named).index(name)))
                axes.set_title(name)

        path = Chart(
            "cycles",
            f"The path of the first group's shares, as a moving mean of {SMOOTHING_ROUNDS} rounds "
            "that ends at the arrowhead. An action outside the cycle, such as dumb, pulls toward "
            "the centre, so different mixes can share a point. Best replies turn anticlockwise.",
            "A triangle of the actions, with a group's path, the equilibrium and any polygon.",
            draw,
            len(cycling),
            height=3.0,
        )
        return [path, responses]

    def _responses(self, name: str) -> list[dict[str, str | int]]:
        moves = {
            "Stayed": self.stayed,
            "Best reply to the opponent's move": self._beat_opponent,
            "Best reply to their own move": self.game.is_best_reply[
                self.actions, earlier(self.actions)
            ],
        }
        rows: list[dict[str, str | int]] = []
        for words, result in (("a win", WIN), ("a draw", 0), ("a loss", LOSS)):
            after = self.paired() & (earlier(self.results) == result)
            total = after.sum()
            shares = {
                key: percent(float(divide(made[after].sum(), total))) for key, made in moves.items()
            }
            rows.append({"Treatment": name, "After": words, "Moves": int(total), **shares})
        return rows

    def _draw_path(self, axes: Axes, shade: str) -> None:
        def plot(points: Array, *style: str, **options: object) -> None:
            axes.plot(points.real, points.imag, *style, **options)  # type: ignore[arg-type]

        plot(self.corners[[*self.cycle, self.cycle[0]]], color=GREY, linewidth=0.8)
        for action in self.cycle:
            corner = self.corners[action]
            above = 1 if corner.imag > 0 else -1
            place = (corner.real, corner.imag + 0.1 * above)
            axes.text(*place, self.game.actions[action], ha="center", va="center")
        rows = (self.sample.group_of_row == 0) & self.counted.any(axis=1)
        places = self._shares(self.counts[rows][-MOST_ROUNDS_DRAWN:]) @ self.corners
        window = min(SMOOTHING_ROUNDS, len(places))
        path = np.convolve(places, np.full(window, 1 / window), "valid")
        plot(path, color=shade, linewidth=1.1)
        tip, tail = path[-1], path[max(-2, -len(path))]
        arrow = {"arrowstyle": "-|>", "color": shade, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (tip.real, tip.imag), (tail.real, tail.imag), arrowprops=arrow)
        plot(self.game.equilibrium() @ self.corners, "o", color=INK, label="Nash")
        polygon = shapley.shapley_polygon(self.game.matrix)
        if polygon is not None and self.tasp is not None:
            plot(np.vstack([polygon, polygon[0]]) @ self.corners, **THEORY, label="Shapley polygon")
            plot(self.tasp @ self.corners, "s", color=INK, mfc="none", ms=8, label="TASP")
        axes.set_aspect("equal", "datalim")
        axes.margins(0.12)
        axes.set_axis_off()
