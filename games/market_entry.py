"""Market entry and its relatives, route choice and the El Farol bar."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from games.arrays import Array, Outcome
from games.briefing import Briefing, Need
from games.congestion import DECIMALS, CongestionBriefing, CongestionGame
from games.game import Charted, Column, LabelledT
from games.settings import Amount, Auto, Information, LabelledSettings
from games.tally import Measures
from games.theory import congestion

SORTED_ABOVE, SORTED_BELOW = 0.9, 0.1
EL_FAROL_CAPACITY_SHARE = 0.6


class EntryGame(CongestionGame[LabelledT]):
    """A congestion game whose payoff rule is hidden under `information=own`."""

    name = "market_entry"
    actions: tuple[str, ...] = ("enter", "out")
    codebook: ClassVar[Mapping[str, str]] = {
        "action": "enter or out; in route choice, main or side.",
        "entrants": "How many in the group entered, or took the main road.",
    }

    @property
    def default_bots(self) -> str:
        if self.settings.information == "own":
            return "reinforcement(initial=8)"
        return "fictitious(recency=0.9, precision=1)"

    def grants(self, information: Information) -> set[Need]:
        if information == "own":
            return set()
        return {Need.EQUILIBRIUM, Need.WINS, Need.SIDES, Need.FOREGONE, Need.OTHERS_COUNT}

    def briefing(self, opening: Outcome) -> Briefing:
        basics = super().briefing(opening)
        if self.settings.information == "own":
            return basics
        return CongestionBriefing(
            **vars(basics), table=self.table, scoring=self.table, score_unit=1e-6
        )

    def rules(self, seat: int) -> dict[str, Any]:
        if self.settings.information == "own":
            return {"labels": self.labels}
        return {"labels": self.labels, "table": self.table.tolist()}

    def columns(self, outcome: Outcome) -> dict[str, Column]:
        return super().columns(outcome) | {"entrants": outcome["count"]}

    def measure(self, outcome: Outcome) -> Measures:
        return {"entrants": outcome["count"][..., 0]}

    def measure_strategies(self, probabilities: Array) -> Measures:
        """A group is sorted when all its seats are nearly sure, and form a pure equilibrium."""
        entrants = (probabilities[0] > SORTED_ABOVE).sum(axis=-1)
        stay_out = (probabilities[0] < SORTED_BELOW).sum(axis=-1)
        in_equilibrium = np.isin(entrants, congestion.pure_equilibrium_counts(self.table))
        return {"sorted": (in_equilibrium & (entrants + stay_out == self.seats)).astype(float)}

    def charted(self) -> dict[str, Charted]:
        return {"entrants": Charted(f"Players who chose “{self.labels[0]}”")}

    def benchmarks(self) -> dict[str, float]:
        return {"entrants": self.seats * float(self.equilibrium()[0])}


class MarketEntrySettings(LabelledSettings):
    """The settings of the linear market."""

    capacity: Amount = Field(default=2.1, description="Entrants at which entering pays `outside`.")
    outside: Amount = Field(default=8, description="The payoff of staying out.")
    slope: Amount = Field(default=2, gt=0, description="What each entrant costs every entrant.")


class MarketEntry(EntryGame[MarketEntrySettings]):
    """Entering pays outside + slope·(capacity − entrants). See Duffy and Hopkins (2005)."""

    settings_type = MarketEntrySettings

    def payoffs(self, count: Array) -> tuple[Array, Array]:
        settings = self.settings
        enter = settings.outside + settings.slope * (settings.capacity - count)
        return enter.round(DECIMALS), np.full_like(count, settings.outside)


class RouteChoiceSettings(LabelledSettings):
    """The settings of the two roads."""

    main_time: Amount = Field(default=6, description="Travel time on an empty main road.")
    main_slope: Amount = Field(default=2, gt=0, description="Time added by each driver on it.")
    side_time: Amount = Field(default=12, description="Travel time on an empty side road.")
    side_slope: Amount = Field(default=3, ge=0, description="Time added by each driver on it.")
    endowment: Amount = Field(default=40, description="A trip pays this, less its travel time.")


class RouteChoice(EntryGame[RouteChoiceSettings]):
    """Both roads slow down with their drivers."""

    settings_type = RouteChoiceSettings
    actions = ("main", "side")

    def payoffs(self, count: Array) -> tuple[Array, Array]:
        settings = self.settings
        main = settings.endowment - settings.main_time - settings.main_slope * count
        side = settings.endowment - settings.side_time - settings.side_slope * (self.seats - count)
        return main.round(DECIMALS), side.round(DECIMALS)


class ElFarolSettings(LabelledSettings):
    """The settings of the bar."""

    capacity: Amount | Auto = Field(
        default="auto", description="The most entrants who still enjoy it; `auto` is 60% of seats."
    )


class ElFarol(EntryGame[ElFarolSettings]):
    """Entering pays 1 up to the capacity and −1 beyond it. See Arthur (1994)."""

    settings_type = ElFarolSettings

    @property
    def capacity(self) -> float:
        """The most entrants who still enjoy it."""
        if self.settings.capacity == "auto":
            return round(EL_FAROL_CAPACITY_SHARE * self.seats, DECIMALS)
        return self.settings.capacity

    def _resolved(self) -> dict[str, Any]:
        return {**super()._resolved(), "capacity": self.capacity}

    def payoffs(self, count: Array) -> tuple[Array, Array]:
        return np.where(count <= self.capacity, 1.0, -1.0), np.zeros_like(count)
