"""Bodies of the entries that live sessions and sessions of bots both write."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from bots.engine import Engine
from games.arrays import Outcome
from games.design import Design
from records.log import Entry
from records.version import VERSION


def opening_entry(design: Design, participants: Sequence[str]) -> Entry:
    """Give a session's first entry."""
    body = {
        "time": round(time.time(), 3),
        "version": VERSION,
        "preset": design.preset.name,
        "games": [stage.game.name for stage in design.preset.stages],
        "values": design.values,
        "session": design.session.model_dump(),
        "participants": list(participants),
    }
    return Entry("opened", body)


def stored_game(engine: Engine, group_index: int = 0) -> dict[str, Any]:
    """Give what a `group` entry keeps of one of the group's games."""
    return {
        "game": engine.game.name,
        "config": engine.game.config(),
        "missed_payoff": engine.game.payoff_floor,
        "models": engine.mixture.labels,
        "model_of_seat": engine.model_of_seat[group_index].tolist(),
    }


def stored_outcomes(outcomes: Outcome) -> list[dict[str, Any]]:
    """Give what `round` entries keep of stacked rounds."""
    by_round = (np.rollaxis(values, -2).tolist() for values in outcomes.values())
    return [dict(zip(outcomes, values, strict=True)) for values in zip(*by_round, strict=True)]
