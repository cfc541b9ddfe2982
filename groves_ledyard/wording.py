"""The Groves-Ledyard game's instructions and quiz."""

import math

from lab.wording import Question, SeatView, Wording
from lab.wording.blocks import Block, Bullets, Example, Formula, Heading
from lab.wording.phrases import number, points
from lab.wording.questions import how_many_points, question

DIGITS = 5


def _round_step(view: SeatView) -> float:
    """Give a power of ten that is at most half an equal share, to keep examples easy."""
    return 10.0 ** math.floor(math.log10(view.rules["resource"] / view.seats / 2))


def rules(view: SeatView) -> list[Block]:
    resource = number(view.rules["resource"])
    return [
        Heading("Each round"),
        (
            f"Your group splits {resource} units. Every player hands in a plan, which gives each "
            f"player a part of the {resource}. Your share is the average of what all the plans "
            "give you, and the same holds for everyone else."
        ),
        *_making_a_plan(view),
        *_earnings(view),
    ]


def _making_a_plan(view: SeatView) -> list[Block]:
    resource, start = number(view.rules["resource"]), view.rules["start"]
    if view.rules["mechanism"] == "modified":
        typing = (
            f"Send a bid: the part that your plan gives to you, from 0 to {resource}. The computer "
            "fills in the rest of your plan. It takes the average of the other players’ previous "
            "plans, and raises or lowers the others’ parts by equal amounts until the plan adds "
            f"up to {resource}. No part goes below 0."
        )
    else:
        typing = f"Send a new plan: a part for every player, adding up to {resource}."
    parts = ", ".join(f"{number(part, DIGITS)} to player {n}" for n, part in enumerate(start, 1))
    opening = "is the equal split" if len(set(start)) == 1 else f"gives {parts}"
    ending = " The game ends early after a round in which every player keeps their plan."
    return [
        f"You are player {view.seat + 1}. In each round you do one of two things:",
        Bullets([typing, "Keep your plan: hand in your whole previous plan again, unchanged."]),
        f"Before round 1, everyone’s plan {opening}.{ending if may_end_early(view) else ''}",
    ]


def _earnings(view: SeatView) -> list[Block]:
    own_type, beta, gap = view.rules["own_type"], view.rules["beta"], _round_step(view)
    share, distance = 2 * gap, beta * 2 * gap**2
    penalty = distance / 2
    return [
        Heading("Your points"),
        Formula(f"points = √({number(own_type)} + your share) − your penalty"),
        (
            f"The {number(own_type)} is your private number. The other players have their own, "
            "which may differ, and nobody is told anyone else’s."
        ),
        (
            "The penalty is for disagreeing. For each player, take the gap between what your plan "
            "gives them and the share that they get. Square these gaps, add them up and multiply "
            f"by {number(beta)}: that is your distance."
        ),
        Formula("penalty = your distance − the group’s average distance"),
        "If your distance is below the average, your penalty is negative and adds to your points.",
        Example(
            f"Suppose that your share is {number(share)}. Your plan gave you {number(gap)} more "
            f"than that, and one other player {number(gap)} less than their share, with no other "
            f"gaps. Your distance is {number(beta)} × ({number(gap)}² + {number(gap)}²) = "
            f"{number(distance)}. If the average distance is {number(penalty)}, your penalty is "
            f"{number(penalty)}, and you earn √({number(own_type)} + {number(share)}) − "
            f"{number(penalty)}, or about {points(math.sqrt(own_type + share) - penalty, DIGITS)}."
        ),
        ""
        if view.information == "own"
        else "While you type, you see what you would earn if all the others kept their plans.",
    ]


def told(view: SeatView) -> list[str]:
    items = ["your share, your penalty and your points"]
    if view.information != "own" or view.rules["mechanism"] == "full":
        items.append("your whole plan")
    if view.information != "own":
        items.append("every player’s share")
    if view.information == "full":
        items.append("every player’s plan and penalty, but not their points")
    return items


def may_end_early(view: SeatView) -> bool:
    return bool(view.rules["end_when_all_keep"])


def quiz(view: SeatView) -> list[Question]:
    step, seats = _round_step(view), view.seats
    low, high = step, step * (1 + seats)
    return [
        question(
            f"Your plan gives you {number(high)}. Each of the other {seats - 1} plans gives you "
            f"{number(low)}. What is your share?",
            number(2 * step),
            map(number, (high, low, (high + low) / 2)),
            f"Add up what all {seats} plans give you, and divide by {seats}.",
        ),
        question(
            "Your distance is larger than that of every other player. What is your penalty?",
            "Above zero: it lowers my points",
            ["Zero", "Below zero: it raises my points"],
            "Your penalty is your distance less the group’s average distance.",
        ),
        how_many_points(
            "The square root in your formula comes to 7, and your penalty is −0.5. "
            "What do you earn?",
            7.5,
            [6.5, 7, -0.5],
            "The penalty is subtracted, so a negative penalty adds to your points.",
        ),
    ]


WORDING = Wording(rules, told, quiz, may_end_early)
