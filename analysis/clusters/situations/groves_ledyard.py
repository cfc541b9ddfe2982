"""The clusters of Glukhov, Kuznetsova and Dodonova (2017)."""

from collections.abc import Mapping

import numpy as np

from games.arrays import Array, Outcome
from games.groves_ledyard import GrovesLedyard

from ...wording import count, percent
from ..criteria import Criterion, change_in, changed, classed, following


def criteria(game: GrovesLedyard, outcome: Outcome) -> list[Criterion]:
    """Class a move at t by the changes from t − 1 to t, and by the bid's from t to t + 1."""
    allocation, gain = change_in(outcome["allocation"]), change_in(outcome["payoff"])
    responses = {"D": "lowered the bid", "S": "left the bid as it was", "U": "raised the bid"}
    return [
        changed("own allocation", allocation),
        changed("the others' allocations", _of_others(allocation)),
        changed("own gain", gain),
        changed("the others' gains", _of_others(gain)),
        classed("response", following(change_in(outcome["action"])), responses),
    ]


def _of_others(values: Array) -> Array:
    """Give each seat the other seats' values in seat order, (others, rows, seats)."""
    seats = np.arange(values.shape[-1])
    place = seats[:-1, None]
    return np.moveaxis(values[:, place + (place >= seats)], 1, 0)


def possible(game: GrovesLedyard) -> int:
    """Allocations have a fixed sum, so none can rise unless another falls."""
    one_way_only = 2 * (2**game.seats - 1)
    return int((3**game.seats - one_way_only) * 3**game.seats * 3)


def remark(game: GrovesLedyard, histogram: Mapping[str, int]) -> str:
    """Count the moves in the clusters that the paper's Table 2 leaves out."""
    at_rest = "S|" + "S" * (game.seats - 1) + "|"
    moves = sum(size for signature, size in histogram.items() if signature.startswith(at_rest))
    extra = 3**game.seats * 3
    return (
        f"{possible(game) - extra:,} clusters are possible when an allocation moves, and {extra:,} "
        "more when none does. The paper leaves the latter out; here they hold "
        f"{count(moves, 'move')} ({percent(moves / sum(histogram.values()))})."
    )


def lot(outcome: Outcome) -> Array:
    """Each seat values the resource differently, and so bids differently."""
    shape = outcome["action"].shape
    return np.broadcast_to(np.arange(shape[-1]), shape)
