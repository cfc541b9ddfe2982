"""Sessions with only bots, played in batches of groups."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from numbers import Integral

from bots.engine import Engine, Progress
from bots.mixture import mixture_for
from games.chance import GroupKey
from games.design import Design, Treatment
from games.errors import UserError
from games.game import Coded
from games.history import History, stack_rounds

MAX_GROUPS = 1_000_000
MAX_KEPT_MOVES = 20_000_000

# A batch is large enough to hide NumPy's cost per call, and small enough to stay in the cache.
BATCH_SEATS = 20_000
BATCH_GROUPS = 1024
BATCH_BYTES = 2**28
BATCH_KEPT_MOVES = 1_000_000


def moves_per_group(design: Design) -> int:
    """Count the moves of the largest group, over all its games."""
    return max(
        sum(game.seats * game.settings.rounds for game in treatment.games)
        for treatment in design.treatments
    )


def check_kept_moves(moves: int) -> None:
    """Refuse to hold more moves in memory than any analysis needs."""
    if moves > MAX_KEPT_MOVES:
        raise UserError(
            f"That would keep {moves:,} moves at once, and the limit is {MAX_KEPT_MOVES:,}. "
            "Ask for a summary, or lower rounds, seats, groups or sessions."
        )


def plan_batches(
    design: Design, sessions: int, jobs: int = 1, keep_moves: bool = True
) -> list[list[GroupKey]]:
    """Split the sessions' groups into batches, in order. The split never changes a result."""
    total = sessions * design.bot_groups
    if not isinstance(sessions, Integral) or not 1 <= total <= MAX_GROUPS:
        raise UserError(
            f"sessions × groups must be a whole number from 1 to {MAX_GROUPS:,}, not {total:,}."
        )
    limits = [BATCH_GROUPS, math.ceil(total / jobs)]
    for treatment in design.treatments:
        for game in treatment.games:
            group_bytes = game.seats * mixture_for(game).bytes_per_seat()
            limits += [BATCH_SEATS // game.seats, BATCH_BYTES // group_bytes]
    if keep_moves:
        check_kept_moves(moves_per_group(design))
        limits.append(BATCH_KEPT_MOVES // moves_per_group(design))
    size = max(1, min(limits))
    keys = [
        GroupKey(session, group)
        for session in range(1, sessions + 1)
        for group in range(1, design.bot_groups + 1)
    ]
    return [keys[start : start + size] for start in range(0, total, size)]


def engines(design: Design, batch: Sequence[GroupKey]) -> Iterator[tuple[Treatment, Engine]]:
    """Start an engine for each treatment and game in a batch."""
    by_treatment = defaultdict(list)
    for key in batch:
        by_treatment[design.treatment_of(key)].append(key)
    for treatment, groups in by_treatment.items():
        for game in treatment.games:
            yield treatment, Engine(game, design.seed, groups)


def play_batch(
    design: Design, batch: Sequence[GroupKey], progress: Progress | None = None
) -> list[History]:
    """Play a batch to the end, and keep every round."""
    return [play_out(engine, each.name, progress) for each, engine in engines(design, batch)]


def play_out(engine: Engine, treatment: str = "", progress: Progress | None = None) -> History:
    """Let an engine's bots play to the end, and keep every round."""
    outcomes = list(engine.play(progress))
    return History(
        game=engine.game,
        treatment=treatment,
        groups=engine.chance.groups,
        rounds=len(outcomes),
        outcomes=stack_rounds(outcomes),
        models=Coded(engine.model_of_seat, engine.mixture.labels),
    )
