import pytest

from games.errors import UserError
from records.log import FORMAT, Entry, Location, Log, LogUnavailableError, Row


@pytest.fixture(params=["sqlite", "postgres"])
def log(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    with Log(Location(tmp_path, url)) as opened:
        opened.create()
        yield opened


def row(position, session="s", **body):
    return Row.of(session, position, Entry("opened", {"time": 1.0, **body}))


def test_any_text_and_every_digit_come_back(log):
    body = {"text": "'; DROP TABLE nashlab_log; -- %s ? \0 \ud800 Zoë", "number": 0.1 + 0.2}
    log.append([row(0, **body)])
    assert log.rows("s")[0].entry().body == {"time": 1.0, **body}


def test_a_commit_may_be_repeated_but_never_overwritten(log):
    rows = [row(position) for position in range(2500)]
    log.append(rows[:10])
    log.append(rows)
    with pytest.raises(LogUnavailableError):
        log.append([row(2500), row(7, other="server")])
    assert log.rows("s") == rows


def test_deleting_a_session_leaves_the_others_in_order_of_age(log):
    log.append([row(0, "a", time=3), row(0, "b", time=2), row(0, "c", time=1)])
    log.delete("b")
    assert log.sessions() == ["c", "a"]


def test_a_newer_format_is_refused():
    with pytest.raises(UserError, match="newer nashlab"):
        row(0)._replace(format=FORMAT + 1).entry()
