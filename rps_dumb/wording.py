"""Instructions and quiz for any symmetric matrix game."""

from lab.wording import Question, SeatView, Wording
from lab.wording.blocks import Block, Example, Heading, Table
from lab.wording.common import question_on_choices, told_of_choices
from lab.wording.phrases import number, points
from lab.wording.questions import how_many_points


def rules(view: SeatView) -> list[Block]:
    labels, matrix = view.rules["labels"], view.rules["matrix"]
    pairing = (
        "The other player is your opponent in every round."
        if view.seats == 2
        else "The computer pairs the players at random, anew in every round. The player you are "
        "paired with is your opponent for that round."
    )
    return [
        Heading("Each round"),
        (
            f"{pairing} Each of you chooses one of {len(labels)} options, without seeing the "
            "other’s choice."
        ),
        (
            "Your choice picks a row of this table, and your opponent’s choice picks a column. "
            "Where they meet, you find your points. Your opponent has the same table, and reads "
            "it in the same way."
        ),
        Table(
            "Your points against each choice",
            ["You choose", *labels],
            [[label, *map(number, row)] for label, row in zip(labels, matrix, strict=True)],
        ),
        Example(
            f"Suppose that you choose {labels[0]} and your opponent chooses {labels[1]}. You earn "
            f"{points(matrix[0][1])}, and your opponent earns {points(matrix[1][0])}."
        ),
    ]


def told(view: SeatView) -> list[str]:
    return ["your choice and your points", "your opponent’s choice", *told_of_choices(view)]


def quiz(view: SeatView) -> list[Question]:
    labels, matrix = view.rules["labels"], view.rules["matrix"]

    def ask(own: int, other: int, *, of_opponent: bool) -> Question:
        row, column = (other, own) if of_opponent else (own, other)
        return how_many_points(
            f"You choose {labels[own]} and your opponent chooses {labels[other]}. "
            f"What {'does your opponent' if of_opponent else 'do you'} earn?",
            matrix[row][column],
            [matrix[column][row], *matrix[row]],
            f"Take the row of the player who earns, {labels[row]}, and the column of the other "
            f"player, {labels[column]}.",
        )

    last = len(labels) - 1
    return [
        ask(last, 0, of_opponent=False),
        ask(1, 2 % len(labels), of_opponent=True),
        question_on_choices(view, "Only my opponent’s choice"),
    ]


WORDING = Wording(rules, told, quiz)
