"""The oTree app for the Groves-Ledyard mechanism."""

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession

from lab.app import PlayPage, moves_export
from lab.wording import register_wording

from .wording import WORDING


class C(BaseConstants):
    NAME_IN_URL = "game4"  # The address must not frame the game.
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    pass


class Play(PlayPage):
    pass


page_sequence = [Play]
custom_export = moves_export(__name__)
register_wording(__name__, WORDING)
