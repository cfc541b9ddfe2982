"""Small studies for the tests of statistics and reports."""

import pandas as pd

import nashlab


def people(preset, groups=1, seed=1, **settings):
    """Simulated moves, marked as people's. The seed also names the session."""
    moves = nashlab.simulate(preset, seed=seed, groups=groups, **settings)
    return moves.assign(session=f"s{seed}", actor="human", model="")


def typed(*rounds, names=None, group=1):
    """One group's moves: a string for each round, with a letter for each seat."""
    return pd.DataFrame(
        {"group": group, "round": number, "seat": seat, "action": (names or {}).get(move, move)}
        for number, moves in enumerate(rounds, 1)
        for seat, move in enumerate(moves, 1)
    )


def by_seat(moves, column):
    """One group's column as a table of rounds by seats."""
    return moves.pivot(index="round", columns="seat", values=column)


def only_group(moves, preset=None, **settings):
    (row,) = nashlab.describe(moves, preset, by="group", **settings).to_dict("records")
    return row
