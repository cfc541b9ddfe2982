"""The console's and the projector's sockets as a page follows them, and a database that fails."""

import json
import sqlite3
from contextlib import closing, contextmanager


class Screen:
    def __init__(self, server, path):
        self.socket = server.socket(path, admin=True)
        self.heard = []
        self.view = {}
        self.receive()

    @classmethod
    def console(cls, server, code):
        return cls(server, f"/console/{code}/socket?watch")

    @classmethod
    def projector(cls, server, code):
        return cls(server, f"/console/{code}/projector/socket")

    def receive(self):
        self.heard.append(message := self.socket.receive())
        if message["type"] == "view":
            self.view |= message
        return message

    def until(self, holds):
        while not holds(self.view):
            self.receive()
        return self.view

    def everything_heard(self):
        return json.dumps(self.heard)


def has_band(view):
    return view["charts"] and all(chart["panels"][0]["band"] for chart in view["charts"])


def run_sql(server, statement, *values):
    with closing(sqlite3.connect(server.data / "nashlab.sqlite3", timeout=30)) as log, log:
        log.execute(statement, values)


@contextmanager
def commits_failing(server):
    refuse = "SELECT RAISE(ABORT, 'the disk is full')"
    run_sql(server, f"CREATE TRIGGER failing BEFORE INSERT ON nashlab_log BEGIN {refuse}; END")
    try:
        yield
    finally:
        run_sql(server, "DROP TRIGGER failing")


def join_as(session, place, label):
    query = {"participant_label": label}
    session.server.visitor().get(f"/InitializeParticipant/{session.places[place]}", params=query)
    session.players.append(session.join(place))
    return session.players[-1]
