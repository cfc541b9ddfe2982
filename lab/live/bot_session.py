"""Plays a session that has only bots, and stores it like any other. Runs in a worker process."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from bots.simulation import engines, plan_batches, play_out
from lab.live.entries import stored_game, stored_outcomes
from records.log import Entry, Location, Log, Row
from records.session import SessionRecord

# Short transactions leave SQLite's one write lock free for live moves.
ROWS_PER_COMMIT = 500


def play_bot_session(location: Location, code: str) -> None:
    """The rows depend only on the session's opening, so playing it again completes a torn one."""
    with Log(location) as log:
        if (opening := log.opening(code)) is None:
            return
        record = SessionRecord.read([opening])
        rows = (
            Row.of(code, position, Entry(kind, {"time": record.created, **body}))
            for position, (kind, body) in enumerate(_entries(record), 1)
        )
        while (part := list(islice(rows, ROWS_PER_COMMIT))) and log.opening(code):
            log.append(part)


def _entries(record: SessionRecord) -> Iterator[tuple[str, dict[str, Any]]]:
    design = record.design
    for batch in plan_batches(design, sessions=1):
        treatments, games, rounds = {}, defaultdict(list), defaultdict(list)
        for treatment, engine in engines(design, batch):
            history = play_out(engine)
            stored = iter(stored_outcomes(history.outcomes))
            for index, key in enumerate(history.groups):
                treatments[key] = treatment.name
                games[key].append(stored_game(engine, index))
                rounds[key].append(list(islice(stored, history.rounds)))
        for key in batch:
            yield "group", {"group": key.group, "treatment": treatments[key], "games": games[key]}
            for stage, outcomes in enumerate(rounds[key]):
                where = {"group": key.group, "stage": stage}
                for index, outcome in enumerate(outcomes):
                    yield "round", {**where, "round": index, "outcome": outcome}
                yield "ended", {**where, "paid_rounds": []}
    yield "started", {"sent_home": []}
