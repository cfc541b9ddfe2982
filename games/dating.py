"""The Parrondo dating game: proposers ask receivers, and chance accepts under game A or B.

The first half of the seats propose. A move is the index of a partner on the other side.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from games.arrays import Array, Feedback, Outcome, shown_to_all
from games.briefing import Briefing, Need
from games.chance import Chance
from games.errors import UserError
from games.game import Charted, Coded, Column, Game, read_index
from games.settings import Auto, Information, Probability, Settings
from games.tally import Measures, Tally
from games.theory import parrondo

MIN_SEATS, MAX_SEATS = 4, 200
PAPER_PROPOSERS, PAPER_MIDDLE = 4, 0.65
LOWEST_VALUE = 6
GAME_A_ACCEPTANCE = 0.5
NO_OFFER, GAME_A, GAME_B = range(3)


class DatingSettings(Settings):
    """The dating game's settings."""

    gamma: Probability = Field(default=0.5, description="The chance that an offer is under game A.")
    two_sided: bool = Field(
        default=False,
        description="Receivers also accept their favourite, and people may be receivers.",
    )
    turns: Literal["all", "one"] = Field(
        default="all", description="Offers resolved in a round: `all`, or `one` drawn at random."
    )
    winners: Literal["chance", "date"] = Field(
        default="chance",
        description="A winner's last offer was accepted by `chance`, or led to a `date`.",
    )
    high: Probability = Field(default=0.79, description="Acceptance in B with many winners.")
    middle: Probability | Auto = Field(
        default="auto",
        description="Acceptance in B with a middling number of winners; `auto` is the paper's "
        "0.65 for 8 seats, and otherwise what makes B fair.",
    )
    low: Probability = Field(default=0.15, description="Acceptance in B with few winners.")
    noise: float = Field(default=0.5, ge=0, le=2, description="The s.d. of a date's payoff.")
    dating_frame: bool = Field(default=False, description="Speak of dates instead of matches.")

    @model_validator(mode="after")
    def _check_seats(self) -> Self:
        if self.seats % 2 or not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(
                f"This game needs an even number of seats from {MIN_SEATS} to {MAX_SEATS}, "
                f"not {self.seats}"
            )
        return self


@dataclass(frozen=True, kw_only=True)
class DatingBriefing(Briefing):
    """A seat knows its role, and nobody's value."""

    proposes: Array


