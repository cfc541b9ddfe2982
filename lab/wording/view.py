"""What the person in a seat may know before play.

Wording and pages get this, and never the game, so they cannot tell what the treatment hides.
"""

from dataclasses import dataclass
from typing import Any

from games.settings import Information
from records.session import PersonRecord, SessionRecord

_ON_THE_PAGE = ("game", "stage", "stages", "seat", "seats", "rounds", "history", "deadline", "pay")


@dataclass(frozen=True)
class SeatView:
    """Seats and stages count from 0."""

    game: str
    stage: int
    stages: int
    seat: int
    seats: int
    rounds: int
    information: Information
    history: int | None
    rules: dict[str, Any]
    bot_seats: int | None
    """None where the experimenter does not disclose bots."""
    latecomers: bool
    deadline: float | None
    missed_payoff: float
    missed_limit: int
    pay: str
    paid_rounds: int
    block: int
    exchange_rate: float
    show_up_fee: float
    currency: str
    session_pays: bool
    """Whether any game of the session, or coming to it, earns money."""

    def for_page(self) -> dict[str, Any]:
        """Give what the play page draws from. It says what is shown, and names no treatment."""
        return {name: getattr(self, name) for name in _ON_THE_PAGE} | {
            "rules": self.rules,
            "sees_totals": self.information != "own",
            "sees_everyone": self.information == "full",
        }


def seat_view(person: PersonRecord, stage: int, record: SessionRecord) -> SeatView:
    """Give a seated person's view of one of the session's games."""
    assert person.group is not None
    played, session = person.group.games[stage], record.settings
    game, settings = played.game, played.game.settings
    return SeatView(
        game=game.name,
        stage=stage,
        stages=len(person.group.games),
        seat=person.seat,
        seats=game.seats,
        rounds=settings.rounds,
        information=settings.information,
        history=None if settings.history == "all" else settings.history,
        rules=game.rules(person.seat),
        bot_seats=game.seats - len(person.group.people) if session.disclose_bots else None,
        latecomers=session.latecomers,
        deadline=None if settings.deadline == "none" else settings.deadline,
        missed_payoff=played.missed_payoff,
        missed_limit=session.missed_limit,
        pay=settings.pay,
        paid_rounds=settings.paid_rounds,
        block=settings.block,
        exchange_rate=settings.exchange_rate,
        show_up_fee=session.show_up_fee,
        currency=session.currency,
        session_pays=session.show_up_fee > 0
        or any(each.game.settings.exchange_rate > 0 for each in person.group.games),
    )
