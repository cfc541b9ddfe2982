"""What each paper's module provides."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from ..plots import Chart
from .claims import Claim
from .runs import Results, Run


class Paper(NamedTuple):
    """The simulations to play, quick or in full, and what is made of their results."""

    title: str
    source: str
    runs: Callable[[bool], Mapping[Hashable, Run]]
    claims: Callable[[Results], Iterable[Claim]]
    charts: Callable[[Results], Iterable[Chart]]
