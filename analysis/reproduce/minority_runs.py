"""The minority model's simulations. A key names its series, then the seats and the memory."""

from collections.abc import Hashable
from functools import partial
from typing import Any, cast

import numpy as np

from bots.engine import Engine
from bots.models.minority import Minority
from bots.summary import measure
from games.arrays import Array
from games.tally import Measures

from .runs import Results, Run

SEATS = 101
ATTENDANCE_SEATS, ATTENDANCE_MEMORIES, ATTENDANCE_SHOWN = 301, (2, 7, 15), 300
CROWD_MEMORIES = (2, 6)

# Groups for each memory. A window is 200 rounds for each history, so long memories get few.
_GROUPS = {2: 400, 3: 64, 4: 400, 5: 64, 6: 256, 7: 48, 8: 64, 9: 16, 10: 24}
_OTHER_SIZES = {51: range(1, 9), 201: range(3, 10)}
_TRANSITION_SEATS = (319, 255, 213, 183, 159, 141, 115, 91, 63, 45, 31, 15)


def runs(quick: bool) -> dict[Hashable, Run]:
    """Declare the simulations. A quick run has fewer groups, and only short memories."""
    planned: dict[Hashable, Run] = {}
    for memory in ATTENDANCE_MEMORIES:
        settings = _settings(ATTENDANCE_SEATS, memory, 2000 if quick else 20_000)
        planned["attendance", memory] = Run("minority_lab", 1, settings, _attendance)
    for memory in CROWD_MEMORIES:
        settings = _settings(SEATS, memory, 2000 if quick else 12_800)
        planned["crowds", memory] = Run("minority_lab", 32 if quick else 200, settings, _modes)
    if quick:
        planned |= {("memory", SEATS, m): _steady(SEATS, m, 16) for m in (2, 3, 4, 5, 6)}
        return planned | {("transition", n, 4): _steady(n, 4, 8) for n in (79, 39, 15, 7)}

    for memory, groups in _GROUPS.items():
        planned["memory", SEATS, memory] = _steady(SEATS, memory, groups)
    for seats, memories in _OTHER_SIZES.items():
        for memory in memories:
            planned["memory", seats, memory] = _steady(seats, memory, 64 if memory < 8 else 16)
    for seats in _TRANSITION_SEATS:
        planned["transition", seats, 6] = _steady(seats, 6, 64)
    for seats in (255, 127, 63, 31):
        planned["random history", seats, 7] = _steady(seats, 7, 32, random_history=True)
    for modes, sizes in ((2, (283, 125)), (3, (115, 51))):
        planned |= {(f"{modes} modes", n, 6): _steady(n, 6, 32, modes=modes) for n in sizes}
    for precision in (1, 10):
        planned["noise", precision] = _steady(SEATS, 2, 200, 10_000, precision=precision)
    planned["noise at memory 7"] = _steady(SEATS, 7, _GROUPS[7], precision=1)
    settings = _settings(SEATS, 4, 22_000, own_impact=True)
    planned["own impact"] = Run("minority_lab", 64, settings, partial(measure, warmup=20_000))
    return planned


def series(results: Results, name: str) -> dict[tuple[int, int], Measures]:
    """Give one series' results by (seats, memory), in order of alpha."""
    found = {
        (key[1], key[2]): measures
        for key, measures in results.items()
        if isinstance(key, tuple) and key[0] == name
    }
    return dict(sorted(found.items(), key=lambda item: alpha(*item[0])))


def alpha(seats: int, memory: int) -> float:
    """Give the number of histories for each player."""
    return (1 << memory) / seats


def _settings(seats: int, memory: int, rounds: int, **model: Any) -> dict[str, Any]:
    bots = repr(Minority(memory=memory, **model))
    return {"seats": seats, "rounds": rounds, "payoff": "linear", "bots": bots}


def _steady(seats: int, memory: int, groups: int, window: int = 0, **model: Any) -> Run:
    """Measure a window of rounds, after a warm-up of the same length."""
    window = window or max(2000, 200 << memory)
    settings = _settings(seats, memory, 2 * window, **model)
    return Run("minority_lab", groups, settings, partial(measure, warmup=window))


def _attendance(engine: Engine) -> Measures:
    by_round = [engine.game.measure(outcome)["attendance"] for outcome in engine.play()]
    return {"attendance": np.stack(by_round[-ATTENDANCE_SHOWN:], axis=1)}


def _modes(engine: Engine) -> Measures:
    """Give the mode that each bot follows at the end, as ±1 in (groups, seats, histories).

    Modes are read off as histories occur, so the rare group that never meets one is left out.
    """
    model = cast(Minority, engine.models[0])
    groups = np.arange(model.shape[0])
    modes = np.zeros((model.modes, *model.shape, 1 << model.memory), np.int8)
    for _ in engine.play():
        modes[:, groups, :, model.history] = 2 * model.says_first.swapaxes(0, 1) - 1
    followed = model.scores.argmax(axis=0)[None, ..., None]
    in_use = np.take_along_axis(modes, followed, axis=0)[0]
    return {"modes": in_use[in_use.all(axis=(1, 2))]}


def agreements(modes: Array) -> Array:
    """Give, for each pair of bots, the share of histories after which they act alike."""
    first, second = np.triu_indices(modes.shape[1], 1)
    overlaps = modes.astype(np.float32) @ modes.swapaxes(1, 2) / modes.shape[2]
    return np.asarray((1 + overlaps[:, first, second]) / 2)
