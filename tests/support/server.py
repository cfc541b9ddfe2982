"""A real lab in a subprocess on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import requests
import websocket

from tests.support.ports import free_port

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 60


def clean_environment(**extra):
    """This process's environment, without anything that could point a server at real data."""
    ours = ("OTREE_", "NASHLAB_", "DATABASE_URL")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | extra


class Http(requests.Session):
    """One visitor with cookies of its own, who takes paths and never waits for ever."""

    def __init__(self, base_url):
        super().__init__()
        self.base_url = base_url
        self.trust_env = False

    def request(self, method, url, **options):
        options.setdefault("timeout", PATIENCE_SECONDS)
        return super().request(method, self.base_url + url if url[0] == "/" else url, **options)


class Socket:
    """A blocking client that speaks JSON. `raw` is the websocket-client connection beneath."""

    def __init__(self, url, **options):
        self.raw = websocket.create_connection(
            url, timeout=PATIENCE_SECONDS, skip_utf8_validation=True, **options
        )

    def send(self, message):
        self.raw.send(json.dumps(message))

    def receive(self):
        if text := self.raw.recv():
            return json.loads(text)
        raise ConnectionError("The server closed the socket.")

    def close_code(self):
        """Read on until the server closes the socket, and return its reason."""
        while (frame := self.raw.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2])

    def close(self):
        self.raw.shutdown()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class LabServer:
    """`nashlab serve` with default settings, keeping its data and its log in `folder`.

    Another `command` may be given, in which `{port}` stands for the port.
    """

    def __init__(self, folder, database_url=None, env=None, command=None, cwd=CHECKOUT):
        self.data = Path(folder) / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url
        self.env = clean_environment(NASHLAB_DATA=str(self.data), **env or {})
        if database_url:
            self.env["DATABASE_URL"] = database_url
        self.process = None
        self._command = command or [sys.executable, "-m", "nashlab", "serve", "--port", "{port}"]
        self._cwd = cwd
        self._log = Path(folder) / "server.log"

    def start(self):
        command = [str(part).replace("{port}", str(self.port)) for part in self._command]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self._cwd, env=self.env, stdout=log, stderr=subprocess.STDOUT
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.visitor().get("/static/favicon.ico").raise_for_status()
            except requests.ConnectionError:
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def kill(self):
        """SIGKILL: the server gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Kill the server if it runs, and start it on the same port and data."""
        self.kill()
        return self.start()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def log(self):
        return self._log.read_text("utf-8")

    def secret(self, name):
        return self.env.get(name) or json.loads((self.data / "secrets.json").read_text())[name]

    def visitor(self):
        return Http(self.url)

    def log_in(self, password):
        http = self.visitor()
        token = re.search(r'name="csrftoken" value="(\d+)"', http.get("/login").text)[1]
        http.post("/login", data={"username": "admin", "password": password, "csrftoken": token})
        return http

    def admin(self):
        return self.log_in(self.secret("OTREE_ADMIN_PASSWORD"))

    def rest(self, method, path, **payload):
        key = {"otree-rest-key": self.secret("OTREE_REST_KEY")}
        return self.visitor().request(method, path, json=payload or None, headers=key)

    def socket(self, path, admin=False, **options):
        if admin:
            options["cookie"] = f"session={self.admin().cookies['session']}"
        return Socket(f"ws://127.0.0.1:{self.port}{path}", **options)

    def request_session(self, preset, participants, room=None, **settings):
        return self.rest(
            "POST",
            "/api/sessions",
            session_config_name=preset,
            num_participants=participants,
            room_name=room,
            modified_session_config_fields=settings,
        )

    def create_session(self, preset, participants, room=None, **settings):
        """The code of a new session."""
        response = self.request_session(preset, participants, room, **settings)
        assert response.ok, f"{response.text}\n{self.log()}"
        return response.json()["code"]

    def delete_session(self, code):
        with self.socket("/delete_sessions", admin=True) as socket:
            socket.send([code])
            assert socket.receive() == "ok"

    def session_codes(self):
        return [session["code"] for session in self.rest("GET", "/api/sessions").json()]

    def session(self, code):
        """What oTree's REST API tells of a session: config, participants and addresses."""
        return self.rest("POST", f"/api/get_session/{code}").json()

    def participant_codes(self, code):
        places = sorted(self.session(code)["participants"], key=lambda p: p["id_in_session"])
        return [place["code"] for place in places]

    def start_url(self, participant_code):
        return f"{self.url}/InitializeParticipant/{participant_code}"
