"""The Groves-Ledyard mechanism: seats propose how to split a resource, and pay for disagreeing.

Plans are (shares, groups, seats). A move is a plan as typed, with NaN for every share that the
rule fills in: all but the own share in a bid, and all of them in "keep my plan".
"""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from games.arrays import Array, Feedback, Outcome, shown_to_all
from games.bidding import BidBriefing, own_share, penalty_weight
from games.briefing import Briefing, Need
from games.chance import Chance, GroupKey
from games.errors import UserError
from games.game import Charted, Column, Game
from games.settings import Auto, Information, Settings
from games.syntax import as_text, read_list
from games.tally import Measures
from games.theory import allocation as theory

MIN_SEATS, MAX_SEATS = 3, 10

# A typed plan may miss the resource by this share of it, as 38.33 three times misses 115.
PLAN_TOLERANCE = 2e-4

Shares = Annotated[tuple[Annotated[float, Field(ge=0, le=1e6)], ...], BeforeValidator(read_list)]


class GrovesLedyardSettings(Settings):
    """The mechanism's settings."""

    mechanism: Literal["modified", "full"] = Field(
        default="modified",
        description="`modified`: a player types only the own share. `full`: the whole plan.",
    )
    resource: float = Field(default=115, ge=0.01, le=1e6, description="The amount to be split.")
    beta: float = Field(default=0.0005, ge=1e-12, le=1e3, description="The weight of the penalty.")
    types: Shares | Auto = Field(
        default="auto",
        description="Each seat's r in the gain √(r + share); `auto` is 1, 9, 25, 49 and so on.",
    )
    start: Shares | Literal["equal"] = Field(
        default="equal", description="Everyone's plan before round 1, or `equal`."
    )
    end_when_all_keep: bool = Field(
        default=True, description="End the game in a round in which every seat keeps its plan."
    )
    grid: int = Field(
        default=24,
        ge=2,
        le=120,
        description="Bids, evenly spaced from 0 to the resource, that learning bots choose from.",
    )

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(f"This game needs {MIN_SEATS} to {MAX_SEATS} seats, not {self.seats}")
        for key, shares in (("types", self.types), ("start", self.start)):
            if not isinstance(shares, str) and len(shares) != self.seats:
                raise ValueError(f"{key} has {len(shares)} numbers, but seats is {self.seats}")
        if self.start != "equal" and not _adds_up(self.start, self.resource):
            raise ValueError(f"start must add up to the resource, {as_text(self.resource)}")
        return self


def _adds_up(plan: Any, resource: float) -> bool:
    return math.isclose(math.fsum(plan), resource, rel_tol=PLAN_TOLERANCE)


def _exactly(plan: Any, resource: float) -> Array:
    """Scale away the rounding in a plan that adds up."""
    total = math.fsum(plan)
    return np.array(plan) * (
        1 if math.isclose(total, resource, rel_tol=1e-12) else resource / total
    )


