"""What the instructions of every game say. No sentence may be false under any setting."""

from lab.wording.blocks import Block, Heading
from lab.wording.phrases import counted, money, points
from lab.wording.questions import Question, pick_one, question
from lab.wording.view import SeatView


def group(view: SeatView, *, may_end_early: bool) -> list[Block]:
    """Say who plays, and for how long."""
    rounds = (
        f"{'up to ' if may_end_early and view.rounds > 1 else ''}{counted(view.rounds, 'round')}"
    )
    opening = (
        f"You play {rounds} in a group of {view.seats}: you and "
        f"{counted(view.seats - 1, 'other player')}. You stay in this group throughout."
    )
    return [opening, f"{_bots(view)} {_latecomers(view)}".strip(), _sequence(view)]


def _bots(view: SeatView) -> str:
    bots, others = view.bot_seats, view.seats - 1
    if bots is None:
        return ""
    if bots == 0:
        return "Everyone in your group is a person."
    if bots == 1:
        who = "The other player" if others == 1 else "One of the other players"
        return f"{who} is a bot: a computer program."
    who = "All" if bots == others else str(bots)
    return f"{who} of the other players are bots: computer programs."


def _latecomers(view: SeatView) -> str:
    if not view.latecomers or view.bot_seats == 0:
        return ""
    seat = "a seat" if view.bot_seats is None else "a bot’s seat"
    return f"Someone who arrives late may take over {seat}."


def _sequence(view: SeatView) -> str:
    if view.stage + 1 < view.stages:
        return "Afterwards the same group plays another game, which has its own instructions."
    return "This is the last game. Its rules are new, so please read on." if view.stage else ""


def history(view: SeatView) -> str:
    """Say how far back a person can look."""
    if view.history is None or view.history >= view.rounds:
        return "You can look back at all earlier rounds."
    if view.history == 1:
        return "Only the latest round stays on your screen."
    return f"Only the latest {view.history} rounds stay on your screen."


def time_and_absence(view: SeatView) -> list[Block]:
    """Say how long a round waits, and what missing it means."""
    if view.deadline is None:
        time = (
            "There is no time limit, but please do not keep the others waiting: "
            "the experimenter may close a round without you."
        )
    else:
        time = f"You have {counted(view.deadline, 'second')} to choose in each round."
    joined = ", or that was played before you joined," if view.latecomers else ""
    misses = "a round" if view.missed_limit == 1 else f"{view.missed_limit} rounds in a row"
    return [
        Heading("Time and missed rounds"),
        f"{time} Once you have made a choice, you cannot change it.",
        (
            f"A bot stands in for anyone who misses a round. A round that you miss{joined} counts "
            f"{points(view.missed_payoff)} for you, whatever the bot earns. Playing never earns "
            f"less. If you miss {misses}, the group stops waiting for you until you come back."
        ),
    ]


def payment(view: SeatView) -> list[Block]:
    """Say which rounds count and, if anything is paid, how."""
    if not view.session_pays:
        return [Heading("Your score"), _rounds_that_count(view)]
    if view.exchange_rate:
        rate = money(view.exchange_rate, view.currency)
        earnings = f"{_rounds_that_count(view)} Each point that counts is worth {rate}."
    else:
        earnings = "The points of this game do not change your payment."
    rest = ["Your earnings from the games are added up."] if view.stages > 1 else []
    if view.stages > 1 or (view.exchange_rate and view.missed_payoff < 0):
        rest.append("If your earnings come to less than zero, they count as zero.")
    if view.show_up_fee:
        fee = money(view.show_up_fee, view.currency)
        rest.append(
            f"You {'also ' if view.exchange_rate else ''}get {fee} for coming, whatever happens."
        )
    return [Heading("Your payment"), earnings, " ".join(rest)]


def _pay_rule(view: SeatView) -> str:
    """Give the `pay` setting, or the simpler one that it comes to."""
    pool = min(view.block, view.rounds) if view.pay == "block" else view.rounds
    if view.rounds == 1 or (view.pay != "last" and view.paid_rounds >= pool):
        return "all"
    return "drawn" if view.pay == "block" and pool == view.rounds else view.pay


def _rounds_that_count(view: SeatView) -> str:
    drawn = counted(view.paid_rounds, "round")
    only = "Only drawn rounds count, and every round may be drawn."
    shorter = " The last block is shorter." if view.rounds % view.block else ""
    return {
        "all": "The points of all rounds count, and are added up.",
        "last": "Only the points of the last round that is played count.",
        "drawn": f"At the end, the computer draws {drawn} at random. {only}",
        "block": f"At the end, the computer draws {drawn} at random from each block of "
        f"{view.block} rounds.{shorter} {only}",
    }[_pay_rule(view)]


def last_question(view: SeatView) -> Question:
    """Ask about the payment where play is paid, and else about missed rounds."""
    if view.exchange_rate and view.rounds > 1:
        options = {
            "all": "All rounds",
            "last": "Always the last round, and no other",
            "drawn": "Only what the computer draws at random",
        }
        rule = _pay_rule(view).replace("block", "drawn")
        return pick_one("Which rounds are paid?", options, rule, _rounds_that_count(view))
    return question(
        "You miss a round. What does it count for you?",
        f"Always {points(view.missed_payoff)}",
        ["Whatever the bot earns in my place", "The average of the other players"],
        "A bot keeps the game going for the others, but its points are not yours.",
    )


def told_of_choices(view: SeatView) -> list[str]:
    """Give what the treatment adds in a game with named options."""
    counts = ["how many players in your group chose each option"]
    return {"own": [], "aggregate": counts, "full": [*counts, "what each player chose"]}[
        view.information
    ]


def question_on_choices(view: SeatView, least: str) -> Question:
    """Ask what is shown of the others' choices. `least` is the answer under `own`."""
    options = {
        "own": least,
        "aggregate": "How many chose each option, but no list of who chose what",
        "full": "A list of who chose what",
    }
    return pick_one(
        "After a round, what is the most that you are shown of the other players’ choices?",
        options,
        view.information,
        "Look at the list under “What you are told”.",
    )
