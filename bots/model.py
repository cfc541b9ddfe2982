"""What the engine asks of a learning model.

One model serves three uses. Playing samples from its probabilities, predicting does so for many
groups at once, and fitting feeds it recorded feedback. For fitting, any `Fitted` parameter may be
an array that broadcasts against (groups, seats): it puts parameter values along the first of these
axes, and players along the second.
"""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from bots.choice import sample
from games.arrays import Array, Feedback
from games.briefing import Briefing, Need
from games.chance import Chance
from games.syntax import as_text, explained, unknown
from games.tally import Tally


class Fitted(NamedTuple):
    """Marks a parameter that fitting estimates, with the range to search."""

    low: float
    high: float
    log_scale: bool = False


class Frequencies:
    """Marks a parameter that is the chance of each choice, which fitting estimates by counting."""


Variant: TypeAlias = dict[str, Any]
"""Parameters that one form of a model holds fixed in fitting: its switches, and idle numbers."""

# Fitting keeps `tremble` at least this large, so that no move has probability zero.
LEAST_TREMBLE = 1e-6

Share = Annotated[float, Field(ge=0, le=1), Fitted(0, 1)]
Precision = Annotated[float, Field(ge=0, allow_inf_nan=True), Fitted(1e-6, 1e4, log_scale=True)]
StartingSum = Annotated[float, Field(ge=0, le=1e12), Fitted(1e-2, 1e5, log_scale=True)]


def trembled(weight: float | Array, total: float | Array, tremble: Any, choices: int) -> Array:
    """Give a choice's probability from its weight and the total weight of all choices."""
    return weight * ((1 - tremble) / total) + tremble / choices


def written(field_name: str) -> str:
    """Give a parameter's name for users. A field ends in _ where a method has taken its name."""
    return field_name.removesuffix("_")


@dataclass(eq=False, repr=False)
class Model(ABC):
    """A learning rule. Its fields are its parameters; `start` gives a copy that holds state."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(
        extra="forbid", allow_inf_nan=False, alias_generator=written
    )
    name: ClassVar[str]
    looks_back: ClassVar[int | None] = None
    """How many past rounds a choice depends on, if only a few. Fitting is then much faster."""

    tremble: Annotated[float, Field(ge=0, le=1), Fitted(LEAST_TREMBLE, 1)] = field(
        default=0.0, kw_only=True
    )
    """The chance of a uniform move."""

    @classmethod
    def parameter_names(cls) -> list[str]:
        """Give the parameters in the order in which they can be written without names."""
        fields = sorted(dataclasses.fields(cls), key=lambda parameter: bool(parameter.kw_only))
        return [written(parameter.name) for parameter in fields]

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Check a user's parameters."""
        for key in values.keys() - cls.parameter_names():
            raise unknown(f"parameter of {cls.name}", key, cls.parameter_names())
        try:
            model: Self = _validator(cls).validate_python(values)
        except ValidationError as error:
            raise explained(error, dict(values), f"In the model {cls.name}, ") from None
        return model

    def __repr__(self) -> str:
        """Write the model as a value for the `bots` setting."""
        defaults: dict[str, Any] = {part.name: part.default for part in dataclasses.fields(self)}
        values = {
            written(name): getattr(self, name)
            for name, default in defaults.items()
            if not np.array_equal(getattr(self, name), default)
        }
        changed = [f"{n}={_literal(values[n])}" for n in self.parameter_names() if n in values]
        return f"{self.name}({', '.join(changed)})" if changed else self.name

    def needs(self) -> set[Need]:
        """Give what the model must know. A game or treatment that withholds any is refused."""
        return set()

    @classmethod
    def variants(cls, granted: set[Need]) -> list[Variant]:
        """List the forms that fitting tries, given what the treatment grants.

        Each form estimates the marked parameters that it does not hold fixed.
        """
        return [{}]

    def table_size(self) -> int:
        """Count the free numbers in parameters that are tables made from data, for the BIC."""
        return 0

    def bytes_per_seat(self) -> int:
        """Estimate the memory of one seat, so that batches stay within bounds."""
        return 1024

    def start(self, briefing: Briefing, chance: Chance, seats: int) -> Self:
        """Give a copy that is ready for the first round in every seat of `chance`'s groups."""
        model = dataclasses.replace(self)
        model._take_seats(briefing, chance, seats)
        model.reset()
        return model

    def _take_seats(self, briefing: Briefing, chance: Chance, seats: int) -> None:
        self.briefing = briefing
        self.chance = chance
        self.shape = (len(chance.groups), seats)
        self.round_index = 0

    def reset(self) -> None:  # noqa: B027 - some models have no state
        """Set up the state before the first round."""

    @abstractmethod
    def weights(self) -> Array:
        """Give each choice's probability up to a factor; broadcasts to (choices, groups, seats)."""

    def learn(self, feedback: Feedback) -> None:  # noqa: B027 - some models learn nothing
        """Update the state. `round_index` already counts the round that was played."""

    def observe(self, feedback: Feedback) -> None:
        """Hear the result of a round, whoever made the moves."""
        self.round_index += 1
        self.learn(feedback)

    def probabilities(self) -> Array:
        """Give the next round's choice probabilities, (choices, groups, seats)."""
        weights, choices = self.weights(), self.briefing.choices
        mixed = trembled(weights, weights.sum(axis=0), self.tremble, choices)
        return np.broadcast_to(mixed, (choices, *self.shape))

    def probability_of(self, choice: Array) -> Array:
        """Give the probability of one choice per seat; broadcasts to (groups, seats)."""
        weights = self.weights()
        chosen = np.take_along_axis(weights, choice[None], axis=0)[0]
        total = weights.sum(axis=0, dtype=float)
        return trembled(chosen, total, self.tremble, self.briefing.choices)

    def hidden_likelihood(
        self, feedback: Feedback, choice: Array, counted: Array, effort: float = 1
    ) -> Callable[[Any], Array] | None:
        """If `reset` draws something that no record shows, average the likelihood over it.

        `choice` and `counted` are (rounds, players), and the feedback is (..., rounds, 1, players).
        The result takes this model with other values of its `Fitted` parameters, and gives each
        player's log-likelihood. Where it is sampled, `effort` multiplies the number of draws.
        """
        return None

    def draw_choice(self) -> Array:
        """Draw the index of the next choice. Asking twice gives the same."""
        weights = self.probabilities() if self.tremble else self.weights()
        return sample(weights, self.uniform("play"))

    def move(self) -> Array:
        """Give every seat's next move."""
        return self.briefing.move(self.draw_choice())

    def uniform(self, purpose: str) -> Array:
        """Draw a number for every seat in this round."""
        return self.chance.uniform(purpose, self.round_index, self.shape[1])

    def tally(self, seats: Array) -> Tally | None:
        """Start statistics of the model's inner state in the marked seats, if it has any."""
        return None


@cache
def _validator(model: type[Model]) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _literal(value: Any) -> str:
    if isinstance(value, str) and not value.isidentifier():
        return f"'{value}'"
    return f"[{as_text(value)}]" if isinstance(value, tuple) else as_text(value)