class GrovesLedyard(Game[GrovesLedyardSettings]):
    """See Glukhov, Kuznetsova and Dodonova (2017)."""

    name = "groves_ledyard"
    benchmark_name = "Equilibrium"
    settings_type = GrovesLedyardSettings
    measured = ("allocation",)
    codebook: ClassVar[Mapping[str, str]] = {
        "action": "The bid: the seat's own share in its plan.",
        "allocation": "The seat's share of the resource: its mean share in all plans.",
        "penalty": "What the seat paid for disagreeing; negative if it received money.",
        "kept": "1 if the seat kept its whole previous plan, else 0.",
        "plan_<n>": "The share that this seat's plan gives to seat n.",
    }

    def __init__(self, settings: GrovesLedyardSettings) -> None:
        super().__init__(settings)
        odd_squares = (2.0 * np.arange(self.seats) + 1) ** 2
        self.types = odd_squares if settings.types == "auto" else np.array(settings.types)
        self.equal_split = np.full(self.seats, settings.resource / self.seats)
        given = settings.start
        self.start = self.equal_split if given == "equal" else _exactly(given, settings.resource)
        self._own = own_share(self.seats)

    @classmethod
    def seats_for(cls, people: int, values: Mapping[str, Any]) -> int:
        return min(max(people, MIN_SEATS), MAX_SEATS)

    @property
    def payoff_floor(self) -> float:
        """The largest penalty. The exact lowest payoff would give the lowest type away."""
        largest = penalty_weight(self.settings.beta, self.seats) * 2 * self.settings.resource**2
        return -math.ceil(largest * 100) / 100

    @property
    def default_bots(self) -> str:
        return "reinforcement" if self.settings.information == "own" else "best_response"

    def _resolved(self) -> dict[str, Any]:
        return {"types": tuple(self.types.tolist())}

    def opening(self, chance: Chance) -> Outcome:
        shape = (self.seats, len(chance.groups), self.seats)
        plans = np.broadcast_to(self.start[:, None, None], shape)
        return self.outcome_of(plans, kept=np.zeros(shape[1:], bool))

    def read_move(self, seat: int, sent: Any) -> Array:
        move = np.full(self.seats, np.nan)
        if sent == "keep":
            return move
        if self.settings.mechanism == "modified":
            move[seat] = self._read_share(sent)
            return move
        if not isinstance(sent, list) or len(sent) != self.seats:
            raise UserError(f"A plan needs a share for each of the {self.seats} players.")
        plan = [self._read_share(share) for share in sent]
        if not _adds_up(plan, self.settings.resource):
            resource = as_text(self.settings.resource)
            raise UserError(f"The shares add up to {sum(plan):g}, but must add up to {resource}.")
        return _exactly(plan, self.settings.resource)

    def _read_share(self, sent: Any) -> float:
        try:
            share = float(str(sent).replace(",", "."))
        except ValueError:
            share = math.nan
        if not 0 <= share <= self.settings.resource:
            raise UserError(f"Type a number from 0 to {as_text(self.settings.resource)}.")
        return share + 0.0  # Turns −0 into 0.

    def resolve(self, moves: Array, previous: Outcome, chance: Chance, round_index: int) -> Outcome:
        return self._resolve(moves, previous["plan"])

    def _resolve(self, moves: Array, before: Array) -> Outcome:
        bids = np.diagonal(moves, axis1=0, axis2=2)
        kept = np.isnan(bids)
        if self.settings.mechanism == "full" and self.settings.information == "own":
            # Only bots leave shares open here, and they may use no plan but their own.
            basis = before
        else:
            basis = (before.sum(axis=-1, keepdims=True) - before) / (self.seats - 1)
        typed_bids = np.where(kept, 0.0, bids)
        completed = theory.complete_plan(basis, self._own, typed_bids, self.settings.resource)
        plans = np.where(np.isnan(moves), np.where(kept, before, completed), moves)
        return self.outcome_of(plans, kept)

    def outcome_of(self, plans: Array, kept: Array) -> Outcome:
        """Apply the mechanism to complete plans."""
        plans = np.ascontiguousarray(plans)  # The order of additions must not depend on layout.
        mean_plan = plans.mean(axis=-1, keepdims=True)
        disagreement = self.settings.beta * ((plans - mean_plan) ** 2).sum(axis=0)
        penalty = disagreement - disagreement.mean(axis=-1, keepdims=True)
        allocation = np.ascontiguousarray(mean_plan[..., 0].T)
        return {
            "action": np.diagonal(plans, axis1=0, axis2=2).copy(),
            "payoff": np.sqrt(self.types + allocation) - penalty,
            "allocation": allocation,
            "penalty": penalty,
            "kept": kept,
            "plan": plans,
        }

    def settled(self, outcome: Outcome) -> bool:
        return self.settings.end_when_all_keep and bool(outcome["kept"].all())

    def grants(self, information: Information) -> set[Need]:
        granted = {Need.EQUILIBRIUM, Need.BIDS}
        return granted if information == "own" else granted | {Need.FOREGONE, Need.OTHERS_PLANS}

    def briefing(self, opening: Outcome) -> Briefing:
        return BidBriefing(
            rounds=self.settings.rounds,
            choices=self.settings.grid,
            payoff_floor=self.payoff_floor,
            resource=self.settings.resource,
            beta=self.settings.beta,
            own=self._own,
            own_type=self.types[None],
            opening=self.reveal(opening),
        )

    def rules(self, seat: int) -> dict[str, Any]:
        shared = ("mechanism", "resource", "beta", "end_when_all_keep")
        return {
            **{key: getattr(self.settings, key) for key in shared},
            "start": self.start.tolist(),
            "own_type": float(self.types[seat]),
        }

    def reveal(self, outcome: Outcome) -> Feedback:
        own = ("action", "payoff", "allocation", "penalty", "kept")
        feedback = {key: outcome[key] for key in own}
        if self.settings.information != "own" or self.settings.mechanism == "full":
            feedback["plan"] = outcome["plan"]
        if self.settings.information != "own":
            feedback["allocations"] = shown_to_all(outcome["allocation"])
        if self.settings.information == "full":
            feedback["plans"] = shown_to_all(outcome["plan"])
            feedback["penalties"] = shown_to_all(outcome["penalty"])
        return feedback

    def preview(self, seat: int, move: Array, previous: Outcome) -> Feedback:
        """Show the round in which all others keep their plans, unless that would give them away."""
        moves = np.full(previous["plan"].shape, np.nan)
        moves[:, 0, seat] = move
        feedback = self.reveal(self._resolve(moves, previous["plan"]))
        if self.settings.information == "own":
            return {key: feedback[key] for key in ("action", "plan") if key in feedback}
        return feedback

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        return {
            **{key: outcome[key] for key in ("action", "payoff", "allocation", "penalty")},
            "kept": outcome["kept"].astype(np.int8),
            **{f"plan_{seat}": share for seat, share in enumerate(outcome["plan"], 1)},
        }

    @cached_property
    def efficient_allocation(self) -> Array:
        """The split that makes the sum of gains largest."""
        return theory.efficient_allocation(self.types, self.settings.resource)

    def measure(self, outcome: Outcome) -> Measures:
        """Efficiency is 0 at the equal split and 1 at the optimum; the error is Euclidean."""
        welfare, equal, best = (
            np.sqrt(self.types + split).sum(axis=-1)
            for split in (outcome["allocation"], self.equal_split, self.efficient_allocation)
        )
        error = np.linalg.norm(outcome["allocation"] - self.efficient_allocation, axis=-1)
        if math.isclose(best, equal, rel_tol=1e-12):  # Equal types leave efficiency no scale.
            return {"allocation_error": error}
        return {"allocation_error": error, "efficiency": (welfare - equal) / (best - equal)}

    @cached_property
    def _equilibrium(self) -> Outcome:
        plans = theory.equilibrium_plans(self.types, self.settings.resource, self.settings.beta)
        return self.outcome_of(plans[:, None], kept=np.zeros((1, self.seats), bool))

    def equilibrium(self) -> Array:
        return self._equilibrium["action"]

    def charted(self) -> dict[str, Charted]:
        words = {
            "allocation_error": "Distance from the efficient allocation",
            "efficiency": "Efficiency (equal split 0, optimum 1)",
        }
        opening = self.opening(Chance(0, [GroupKey(1, 1)]))
        return {name: Charted(words[name]) for name in self.measure(opening)}

    def benchmarks(self) -> dict[str, float]:
        return {name: float(value[0]) for name, value in self.measure(self._equilibrium).items()}

    def predictions(self) -> dict[str, Any]:
        reached = self._equilibrium["allocation"][0]
        return {
            "allocation": self.efficient_allocation.tolist(),
            "bids": self.equilibrium()[0].tolist(),
            "equilibrium_allocation": reached.tolist(),
            "equilibrium_is_efficient": np.allclose(reached, self.efficient_allocation, atol=1e-6),
            "equilibrium_plans": self._equilibrium["plan"][:, 0].T.tolist(),
            "equilibrium_payoffs": self._equilibrium["payoff"][0].tolist(),
        }
