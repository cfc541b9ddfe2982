"""The section on how groups played."""

from collections.abc import Iterator, Sequence

import pandas as pd

from ..sections import Block, Caution, Heading, Section, Table
from ..wording import MISSING, count, listed
from .account import Account, by_game, stacked
from .behaviour import BEHAVIOUR
from .charts import MOST_DRAWN, course_chart
from .statistic import FEWEST_FOR_INTERVAL, Estimate, sentence_case

MOST_COLUMNS = 4


def group_section(accounts: Sequence[Account]) -> Section:
    """Say how each sample played, game by game."""
    games = by_game(accounts)
    blocks: list[Block] = []
    for of_game in games:
        if len(games) > 1:
            blocks.append(Heading(sentence_case(of_game[0].portrait.title)))
        blocks += _blocks(of_game)
    findings = [_finding(account, named=len(accounts) > 1) for account in accounts[:MOST_DRAWN]]
    if len(accounts) > MOST_DRAWN:
        findings.append(f"The tables have {count(len(accounts) - MOST_DRAWN, 'more treatment')}.")
    return Section("How groups played", [*findings, *_limits(accounts)], blocks, _files(accounts))


def _files(accounts: Sequence[Account]) -> dict[str, pd.DataFrame]:
    of_games: dict[str, list[pd.DataFrame]] = {}
    for account in accounts:
        for name, table in account.portrait.tables().items():
            of_games.setdefault(name, []).append(account.keyed(table))
    return {
        **{f"{by}_statistics": stacked(accounts, by) for by in ("treatment", "group", "block")},
        **{name: pd.concat(tables, ignore_index=True) for name, tables in of_games.items()},
    }


def _finding(account: Account, named: bool) -> str:
    text = account.portrait.finding(account.estimates) + _trend(account)
    return f"{account.name}: {text}" if named else text


def _trend(account: Account) -> str:
    """Compare the halves of the game in its first statistic, if groups agree on the change."""
    name, statistic = next(iter(account.statistics.items()))
    if account.is_short:
        return ""
    halves = account.by_block((account.last_round + 1) // 2)[name].unstack()
    early, late = halves.reindex(columns=[0, 1]).dropna().to_numpy().T
    side = Estimate.of(statistic, late - early).side(0)
    if not side or statistic.write(early.mean()) == statistic.write(late.mean()):
        return ""
    return (
        f" {sentence_case(statistic.phrase)} {'rose' if side > 0 else 'fell'} from "
        f"{statistic.write(early.mean())} in the first half to {statistic.write(late.mean())} "
        "in the second."
    )


def _limits(accounts: Sequence[Account]) -> Iterator[str]:
    """Say what the data are too few for."""

    def where(limited: Sequence[Account]) -> str:
        some = listed(account.name for account in limited[:MOST_DRAWN])
        return "" if len(limited) == len(accounts) else f" ({some})"

    if short := [account for account in accounts if account.is_short]:
        longest = count(max(account.rounds for account in short), "round")
        yield f"Nothing about learning can be concluded from {longest}{where(short)}."
    if few := [a for a in accounts if len(a.sample.groups) < FEWEST_FOR_INTERVAL]:
        most = count(max(len(account.sample.groups) for account in few), few[0].unit)
        yield (
            f"With only {most}{where(few)}, these numbers describe this session and no more: "
            f"an interval needs {FEWEST_FOR_INTERVAL} independent {few[0].unit}s."
        )


def _blocks(accounts: Sequence[Account]) -> Iterator[Block]:
    drawn = accounts[:MOST_DRAWN]
    if len(drawn) < len(accounts):
        yield f"The charts show the first {MOST_DRAWN} of {len(accounts)} treatments."
    yield course_chart(drawn)
    for start in range(0, len(accounts), MOST_COLUMNS):
        yield _table(accounts[start : start + MOST_COLUMNS], folded=start >= 2 * MOST_COLUMNS)
    meanings = {s.title: s.meaning for account in accounts for s in account.statistics.values()}
    glossary = pd.DataFrame(meanings.items(), columns=["Statistic", "Meaning"])
    yield Table("What the statistics mean", glossary, folded=True)
    cautions = (text for account in accounts for text in _cautions(account))
    yield from map(Caution, dict.fromkeys(cautions))
    yield from drawn[0].portrait.exhibits({account.name: account.portrait for account in drawn})


def _cautions(account: Account) -> Iterator[str]:
    yield from account.portrait.cautions(account.estimates)
    people = account.sample.game.seats_for_people
    if account.sample.played_in is None and not account.sample.counted[:, people].all():
        yield (
            "Where bots took seats or stood in, the statistics of whole groups include their "
            "moves. Those of players, from the payoff down, count only people's own."
        )


def _table(accounts: Sequence[Account], folded: bool) -> Table:
    statistics = {name: s for account in accounts for name, s in account.statistics.items()}
    # The game's own statistics stay together, also where only a later sample has one.
    names = sorted(statistics, key=lambda name: name in BEHAVIOUR)
    columns = {"Statistic": [f"{accounts[0].unit.title()}s", *(statistics[n].title for n in names)]}
    for account in accounts:
        values = [str(account.estimates.get(name, MISSING)) for name in names]
        columns[account.name] = [f"{len(account.sample.groups):,}", *values]
    theory = sentence_case(accounts[0].portrait.theory)
    columns[theory] = ["", *(_benchmarks(accounts, name) for name in names)]
    caption = f"Means over {accounts[0].unit}s, with 95% intervals where there are enough of them."
    if folded:
        caption = f"{listed(account.name for account in accounts)}. {caption}"
    return Table(caption, pd.DataFrame(columns), folded=folded)


def _benchmarks(accounts: Sequence[Account], name: str) -> str:
    """Write one value if all samples share it, and otherwise each sample's in turn."""
    statistics = [account.statistics[name] for account in accounts if name in account.statistics]
    texts = [MISSING if s.benchmark is None else s.write(s.benchmark) for s in statistics]
    return " / ".join(texts) if len(set(texts)) > 1 else texts[0].replace(MISSING, "")
