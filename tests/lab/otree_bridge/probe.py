"""The real lab plus a few routes and callbacks that let tests drive the bridge directly.

Run as a script, with a port. It imports the bridge before the apps do, so its callbacks go first.
"""

import json
import os
import sys
import threading
from dataclasses import asdict
from decimal import Decimal
from importlib import import_module
from pathlib import Path

from starlette.responses import JSONResponse

CHECKOUT = Path(__file__).resolve().parents[3]


def add_callbacks(bridge, events):
    from games.errors import UserError

    orders = {}

    def check(config, places):
        orders.clear()
        orders.update(config.pop("probe", {}))
        if "refuse" in orders:
            raise UserError(orders["refuse"])
        return config | orders.get("config", {}), orders.get("places", places)

    async def created(code, config, participants):
        if orders.get("fail"):
            raise UserError("The probe failed.")
        events.append(["created", code, [place.code for place in participants]])

    async def deleted(code):
        events.append(["deleted", code])

    async def started():
        events.append(["started"])

    bridge.on_create(check, created)
    bridge.on_delete(deleted)
    bridge.on_startup(started)


def add_routes(bridge, events, busy, release):
    async def echo(scope, receive, send):
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] != "websocket.disconnect":
            if message["type"] == "websocket.receive":
                copies = scope["path_params"].get("copies", 1)
                for _ in range(copies):
                    await send(message | {"type": "websocket.send"})
                events.append(["echoed", copies])

    async def state(request):
        return JSONResponse({"events": events, "busy": busy.is_set()})

    async def session(request):
        code = request.path_params["code"]
        if amounts := json.loads(await request.body() or "{}"):
            await bridge.set_payoffs(code, {who: Decimal(text) for who, text in amounts.items()})
        return JSONResponse(
            {
                "listed": code in await bridge.session_codes(),
                "participants": [asdict(place) for place in await bridge.participants(code)],
                "room": await bridge.room_of(code),
                "address": await bridge.join_address(code, request),
                "loopback_only": bridge.loopback_only(),
            }
        )

    async def let_go(request):
        release.set()
        return JSONResponse({})

    bridge.add_socket("/probe/echo", echo)
    bridge.add_socket("/probe/echo/{copies:int}", echo)
    bridge.add_socket("/probe/admin", echo, admin=True)
    bridge.add_page("/probe/state", state, admin=False)
    bridge.add_page("/probe/release", let_go, admin=False)
    bridge.add_page("/probe/session/{code}", session, admin=True, methods=["GET", "POST"])


def add_slow_work(busy, release):
    """An export and a Data tab that stand still until the test lets them go."""
    import otree.export

    app = import_module("minority_game")

    def stand_still():
        busy.set()
        assert release.wait(30)
        busy.clear()
        release.clear()

    def custom_export_slow(players):
        yield from ([number, 'Zoë "x"'] for number in range(1000))
        stand_still()
        yield ["end", players[0].session.code]

    def rows_for_data_tab(session):
        if session.label == "slow":
            stand_still()
        return data_tab(session)

    app.custom_export_slow = custom_export_slow
    data_tab = otree.export.get_rows_for_data_tab
    otree.export.get_rows_for_data_tab = rows_for_data_tab


def main():
    sys.path.insert(0, str(CHECKOUT))
    from nashlab.data_folder import claim_data_folder
    from nashlab.serve import serve

    os.chdir(claim_data_folder(None))
    Path("_static").mkdir(exist_ok=True)
    from lab import otree_bridge

    events, busy, release = [], threading.Event(), threading.Event()
    add_callbacks(otree_bridge, events)
    add_routes(otree_bridge, events, busy, release)
    add_slow_work(busy, release)
    serve(int(sys.argv[1]), lan=False, data=None)


if __name__ == "__main__":
    main()
