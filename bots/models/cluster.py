"""Play from a table of move clusters, after Glukhov, Kuznetsova and Dodonova (2017)."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from bots.models.best_response import BestResponse
from bots.models.indicator import DEFAULT_STEP, step_toward
from games.arrays import Array, Feedback
from games.bidding import direction
from games.errors import UserError
from games.syntax import quoted

LETTERS = "DSU"

PAPER_TABLE = (
    "D|DU|D|DU|S:60 U|DD|U|DD|D:45 D|UU|D|UU|U:39 U|DU|U|DU|S:37 U|UD|D|UD|U:36"  # Its Table 3.
)

_ROW = re.compile(r"([DSU])\|([DSU]{2,9})\|([DSU])\|(?:[DSU]{2,9}|\*)\|([DSU]):(\d{1,9})")


@lru_cache(maxsize=16)
def read_table(text: str) -> dict[str, Array]:
    """Count the moves down, same and up in each situation that a seat can see.

    No treatment shows the others' gains, so rows that differ only in those are added together.
    """
    counts: dict[str, Array] = {}
    for row in text.split():
        if not (match := _ROW.fullmatch(row)) or not int(match[5]):
            raise ValueError(f"{quoted(row)} is not a cluster with its count, like D|UD|D|UD|S:60")
        situation = "".join(match.group(1, 2, 3))
        counts.setdefault(situation, np.zeros(3))[LETTERS.index(match[4])] += int(match[5])
    if len({len(situation) for situation in counts}) != 1:
        raise ValueError("it must have at least one cluster, and all for the same number of seats")
    return counts


def _checked_table(text: str) -> str:
    read_table(text)
    return text


def _listed(sizes: Any) -> Any:
    return sizes if isinstance(sizes, list | tuple) else [sizes]


@dataclass(eq=False, repr=False)
class Cluster(BestResponse):
    """Moves its bid up, down or not at all, as often as a table has it for the last change.

    In its first two rounds, and in situations that the table lacks, it plays as `indicator`.
    """

    name = "cluster"
    looks_back = 2

    table: Annotated[str, AfterValidator(_checked_table)] = PAPER_TABLE
    step: Annotated[
        tuple[Annotated[float, Field(gt=0, le=1e6)], ...],
        BeforeValidator(_listed),
        Field(min_length=1, max_length=50),
    ] = (5.0,)
    """The size of a move, or a list of sizes to draw from."""

    def table_size(self) -> int:
        """Each situation has three chances that add up to 1."""
        return 0 if self.table == PAPER_TABLE else 2 * len(read_table(self.table)) + len(self.step)

    def reset(self) -> None:
        super().reset()
        self._before_last = self.last
        counts = read_table(self.table)
        seats = len(self.rules.own)
        table_seats = len(next(iter(counts))) - 1
        if table_seats != seats and self.table != PAPER_TABLE:
            raise UserError(f"The cluster table is for {table_seats} seats, not {seats}.")
        self._responses = np.zeros((3, 3 ** (seats + 1)))
        if table_seats == seats:
            for situation, moves in counts.items():
                code = int("".join(str(LETTERS.index(letter)) for letter in situation), 3)
                self._responses[:, code] = moves / moves.sum()
        # A situation's digits are the own allocation, the others' in seat order, and the own gain.
        share = np.arange(seats)[:, None, None]
        before_own = np.cumsum(self.rules.own, axis=0) == 0
        self._place = 3 ** (seats - np.where(self.rules.own, 0, share + before_own))

    def learn(self, feedback: Feedback) -> None:
        self._before_last = self.last
        super().learn(feedback)

    def aims(self) -> tuple[Array, Array]:
        bid = self.last["action"]
        fallback = step_toward(bid, self.aim(), DEFAULT_STEP)
        allocations, gain = (
            direction(self.last[key] - self._before_last[key]) for key in ("allocations", "payoff")
        )
        situation = (allocations * self._place).sum(axis=0) + gain
        down, same, up = self._responses[:, situation] * (self.round_index >= 2)
        sizes = len(self.step)
        options = [
            (fallback, down + same + up == 0),
            (bid, same),
            *((bid - size, down / sizes) for size in self.step),
            *((bid + size, up / sizes) for size in self.step),
        ]
        aims, chances = zip(*options, strict=True)
        return np.stack(aims), np.stack(chances)
