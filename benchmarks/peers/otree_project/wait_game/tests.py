"""Bots for `otree test`. They toss a coin, which is less work than nashlab's bots do."""

import random

from otree.api import Bot

from . import Decide


class PlayerBot(Bot):
    def play_round(self):
        yield Decide, {"choice": random.getrandbits(1)}
