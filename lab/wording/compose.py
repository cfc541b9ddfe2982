"""Joins an app's wording with what every game says."""

from collections.abc import Callable
from typing import NamedTuple

from lab.wording.view import SeatView


class Question(NamedTuple):
    """A multiple-choice question, in plain text. `answer` is the index of the right option."""

    text: str
    options: list[str]
    answer: int
    hint: str


class Wording(NamedTuple):
    """An app's own text: its rules as HTML, and questions about them."""

    rules: Callable[[SeatView], str]
    quiz: Callable[[SeatView], list[Question]]


_WORDINGS: dict[str, Wording] = {}


def register_wording(game: str, wording: Wording) -> None:
    """Let an app word its game."""
    _WORDINGS[game] = wording


def instructions_for(view: SeatView) -> str:
    """Give a seat's instructions as HTML."""
    return _WORDINGS[view.game].rules(view)


def quiz_for(view: SeatView) -> list[Question]:
    """Give a seat's quiz. It is the same whenever it is asked for."""
    return _WORDINGS[view.game].quiz(view)
