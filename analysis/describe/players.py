"""Statistics of each player, and tests of whether the player mixes as in equilibrium."""

import numpy as np
import pandas as pd
from scipy.special import bdtr, bdtrc, chdtrc

from games.arrays import Array

from ..study import Sample
from .behaviour import BEHAVIOUR, action_counts, autocorrelation, behaviour, response
from .portraits import portrait_of
from .portraits.base import AnyPortrait
from .spans import Spans, divide, earlier
from .statistic import LEVEL

LAGS = range(1, 9)

# Below this the normal approximation is poor, and a test is left undone.
LEAST_VARIANCE = 1.0

EQUILIBRIUM_TESTS = ["p_frequencies", "p_runs", "p_response"]


def player_features(sample: Sample) -> dict[str, str]:
    """Name the columns of `player_statistics` that describe a way of playing."""
    habits = portrait_of(sample).habits(Spans.of_groups(sample))
    general = ("switch_rate", "stay_after_win", "stay_after_loss", "autocorrelation_1")
    return {
        **{name: BEHAVIOUR[name].phrase for name in general},
        "autocorrelation_2": "the autocorrelation at lag 2",
        **{name: phrase for name, (phrase, _) in habits.items()},
    }


def player_statistics(sample: Sample) -> pd.DataFrame:
    """Give a row for each player with counted moves, with NaN where a value is undefined."""
    portrait, spans = portrait_of(sample), Spans.of_groups(sample)
    ratios = behaviour(portrait, spans)
    ratios |= {f"autocorrelation_{lag}": autocorrelation(portrait, spans, lag) for lag in LAGS[1:]}
    ratios |= {name: ratio for name, (_, ratio) in portrait.habits(spans).items()}
    columns = {name: ratio.by_seat() for name, ratio in ratios.items()}
    difference, variance = response(portrait, spans)
    columns["p_response"] = _normal_test(difference.above, variance)
    if (mix := portrait.mixed_equilibrium) is not None:
        counts = action_counts(portrait, spans)
        columns["p_frequencies"] = _frequency_test(counts, mix)
        columns["p_runs"] = _runs_test(portrait, spans, counts)
    moves = spans.sum(portrait.counted).astype(int)
    group, seat = np.nonzero(moves)
    return pd.DataFrame(
        {
            "session": np.array([each.session for each in sample.groups])[group],
            "group": np.array([each.number for each in sample.groups])[group],
            "seat": seat + 1,
            "participant": sample.participants(group, seat),
            "moves": moves[group, seat],
            **{name: values[group, seat] for name, values in columns.items()},
        }
    )


def with_verdicts(players: pd.DataFrame) -> pd.DataFrame:
    """Add what the tests in `player_statistics` say of each player."""
    clear = players["p_response"] <= LEVEL
    mode = np.select([~clear, players["response"] > 0], ["neither", "direct"], "contrarian")
    table = players.assign(response_mode=pd.Series(mode).where(players["p_response"].notna()))
    if "p_runs" not in players:
        return table
    # Any of the tests may refute the equilibrium, so the smallest p is multiplied by their number.
    tests = players[EQUILIBRIUM_TESTS]
    return table.assign(p_equilibrium=(tests.min(axis=1) * tests.count(axis=1)).clip(upper=1))


def _normal_test(excess: Array, variance: Array) -> Array:
    return np.where(variance >= LEAST_VARIANCE, chdtrc(1, divide(excess**2, variance)), np.nan)


def _frequency_test(counts: Array, mix: Array) -> Array:
    """Test each action's count exactly against the binomial, allowing for the number of actions.

    One move that the equilibrium never makes refutes it.
    """
    counts = counts.astype(int)
    moves = counts.sum(axis=-1, keepdims=True)
    tails = np.minimum(bdtr(counts, moves, mix), bdtrc(counts - 1, moves, mix))
    used = np.count_nonzero(mix)
    tests = used if used > 2 else 1  # Either of two counts fixes the other.
    return np.minimum(2 * tests * tails.min(axis=-1), 1)


def _runs_test(portrait: AnyPortrait, spans: Spans, counts: Array) -> Array:
    """Compare the number of repeats with its mean and variance over all orders of the moves."""
    paired = portrait.paired()
    repeats, pairs = spans.rate(portrait.stayed, paired)
    overlapping = 2 * spans.sum(paired & earlier(paired))
    moves = counts.sum(axis=-1)
    two, three, four = (_arrangements(counts, size) for size in (2, 3, 4))
    # The chances that a pair repeats, that two overlapping pairs do, and that two others do.
    one = divide(two.sum(-1), _arrangements(moves, 2))
    linked = divide(three.sum(-1), _arrangements(moves, 3))
    apart = divide(four.sum(-1) + two.sum(-1) ** 2 - (two**2).sum(-1), _arrangements(moves, 4))
    mean = pairs * one
    variance = mean + overlapping * linked + (pairs * (pairs - 1) - overlapping) * apart - mean**2
    return _normal_test(repeats - mean, variance)


def _arrangements(items: Array, size: int) -> Array:
    """Give n·(n − 1)·… to `size` factors."""
    product: Array = np.prod([items - taken for taken in range(size)], axis=0)
    return product
