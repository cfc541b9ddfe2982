"""What each person is paid. The final screen, oTree's Payments page and the export all ask here."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from games.chance import Chance, GroupKey
from records.session import GameRecord, PersonRecord, SessionRecord

CENT = Decimal("0.01")

# Sums of points are cut here, so that floating-point dust cannot tip half a cent.
_POINT_DECIMALS = 9


@dataclass(frozen=True)
class GamePay:
    """What one game pays one person. Rounds count from 1."""

    game: str
    rounds: list[int]
    round_points: list[float]
    exchange_rate: float

    @property
    def points(self) -> float:
        """The sum over the paid rounds."""
        return round(math.fsum(self.round_points), _POINT_DECIMALS) + 0.0


@dataclass(frozen=True)
class Payment:
    """What one person is paid. Until it is `final`, it is what ending now would pay."""

    games: list[GamePay]
    show_up_fee: Decimal
    final: bool

    @property
    def earnings(self) -> Decimal:
        """Money from play: rounded once, and never below zero."""
        money = sum(_exact(game.points) * _exact(game.exchange_rate) for game in self.games)
        return _to_cents(max(Decimal(0), Decimal(money)))

    @property
    def total(self) -> Decimal:
        """The sum to hand over."""
        return self.show_up_fee + self.earnings


def rounds_to_pay(record: GameRecord, seed: int, group: int) -> list[int]:
    """Pick the paid rounds among those played. A block that was begun counts as a block."""
    if record.paid_rounds is not None:
        return record.paid_rounds
    settings, played = record.game.settings, range(len(record.outcomes))
    if settings.pay in ("all", "last"):
        return list(played if settings.pay == "all" else played[-1:])
    size = settings.block if settings.pay == "block" else max(len(played), 1)
    generator = next(Chance(seed, [GroupKey(1, group)], record.game.name).generators("payment"))
    return sorted(
        int(drawn)
        for start in played[::size]
        for drawn in generator.permutation(played[start : start + size])[: settings.paid_rounds]
    )


def payment_of(person: PersonRecord, session: SessionRecord) -> Payment:
    """Work out a payment from the stored outcomes.

    Whoever was sent home or declined consent gets the show-up fee. Someone who left the lobby, or
    came too late for a seat, gets nothing.
    """
    group = person.group
    came = group is not None or person.sent_home or person.consent is False
    fee = _to_cents(_exact(session.settings.show_up_fee if came else 0))
    if group is None:
        return Payment([], fee, final=came or session.started)
    games = []
    for record in group.games:
        rounds = rounds_to_pay(record, session.seed, group.number)
        games.append(
            GamePay(
                game=record.game.name,
                rounds=[index + 1 for index in rounds],
                round_points=record.points(seat=person.seat)[rounds].tolist(),
                exchange_rate=record.game.settings.exchange_rate,
            )
        )
    return Payment(games, fee, final=group.finished)


def _exact(number: float) -> Decimal:
    return Decimal(repr(number))


def _to_cents(money: Decimal) -> Decimal:
    return money.quantize(CENT, ROUND_HALF_UP)
