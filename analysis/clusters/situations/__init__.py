"""Each game's criteria. A game without its own is classed by payoffs and switching alone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from games.arrays import Array, Outcome
from games.game import AnyGame

from ..criteria import Criterion, change_in, changed, kept_or_switched
from . import congestion, dating, groves_ledyard, rps


def _of_any_game(game: AnyGame, outcome: Outcome) -> list[Criterion]:
    payoff = changed("own payoff", change_in(outcome["payoff"]))
    return [payoff, kept_or_switched(outcome["action"])]


def _one_role(game: AnyGame) -> dict[str, range]:
    return {"player": range(game.seats)}


def _same_lot(outcome: Outcome) -> Array:
    return np.zeros(outcome["action"].shape, np.intp)


class Situations(NamedTuple):
    """How one game's moves are classed."""

    criteria: Callable[[Any, Outcome], list[Criterion]] = _of_any_game
    possible: Callable[[Any], int] | None = None
    """Counts the signatures that can occur, where that is known."""
    remark: Callable[[Any, Mapping[str, int]], str] | None = None
    """Says what else a reader should know about a histogram."""
    roles: Callable[[Any], Mapping[str, range]] = _one_role
    """Gives the seats of each kind of player. Types are sought within a kind."""
    lot: Callable[[Outcome], Array] = _same_lot
    """Numbers what the game dealt to each player, (rows, seats). Its effects make no type."""


_SITUATIONS = {
    "minority_game": Situations(congestion.criteria),
    "market_entry": Situations(congestion.criteria),
    "rps_dumb": Situations(rps.criteria),
    "groves_ledyard": Situations(
        groves_ledyard.criteria,
        groves_ledyard.possible,
        groves_ledyard.remark,
        lot=groves_ledyard.lot,
    ),
    "dating_parrondo": Situations(dating.criteria, roles=dating.roles, lot=dating.lot),
}


def situations_of(game: AnyGame) -> Situations:
    """Give a game's way of classing moves."""
    return _SITUATIONS.get(game.name, Situations())
