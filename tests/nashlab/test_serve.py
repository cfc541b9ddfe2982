import subprocess
import sys

import pytest
import requests

from games.errors import UserError
from nashlab.data_folder import data_folder
from tests.support.ports import free_port
from tests.support.server import CHECKOUT, clean_environment


def refusal(port, data, **env):
    """What `nashlab serve` says when it will not start."""
    command = [sys.executable, "-m", "nashlab", "serve", "--port", str(port), "--data", data]
    result = subprocess.run(
        command,
        cwd=CHECKOUT,
        env=clean_environment(**env),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    return result.stderr


def test_it_says_where_everything_is(server):
    banner = server.log()
    assert f"{server.url}/join  (this computer only" in banner
    assert server.secret("OTREE_ADMIN_PASSWORD") in banner
    assert str(server.data) in banner
    for page in (
        "/room_without_session/classroom",
        f"/SessionStartLinks/{server.create_session('minority_lab', 5)}",
    ):
        assert "this computer only" in server.admin().get(page).text


def test_a_taken_port_is_refused(server, tmp_path):
    assert f"port {server.port}" in refusal(server.port, tmp_path)


def test_a_second_server_on_one_data_folder_is_refused(server):
    assert "Another nashlab server" in refusal(free_port(), server.data)


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "notes").touch()
    assert "Cannot keep data in" in refusal(free_port(), tmp_path / "notes")


def test_damaged_secrets_never_become_an_empty_password(tmp_path):
    (tmp_path / "secrets.json").write_text('{"OTREE_ADMIN_PASSWORD": ""}')
    assert "damaged" in refusal(free_port(), tmp_path)


def test_a_database_that_does_not_answer_is_named(tmp_path):
    url = f"postgresql://lab:hush@127.0.0.1:{free_port()}/lab"
    message = refusal(free_port(), tmp_path, DATABASE_URL=url)
    assert "DATABASE_URL" in message
    assert "hush" not in message


def test_an_impossible_port_is_refused(tmp_path):
    from nashlab.serve import serve

    with pytest.raises(UserError, match="no port 70000"):
        serve(70_000, lan=False, data=tmp_path)


def test_the_environment_gives_secrets_and_address_and_a_signal_stops_it(start_server):
    given = {"OTREE_ADMIN_PASSWORD": "open sesame", "OTREE_REST_KEY": "key"}
    lab = start_server(env=given | {"NASHLAB_URL": "https://lab.example/"})
    assert lab.log_in("open sesame").get("/sessions").url.endswith("/sessions")
    assert lab.visitor().get("/api/rooms", headers={"otree-rest-key": "key"}).ok
    assert "https://lab.example/join\n" in lab.log()
    links = lab.admin().get("/room_without_session/lab").text
    assert 'href="https://lab.example/room/lab"' in links
    assert f"{lab.url}/room/" not in links
    assert "this computer only" not in links

    with lab.socket("/room_without_session/lab", admin=True):
        lab.process.terminate()
        assert lab.process.wait(30) == 0
    with pytest.raises(requests.ConnectionError):
        lab.visitor().get("/join")
    assert "Traceback" not in lab.log()
    assert not (lab.data / "db.sqlite3-wal").exists()


def test_the_data_folder_is_the_given_one_then_the_environments_then_the_users(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NASHLAB_DATA", "from-environment")
    assert data_folder(tmp_path / "given") == tmp_path / "given"
    assert data_folder(None) == tmp_path / "from-environment"
    monkeypatch.delenv("NASHLAB_DATA")
    assert data_folder(None).name == "nashlab"
    assert not list(tmp_path.iterdir())
