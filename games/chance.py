"""Random streams keyed by seed, session, group, game, purpose and round.

No stream remembers a position. A group therefore gets the same draws alone, in a batch of any
size and after a restart, and one purpose never disturbs another.
"""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from games.arrays import Array

# Draws are made for many rounds at once, because keying a generator costs microseconds.
# Changing this number changes every seeded result.
BLOCK_DRAWS = 16_384

Fill = Callable[[np.random.Generator, Array], object]


class GroupKey(NamedTuple):
    """Names one group. A session on the server is session 1 of its seed."""

    session: int
    group: int


class Chance:
    """The draws of a batch of groups. Rounds count from 0, and results are (groups, width)."""

    def __init__(self, seed: int, groups: Sequence[GroupKey], game: str = "", rounds: int = 1):
        self.groups = groups
        self._name = f"{seed}/{game}"
        self._rounds = rounds
        self._generator = np.random.Generator(np.random.SFC64(0))
        self._blocks: dict[tuple[str, int], tuple[int, Array]] = {}

    def uniform(self, purpose: str, round_index: int, width: int) -> Array:
        """Draw numbers in [0, 1)."""
        return self._draw(purpose, round_index, width, np.float32, _fill_uniform)

    def coins(self, purpose: str, round_index: int, width: int) -> Array:
        """Draw 0 or 1, at a small part of the cost of `uniform`."""
        return self._draw(purpose, round_index, width, np.int8, fill_coins, 4 * BLOCK_DRAWS)

    def normal(self, purpose: str, round_index: int, width: int) -> Array:
        """Draw standard normal numbers."""
        return self._draw(purpose, round_index, width, np.float64, _fill_normal)

    def permutation(self, purpose: str, round_index: int, width: int) -> Array:
        """Draw an order of 0 … width - 1."""
        return self._draw(purpose, round_index, width, np.intp, _fill_permutation)

    def generators(self, purpose: str) -> Iterator[np.random.Generator]:
        """Yield each group's generator in turn. It is valid only until the next is asked for."""
        bits = self._generator.bit_generator
        for session, group in self.groups:
            key = f"{self._name}/{session}/{group}/{purpose}".encode()
            words = np.frombuffer(hashlib.blake2b(key, digest_size=32).digest(), "<u8")
            bits.state = {
                "bit_generator": "SFC64",
                "state": {"state": words},
                "has_uint32": 0,
                "uinteger": 0,
            }
            yield self._generator

    def _draw(
        self,
        purpose: str,
        round_index: int,
        width: int,
        dtype: type,
        fill: Fill,
        block_draws: int = BLOCK_DRAWS,
    ) -> Array:
        block_rounds = block_draws // width or 1
        block, row = divmod(round_index, block_rounds)
        held = self._blocks.get((purpose, width))
        if held is None or held[0] != block:
            # A shorter last block is a prefix of the full one, so `rounds` changes no draw.
            rows = min(block_rounds, self._rounds - block * block_rounds)
            draws: Array = np.empty((len(self.groups), rows, width), dtype)
            for generator, out in zip(self.generators(f"{purpose}/{block}"), draws, strict=True):
                fill(generator, out)
            held = self._blocks[purpose, width] = (block, draws)
        return held[1][:, row]


def fill_coins(generator: np.random.Generator, out: Array) -> None:
    """Fill an array with 0s and 1s, using every bit that is drawn."""
    words = generator.bit_generator.random_raw(math.ceil(out.size / 64)).astype("<u8")
    out[...] = np.unpackbits(words.view(np.uint8), count=out.size).reshape(out.shape)


def _fill_uniform(generator: np.random.Generator, out: Array) -> None:
    generator.random(dtype=np.float32, out=out)


def _fill_normal(generator: np.random.Generator, out: Array) -> None:
    generator.standard_normal(out=out)


def _fill_permutation(generator: np.random.Generator, out: Array) -> None:
    out[:] = np.arange(out.shape[1])
    generator.permuted(out, axis=1, out=out)
