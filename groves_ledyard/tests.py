"""`otree test` plays a whole session with this."""

import secrets

from otree.api import Bot

from lab.self_play import play_and_submit

from . import Play


def choose(view):
    rules = view["rules"]
    if rules["mechanism"] == "full":
        return rules["start"]
    return rules["resource"] * secrets.randbelow(101) / 100


class PlayerBot(Bot):
    def play_round(self):
        yield from play_and_submit(self, Play, choose)
