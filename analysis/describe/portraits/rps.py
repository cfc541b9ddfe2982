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
from ...wording import number, percent
from ..spans import Ratio, Spans, divide, earlier
from ..statistic import Statistic, sentence_case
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
    def best_replies(self) -> Array:
        """The best reply to each action."""
        replies: Array = self.game.matrix.argmax(axis=0)
        return replies

    @cached_property
    def cycle(self) -> list[int]:
        """Three or more actions, each the best reply to the one before; empty if there are none."""
        for start in range(len(self.best_replies)):
            path = [start]
            while (reply := int(self.best_replies[path[-1]])) not in path:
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
    def shares(self) -> Array:
        """Each action's share in each round, (rows, actions)."""
        return np.stack(list(self.by_round.values()), axis=1)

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
                "Of all moves.",
                benchmarks[name],
                headline=True,
                is_share=True,
                rival=None if self.tasp is None else ("TASP", float(self.tasp[index])),
            )
        if self.cycle:
            statistics["rotation"] = Statistic(
                "rotation",
                f"From −1 to 1: positive if the shares turn {self._cycle_in_words()} from round "
                "to round, as best replies do.",
                0.0,
                headline=True,
            )
        return statistics

    def measure(self, spans: Spans) -> Measures:
        measures, shares = super().measure(spans), spans.mean(self.shares)
        for name, point in (("nash", self.game.equilibrium()), ("tasp", self.tasp)):
            if point is not None:
                measures[f"{name}_distance"] = np.linalg.norm(shares - point, axis=1)
        if self.cycle:
            measures["rotation"] = self._rotation(spans, shares)
        return measures

    def _rotation(self, spans: Spans, mean_shares: Array) -> Array:
        """The area that the shares sweep round their mean, as a share of the most they could."""
        centre = (mean_shares @ self.corners)[spans.of_row]
        place = self.shares @ self.corners
        now, before = place - centre, earlier(place) - centre
        swept = (before.conj() * now).imag * self.sample.follows
        reach = (np.abs(now) ** 2 + np.abs(before) ** 2) / 2 * self.sample.follows
        return divide(spans.sum(swept), spans.sum(reach).round(12))

    @cached_property
    def results(self) -> Array:
        lead = np.sign(self.game.matrix - self.game.matrix.T).astype(np.int8)
        results: Array = lead[self.actions, self.outcome["opponent_action"]]
        return results

    @cached_property
    def _beat_opponent(self) -> Array:
        beat: Array = self.actions == self.best_replies[earlier(self.outcome["opponent_action"])]
        return beat

    def habits(self, spans: Spans) -> dict[str, tuple[str, Ratio]]:
        habits = {
            f"share_{name}": (f"the share of {name}", spans.rate(self.actions == i, self.counted))
            for i, name in enumerate(self.game.actions)
        }
        replied = spans.rate(self._beat_opponent, self.paired())
        return {**habits, "best_reply_rate": ("best replies to the last opponent", replied)}

    def finding(self, estimates: Estimates) -> str:
        shares = [estimates[name] for name in self.by_round]
        gaps = np.array([share.mean for share in shares]) - self.game.equilibrium()
        furthest = shares[int(np.abs(gaps).argmax())]
        text = (
            f"{sentence_case(furthest.statistic.phrase)} was "
            f"{furthest.against('the equilibrium’s', among=len(shares))}; no share was further off."
        )
        if self.tasp is not None:
            nash, tasp = (estimates[f"{name}_distance"].mean for name in ("nash", "tasp"))
            nearer = "Nash than to the TASP" if nash < tasp else "the TASP than to Nash"
            near, far = sorted((nash, tasp))
            text += f" Play was nearer to {nearer} (distance {number(near)} against {number(far)})."
        if self.cycle and (side := estimates["rotation"].side()):
            way = "as best replies do" if side > 0 else "against the best replies"
            text += f" It cycled {self._cycle_in_words(side)}, {way}."
        return text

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
            "the centre. Best replies turn anticlockwise.",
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
            "Best reply to their own move": self.actions
            == self.best_replies[earlier(self.actions)],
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
        places = (self.shares[self.sample.group_of_row == 0] @ self.corners)[-MOST_ROUNDS_DRAWN:]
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
