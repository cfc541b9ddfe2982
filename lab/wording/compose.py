"""Joins an app's wording with what every game says."""

from collections.abc import Callable
from typing import NamedTuple

from lab.wording import common
from lab.wording.blocks import Block, Bullets, Heading, to_html
from lab.wording.questions import Question, shuffled
from lab.wording.view import SeatView


class Wording(NamedTuple):
    """An app's own text."""

    rules: Callable[[SeatView], list[Block]]
    """What to do in a round, and what it earns."""
    told: Callable[[SeatView], list[str]]
    """What is shown after a round, item by item."""
    quiz: Callable[[SeatView], list[Question]]
    """Two or three questions."""
    may_end_early: Callable[[SeatView], bool] = lambda view: False


_WORDINGS: dict[str, Wording] = {}


def register_wording(game: str, wording: Wording) -> None:
    """Let an app word its game."""
    _WORDINGS[game] = wording


def instructions_for(view: SeatView) -> str:
    """Give a seat's instructions as HTML."""
    own = _WORDINGS[view.game]
    return to_html(
        [
            *common.group(view, may_end_early=own.may_end_early(view)),
            *own.rules(view),
            Heading("What you are told"),
            "After each round you see:",
            Bullets(own.told(view)),
            common.history(view),
            *common.time_and_absence(view),
            *common.payment(view),
        ]
    )


def quiz_for(view: SeatView) -> list[Question]:
    """Give a seat's quiz. It is the same whenever it is asked for."""
    return shuffled([*_WORDINGS[view.game].quiz(view), common.last_question(view)])
