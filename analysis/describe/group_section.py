"""The section on how groups played."""

from collections.abc import Iterator, Sequence

import pandas as pd

from ..sections import Block, Caution, Finding, Heading, Section, Table
from ..study import Population
from ..wording import MISSING, count, listed
from .account import Account, by_game, stacked
from .behaviour import BEHAVIOUR
from .charts import MOST_DRAWN, course_chart
from .statistic import FEWEST_FOR_INTERVAL, Estimate, sentence_case

MOST_COLUMNS = 4

ONLY_BOTS = "Bots made every move. This report describes their models, and not how people play."


def group_section(accounts: Sequence[Account]) -> Section:
    """Say how each sample played, game by game."""
    games = by_game(accounts)
    blocks: list[Block] = []
    for of_game in games:
        if len(games) > 1:
            blocks.append(Heading(sentence_case(of_game[0].portrait.title)))
        blocks += _blocks(of_game)
    named = len(accounts) > 1 or accounts[0].sample.population is Population.MIXED
    findings = [_finding(account, named) for account in accounts[:MOST_DRAWN]]
    if all(account.sample.population is Population.BOTS for account in accounts):
        findings.insert(0, ONLY_BOTS)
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
    return Finding.about(account.name, text) if named else text


def _trend(account: Account) -> str:
    """Compare the halves of the game in its first statistic, if groups agree on the change."""
    name, statistic = next(iter(account.statistics.items()))
    if account.is_short:
        return ""
    early, late = account.halves(name).to_numpy().T
    if not (side := Estimate.of(statistic, late - early).side(0)):
        return ""
    before, after = statistic.write_apart(early.mean(), late.mean())
    return (
        f" {sentence_case(statistic.phrase)} {'rose' if side > 0 else 'fell'} from {before} in "
        f"the first half to {after} in the second."
    ) * (before != after)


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
            f"With only {most}{where(few)}, the numbers say what happened, but not what to "
            f"expect: an interval needs {FEWEST_FOR_INTERVAL} independent {few[0].unit}s."
        )


def _blocks(accounts: Sequence[Account]) -> Iterator[Block]:
    drawn = accounts[:MOST_DRAWN]
    if len(drawn) < len(accounts):
        yield f"The charts show the first {MOST_DRAWN} of {len(accounts)} treatments."
    if any(account.rounds > 1 for account in drawn):
        yield course_chart(drawn)
    for start in range(0, len(accounts), MOST_COLUMNS):
        yield _table(accounts[start : start + MOST_COLUMNS], folded=start >= 2 * MOST_COLUMNS)
    meanings = {s.title: s.meaning for account in accounts for s in account.statistics.values()}
    glossary = pd.DataFrame(meanings.items(), columns=["Statistic", "Meaning"])
    yield Table("What the statistics mean", glossary, folded=True)
    cautions = (text for account in accounts for text in _cautions(account))
    yield from map(Caution, dict.fromkeys(cautions))
    yield from drawn[0].portrait.exhibits({account.label: account.portrait for account in drawn})


def _cautions(account: Account) -> Iterator[str]:
    yield from account.portrait.cautions(account.estimates)
    of_all = [s.phrase for s in account.statistics.values() if s.whole_group]
    if of_all and account.portrait.moves_not_counted:
        yield (
            f"The moves of bots and stand-ins are part of {listed(of_all)}. All else counts only "
            "people's own moves."
        )


def _table(accounts: Sequence[Account], folded: bool) -> Table:
    known = {n: e.statistic for a in accounts for n, e in a.estimates.items() if e.groups}
    # The game's own statistics stay together, also where only a later sample has one.
    names = sorted(known, key=lambda name: name in BEHAVIOUR)
    unit = accounts[0].unit
    header = ["Statistic", *(account.label for account in accounts)]
    rows = [[f"{unit.title()}s", *(f"{len(account.sample.groups):,}" for account in accounts)]]
    rows += [[known[n].title, *(str(a.estimates.get(n, MISSING)) for a in accounts)] for n in names]
    if any(benchmarks := ["", *(_benchmarks(accounts, name) for name in names)]):
        header.append(accounts[0].sample.game.benchmark_name)
        rows = [[*row, benchmark] for row, benchmark in zip(rows, benchmarks, strict=True)]
    several = any(len(account.sample.groups) >= FEWEST_FOR_INTERVAL for account in accounts)
    caption = f"The whole game: means over {unit}s{', with 95% intervals' * several}."
    if folded:
        caption = f"{listed(account.label for account in accounts)}. {caption}"
    return Table(caption, pd.DataFrame(rows, columns=header), folded=folded)


def _benchmarks(accounts: Sequence[Account], name: str) -> str:
    """Write one value if all samples share it, and otherwise each sample's in turn."""
    statistics = [account.statistics[name] for account in accounts if name in account.statistics]
    texts = [MISSING if s.benchmark is None else s.write(s.benchmark) for s in statistics]
    return " / ".join(texts) if len(set(texts)) > 1 else texts[0].replace(MISSING, "")
