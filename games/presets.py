"""The ready-made designs. Each is also an oTree session config."""

from collections.abc import Mapping
from typing import Any

from games.dating import DatingGame
from games.game import AnyGame
from games.groves_ledyard import GrovesLedyard
from games.market_entry import ElFarol, MarketEntry, RouteChoice
from games.minority import MinorityGame
from games.preset import Preset, Stage
from games.rps import RpsGame
from games.syntax import unknown

RPSD_UNSTABLE = ((90, 0, 120, 20), (120, 90, 0, 20), (0, 120, 90, 20), (90, 90, 90, 0))
RPSD_STABLE = ((60, 0, 150, 20), (150, 60, 0, 20), (0, 150, 60, 20), (90, 90, 90, 0))
RPS_A = ((0, -1, 3), (2, 0, -1), (-1, 3, 0))
RPS_B = ((0, -3, 1), (1, 0, -2), (-3, 1, 0))

_CLASSROOM = {"latecomers": True, "quiz": False}
_MINORITY: dict[str, Any] = {"seats": 5, "rounds": 100, "exchange_rate": 0.25}
_ENTRY: dict[str, Any] = {"seats": 6, "rounds": 100, "labels": ("X", "Y"), "pay": "block"}
_RPS: dict[str, Any] = {"seats": 12, "rounds": 80}
_ALLOCATION: dict[str, Any] = {"seats": 3, "rounds": 30, "pay": "last"}
_DATING: dict[str, Any] = {"seats": 8, "rounds": 60, "exchange_rate": 0.05}
_BOTH_GAMES = (
    Stage(MinorityGame, {**_MINORITY, "rounds": 50}, prefix="minority_"),
    Stage(MarketEntry, {**_ENTRY, "seats": 5, "rounds": 50}, prefix="entry_"),
)


def _one_game(
    name: str, title: str, game: type[AnyGame], session: Mapping[str, Any] = {}, **values: Any
) -> Preset:
    return Preset(name, title, (Stage(game, values),), session)


_PRESETS = (
    _one_game("minority_lab", "Minority game: groups of five", MinorityGame, **_MINORITY),
    _one_game(
        "minority_classroom",
        "Minority game: a whole class in one group",
        MinorityGame,
        _CLASSROOM,
        seats="auto",
        rounds=30,
        deadline=20,
        exchange_rate=0,
    ),
    *(
        _one_game(
            f"market_entry_{name}",
            f"Market entry: {name} information",
            MarketEntry,
            information=information,
            **_ENTRY,
        )
        for name, information in (("limited", "own"), ("aggregate", "aggregate"), ("full", "full"))
    ),
    _one_game(
        "route_choice",
        "Route choice: main road or side road",
        RouteChoice,
        seats=18,
        rounds=200,
        exchange_rate=0.01,
    ),
    _one_game(
        "el_farol",
        "El Farol bar: a whole class in one group",
        ElFarol,
        _CLASSROOM,
        seats="auto",
        rounds=30,
        labels=("Go out", "Stay home"),
        deadline=20,
        exchange_rate=0,
    ),
    Preset("minority_then_entry", "Minority game, then market entry", _BOTH_GAMES),
    Preset("entry_then_minority", "Market entry, then minority game", _BOTH_GAMES[::-1]),
    *(
        _one_game(
            f"rpsd_{stability}_{stakes}",
            f"Rock-paper-scissors-dumb: {stability}, {stakes} pay",
            RpsGame,
            {"show_up_fee": fee},
            matrix=matrix,
            pay="drawn",
            paid_rounds=10,
            exchange_rate=rate,
            **_RPS,
        )
        for stability, matrix in (("unstable", RPSD_UNSTABLE), ("stable", RPSD_STABLE))
        for stakes, rate, fee in (("high", 0.05, 0), ("low", 0.02, 10))
    ),
    *(
        _one_game(
            name, title, RpsGame, _CLASSROOM, matrix=matrix, deadline=20, exchange_rate=0, **_RPS
        )
        for name, title, matrix in (
            ("rps_a", "Rock-paper-scissors: stable game A, for a class", RPS_A),
            ("rps_b", "Rock-paper-scissors: unstable game B, for a class", RPS_B),
        )
    ),
    _one_game("groves_ledyard", "Groves-Ledyard: type a bid", GrovesLedyard, **_ALLOCATION),
    _one_game(
        "groves_ledyard_full",
        "Groves-Ledyard: type the whole plan",
        GrovesLedyard,
        mechanism="full",
        **_ALLOCATION,
    ),
    _one_game("dating_paper", "Parrondo dating: receivers are bots", DatingGame, **_DATING),
    _one_game(
        "dating_two_sided", "Parrondo dating: two-sided", DatingGame, two_sided=True, **_DATING
    ),
)

PRESETS = {preset.name: preset for preset in _PRESETS}


def find_preset(name: str) -> Preset:
    """Look a preset up by name."""
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    return PRESETS[name]


def session_configs() -> list[dict[str, Any]]:
    """Give every preset as an oTree session config."""
    return [preset.session_config() for preset in _PRESETS]
