"""Runs many sessions of bots, in parallel if asked, and gathers their moves or statistics."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from tqdm import tqdm

from bots.engine import Engine, Progress
from bots.jobs import processes
from bots.simulation import check_kept_moves, moves_per_group, plan_batches, play_batch
from bots.summary import across_sessions, measure_batch
from games.chance import GroupKey
from games.design import Design
from games.errors import UserError
from games.game import AnyGame
from records.moves import CONFIG_PREFIX, MOVE_COLUMNS, Moves, column_order, moves_of
from records.text import csv_text, move_lines

if TYPE_CHECKING:
    import pandas as pd

PROGRESS_AFTER_SECONDS = 2

Result = TypeVar("Result")
Batch = Sequence[GroupKey]


def design_for(preset: str, seed: int | str | None, settings: Mapping[str, Any]) -> Design:
    """Make a design, with the seed given apart from the settings or among them."""
    if seed is not None and "seed" in settings:
        raise UserError("The seed is given twice: use --seed or --set seed=…, not both.")
    return Design(preset, settings if seed is None else {**settings, "seed": seed})


def summary(
    design: Design, sessions: int, warmup: int, jobs: int
) -> dict[str, dict[str, float | None]]:
    """Give each statistic's mean and standard error across sessions."""
    results = _run(partial(measure_batch, warmup=warmup), design, sessions, jobs, keep_moves=False)
    return across_sessions(part for parts in results for part in parts)


def frame(design: Design, sessions: int, jobs: int) -> "pd.DataFrame":
    """Give all moves, in order of session, group, game, round and seat."""
    import pandas as pd

    check_kept_moves(sessions * design.bot_groups * moves_per_group(design))
    frames = [moves.frame() for parts in _run(_moves, design, sessions, jobs) for moves in parts]
    joined = pd.concat(frames, ignore_index=True) if len(frames) > 1 else frames[0]
    if len(design.treatments) == len(design.preset.stages) == 1:
        return joined
    in_order = joined.sort_values(["session", "group"], kind="stable", ignore_index=True)
    return in_order[_header(design)]


def csv_pieces(design: Design, sessions: int, jobs: int) -> Iterator[str]:
    """Give the same moves as CSV, holding only a few batches at a time."""
    header = _header(design)
    pieces = _run(partial(_csv, header=header), design, sessions, jobs)
    yield csv_text([header]) + next(pieces)
    yield from pieces


def _run(
    work: Callable[..., Result], design: Design, sessions: int, jobs: int, keep_moves: bool = True
) -> Iterator[Result]:
    """Do `work` on each batch, in order."""
    jobs = processes(jobs)
    batches = plan_batches(design, sessions, jobs, keep_moves)
    per_group = moves_per_group(design)
    total = sessions * design.bot_groups * per_group
    with tqdm(
        total=total, unit=" moves", unit_scale=True, delay=PROGRESS_AFTER_SECONDS, leave=False
    ) as bar:
        if jobs == 1 or len(batches) == 1:
            results = (work(design, batch, progress=bar.update) for batch in batches)
        else:
            from joblib import Parallel, delayed

            parallel = Parallel(jobs, return_as="generator")
            results = parallel(delayed(work)(design, batch) for batch in batches)
        done = 0
        for batch, result in zip(batches, results, strict=True):
            done += len(batch) * per_group
            bar.update(done - bar.n)
            yield result


def _moves(design: Design, batch: Batch, progress: Progress | None = None) -> list[Moves]:
    config = design.session.bearing_on_play()
    histories = play_batch(design, batch, progress)
    return [moves_of(history, design.preset.name, config) for history in histories]


def _csv(design: Design, batch: Batch, header: list[str], progress: Progress | None = None) -> str:
    of_groups: dict[GroupKey, list[str]] = {key: [] for key in batch}
    for moves in _moves(design, batch, progress):
        lines = move_lines(moves, header)
        size = len(lines) // len(moves.groups)
        for index, key in enumerate(moves.groups):
            of_groups[key] += lines[index * size : (index + 1) * size]
    return "".join("".join(lines) for lines in of_groups.values())


def _header(design: Design) -> list[str]:
    def columns(game: AnyGame) -> list[str]:
        first_round = next(Engine(game, design.seed, [GroupKey(1, 1)]).play())
        config = game.config() | design.session.bearing_on_play()
        return [*MOVE_COLUMNS, *game.columns(first_round), *(CONFIG_PREFIX + key for key in config)]

    return column_order([columns(game) for each in design.treatments for game in each.games])
