"""A live minority game, played in the same way on any server that has one socket for a player."""

import re
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from benchmarks.figures import require
from benchmarks.load.crowd import Crowd
from games.arrays import Array
from tests.support.server import LabServer

_COUNT = re.compile(rb'"count": ?(\d+)')


@dataclass
class Room(ABC):
    """Seated players. A choice is 0 for A or 1 for B, and a result has the `count` of A."""

    server: LabServer
    crowd: Crowd
    acknowledgement: ClassVar[bytes]

    @abstractmethod
    def move(self, round_number: int, choice: int) -> bytes:
        """Give the message that makes a move."""

    @abstractmethod
    def stored_choices(self) -> Array:
        """Give what the server has committed, (rounds, players)."""

    def play_round(self, round_number: int, choices: list[int], *, at_once: bool) -> float:
        """Play a round, and give the seconds from the last move until everyone has the result.

        The others move at once, or each after the one before is acknowledged. The last move comes
        when all others are acknowledged.
        """
        moves = [self.move(round_number, choice) for choice in (0, 1)]
        *others, last = players = range(len(choices))
        for together in [others] if at_once else [[player] for player in others]:
            for player in together:
                self.crowd.send(player, moves[choices[player]])
            self.crowd.wait_for(self.acknowledgement, together)
        start = time.perf_counter()
        self.crowd.send(last, moves[choices[last]])
        results = self.crowd.wait_for(b'"count"', players)
        seconds = time.perf_counter() - start
        told = {int(_COUNT.search(result)[1]) for result in results}
        require(told == {choices.count(0)}, f"Round {round_number} had a wrong result: {told}.")
        return seconds
