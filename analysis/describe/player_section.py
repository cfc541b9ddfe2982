"""The section on how single players moved from round to round."""

from collections.abc import Iterator, Sequence

import pandas as pd
from scipy.special import bdtrc

from ..sections import Block, Caution, Finding, Heading, Section, Table
from ..wording import MISSING, count, percent
from .account import FEWEST_ROUNDS, Account, by_game, stacked
from .charts import MOST_DRAWN, players_chart
from .statistic import LEVEL, sentence_case

RESPONSE_TEST = (
    "A direct player is likelier to repeat a move after it won, and a contrarian one after it "
    "lost. Wins and losses are compared for the same move, since a player who merely favours a "
    "move that seldom wins would otherwise look contrarian (Mantel-Haenszel test)."
)
EQUILIBRIUM_TEST = (
    "In the symmetric mixed equilibrium a player is neither, has the predicted frequencies "
    "(binomial test), and moves in random order (runs test)."
)
LEVELS = (
    f"Tests are at the {LEVEL:.0%} level, so chance alone marks about one player in twenty. A "
    "player whose moves are too few or too uniform is not tested."
)


def player_section(accounts: Sequence[Account]) -> Section:
    """Say how players switched, answered results, and departed from equilibrium mixing."""
    files = {"player_statistics": stacked(accounts, "player")}
    moving = [a for a in accounts if not a.is_short and a.estimates["switch_rate"].groups]
    if not moving:
        text = f"Describing a player's responses takes {FEWEST_ROUNDS} rounds, with moves in a row."
        return Section("How players responded", blocks=[Caution(text)], files=files)
    games = by_game(moving)
    mixes = any(account.portrait.mixed_equilibrium is not None for account in moving)
    blocks: list[Block] = [" ".join([RESPONSE_TEST, *[EQUILIBRIUM_TEST] * mixes, LEVELS])]
    findings = []
    for of_game in games:
        if len(games) > 1:
            blocks.append(Heading(sentence_case(of_game[0].portrait.title)))
        blocks.append(max((account.portrait.win_meaning for account in of_game), key=len))
        blocks += [players_chart(of_game[:MOST_DRAWN]), _table(of_game)]
    for account in moving[:MOST_DRAWN]:
        text = " ".join(_sentences(account))
        findings.append(Finding.about(account.name, text) if len(accounts) > 1 else text)
    if len(moving) > MOST_DRAWN:
        findings.append(f"The section has {count(len(moving) - MOST_DRAWN, 'more treatment')}.")
    return Section("How players responded", findings, blocks, files)


def _rejecting(p: "pd.Series[float]") -> str:
    return f"{(p <= LEVEL).sum():,} of {p.count():,}" if p.count() else MISSING


def _sentences(account: Account) -> Iterator[str]:
    players, estimates = account.players, account.estimates
    who = "The one player" if len(players) == 1 else "Players"
    yield f"{who} changed their move in {percent(estimates['switch_rate'].mean)} of rounds."
    if responses := _responses(account):
        yield responses
    if "p_equilibrium" in players and (p := players["p_equilibrium"]).count():
        if _beyond_chance(p):
            yield f"The mixed equilibrium is rejected for {_rejecting(p)}."
        elif not responses:
            yield "Player by player, the moves could not be told from equilibrium mixing."


def _responses(account: Account) -> str:
    """Say how players answered their results, if clearly so on average or one by one."""
    modes, response = account.players["response_mode"], account.estimates["response"]
    if modes.count() and (side := response.side(0)):
        kind, more, less = ("direct", "won", "lost") if side > 0 else ("contrarian", "lost", "won")
        points = count(round(100 * abs(response.mean)), "percentage point")
        return (
            f"On average they were {kind}: the same move was {points} likelier to be repeated "
            f"after it {more} than after it {less}."
        )
    if not _beyond_chance(account.players["p_response"]):
        return ""
    direct, contrarian = ((modes == mode).sum() for mode in ("direct", "contrarian"))
    return (
        f"Of {modes.count():,} tested, {direct:,} repeated wins more than losses and "
        f"{contrarian:,} did the reverse."
    )


def _beyond_chance(p: "pd.Series[float]") -> bool:
    """Tell whether more tests rejected than their level accounts for."""
    rejected = int((p <= LEVEL).sum())
    return rejected > 0 and bool(bdtrc(rejected - 1, p.count(), LEVEL) <= LEVEL)


def _table(accounts: Sequence[Account]) -> Table:
    tests = {
        "p_frequencies": "Other shares",
        "p_runs": "Order not random",
        "p_equilibrium": "Not mixing",
    }
    rows = []
    for account in accounts:
        players = account.players
        modes = players["response_mode"]
        rows.append(
            {
                "Treatment": account.label,
                "Players": len(players),
                "Direct": int((modes == "direct").sum()),
                "Contrarian": int((modes == "contrarian").sum()),
                "Neither": int((modes == "neither").sum()),
                "Not tested": int(modes.isna().sum()),
                **{title: _rejecting(players[p]) for p, title in tests.items() if p in players},
            }
        )
    frame, caption = pd.DataFrame(rows), "Numbers of players, by what their own moves show."
    if tests["p_equilibrium"] in frame:
        caption += (
            " The last columns reject the equilibrium's shares, its random order, and the mixed "
            "equilibrium as a whole, allowing for three tests."
        )
    return Table(caption, frame)
