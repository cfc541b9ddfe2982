"""A family: one variant of a model on one record, with its free parameters still open."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from bots.attraction import AttractionModel
from bots.mixture import refusal
from bots.model import Fitted, Frequencies, Model, Variant, written
from bots.models import MODELS
from games.arrays import Array, one_hot
from games.briefing import Need
from games.syntax import as_text

from ..clusters.bot import fitted_cluster_bot
from ..study import Sample
from .intervals import frequency_intervals, profile_intervals
from .likelihood import Likelihood, hidden_likelihood, replayed_log_likelihoods
from .record import Record
from .search import QUARTER_TURN, WIDE, Objective, climb, highest_peak, scan, spread

DIGITS = 4

# Parameter values go through a model in batches of about this many numbers, to stay in the cache.
_BATCH_NUMBERS = 250_000
_PLAYER_STEPS = 8


class Parameter(NamedTuple):
    """An estimate with its 95% interval. An open end is one that only the search range sets."""

    name: str
    estimate: float
    low: float
    high: float
    open_below: bool = False
    open_above: bool = False


@dataclass(frozen=True, eq=False)
class Family(ABC):
    """A point is a vector that stands for the values of the free parameters."""

    template: Model
    variant: Variant
    record: Record
    hidden: Likelihood | None = None

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of free parameters."""

    @abstractmethod
    def values_at(self, points: Array) -> Mapping[str, Any]:
        """Give the free parameters' values, which keep all but the last axis of the points."""

    @abstractmethod
    def fit(self, weights: Array, start: Array | None = None, steps: int = 40) -> Array:
        """Maximise the players' weighted log-likelihood: everywhere, or else near a start."""

    @abstractmethod
    def fit_each(self, pooled: Array) -> Array:
        """Maximise each player's own log-likelihood, (players, dimensions)."""

    @abstractmethod
    def parameters(self, point: Array, otherwise: Array | float = -np.inf) -> list[Parameter]:
        """Give the estimates with their intervals.

        For a type in a mixture, `otherwise` is each player's log-likelihood under the other types,
        weighted by their shares over this type's.
        """

    @property
    def distinction(self) -> str:
        """The variant's switches. A number that is merely idle beside them says nothing."""
        others = self.template.variants(set(Need))
        fixed = {k: v for k, v in self.variant.items() if any(v != each.get(k) for each in others)}
        switches = {name: value for name, value in fixed.items() if not isinstance(value, float)}
        return ", ".join(f"{name}={as_text(value)}" for name, value in (switches or fixed).items())

    def log_likelihoods(self, points: Array) -> Array:
        """Take points (tries, 1 or players, dimensions) to (tries, players)."""
        batch = max(1, _BATCH_NUMBERS // self._numbers)
        result = np.empty((len(points), self.record.players))
        for start in range(0, len(points), batch):
            tries = slice(start, start + batch)
            model = dataclasses.replace(self.template, **self.values_at(points[tries]))
            result[tries] = (
                self.hidden(model) if self.hidden else replayed_log_likelihoods(model, self.record)
            )
        return result

    @cached_property
    def _numbers(self) -> int:
        """About how many numbers one try keeps at a time."""
        record = self.record
        if isinstance(self.template, AttractionModel):
            return record.choice.size * record.choices
        if self.template.looks_back is None and not self.hidden:
            return record.choice.size // 4 + record.players * record.choices
        return 2 * record.choice.size

    def at(self, point: Array) -> Array:
        """Give each player's log-likelihood at one point."""
        return self.log_likelihoods(point[None, None])[0]

    def model_at(self, point: Array) -> Model:
        """Give the model at a point, with its parameters rounded for people to read."""
        values = {name: _rounded(value) for name, value in self.values_at(point).items()}
        return dataclasses.replace(self.template, **values)

    def trained_on(self, players: Array) -> "Family":
        """Give the family with any table that it has made from the marked players' moves alone."""
        if not (self.template.table_size() and players.any()):
            return self
        template = _templates(self.record.restricted(players))[self.template.name]
        return dataclasses.replace(self, template=dataclasses.replace(template, **self.variant))


class _Searched(Family):
    """Parameters marked `Fitted`. A point has an angle for each: see `search`."""

    @cached_property
    def _ranges(self) -> dict[str, Fitted]:
        marked = _marked(type(self.template), Fitted)
        return {name: marked[name] for name in marked if name not in self.variant}

    @property
    def size(self) -> int:
        return len(self._ranges) + self.template.table_size()

    def values_at(self, points: Array) -> dict[str, Array]:
        values = {}
        places = np.moveaxis(np.sin(points) ** 2, -1, 0)
        for (name, (low, high, log_scale)), place in zip(self._ranges.items(), places, strict=True):
            values[name] = low * (high / low) ** place if log_scale else low + (high - low) * place
        return values

    def _weighted(self, weights: Array) -> Objective:
        def objective(points: Array, problems: Array) -> Array:
            tries = points.reshape(len(points) * len(problems), 1, -1)
            totals = np.einsum("tp,p->t", self.log_likelihoods(tries), weights)
            return np.reshape(totals, points.shape[:2])

        return objective

    def fit(self, weights: Array, start: Array | None = None, steps: int = 40) -> Array:
        if not self._ranges:
            return np.empty(0)
        objective = self._weighted(weights)
        if start is not None:
            return climb(objective, start[None], steps)[0][0]
        return highest_peak(objective, len(self._ranges))

    def fit_each(self, pooled: Array) -> Array:
        everyone = np.tile(pooled, (self.record.players, 1))
        if not self._ranges:
            return everyone

        def objective(points: Array, players: Array) -> Array:
            tries = np.tile(everyone, (len(points), 1, 1))
            tries[:, players] = points
            return self.log_likelihoods(tries)[:, players]

        starts = np.concatenate([pooled[None], spread(len(pooled))])[:, None]
        points = starts[self.log_likelihoods(starts).argmax(axis=0), 0]
        points, _ = climb(objective, points, _PLAYER_STEPS // 2, WIDE, tolerance=0.02)
        return climb(objective, scan(objective, points)[0], _PLAYER_STEPS, tolerance=0.02)[0]

    def parameters(self, point: Array, otherwise: Array | float = -np.inf) -> list[Parameter]:
        if not self._ranges:
            return []
        lows, highs = profile_intervals(
            lambda tries: np.logaddexp(self.log_likelihoods(tries[:, None]), otherwise), point
        )
        estimate, low, high = (self.values_at(angles) for angles in (point, lows, highs))
        return [
            Parameter(
                written(name),
                float(estimate[name]),
                0.0 if lower == 0 else float(low[name]),
                float(high[name]),
                open_below=bool(lower == 0),
                open_above=bool(upper == QUARTER_TURN),
            )
            for name, lower, upper in zip(self._ranges, lows, highs, strict=True)
        ]


class _Counted(Family):
    """A parameter marked `Frequencies`. A point is the share of each choice."""

    @cached_property
    def _name(self) -> str:
        return next(iter(_marked(type(self.template), Frequencies)))

    @cached_property
    def _counts(self) -> Array:
        made = one_hot(self.record.choice, self.record.choices) & self.record.counted
        return made.sum(axis=1).T

    @property
    def size(self) -> int:
        return self.record.choices - 1

    def values_at(self, points: Array) -> dict[str, Array]:
        return {self._name: np.moveaxis(points, -1, 0)}

    def fit(self, weights: Array, start: Array | None = None, steps: int = 40) -> Array:
        counts = np.einsum("p,pc->c", weights, self._counts) + 1e-300
        return counts / counts.sum()

    def fit_each(self, pooled: Array) -> Array:
        return self._counts / self._counts.sum(axis=1, keepdims=True)

    def parameters(self, point: Array, otherwise: Array | float = -np.inf) -> list[Parameter]:
        actions = getattr(self.record.sample.game, "actions", range(1, len(point) + 1))
        own = self.at(point)
        membership = np.exp(own - np.logaddexp(own, otherwise))
        ends = frequency_intervals(self._counts * membership[:, None])
        rows = zip(actions, point, *ends, strict=True)
        return [Parameter(f"{written(self._name)}[{action}]", *row) for action, *row in rows]


def applicable(sample: Sample) -> dict[str, list[tuple[Model, Variant]]]:
    """Give each model's variants that the sample's treatment does not starve."""
    game, found = sample.game, {}
    for name, template in _templates(sample).items():
        variants = template.variants(game.grants(game.settings.information))
        forms = [(dataclasses.replace(template, **variant), variant) for variant in variants]
        if playable := [form for form in forms if refusal(form[0], game) is None]:
            found[name] = playable
    return found


def family_of(template: Model, variant: Variant, record: Record, effort: float = 1) -> Family:
    """Open the marked parameters that a variant does not hold fixed."""
    kind = _Counted if _marked(type(template), Frequencies) else _Searched
    return kind(template, variant, record, hidden_likelihood(template, record, effort))


def _templates(sample: Sample) -> dict[str, Model]:
    """Give every model at its defaults, or with the table that the sample yields for it."""
    templates = {name: model() for name, model in MODELS.items()}
    if tabulated := fitted_cluster_bot(sample):
        templates[tabulated.name] = tabulated
    return templates


@cache
def _marked(model: type[Model], mark: type) -> dict[str, Any]:
    hints = get_type_hints(model, include_extras=True)
    fields = sorted(dataclasses.fields(model), key=lambda parameter: bool(parameter.kw_only))
    return {
        parameter.name: note
        for parameter in fields
        for note in getattr(hints[parameter.name], "__metadata__", ())
        if isinstance(note, mark)
    }


def _rounded(value: Any) -> Any:
    if np.ndim(value):
        return tuple(round(float(share), DIGITS) for share in value)
    return float(f"{value:.{DIGITS}g}") if value > 1e-9 else 0.0
