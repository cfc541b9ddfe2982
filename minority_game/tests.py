"""`otree test` plays a whole session with this."""

import secrets

from otree.api import Bot

from lab.self_play import play_and_submit

from . import Play


def choose(view):
    return secrets.randbelow(len(view["rules"]["labels"]))


class PlayerBot(Bot):
    def play_round(self):
        yield from play_and_submit(self, Play, choose)
