"""Everything that is worked out about one sample, once, for all the sections that use it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from ..study import Sample, Study
from .behaviour import BEHAVIOUR
from .groups import span_statistics
from .names import keys_of, sample_names, sample_traits
from .players import player_statistics, with_verdicts
from .portraits import portrait_of
from .spans import Spans, block_length
from .statistic import Estimate

FEWEST_ROUNDS = 10
"""Fewer rounds than this say nothing about learning."""


class Account:
    """A named sample with its statistics."""

    def __init__(self, sample: Sample, name: str, label: str, traits: Sequence[str]) -> None:
        self.sample = sample
        self.name = name
        self.label = label
        """Its name among the samples of its own game."""
        self.traits = traits
        self.portrait = portrait_of(sample)
        self.statistics = self.portrait.statistics() | BEHAVIOUR
        self.last_round = int(sample.rounds.max())
        self.rounds = max(len(group.rounds) for group in sample.groups)
        self.is_short = self.rounds < FEWEST_ROUNDS

    @property
    def unit(self) -> str:
        """What is taken as independent: the group, or the player where groups are unknown."""
        return "group" if self.sample.played_in is None else "player"

    @cached_property
    def groups(self) -> pd.DataFrame:
        """Each group's statistics."""
        return span_statistics(self.portrait, Spans.of_groups(self.sample))

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's statistics."""
        return with_verdicts(player_statistics(self.sample))

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Each statistic's mean over groups."""
        return {
            name: Estimate.of(statistic, self.groups[name].to_numpy())
            for name, statistic in self.statistics.items()
        }

    def _by_span(self, spans: Spans) -> pd.DataFrame:
        index = pd.MultiIndex.from_arrays([spans.group, spans.block], names=["group", "block"])
        return span_statistics(self.portrait, spans).set_axis(index)

    def halves(self, name: str) -> pd.DataFrame:
        """Give a statistic in the two halves of each group's own rounds, where both have it."""
        values = self._by_span(Spans.of_halves(self.sample))[name]
        return values.unstack().reindex(columns=[0, 1]).dropna()

    @cached_property
    def course(self) -> pd.DataFrame:
        """Each statistic's mean and standard error over groups, block by block."""
        length = block_length(self.last_round)
        blocks = self._by_span(Spans.of_blocks(self.sample, length))
        values = blocks.rename_axis(columns="statistic").stack()
        course = values.groupby(["statistic", "block"], sort=False).agg(["count", "mean", "sem"])
        course = course.reset_index().sort_values("block", kind="stable", ignore_index=True)
        block = course.pop("block")
        course.insert(0, "first_round", block * length + 1)
        course.insert(1, "last_round", np.minimum((block + 1) * length, self.last_round))
        return course.rename(columns={"count": "groups", "sem": "se"})

    def treatment_table(self) -> pd.DataFrame:
        """Give a row for each statistic: its mean, 95% interval and benchmark."""
        rows = [
            (name, e.groups, e.mean, e.error, *e.interval) for name, e in self.estimates.items()
        ]
        frame = pd.DataFrame(rows, columns=["statistic", "groups", "mean", "se", "low", "high"])
        benchmarks = [statistic.benchmark for statistic in self.statistics.values()]
        return frame.assign(benchmark=pd.Series(benchmarks, dtype=float))

    def group_table(self) -> pd.DataFrame:
        """Give `groups` with the columns that name each group."""
        named = [(group.session, group.number, len(group.rounds)) for group in self.sample.groups]
        return pd.DataFrame(named, columns=["session", "group", "rounds"]).join(self.groups)

    def keyed(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Put the columns that name this sample before a table of it."""
        return pd.DataFrame(keys_of(self.sample), index=frame.index).join(frame)


TABLES: dict[str, Callable[[Account], pd.DataFrame]] = {
    "treatment": Account.treatment_table,
    "group": Account.group_table,
    "block": lambda account: account.course,
    "player": lambda account: account.players,
}


def accounts_of(study: Study) -> list[Account]:
    """Open an account of each sample."""
    names, traits = sample_names(study), sample_traits(study)
    labels: dict[Sample, str] = {}
    for title in {portrait_of(sample).title for sample in study.samples}:
        labels |= sample_names(Study([s for s in study.samples if portrait_of(s).title == title]))
    return [Account(each, names[each], labels[each], traits[each]) for each in study.samples]


def sorted_into(
    accounts: Iterable[Account], key: Callable[[Account], Hashable]
) -> list[list[Account]]:
    """Gather the accounts that share a key, in order of first appearance."""
    gathered: dict[Hashable, list[Account]] = {}
    for account in accounts:
        gathered.setdefault(key(account), []).append(account)
    return list(gathered.values())


def by_game(accounts: Iterable[Account]) -> list[list[Account]]:
    """Gather the accounts whose statistics mean the same."""
    return sorted_into(accounts, lambda account: account.portrait.title)


def stacked(accounts: Sequence[Account], by: str) -> pd.DataFrame:
    """Join one of the `TABLES` of every sample."""
    return pd.concat([each.keyed(TABLES[by](each)) for each in accounts], ignore_index=True)
