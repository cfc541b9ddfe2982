"""People as socket clients, and the experimenter's console, on a real server."""

import csv
import tempfile
from pathlib import Path

from records.export import export
from records.log import Location


class Player:
    """One tab. It keeps what a page would: the state, the open turn, and every round shown."""

    def __init__(self, server, session, code):
        self.server, self.session, self.code = server, session, code
        self.heard = []
        self.shown = {}
        self.connect()

    def connect(self):
        self.socket = self.server.socket(f"/play/{self.session}/{self.code}")
        return self.until("state")

    def reconnect(self):
        self.socket.close()
        return self.connect()

    def send(self, kind, **members):
        self.socket.send({"type": kind, **members})

    def receive(self):
        message = self.socket.receive()
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
            self.view = message.get("view") or getattr(self, "view", None)
        if message["type"] in ("state", "turn", "result"):
            self.turn = message.get("turn")
        rounds = [message["played"]] if message["type"] == "result" else message.get("played", [])
        for played in rounds:
            key = self.view["stage"], played["round"]
            assert self.shown.setdefault(key, played) == played, "A shown result has changed."
        return message

    def until(self, kind):
        while (message := self.receive())["type"] != kind:
            assert message["type"] != "refused", message
        return message

    def until_phase(self, *phases):
        while self.state["phase"] not in phases:
            self.until("state")
        return self.state

    def ready(self):
        self.until_phase("instructions")
        self.send("ready", stage=self.view["stage"])

    def move(self, move=None):
        """Send a move for the open round, and return it."""
        move = any_move(self.view, self.turn["round"]) if move is None else move
        self.send("move", stage=self.view["stage"], round=self.turn["round"], move=move)
        return move


def any_move(view, round_number):
    """A move that varies with seat and round, for any game."""
    rules, number = view["rules"], (view["seat"] + 2) * round_number**2 // 3
    if rules.get("mechanism") == "full":
        turned = number % len(rules["start"])
        return [rules["resource"] * (seat == turned) for seat in range(len(rules["start"]))]
    if "mechanism" in rules:
        return 30 + number % 50
    return number % (rules.get("side") or len(rules["labels"]))


class Console:
    def __init__(self, server, session):
        self.socket = server.socket(f"/console/{session}/socket", admin=True)

    def try_to(self, action, **members):
        """Act, and return the refusal if there is one."""
        self.socket.send({"action": action, **members})
        while (answer := self.socket.receive())["type"] not in ("ok", "refused"):
            pass
        return answer.get("message")

    def do(self, action, **members):
        refusal = self.try_to(action, **members)
        assert refusal is None, refusal


class Session:
    """A session with no quiz unless asked for, of whose places `people` are taken."""

    def __init__(self, server, preset, places, people=None, **settings):
        self.server = server
        self.code = server.create_session(preset, places, **{"quiz": False, **settings})
        self.places = server.participant_codes(self.code)
        self.players = [self.join(place) for place in range(places if people is None else people)]
        self._console = None

    def join(self, place):
        return Player(self.server, self.code, self.places[place])

    @property
    def console(self):
        self._console = self._console or Console(self.server, self.code)
        return self._console

    def begin(self):
        """Take everyone through the instructions, and order them by seat."""
        for player in self.players:
            player.ready()
        for player in self.players:
            player.until_phase("play")
        self.players.sort(key=lambda player: player.view["seat"])
        return self

    def play(self, rounds=1, players=None):
        for _ in range(rounds):
            for player in players or self.players:
                player.move()
            for player in players or self.players:
                player.until("result")
        return self

    def finish(self):
        """Play the current game to its end, and wait for what follows."""
        while self.players[0].turn:
            self.play()
        for player in self.players:
            player.until("state")
        return self

    def table(self, name="moves"):
        return exported(self.server, self.code, name)

    def close(self):
        for player in self.players:
            player.socket.close()


def exported(server, session, name="moves"):
    """The rows of one exported table, as text."""
    with tempfile.TemporaryDirectory() as out:
        export(Location(server.data, server.database_url), Path(out), [session])
        with Path(out, f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))
