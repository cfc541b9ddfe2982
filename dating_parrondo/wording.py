"""The dating game's instructions and quiz. Winners are called lucky."""

from itertools import groupby

from games.dating import GAME_A_ACCEPTANCE
from games.theory.parrondo import acceptance_by_winners
from lab.wording import Question, SeatView, Wording
from lab.wording.blocks import Block, Bullets, Example, Heading, Table
from lab.wording.phrases import number, percent, points, span
from lab.wording.questions import pick_one, question


def _match(view: SeatView) -> str:
    return "date" if view.rules["dating_frame"] else "match"


def _chances(view: SeatView) -> list[float]:
    """Give the chance of a successful draw for each number of lucky proposers, over A and B."""
    known = view.rules
    in_b = acceptance_by_winners(known["side"], known["high"], known["middle"], known["low"])
    return (known["gamma"] * GAME_A_ACCEPTANCE + (1 - known["gamma"]) * in_b).tolist()


def rules(view: SeatView) -> list[Block]:
    return [*_round(view), *_acceptance(view), *_earnings(view)]


def _round(view: SeatView) -> list[Block]:
    known, match = view.rules, _match(view)
    role = "proposer" if known["proposes"] else "receiver"
    all_bots = not known["two_sided"] and view.bot_seats is not None
    steps = [f"Each proposer chooses one receiver, and offers them a {match}."]
    if known["two_sided"]:
        steps.append("At the same time, each receiver names one proposer as their favourite.")
    if known["turns"] == "all":
        steps.append(
            "All offers are then decided, one by one in random order. A receiver may accept "
            "several in the same round."
        )
    else:
        steps.append("One offer is then drawn at random and decided. The others lapse.")
    return [
        Heading("Each round"),
        (
            f"The group has {known['side']} proposers and {known['side']} receivers. You are a "
            f"{role} in every round.{' All the receivers are bots.' if all_bots else ''}"
        ),
        Bullets(steps),
    ]


def _acceptance(view: SeatView) -> list[Block]:
    known, chances = view.rules, _chances(view)
    if known["two_sided"]:
        rule = (
            "Every offer that is decided gets a random draw. The offer is accepted if the draw "
            "succeeds, and also if it comes from the receiver’s favourite. Otherwise it is refused."
        )
    else:
        rule = "A random draw alone decides: the offer is accepted if the draw succeeds."
    by_draw = known["two_sided"] and known["winners"] == "chance"
    lucky = "whose latest draw succeeded" if by_draw else "whose latest decided offer was accepted"
    runs = [list(counts) for _, counts in groupby(range(len(chances)), chances.__getitem__)]
    return [
        Heading("Which offers are accepted"),
        rule,
        (
            f"A proposer {lucky} is called lucky. At the start, a coin is tossed for each proposer "
            "to say who is lucky. The table gives a draw’s chance of success, by how many "
            "proposers are lucky at that moment."
        ),
        Table(
            "The chance that a draw succeeds",
            ["Lucky proposers", "Chance"],
            [[span(run[0], run[-1]), percent(chances[run[0]])] for run in runs],
        ),
    ]


def _earnings(view: SeatView) -> list[Block]:
    known, match = view.rules, _match(view)
    (lowest, highest), noise = known["values"], known["noise"]
    about = "about " if noise else ""
    scatter = (
        f", plus or minus a random amount (with a standard deviation of {number(noise)}), and "
        "never less than 0"
    )
    return [
        Heading("Your points"),
        (
            "Every player has a hidden value, which stays the same. On each side, the whole "
            f"numbers from {lowest} to {highest} are dealt out at random, one to each player. "
            "Nobody is told any value, not even their own."
        ),
        (
            f"An accepted offer is a {match}. It earns each of the two the other’s value"
            f"{scatter if noise else ''}. A round without a {match} earns {points(0)}."
        ),
        Example(
            f"Suppose that a proposer of value {lowest} has a {match} with a receiver of value "
            f"{lowest + 1}. The proposer earns {about}{points(lowest + 1)}, and the receiver "
            f"{about}{points(lowest)}."
        ),
    ]


def told(view: SeatView) -> list[str]:
    if view.rules["proposes"]:
        drawn = "drawn and " if view.rules["turns"] == "one" else ""
        items = [f"whether your offer was {drawn}accepted, and your points"]
    else:
        items = ["each decided offer to you: who made it, whether it was accepted, and your points"]
    if view.information != "own":
        items.append("how many proposers are lucky")
    if view.information == "full":
        items.append("every offer that was decided: who made it to whom, and its result")
    return items


def quiz(view: SeatView) -> list[Question]:
    known, chances = view.rules, _chances(view)
    (lowest, highest), side = known["values"], known["side"]
    about = "About " if known["noise"] else ""
    on_points = question(
        f"Your value is {highest}, and you have one {_match(view)}, with a player of value "
        f"{lowest}. What do you earn?",
        about + points(lowest),
        [about + points(value) for value in (highest, lowest + highest, 1)],
        f"A {_match(view)} earns you the other player’s value, whatever your own.",
    )
    on_chance = question(
        f"All {side} proposers are lucky. What is the chance that the next draw succeeds?",
        percent(chances[side]),
        map(percent, (chances[0], chances[side // 2], 1, 0.5, 0)),
        f"Find the row of the table that holds {side} lucky proposers.",
    )
    return [on_points, on_chance, _on_favourites() if known["two_sided"] else _on_turns(view)]


def _on_favourites() -> Question:
    return question(
        "An offer comes from the receiver’s favourite, and its draw fails. What happens?",
        "The offer is accepted",
        ["The offer is refused", "The draw is repeated"],
        "An offer needs only one of the two: a successful draw, or being the favourite’s.",
    )


def _on_turns(view: SeatView) -> Question:
    options = {
        "all": "Every proposer’s offer",
        "one": "One offer, drawn at random",
        "first": "Only the offer that was made first",
    }
    hint = "Look at the last step under “Each round”."
    return pick_one("Which offers are decided in a round?", options, view.rules["turns"], hint)


WORDING = Wording(rules, told, quiz)
