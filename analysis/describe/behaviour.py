"""How players move from one round to the next, in any game. Results are (spans, seats)."""

from typing import NamedTuple

import numpy as np

from games.arrays import Array

from .portraits.base import LOSS, WIN, AnyPortrait
from .spans import Ratio, Spans, divide, earlier
from .statistic import ROUNDING, Statistic

BEHAVIOUR = {
    "payoff": Statistic("the payoff per round", "Mean over players and rounds.", headline=True),
    "switch_rate": Statistic(
        "the switching rate",
        "Moves that differ from the player's last one.",
        headline=True,
        is_share=True,
    ),
    "stay_after_win": Statistic(
        "staying after a win", "Wins that the same move followed.", is_share=True
    ),
    "stay_after_loss": Statistic(
        "staying after a loss", "Losses that the same move followed.", is_share=True
    ),
    "response": Statistic(
        "the response to winning",
        "How much likelier a player is to repeat a move after it won than after it lost. "
        "Positive is direct, and negative contrarian.",
        is_share=True,
        signed=True,
    ),
    "autocorrelation_1": Statistic(
        "the autocorrelation at lag 1",
        "How far a move resembles the player's last one: 0 if the order of the moves is random, "
        "and near 1 if they come in long runs.",
    ),
}


class Response(NamedTuple):
    """Mantel and Haenszel's comparison of staying after wins and after losses."""

    difference: Ratio
    variance: Array
    """Of `difference.above`, if results make no difference."""


def behaviour(portrait: AnyPortrait, spans: Spans) -> dict[str, Ratio]:
    """Give the statistics in `BEHAVIOUR`."""
    paired, last_result = portrait.paired(), earlier(portrait.results)
    return {
        "payoff": spans.rate(portrait.outcome["payoff"], portrait.counted),
        "switch_rate": spans.rate(~portrait.stayed, paired),
        "stay_after_win": spans.rate(portrait.stayed, paired & (last_result == WIN)),
        "stay_after_loss": spans.rate(portrait.stayed, paired & (last_result == LOSS)),
        "response": response(portrait, spans).difference,
        "autocorrelation_1": autocorrelation(portrait, spans, 1),
    }


def response(portrait: AnyPortrait, spans: Spans) -> Response:
    """Compare wins with losses of the same player and action.

    Without that, someone who ignores results but favours the action that wins less often, as
    equilibrium play in market entry does, would look contrarian.
    """
    actions = portrait.actions if portrait.choices else np.zeros(portrait.actions.shape, np.intp)
    # One pass counts every combination of last action, last result and staying.
    last_result = earlier(portrait.results)
    codes = earlier(actions).astype(np.intp) * 4 + 2 * (last_result == WIN) + portrait.stayed
    table = spans.tabulate(
        codes, 4 * (portrait.choices or 1), portrait.paired() & (last_result != 0)
    )
    left_loss, stayed_loss, left_win, stayed_win = (table[..., cell::4] for cell in range(4))
    wins, losses = left_win + stayed_win, left_loss + stayed_loss
    moves = np.maximum(wins + losses, 2)
    weight = wins * losses / moves
    excess = (stayed_win * losses - stayed_loss * wins) / moves
    variance = weight * (stayed_win + stayed_loss) * (left_win + left_loss) / (moves * (moves - 1))
    return Response(Ratio(excess.sum(axis=-1), weight.sum(axis=-1)), variance.sum(axis=-1))


def autocorrelation(portrait: AnyPortrait, spans: Spans, lag: int) -> Ratio:
    """Give 1 − (distance between moves `lag` apart) ÷ (distance between any two of the player's).

    The distance is the squared difference of amounts, or whether named actions differ. For
    amounts and for two actions this is the usual autocorrelation, less its bias in short series.
    """
    now, before = portrait.actions, earlier(portrait.actions, lag)
    apart = spans.rate(
        now != before if portrait.choices else (now - before) ** 2, portrait.paired(lag)
    )
    expected = apart.below * np.nan_to_num(_mean_distance(portrait, spans))
    expected[expected < ROUNDING] = 0
    return Ratio(np.where(expected > 0, expected - apart.above, 0), expected)


def action_counts(portrait: AnyPortrait, spans: Spans) -> Array:
    """Count each player's named actions, (spans, seats, actions)."""
    assert portrait.choices
    return spans.tabulate(portrait.actions, portrait.choices, portrait.counted)


def _mean_distance(portrait: AnyPortrait, spans: Spans) -> Array:
    moves = spans.sum(portrait.counted)
    if portrait.choices:
        counts = action_counts(portrait, spans)
        return divide(moves**2 - (counts**2).sum(axis=-1), moves * (moves - 1))
    means = np.nan_to_num(spans.rate(portrait.actions, portrait.counted).by_seat())
    squares = spans.sum((portrait.actions - means[spans.of_row]) ** 2 * portrait.counted)
    return divide(2 * squares, moves - 1)
