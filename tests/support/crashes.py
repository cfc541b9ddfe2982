"""People who play on through whatever is done to the server, and check what it promised them."""

import random
import threading
import time

import websocket

from tests.support.players import Session
from tests.support.waiting import eventually

LOST = (OSError, websocket.WebSocketException)
ACTIONS = ("rock", "paper", "scissors", "dumb")


class Survivor(threading.Thread):
    """`Player` itself fails if a round is ever shown differently a second time."""

    def __init__(self, player, seed):
        super().__init__(daemon=True)
        self.player = player
        self.acknowledged = {}
        self.failure = None
        self._random = random.Random(seed)

    def run(self):
        try:
            while self.player.state["phase"] == "play":
                try:
                    self._step()
                except LOST:
                    eventually(self._reconnect)
        except Exception as error:
            self.failure = error

    def _step(self):
        player, turn = self.player, self.player.turn
        if turn and turn["move"] is None:
            assert turn["round"] not in self.acknowledged, "An acknowledged move was lost."
            time.sleep(self._random.uniform(0, 0.02))
            player.move(self._random.randrange(len(ACTIONS)))
        elif turn:
            assert self.acknowledged.setdefault(turn["round"], turn["move"]) == turn["move"]
        while player.receive()["type"] == "turn" and player.turn["move"] is None:
            pass  # News of the clock, with the move still on its way.

    def _reconnect(self):
        try:
            return self.player.reconnect()
        except LOST:
            return None


def play_through(server, disruptions, seed=0):
    """Call each disruption at a random moment of play. Give the number of people's moves."""
    chance = random.Random(seed)
    session = Session(server, "rpsd_unstable_high", 8, seats=6, rounds=10_000).begin()
    survivors = [Survivor(player, seed + n) for n, player in enumerate(session.players)]
    for survivor in survivors:
        survivor.start()

    def play_a_little():
        for survivor in survivors:
            seen = len(survivor.player.shown)
            eventually(lambda s=survivor, seen=seen: s.failure or len(s.player.shown) > seen + 1)
            assert survivor.failure is None, repr(survivor.failure)

    for disrupt in disruptions:
        play_a_little()
        time.sleep(chance.uniform(0, 0.2))
        disrupt()
    play_a_little()
    session.console.do("end")
    for survivor in survivors:
        survivor.join()
        assert survivor.failure is None, repr(survivor.failure)
    return check_export(session, survivors)


def check_export(session, survivors):
    moves = session.table()
    assert len(moves) == len({(row["group"], row["round"], row["seat"]) for row in moves})
    for survivor in survivors:
        rows = [row for row in moves if row["participant"] == survivor.player.code]
        assert [(row["actor"], row["action"], float(row["payoff"])) for row in rows] == [
            ("human", ACTIONS[played["action"]], played["payoff"])
            for _, played in sorted(survivor.player.shown.items())
        ]
        for number, move in survivor.acknowledged.items():
            assert number > len(rows) or rows[number - 1]["action"] == ACTIONS[move]
    return sum(row["actor"] == "human" for row in moves)
