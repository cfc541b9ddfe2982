"""The minority game's instructions and quiz."""

from lab.wording import Question, SeatView, Wording
from lab.wording.blocks import Block, Bullets, Example, Heading
from lab.wording.common import question_on_choices, told_of_choices
from lab.wording.phrases import counted, points
from lab.wording.questions import how_many_points

# A linear payoff seldom has an end to its decimals.
DIGITS = 3


def _payoffs(view: SeatView, smaller: int) -> tuple[float, float]:
    """Give the points of the smaller side, which has this many players, and of the larger."""
    margin = (view.seats - 2 * smaller) / view.seats
    return {"step": (1, 0), "sign": (1, -1), "linear": (margin, -margin)}[view.rules["payoff"]]


def _earnings(view: SeatView) -> list[str]:
    if view.rules["payoff"] == "linear":
        return [
            (
                "Everyone on the smaller side earns the difference between the sizes of the two "
                f"sides, divided by {view.seats}."
            ),
            "Everyone on the larger side loses the same number of points.",
        ]
    won, lost = _payoffs(view, 1)
    return [
        f"Everyone on the smaller side earns {points(won)}.",
        f"Everyone on the larger side earns {points(lost)}.",
    ]


def rules(view: SeatView) -> list[Block]:
    first, second = view.rules["labels"]
    smaller = view.seats // 2
    won, lost = (points(payoff, DIGITS) for payoff in _payoffs(view, smaller))
    return [
        Heading("Each round"),
        (
            f"Everyone chooses {first} or {second}, without seeing what the others choose. That "
            f"splits the group into two sides. With {view.seats} players, one side is always "
            "smaller, even if that is because nobody chose it."
        ),
        Bullets(_earnings(view)),
        Example(
            f"Suppose that {first} is chosen by {counted(smaller, 'player')} and {second} by "
            f"{view.seats - smaller}. Then {first} earns {won} and {second} earns {lost}. "
            "With the numbers the other way round, so are the points."
        ),
    ]


def told(view: SeatView) -> list[str]:
    return ["your choice and your points", "which side was smaller", *told_of_choices(view)]


def quiz(view: SeatView) -> list[Question]:
    first, second = view.rules["labels"]
    others = view.seats - 1

    def ask(own: str, other: str, alike: int) -> Question:
        size = alike + 1
        won, lost = _payoffs(view, min(size, view.seats - size))
        right, wrong = (won, lost) if 2 * size < view.seats else (lost, won)
        return how_many_points(
            f"You choose {own}. Of the other players, {own} is chosen by {alike} and {other} by "
            f"{others - alike}. What do you earn?",
            right,
            [wrong, 1, -1],
            f"Count yourself too: your side has {size} of the {view.seats} players.",
            DIGITS,
        )

    return [
        ask(second, first, others // 5),
        ask(first, second, others // 2),
        question_on_choices(view, "Only which side was smaller"),
    ]


WORDING = Wording(rules, told, quiz)
