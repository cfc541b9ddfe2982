"""What a release has stored opens, whole, in every later one.

`format_1/` holds the log of scripted players in every game, with every kind of entry, and what
was exported from it at the time. Its files are never to be written again.
"""

import csv
import json
from pathlib import Path

import pytest

from records.export import export
from records.log import Location, Log, Row
from records.session import SessionRecord
from tests.support.players import Player

STORED = Path(__file__).parent / "format_1"
ROWS = [Row(*json.loads(line)) for line in (STORED / "log.jsonl").read_bytes().splitlines()]


def store(location):
    with Log(location) as log:
        log.create()
        log.append(ROWS)


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_every_exported_value_comes_out_again(database, request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else None
    store(location := Location(tmp_path, url))
    export(location, tmp_path)
    for name in ("moves.csv", "payments.csv", "participants.csv", "events.csv"):
        then, now = read_csv(STORED / name), read_csv(tmp_path / name)
        assert [{column: row[column] for column in then[0]} for row in now] == then


def test_games_that_were_under_way_can_be_finished(start_server):
    server = start_server()
    store(Location(server.data))
    codes = dict.fromkeys(row.session for row in ROWS)
    records = [SessionRecord.read(row for row in ROWS if row.session == code) for code in codes]
    under_way = [record for record in records if not record.finished]
    assert len(under_way) == 5
    for record in under_way:
        player = Player(server, record.code, *record.people)
        assert (len(player.shown), player.turn["round"]) == (2, 3)
        player.move()
        assert player.until_phase("done")["payment"]["games"][0]["rounds_played"] == 3
