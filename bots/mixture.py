"""The `bots` setting: models with shares, such as `2*reinforcement + fictitious(recency=0.9)`.

Python's parser reads the text into a syntax tree. Nothing is ever evaluated.
"""

import ast
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from bots.model import Model
from bots.models import MODELS
from games.arrays import Array
from games.briefing import Need
from games.chance import Chance
from games.errors import UserError
from games.game import AnyGame
from games.settings import INFORMATION_LEVELS
from games.syntax import quoted, split_outside_brackets, unknown

MAX_MODELS = 32
MAX_SHARE = 1e12
MAX_GROUP_BYTES = 2**29

_EXAMPLE = "2*reinforcement + fictitious(recency=0.9, precision=1)"


@dataclass(frozen=True)
class Mixture:
    """Models, and the shares of seats that they take."""

    models: tuple[Model, ...]
    shares: tuple[float, ...]

    @property
    def labels(self) -> list[str]:
        """Name each model, with its parameters where the name alone would not tell it apart."""
        names = [model.name for model in self.models]
        return [m.name if names.count(m.name) == 1 else repr(m) for m in self.models]

    def bytes_per_seat(self) -> int:
        """Estimate the memory of one seat."""
        return sum(model.bytes_per_seat() for model in self.models)

    def deal(self, chance: Chance, is_person: Array) -> Array:
        """Give the index of each seat's model, (groups, seats).

        Bots' seats follow the shares as closely as whole numbers can, and exactly on average. So
        do people's seats, whose models stand in for missed moves.
        """
        dealt = np.zeros((len(chance.groups), len(is_person)), np.intp)
        if len(self.models) == 1:
            return dealt
        bounds = np.cumsum(self.shares)[:-1] / sum(self.shares)
        for purpose, seats in (("bots", ~is_person), ("stand-ins", is_person)):
            if count := int(seats.sum()):
                places = chance.permutation(f"seats of {purpose}", 0, count)
                points = (places + chance.uniform(f"shares of {purpose}", 0, 1)) / count
                dealt[:, seats] = np.searchsorted(bounds, points, side="right")
        return dealt


def mixture_for(game: AnyGame) -> Mixture:
    """Read a game's `bots` setting, and check that every model can play under its treatment."""
    bots = game.settings.bots
    mixture = read_mixture(game.default_bots if bots == "auto" else bots)
    for model in mixture.models:
        if reason := refusal(model, game):
            raise UserError(reason)
    size = game.seats * mixture.bytes_per_seat()
    if size > MAX_GROUP_BYTES:
        raise UserError(
            f"These bots need {size >> 20} MB for a group, and the limit is "
            f"{MAX_GROUP_BYTES >> 20} MB: lower memory, modes or seats."
        )
    return mixture


def refusal(model: Model, game: AnyGame) -> str | None:
    """Say why a model cannot play a game under its treatment, if it cannot."""
    needs, information = model.needs(), game.settings.information
    missing = needs - game.grants(information)
    if not missing:
        return None
    need = next(need.value for need in Need if need in missing)
    enough = [level for level in INFORMATION_LEVELS if needs <= game.grants(level)]
    if not enough:
        return f"The model {model.name} does not apply to {game.name}: it needs {need}."
    return (
        f"The model {model.name} needs {need}, which information={information} hides. "
        f"Use information={enough[0]}, or other bots."
    )


@lru_cache(maxsize=256)
def read_mixture(text: str) -> Mixture:
    """Parse a value of the `bots` setting."""
    terms = split_outside_brackets(text, r"(?<![\d.][eE])\+")
    if len(terms) > MAX_MODELS:
        raise UserError(f"bots lists {len(terms)} models; the most is {MAX_MODELS}.")
    shares, models = zip(*map(_read_term, terms), strict=True)
    return Mixture(models, shares)


def _read_term(text: str) -> tuple[float, Model]:
    try:
        term = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unreadable(text) from None
    share = 1.0
    if isinstance(term, ast.BinOp) and isinstance(term.op, ast.Mult):
        share, term = _read_value(term.left, text), term.right
        if type(share) not in (int, float) or not 0 < share <= MAX_SHARE:
            raise UserError(f"In bots, the share in {quoted(text)} must be a positive number.")
    call = term if isinstance(term, ast.Call) else ast.Call(term, [], [])
    if not isinstance(call.func, ast.Name):
        raise _unreadable(text)
    if call.func.id not in MODELS:
        raise unknown("model", call.func.id, MODELS)
    model = MODELS[call.func.id]
    names = [*model.parameter_names()[: len(call.args)], *(str(key.arg) for key in call.keywords)]
    nodes = [*call.args, *(key.value for key in call.keywords)]
    if len(set(names)) != len(nodes):
        raise UserError(f"In bots, {quoted(text)} gives too many parameters, or one twice.")
    values = {name: _read_value(node, text) for name, node in zip(names, nodes, strict=True)}
    return float(share), model.read(values)


def _read_value(node: ast.expr, text: str) -> Any:
    """Read a number, a quoted text, a list, or a bare word such as `inf`, `true` or `logit`."""
    if isinstance(node, ast.Name):
        return node.id
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        raise _unreadable(text) from None


def _unreadable(text: str) -> UserError:
    return UserError(f"bots cannot be read at {quoted(text)}. Write it like this: {_EXAMPLE}")
