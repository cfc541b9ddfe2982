"""A live minority game in one large group, against uproot and plain oTree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.environments import OTREE, UPROOT
from benchmarks.figures import Figure, require, speed_up
from benchmarks.load.otree import WaitPageRoom, live_method_room, wait_page_room
from benchmarks.load.ours import our_room
from benchmarks.load.room import Room
from benchmarks.load.servers import cpu_seconds, our_server
from benchmarks.load.uproot import uproot_room
from games.arrays import Array

PLAYERS = 301


class Cost(NamedTuple):
    """Seconds of server CPU per decision at each pace, and from the last move to all results."""

    at_once: float
    one_by_one: float
    to_results: float


def figures(quick: bool) -> Iterator[Figure]:
    rounds, otree_rounds = (8, 1) if quick else (40, 2)
    with (
        uproot_room(PLAYERS) as peer_room,
        our_server() as server,
        our_room(server, "minority_classroom", PLAYERS, rounds=2 * rounds + 2) as room,
    ):
        ours, uproot = _play(rounds, room, peer_room)
    with live_method_room(PLAYERS) as room:
        (live_method,) = _play(otree_rounds, room)
    with wait_page_room(PLAYERS, otree_rounds) as room:
        wait_pages = _play_pages(room, otree_rounds)

    work = f"Live game, {PLAYERS} clients"
    at_once, one_by_one = (
        f"{work}, moving {pace}: CPU per decision" for pace in ("at once", "one by one")
    )
    to_results = f"{work}: last move to all results"
    live, waiting = f"{OTREE}, `live_method`", f"{OTREE}, wait pages"
    yield speed_up(at_once, ours.at_once, str(UPROOT), uproot.at_once, 2)
    yield speed_up(at_once, ours.at_once, live, live_method.at_once, 10)
    yield speed_up(one_by_one, ours.one_by_one, str(UPROOT), uproot.one_by_one, 2)
    yield speed_up(one_by_one, ours.one_by_one, live, live_method.one_by_one, 10)
    yield speed_up(one_by_one, ours.one_by_one, waiting, wait_pages, 100)
    yield speed_up(to_results, ours.to_results, str(UPROOT), uproot.to_results, 2)
    yield speed_up(to_results, ours.to_results, live, live_method.to_results, None)


def _play(rounds: int, *rooms: Room) -> list[Cost]:
    """Play a round to warm up, and then `rounds` at each pace.

    The rooms take turns round by round, so that they meet the same state of the machine.
    """
    choices = _choices(2 * rounds + 1)
    cpu, waits = np.zeros((2, len(rooms), len(choices)))
    for index, of_round in enumerate(choices.tolist()):
        for which, room in enumerate(rooms):
            before = cpu_seconds(room.server)
            waits[which, index] = room.play_round(index + 1, of_round, at_once=index <= rounds)
            cpu[which, index] = cpu_seconds(room.server) - before
    for room in rooms:
        _require_stored(room, choices)
    by_pace = cpu[:, 1:].reshape(len(rooms), 2, rounds).mean(axis=-1) / PLAYERS
    to_results = np.median(waits[:, 1:], axis=-1)
    return [Cost(*costs) for costs in np.column_stack([by_pace, to_results]).tolist()]


def _play_pages(room: WaitPageRoom, rounds: int) -> float:
    choices, before = _choices(rounds), cpu_seconds(room.server)
    for of_round in choices.tolist():
        room.play_round(of_round)
    seconds = cpu_seconds(room.server) - before
    _require_stored(room, choices)
    return seconds / choices.size


def _choices(rounds: int) -> Array:
    return np.random.default_rng(1).integers(2, size=(rounds, PLAYERS))


def _require_stored(room: Room | WaitPageRoom, choices: Array) -> None:
    require(np.array_equal(room.stored_choices(), choices), f"{type(room).__name__} lost a move.")
