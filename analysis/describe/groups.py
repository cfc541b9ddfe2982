"""Statistics of each group, the independent unit of an experiment."""

import pandas as pd

from ..study import Sample
from .behaviour import BEHAVIOUR, behaviour
from .portraits import portrait_of
from .portraits.base import AnyPortrait
from .spans import Spans
from .statistic import Statistic


def statistics_of(sample: Sample) -> dict[str, Statistic]:
    """Say what each column of `group_statistics` means."""
    return portrait_of(sample).statistics() | BEHAVIOUR


def group_statistics(sample: Sample) -> pd.DataFrame:
    """Give a row of floats for each of the sample's groups, with NaN where one is undefined."""
    return span_statistics(portrait_of(sample), Spans.of_groups(sample))


def span_statistics(portrait: AnyPortrait, spans: Spans) -> pd.DataFrame:
    """Give a row for each span."""
    of_game = portrait.measure(spans)
    columns = {name: of_game[name] for name in portrait.statistics()}
    columns |= {name: ratio.pooled() for name, ratio in behaviour(portrait, spans).items()}
    return pd.DataFrame(columns, dtype=float)
