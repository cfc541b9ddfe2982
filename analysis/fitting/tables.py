"""The fits as tables to be saved: by model, by parameter and by player."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..describe.names import keys_of
from .models import folds_of
from .study import SampleFit


def fits_table(fits: Sequence[SampleFit]) -> pd.DataFrame:
    """Give a row for each sample and model, best first. `types` is the mixture of types."""
    return pd.DataFrame(
        {
            **keys_of(of.sample),
            "model": fit.name,
            "log_likelihood": fit.log_likelihood,
            "bic": fit.bic,
            "holdout_log_likelihood": float(fit.holdout.sum()),
            "held_out": folds_of(of.record).unit,
            "parameters": fit.size,
            "players": of.record.players,
            "moves": of.record.moves,
            "variant": fit.variant,
            "bots": fit.bots,
        }
        for of in fits
        for fit in of.ranked
    )


def parameters_table(fits: Sequence[SampleFit]) -> pd.DataFrame:
    """Give each pooled estimate with its 95% interval."""
    return pd.DataFrame(
        {
            **keys_of(of.sample),
            "model": fit.name,
            "parameter": parameter.name,
            "estimate": parameter.estimate,
            "low": parameter.low,
            "high": parameter.high,
            "low_is_limit": int(parameter.open_below),
            "high_is_limit": int(parameter.open_above),
        }
        for of in fits
        for fit in of.ranked
        for parameter in fit.parameters
    )


def players_table(fits: Sequence[SampleFit]) -> pd.DataFrame:
    """Give a row for each player and model, and with it the player's likeliest type."""
    return pd.DataFrame(row for of in fits for row in _player_rows(of))


def _player_rows(of: SampleFit) -> Iterator[dict[str, Any]]:
    keys, moves = keys_of(of.sample), of.record.moves_of_players
    participants = of.sample.participants(*of.record.places)
    for player, (index, seat) in enumerate(zip(*of.record.places, strict=True)):
        group = of.sample.groups[index]
        who = {
            **keys,
            "session": group.session,
            "group": group.number,
            "seat": seat + 1,
            "participant": participants[player],
            "moves": moves[player],
        }
        membership = of.types.membership[:, player] if of.types else None
        for number, model in enumerate(of.models):
            variant = min(model.variants, key=lambda variant: variant.bics[player])
            yield who | {
                "model": model.fit.name,
                "log_likelihood": variant.of_players[player],
                "bic": variant.bics[player],
                "is_best": int(number == of.best_of_players[player]),
                "bots": repr(variant.pooled.family.model_at(variant.points[player])),
                "type": None if membership is None else int(membership.argmax()) + 1,
                "type_probability": np.nan if membership is None else membership.max(),
            }
