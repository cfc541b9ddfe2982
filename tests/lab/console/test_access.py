import pytest
import websocket

from tests.lab.console.screens import run_sql
from tests.support.players import Session

PAGES = ["", "/projector", "/join", "/rejoin/{person}", "/download", "/report", "/report/fits.csv"]
SOCKETS = ["/socket", "/socket?watch", "/projector/socket"]


@pytest.fixture(scope="module")
def session(server):
    return Session(server, "minority_lab", 5, people=2)


@pytest.fixture(params=["stranger", "participant"])
def outsider(request, server, session):
    http = server.visitor()
    if request.param == "participant":
        http.get(server.start_url(session.places[0])).raise_for_status()
    return http


def test_every_page_sends_an_outsider_to_the_login(session, outsider):
    base = f"/console/{session.code}"
    requests = [("GET", base + page.format(person=session.places[0])) for page in PAGES]
    requests += [("GET", "/console"), ("POST", f"{base}/report"), ("POST", f"{base}/report/stop")]
    requests += [("GET", f"/AdminReport/{session.code}")]
    for method, path in requests:
        response = outsider.request(method, path, allow_redirects=False)
        assert response.headers.get("location", "").endswith("/login"), path
        assert not response.content


def test_no_socket_opens_for_an_outsider(server, session, outsider):
    cookie = "; ".join(f"{name}={value}" for name, value in outsider.cookies.items())
    for path in SOCKETS:
        with pytest.raises(websocket.WebSocketBadStatusException):
            server.socket(f"/console/{session.code}{path}", cookie=cookie)


def test_another_site_cannot_use_the_experimenters_login(server, session):
    with pytest.raises(websocket.WebSocketBadStatusException):
        server.socket(f"/console/{session.code}/socket", admin=True, origin="http://elsewhere.test")


def test_a_rejoin_link_is_given_only_for_someone_who_has_joined(server, session):
    response = server.admin().get(f"/console/{session.code}/rejoin/{session.places[4]}")
    assert (response.status_code, response.text) == (
        400,
        "That person has not joined this session.",
    )


def test_an_unknown_session_is_told_from_one_that_the_log_lacks(server):
    code = server.create_session("minority_lab", 5)
    run_sql(server, "DELETE FROM nashlab_log WHERE session = ?", code)
    admin = server.admin()
    lacking, unknown = admin.get(f"/console/{code}"), admin.get("/console/<b>nothing")
    assert lacking.status_code == unknown.status_code == 404
    assert "This session is not in the log" in lacking.text
    assert "There is no such session" in unknown.text
    assert "<b>" not in unknown.text
    assert server.socket(f"/console/{code}/socket", admin=True).close_code() == 4404
    server.delete_session(code)
