"""Checks a session that oTree is about to create."""

from typing import Any

from bots.engine import check_bots
from bots.simulation import moves_per_group
from games.design import Design
from games.errors import UserError
from games.presets import find_preset
from lab.live.seating import plan_groups

MAX_LIVE_ROUNDS = 10_000
MAX_BOT_MOVES = 5_000_000


def design_of(config: dict[str, Any]) -> Design:
    """Read an oTree session config. Only what differs from the preset counts as set."""
    preset = find_preset(config["name"])
    defaults = preset.session_config()
    changed = {k: v for k, v in config.items() if k not in defaults or v != defaults[k]}
    return Design(preset.name, changed)


def check_session(config: dict[str, Any], places: int) -> tuple[dict[str, Any], int]:
    """Refuse a session that could not be played, and fix its seed."""
    design = design_of(config)
    if design.session.bots_only:
        places = 0
        moves = design.bot_groups * moves_per_group(design)
        if moves > MAX_BOT_MOVES:
            raise UserError(
                f"That is {moves:,} moves, and the server stores at most {MAX_BOT_MOVES:,} for a "
                "session of bots. Lower groups or rounds, or use `nashlab simulate`."
            )
    else:
        rounds = max(game.settings.rounds for each in design.treatments for game in each.games)
        if rounds > MAX_LIVE_ROUNDS:
            raise UserError(f"rounds is {rounds:,}; a live game has at most {MAX_LIVE_ROUNDS:,}.")
        plan_groups(design, [""] * places)
    check_bots(design)
    return {**config, "seed": str(design.seed)}, places
