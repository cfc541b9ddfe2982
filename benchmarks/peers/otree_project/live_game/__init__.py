"""The minority game on one page with `live_method`."""

from otree.api import (
    BaseConstants,
    BaseGroup,
    BasePlayer,
    BaseSubsession,
    ExtraModel,
    Page,
    models,
)
from otree.database import IN_MEMORY, sqlite_disk_conn

# As in nashlab: as durable as oTree's default journal, with fewer syncs.
if not IN_MEMORY:
    sqlite_disk_conn.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")


class C(BaseConstants):
    NAME_IN_URL = "live_game"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    moved = models.IntegerField(initial=0)
    chose_a = models.IntegerField(initial=0)


class Player(BasePlayer):
    pass


class Move(ExtraModel):
    player = models.Link(Player)
    game_round = models.IntegerField()
    choice = models.IntegerField()


class Play(Page):
    @staticmethod
    def live_method(player, data):
        group = player.group
        Move.create(player=player, game_round=data["round"], choice=data["choice"])
        group.moved += 1
        group.chose_a += data["choice"] == 0
        if group.moved < player.session.num_participants:
            return {player.id_in_group: "stored"}
        result = {"round": data["round"], "count": group.chose_a}
        group.moved = group.chose_a = 0
        return {0: result}


page_sequence = [Play]
