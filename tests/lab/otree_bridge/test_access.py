"""With default settings, nothing of the experimenter's is open to anyone else."""

import sys
from pathlib import Path

import pytest
from websocket import WebSocketBadStatusException

from tests.support.server import LabServer

OTREE = Path(sys.executable).with_name("otree")
ADMIN_PAGES = [
    "/demo",
    "/demo/minority_lab",
    "/create_session",
    "/sessions",
    "/rooms",
    "/room_without_session/lab",
    "/server_check",
    "/ExportIndex",
    "/ExportWide",
    "/ExportPageTimes",
    "/SessionStartLinks/{code}",
    "/SessionMonitor/{code}",
    "/SessionData/{code}",
    "/session_data/{code}",
    "/SessionPayments/{code}",
    "/SessionEditProperties/{code}",
    "/SessionDescription/{code}",
]
REST = [
    "/api/sessions",
    "/api/sessions/{code}",
    "/api/rooms",
    "/api/session_configs",
    "/api/export_wide",
    "/api/export_app?app=minority_game",
    "/api/export_app_custom?app=minority_game",
    "/api/export_page_times",
]
ADMIN_SOCKETS = [
    "/create_session",
    "/create_demo_session",
    "/delete_sessions",
    "/export",
    "/session_monitor/{code}",
    "/room_without_session/lab",
]


@pytest.fixture(scope="module")
def prodserver(tmp_path_factory):
    # Each of these would open a plain oTree project.
    lax = {"OTREE_AUTH_LEVEL": "", "OTREE_ADMIN_PASSWORD": "", "OTREE_REST_KEY": ""}
    command = [OTREE, "prodserver", "127.0.0.1:{port}"]
    with LabServer(tmp_path_factory.mktemp("prod"), env=lax, command=command) as lab:
        yield lab


@pytest.fixture(scope="module", params=["server", "prodserver"])
def lab(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def code(lab):
    return lab.create_session("minority_lab", 5)


def test_admin_pages_need_the_login(lab, code):
    admin, strangers = lab.admin(), [lab.visitor(), lab.log_in(""), lab.log_in("wrong")]
    for path in (page.format(code=code) for page in ADMIN_PAGES):
        page = admin.get(path)
        assert (page.status_code, page.url.endswith("/login")) == (200, False), path
        assert all(stranger.get(path).url == f"{lab.url}/login" for stranger in strangers), path


def test_rest_needs_the_key(lab, code):
    for path in (address.format(code=code) for address in REST):
        assert lab.rest("GET", path).status_code == 200, path
        for headers in ({}, {"otree-rest-key": ""}, {"otree-rest-key": "wrong"}):
            assert lab.visitor().get(path, headers=headers).status_code == 403, path
    before = lab.session_codes()
    wish = {"session_config_name": "minority_lab", "num_participants": 5}
    assert lab.visitor().post("/api/sessions", json=wish).status_code == 403
    assert lab.session_codes() == before


def test_admin_sockets_need_the_login_and_our_own_origin(lab, code):
    cookie = f"session={lab.admin().cookies['session']}"
    for path in (socket.format(code=code) for socket in ADMIN_SOCKETS):
        lab.socket(path, cookie=cookie).close()
        for stranger in (
            {},
            {"cookie": cookie[:-3]},
            {"cookie": cookie, "origin": "http://localhost:1"},
        ):
            with pytest.raises(WebSocketBadStatusException, match="403"):
                lab.socket(path, **stranger)


def test_our_own_admin_routes_need_the_login(probe):
    path = f"/probe/session/{probe.create_session('minority_lab', 5)}"
    assert probe.admin().get(path).json()["listed"]
    assert probe.visitor().get(path).url == f"{probe.url}/login"
    elsewhere = probe.admin().post(path, headers={"origin": "null"}, allow_redirects=False)
    assert elsewhere.headers["location"] == "/login"
    probe.socket("/probe/admin", admin=True).close()
    with pytest.raises(WebSocketBadStatusException, match="403"):
        probe.socket("/probe/admin")


def test_each_data_folder_has_secrets_of_its_own(server, prodserver):
    for name in ("OTREE_ADMIN_PASSWORD", "OTREE_REST_KEY", "OTREE_SECRET_KEY"):
        assert server.secret(name) != prodserver.secret(name)
    assert (prodserver.data / "secrets.json").stat().st_mode & 0o077 == 0
    assert (prodserver.data / "db.sqlite3").exists()
