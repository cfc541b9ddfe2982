"""Instructions and quiz for market entry and its relatives. They use the labels and no story."""

import math
from itertools import groupby

import numpy as np

from lab.wording import Question, SeatView, Wording
from lab.wording.blocks import Block, Bullets, Example, Heading, Table
from lab.wording.common import question_on_choices, told_of_choices
from lab.wording.phrases import counted, number, points, span
from lab.wording.questions import how_many_points, question

MOST_ROWS = 25
SAMPLED_ROWS = 10


def rules(view: SeatView) -> list[Block]:
    first, second = view.rules["labels"]
    opening: list[Block] = [
        Heading("Each round"),
        f"Everyone chooses {first} or {second}, without seeing what the others choose.",
    ]
    if "table" not in view.rules:
        return [
            *opening,
            (
                "Your points follow from a rule that you are not told. They may depend on your own "
                "choice and on the choices of the others. The rule is the same for everyone and in "
                "every round, and chance plays no part in it."
            ),
        ]
    of_first, of_second = view.rules["table"]
    count = (view.seats + 1) // 2
    return [
        *opening,
        Bullets([_option(first, of_first[1:]), _option(second, of_second[-2::-1])]),
        _table(view),
        Example(
            f"Suppose that {first} is chosen by {counted(count, 'player')} and {second} by "
            f"{view.seats - count}. Then {first} pays {points(of_first[count])} and {second} "
            f"pays {points(of_second[count])}."
        ),
    ]


def _option(label: str, payoffs: list[float]) -> str:
    """Put an option's payoffs, for 1, 2 … players who choose it, into words."""
    drops = -np.diff(payoffs)
    steps = np.flatnonzero(drops)
    alone = points(payoffs[0])
    if not len(steps):
        return f"{label} always pays {alone}."
    if np.allclose(drops, drops[0], rtol=0, atol=1e-6) and drops[0] > 0:
        return (
            f"{label} pays {alone} if you alone choose it, and {points(round(drops[0], 8))} less "
            "for every other player who chooses it."
        )
    if len(steps) == 1:
        return (
            f"{label} pays {alone} if it is chosen by at most {counted(steps[0] + 1, 'player')}, "
            f"you included, and otherwise {points(payoffs[-1])}."
        )
    return f"What {label} pays depends on how many players choose it."


def _table(view: SeatView) -> Table:
    """Counts that pay the same share a row. A table that is still long is only sampled."""
    (first, second), (of_first, of_second) = view.rules["labels"], view.rules["table"]

    def pays(count: int) -> tuple[float | None, float | None]:
        return of_first[count] if count else None, of_second[count] if count < view.seats else None

    runs = [list(counts) for _, counts in groupby(range(view.seats + 1), pays)]
    caption = "Points in a round"
    if len(runs) > MOST_ROWS:
        runs = [*runs[1 : -1 : math.ceil(len(runs) / SAMPLED_ROWS)], runs[-1]]
        caption = "Points in a round: some cases. You see the whole table during the game."
    rows = [
        [span(run[0], run[-1]), *("–" if pay is None else number(pay) for pay in pays(run[0]))]
        for run in runs
    ]
    titles = [f"Players who choose {first}", f"{first} pays", f"{second} pays"]
    return Table(caption, titles, rows)


def told(view: SeatView) -> list[str]:
    return ["your choice and your points", *told_of_choices(view)]


def quiz(view: SeatView) -> list[Question]:
    on_choices = question_on_choices(view, "Nothing")
    others = view.seats - 1
    if "table" not in view.rules:
        on_group = question(
            "How many other players are in your group?",
            str(others),
            map(str, (view.seats, others - 1, 2 * view.seats)),
            f"The group has {view.seats} players, and you are one of them.",
        )
        return [on_group, on_choices]
    return [
        _on_points(view, 0, min(1, others)),
        _on_points(view, 1, others - others // 3),
        on_choices,
    ]


def _on_points(view: SeatView, own: int, others_on_first: int) -> Question:
    (first, second), table = view.rules["labels"], view.rules["table"]
    count = others_on_first + (own == 0)
    return how_many_points(
        f"You choose {(first, second)[own]}. Of the other players, {first} is chosen by "
        f"{others_on_first} and {second} by {view.seats - 1 - others_on_first}. What do you earn?",
        table[own][count],
        [table[1 - own][count], table[own][count - 1], table[0][1]],
        f"With your own choice, {first} is chosen by {counted(count, 'player')} in all.",
    )


WORDING = Wording(rules, told, quiz)