class DatingGame(Game[DatingSettings]):
    """After "Paradoxical way for losers in a dating game" and Das and Kamenica (2005)."""

    name = "dating_parrondo"
    benchmark_name = "Exact long-run rate"
    settings_type = DatingSettings
    measured = ("accepted", "rank")
    codebook: ClassVar[Mapping[str, str]] = {
        "action": "The partner's seat: whom a proposer asked, or a receiver's favourite.",
        "role": "proposer or receiver.",
        "rank": "The seat's hidden rank on its side; 1 is the most valuable partner.",
        "offered": "Resolved offers that the seat made (0 or 1) or, as a receiver, got.",
        "accepted": "How many of those led to a date.",
        "sub_game": "A or B: the game under which a proposer's offer was resolved.",
        "winners": "The number of winners among the proposers after the round.",
        "winner": "1 if a proposer is a winner after the round, else 0.",
        "partner_payoff": "What a proposer's date paid the receiver.",
    }

    def __init__(self, settings: DatingSettings) -> None:
        super().__init__(settings)
        self.side = side = self.seats // 2
        self.middle = self._middle()
        self._acceptance_in_b = parrondo.acceptance_by_winners(side, *self._probabilities)

    def _middle(self) -> float:
        settings, declared = self.settings, DatingSettings.model_fields
        if settings.middle != "auto":
            return settings.middle
        paper = (PAPER_PROPOSERS, declared["high"].default, declared["low"].default)
        if (self.side, settings.high, settings.low) == paper:
            return PAPER_MIDDLE
        if self._fair_middle is None:
            raise UserError(
                f"No value of middle makes game B fair with {self.seats} seats, "
                f"high={settings.high} and low={settings.low}: set middle yourself."
            )
        return self._fair_middle

    @cached_property
    def _fair_middle(self) -> float | None:
        return parrondo.fair_middle(self.side, self.settings.high, self.settings.low)

    @property
    def _probabilities(self) -> tuple[float, float, float]:
        return self.settings.high, self.middle, self.settings.low

    def _resolved(self) -> dict[str, Any]:
        return {"middle": self.middle}

    @classmethod
    def seats_for(cls, people: int, values: Mapping[str, Any]) -> int:
        settings = DatingSettings.read({**values, "seats": MIN_SEATS})
        seats = people + people % 2 if settings.two_sided else 2 * people
        return min(max(seats, 2 * PAPER_PROPOSERS), MAX_SEATS)

    @property
    def seats_for_people(self) -> range:
        return range(self.seats if self.settings.two_sided else self.side)

    @property
    def payoff_floor(self) -> float:
        return 0.0

    @property
    def default_bots(self) -> str:
        return "bandit"

    def opening(self, chance: Chance) -> Outcome:
        ranks = [chance.permutation(f"{side} ranks", 0, self.side) for side in ("first", "second")]
        return {
            "rank": np.concatenate(ranks, axis=1) + 1,
            "winner": chance.uniform("first winners", 0, self.side) < GAME_A_ACCEPTANCE,
        }

    def read_move(self, seat: int, sent: Any) -> Array:
        return read_index(sent, self.side, f"Choose one of the {self.side} partners.")

    def resolve(self, moves: Array, previous: Outcome, chance: Chance, round_index: int) -> Outcome:
        """The fields that describe offers have one column per proposer, not per seat."""
        settings, side = self.settings, self.side
        group = np.arange(len(moves))
        turns = side if settings.turns == "all" else 1
        order = chance.permutation("turns", round_index, side)
        draws = chance.uniform("acceptance", round_index, 2 * turns)
        asked = moves[:, :side].astype(np.intp) + (group * self.seats + side)[:, None]
        is_favourite = (moves.take(asked) == np.arange(side)) & settings.two_sided

        winner = previous["winner"].copy()
        sub_game = np.full(winner.shape, NO_OFFER, np.int8)
        accepted = np.zeros(winner.shape, bool)
        for turn in range(turns):
            proposer = group * side + order[:, turn]
            in_a = draws[:, 2 * turn] < settings.gamma
            in_b = self._acceptance_in_b.take(winner.sum(axis=1))
            lucky = draws[:, 2 * turn + 1] < np.where(in_a, GAME_A_ACCEPTANCE, in_b)
            date = lucky | is_favourite.take(proposer)
            sub_game.put(proposer, GAME_B - in_a)
            accepted.put(proposer, date)
            winner.put(proposer, lucky if settings.winners == "chance" else date)

        value = side + LOWEST_VALUE - previous["rank"]
        noise = settings.noise * chance.normal("dates", round_index, self.seats)
        to_proposer, to_receiver = (
            np.maximum(partner + own_noise, 0) * accepted
            for partner, own_noise in (
                (value.take(asked), noise[:, :side]),
                (value[:, :side], noise[:, side:]),
            )
        )
        payoff = np.bincount(asked.ravel(), to_receiver.ravel(), moves.size).reshape(moves.shape)
        payoff[:, :side] = to_proposer
        return {
            "action": moves,
            "payoff": payoff,
            "rank": previous["rank"],
            "winner": winner,
            "sub_game": sub_game,
            "accepted": accepted,
            "partner_payoff": to_receiver,
        }

    def grants(self, information: Information) -> set[Need]:
        return {Need.PARTNERS}

    def briefing(self, opening: Outcome) -> Briefing:
        return DatingBriefing(
            rounds=self.settings.rounds,
            choices=self.side,
            payoff_floor=self.payoff_floor,
            proposes=np.arange(self.seats)[None] < self.side,
        )

    def rules(self, seat: int) -> dict[str, Any]:
        shared = ("gamma", "two_sided", "turns", "winners", "high", "low", "noise", "dating_frame")
        return {
            **{key: getattr(self.settings, key) for key in shared},
            "middle": self.middle,
            "side": self.side,
            "proposes": seat < self.side,
            "values": [LOWEST_VALUE, LOWEST_VALUE + self.side - 1],
        }

    def _by_partner(self, outcome: Outcome, **amounts: tuple[Array, Array]) -> dict[str, Array]:
        """Give what passed between each seat and each partner, (partners, groups, seats).

        Each of `amounts` has what an offer gave its proposer, and what it gave its receiver.
        """
        side, action, accepted = self.side, outcome["action"], outcome["accepted"]
        asked, proposer = action[:, :side].astype(np.intp), np.arange(side)
        first_seat = np.arange(0, action.size, self.seats)[:, None]
        at_proposer = asked * action.size + first_seat + proposer
        at_receiver = proposer * action.size + first_seat + side + asked

        def table(of_proposer: Array, of_receiver: Array) -> Array:
            cells = np.zeros(side * action.size, of_proposer.dtype)
            cells[at_proposer], cells[at_receiver] = of_proposer, of_receiver
            return cells.reshape(side, *action.shape)

        offered = outcome["sub_game"] != NO_OFFER
        passed = {"offered": (offered, offered), "dated": (accepted, accepted), **amounts}
        return {name: table(*of_sides) for name, of_sides in passed.items()}

    def reveal(self, outcome: Outcome) -> Feedback:
        accepted = outcome["accepted"]
        earned = accepted * outcome["payoff"][:, : self.side], accepted * outcome["partner_payoff"]
        feedback = {key: outcome[key] for key in ("action", "payoff")}
        feedback |= self._by_partner(outcome, earned=earned)
        if self.settings.information != "own":
            feedback["winners"] = outcome["winner"].sum(axis=-1, keepdims=True)
        if self.settings.information == "full":
            asked = np.where(outcome["sub_game"] != NO_OFFER, outcome["action"][:, : self.side], -1)
            feedback["offers"] = shown_to_all(asked)
            feedback["results"] = shown_to_all(accepted)
        return feedback

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        def of_proposers(values: Array, empty: float) -> Array:
            return np.concatenate([values, np.full(values.shape, empty, values.dtype)], axis=-1)

        by_partner = self._by_partner(outcome)
        receives = np.arange(self.seats) >= self.side
        paid_partner = np.where(outcome["accepted"], outcome["partner_payoff"], np.nan)
        return {
            "action": outcome["action"] + np.where(receives, 1, self.side + 1),
            "payoff": outcome["payoff"],
            "role": Coded(receives.astype(np.int8), ("proposer", "receiver")),
            "rank": outcome["rank"],
            "offered": by_partner["offered"].sum(axis=0),
            "accepted": by_partner["dated"].sum(axis=0),
            "sub_game": Coded(of_proposers(outcome["sub_game"], NO_OFFER), (None, "A", "B")),
            "winners": outcome["winner"].sum(axis=-1, keepdims=True),
            "winner": of_proposers(outcome["winner"].astype(float), np.nan),
            "partner_payoff": of_proposers(paid_partner, np.nan),
        }

    def measure(self, outcome: Outcome) -> Measures:
        accepted = outcome["accepted"]
        offers = self.side if self.settings.turns == "all" else 1
        is_loser = outcome["rank"][..., : self.side] == self.side
        return {
            "match_rate": accepted.sum(axis=-1) / offers,
            "loser_dates": (accepted & is_loser).sum(axis=-1),
        }

    def tally(self, groups: int) -> Tally:
        return _DatingTally(self.measure, self.measured)

    def win_rate(self, gamma: float) -> float:
        """Give the long-run share of offers that chance accepts."""
        return parrondo.win_rate(self.side, gamma, *self._probabilities)

    @property
    def _chain_is_exact(self) -> bool:
        """Choices reach the winners only where favourites' dates count as wins."""
        return not self.settings.two_sided or self.settings.winners == "chance"

    def charted(self) -> dict[str, Charted]:
        return {
            "match_rate": Charted("Share of offers accepted so far", so_far=True),
            "loser_dates": Charted("Lowest-ranked proposer's dates per round", so_far=True),
        }

    def benchmarks(self) -> dict[str, float]:
        return {} if self.settings.two_sided else {"match_rate": self.win_rate(self.settings.gamma)}

    def predictions(self) -> dict[str, Any]:
        exact = self._chain_is_exact
        return {
            "win_rate": self.win_rate(self.settings.gamma) if exact else None,
            "win_rate_in_b_alone": self.win_rate(0) if exact else None,
            "middle": self.middle,
            "fair_middle": self._fair_middle,
        }


class _DatingTally(Tally):
    """Counts the lowest-ranked proposer's dates in total, as the paper does."""

    def result(self) -> Measures:
        means = super().result()
        return {**means, "loser_dates": np.rint(means["loser_dates"] * self.rounds)}
