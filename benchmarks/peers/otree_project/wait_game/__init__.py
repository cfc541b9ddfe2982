"""The minority game with a wait page. The next decision page shows the result, to save a page."""

import os

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, WaitPage, models


class C(BaseConstants):
    NAME_IN_URL = "wait_game"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = int(os.environ["BENCHMARK_ROUNDS"])


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    chose_a = models.IntegerField()


class Player(BasePlayer):
    choice = models.IntegerField(choices=[[0, "A"], [1, "B"]])


class Decide(Page):
    form_model = "player"
    form_fields = ("choice",)

    @staticmethod
    def vars_for_template(player):
        last = player.round_number - 1
        return {"chose_a": player.group.in_round(last).chose_a if last else None}


class Wait(WaitPage):
    @staticmethod
    def after_all_players_arrive(group):
        players = group.get_players()
        group.chose_a = sum(player.choice == 0 for player in players)
        winner = int(2 * group.chose_a > len(players))
        for player in players:
            if player.choice == winner:
                player.payoff = 1


page_sequence = [Decide, Wait]
