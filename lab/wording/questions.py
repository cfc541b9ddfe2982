"""Multiple-choice questions."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lab.wording.phrases import points

MOST_OPTIONS = 4


class Question(NamedTuple):
    """A question in plain text. `answer` is the index of the right option."""

    text: str
    options: list[str]
    answer: int
    hint: str


def question(text: str, right: str, wrong: Iterable[str], hint: str) -> Question:
    """Make a question. A wrong option that these settings make the right one is left out."""
    return Question(text, list(dict.fromkeys([right, *wrong]))[:MOST_OPTIONS], 0, hint)


def pick_one(text: str, options: Mapping[str, str], right: str, hint: str) -> Question:
    """Ask which of a setting's values holds, given an option for each."""
    return question(text, options[right], options.values(), hint)


def how_many_points(
    text: str, right: float, tempting: Iterable[float], hint: str, digits: int = 12
) -> Question:
    """Ask for a number of points. Neighbours fill in where the tempting mistakes are too few."""
    step = max(1, abs(right) // 2)
    wrong = [*tempting, 0, right + step, right - step]
    return question(text, points(right, digits), (points(w, digits) for w in wrong), hint)


def shuffled(questions: Iterable[Question]) -> list[Question]:
    """Move each right option to a place that its text decides, and never the same place twice."""
    dealt: list[Question] = []
    for asked in questions:
        options = list(asked.options)
        right = options.pop(asked.answer)
        places = [p for p in range(len(options) + 1) if not dealt or p != dealt[-1].answer]
        place = places[zlib.crc32(f"{asked.text} {right}".encode()) % len(places)]
        options.insert(place, right)
        dealt.append(asked._replace(options=options, answer=place))
    return dealt
