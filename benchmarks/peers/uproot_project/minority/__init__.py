"""The minority game on one live page.

uproot is spared what it can be: the open round is counted in memory, a round's result is one
stored field, and everyone gets the same message.
"""

import uproot.deployment as deployment
from uproot.smithereens import Page, live, send_to

DESCRIPTION = "Minority game"

seated = {}
open_round = {}


class Play(Page):
    @classmethod
    def before_once(cls, player):
        seated[player.name] = player

    @live
    def choose(self, player, round_number: int, choice: int):
        player.move = (round_number, choice)
        open_round[player.name] = choice
        if len(open_round) < len(seated):
            deployment.STORE.flush()
            return "stored"
        result = {"round": round_number, "count": len(seated) - sum(open_round.values())}
        open_round.clear()
        with player.session as session:
            session.result = result
        deployment.STORE.flush()
        send_to(seated.values(), result)
        return "stored"


page_order = [Play]
