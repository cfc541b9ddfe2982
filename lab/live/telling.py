"""Feedback arrays as the plain data that one seat's browser gets."""

from typing import Any

import numpy as np

from games.arrays import Feedback
from records.log import encode_json
from records.session import ACTORS, GameRecord


def rounds_for_seat(feedback: Feedback, seat: int) -> list[dict[str, Any]]:
    """Give one seat's part of stacked rounds' feedback, round by round."""
    columns = (
        np.moveaxis(values[..., seat if values.shape[-1] > 1 else 0], -1, 0).tolist()
        for values in feedback.values()
    )
    return [dict(zip(feedback, row, strict=True)) for row in zip(*columns, strict=True)]


def visible_rounds(record: GameRecord, seat: int) -> list[dict[str, Any]]:
    """Give the past rounds that the `history` setting lets a seat see."""
    played, limit = len(record.outcomes), record.game.settings.history
    if not played:
        return []
    first = 0 if limit == "all" else max(played - limit, 0)
    told = rounds_for_seat(record.game.reveal(record.outcomes.rounds(first)), seat)
    actors = record.seating.rounds(first)["actor"][:, seat].tolist()
    points = record.points(seat)[first:].tolist()
    return [
        {"round": first + offset + 1, "actor": ACTORS[actor], "points": counted, **feedback}
        for offset, (feedback, actor, counted) in enumerate(zip(told, actors, points, strict=True))
    ]


class RoundTexts:
    """One round's feedback as JSON members. What the whole group shares is encoded only once."""

    def __init__(self, feedback: Feedback) -> None:
        shared, self._own = {}, {}
        for key, values in feedback.items():
            by_seat = np.rollaxis(values[..., 0, :], -1).tolist()
            if len(by_seat) == 1:
                shared[key] = by_seat[0]
            else:
                self._own[key] = by_seat
        self._shared = "," + encode_json(shared)[1:] if shared else "}"

    def for_seat(self, seat: int, **more: Any) -> str:
        """Give the JSON object of a seat's feedback, with more members."""
        for key, by_seat in self._own.items():
            more[key] = by_seat[seat]
        return encode_json(more)[:-1] + self._shared
