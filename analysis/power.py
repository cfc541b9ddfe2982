"""How many groups a treatment effect needs, by simulating experiments and testing each one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from bots.engine import Engine
from bots.jobs import processes
from bots.simulation import moves_per_group, plan_batches, play_out
from games.arrays import Array
from games.chance import GroupKey
from games.design import Design
from games.errors import UserError
from games.syntax import quoted, split_outside_brackets, unknown

from .describe.groups import group_statistics, statistics_of
from .describe.permutation import permutation_test
from .describe.statistic import LEVEL
from .fitted_bots import Fits, fitted_bots, read_fits
from .study import sample_of
from .wording import count, number, percent

SIZES = (*range(2, 13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 50, 60, 70, 85, 100, 125, 150, 200)
EXPERIMENTS = 2000
RELABELLINGS = 999
LOWEST_LEVEL = 0.005

# Experiments draw their groups from a pool, whose own error must be small beside a small effect.
# It is smaller where a group takes long to play.
LARGEST_POOL, SMALLEST_POOL = 20_000, 200
POOL_MOVES, MAX_POOL_MOVES = 10_000_000, 200_000_000


class Arm(NamedTuple):
    """One treatment, and the statistic over its simulated groups."""

    treatment: str
    bots: str
    people_per_group: int
    simulated_groups: int
    mean: float
    sd: float


@dataclass(frozen=True)
class Power:
    """The chance of a significant result, by the number of groups in each treatment."""

    statistic: str
    level: float
    target: float
    arms: tuple[Arm, Arm]
    alike: bool
    """Whether the bots gave the very same values in both treatments."""
    default_bots_differ: bool
    """Whether the effect rests on a choice of bots that the user did not make."""
    curve: dict[int, float]

    @property
    def groups_needed(self) -> int | None:
        """The fewest groups per treatment, of those tried, that reach the target."""
        return next((size for size, power in self.curve.items() if power >= self.target), None)

    def as_dict(self) -> dict[str, Any]:
        """Give everything as plain data."""
        arms = [arm._asdict() for arm in self.arms]
        return {"groups_needed": self.groups_needed, **vars(self), "arms": arms}

    def __str__(self) -> str:
        lines = [self._verdict(), ""]
        lines += [
            f"{arm.treatment}: {self.statistic} is {number(arm.mean)} (s.d. {number(arm.sd)} "
            f"over {arm.simulated_groups:,} simulated groups), with bots={arm.bots}"
            for arm in self.arms
        ]
        first, second = self.arms
        error = math.hypot(first.sd, second.sd) / math.sqrt(first.simulated_groups)
        if not self.alike:
            lines.append(
                f"The effect is {number(second.mean - first.mean)}, "
                f"simulated to within about {number(2 * error, 1)}."
            )
        if self.default_bots_differ:
            lines.append(
                "The two treatments have different default bots, which may be all of this effect. "
                "For a real plan, give the fits from a pilot, or set bots."
            )
        lines += ["", "groups per treatment  people in all  power"]
        lines += [
            f"{size:>20}  {self._people(size):>13,}  {percent(power):>5}"
            for size, power in self.curve.items()
        ]
        return "\n".join(lines)

    def _people(self, groups: int) -> int:
        return groups * sum(arm.people_per_group for arm in self.arms)

    def _verdict(self) -> str:
        if self.alike:
            return (
                f"These bots give the same {self.statistic} in both treatments, so no number of "
                "groups finds an effect. Give fits from both treatments, or vary the bots instead."
            )
        aim = f"{percent(self.target)} power in a permutation test at the level {self.level:g}"
        if (groups := self.groups_needed) is None:
            return f"Even {max(self.curve)} groups per treatment do not give {aim}."
        return (
            f"{count(groups, 'group')} per treatment ({self._people(groups):,} people in all) "
            f"give {aim}, if people play like these bots."
        )


def power(
    preset: str,
    vary: str,
    statistic: str,
    settings: Mapping[str, Any] | None = None,
    fits: Fits | None = None,
    target: float = 0.8,
    level: float = LEVEL,
    jobs: int = 1,
) -> Power:
    """Estimate the power of the report's test between the two treatments in `vary`: KEY=A,B.

    KEY is a setting or `preset`. The bots are those of the settings, or the best in `fits`.
    """
    if not 0 < target < 1:
        raise UserError(f"The target power must lie between 0 and 1, such as 0.8, not {target}.")
    if not LOWEST_LEVEL <= level <= 0.5:
        raise UserError(f"The level must be from {LOWEST_LEVEL} to 0.5, not {level}.")
    jobs = processes(jobs)
    designs = _designs(preset, vary, {"seed": 0, **(settings or {})}, fits)
    stages = [_stage_with(design, statistic) for design in designs.values()]
    size = _pool_size(max(map(moves_per_group, designs.values())))
    arms, pools, by_default = [], [], []
    for (name, design), (stage, column) in zip(designs.items(), stages, strict=True):
        pool = _pool(design, stage, column, size, jobs)
        if np.isnan(pool).mean() > 0.5:
            raise UserError(f"Most groups under {name} have no {statistic}: choose another.")
        game = design.treatments[0].games[stage]
        people = len(_seats_of_people(design, stage))
        mean, sd = float(np.nanmean(pool)), float(np.nanstd(pool, ddof=1))
        arms.append(Arm(name, game.config()["bots"], people, size, mean, sd))
        pools.append(pool)
        by_default.append(game.settings.bots == "auto")
    # Both pools come from the same random streams, so bots that ignore the change repeat exactly.
    alike = np.array_equal(pools[0], pools[1], equal_nan=True)
    curve = dict(_curve(pools, SIZES[:5] if alike else SIZES, target, level))
    differ = arms[0].bots != arms[1].bots and any(by_default)
    return Power(statistic, level, target, (arms[0], arms[1]), alike, differ, curve)


def _designs(
    preset: str, vary: str, settings: Mapping[str, Any], fits: Fits | None
) -> dict[str, Design]:
    key, _, listing = (part.strip() for part in vary.partition("="))
    values = split_outside_brackets(listing, ",")
    if not key or not all(values) or not len(set(values)) == len(values) == 2:
        raise UserError(
            f"vary needs a setting and two different values, such as information=own,full; "
            f"{quoted(vary)} is not that. Put a value that has commas in brackets."
        )
    for taken in {key, "treatments"} & settings.keys() | {key} & {"treatments"}:
        raise UserError(f"{taken} cannot be set here: vary alone makes the two treatments.")
    if fits is not None and any(name.endswith("bots") for name in (key, *settings)):
        raise UserError("The fits supply the bots: give fits or bots, not both.")
    best = None if fits is None else read_fits(fits)
    designs = {}
    for value in values:
        name, own = (value, {}) if key == "preset" else (preset, {key: value})
        design = Design(name, {**settings, **own})
        if best is not None:
            for stage, game in zip(design.preset.stages, design.treatments[0].games, strict=True):
                own[stage.key("bots")] = fitted_bots(best, game, name, key, value)
            design = Design(name, {**settings, **own})
        designs[f"{key}={value}"] = design
    return designs


def _stage_with(design: Design, statistic: str) -> tuple[int, str]:
    """Find a statistic's game and column. One that several games have takes the game's prefix."""
    places: dict[str, list[tuple[int, str]]] = {}
    for index, stage in enumerate(design.preset.stages):
        game = design.treatments[0].games[index]
        opening = game.with_settings(rounds=1)
        sample = sample_of(play_out(Engine(opening, design.seed, [GroupKey(1, 1)])))
        for column in statistics_of(sample):
            for name in dict.fromkeys((column, stage.prefix + column)):
                places.setdefault(name, []).append((index, column))
    known = {name: found[0] for name, found in places.items() if len(found) == 1}
    if len(places.get(statistic, ())) > 1:
        names = " or ".join(stage.prefix + statistic for stage in design.preset.stages)
        raise UserError(f"Both games have a {statistic}: write {names}.")
    if statistic not in known:
        raise unknown("statistic", statistic, known)
    return known[statistic]


def _seats_of_people(design: Design, stage: int) -> range:
    seats, given = (
        design.treatments[0].games[stage].seats_for_people,
        design.session.people_per_group,
    )
    return seats if given == "auto" else seats[:given]


def _pool_size(moves: int) -> int:
    if moves * SMALLEST_POOL > MAX_POOL_MOVES:
        raise UserError(
            f"A group makes {moves:,} moves, and power is estimated for at most "
            f"{MAX_POOL_MOVES // SMALLEST_POOL:,}: lower rounds or seats."
        )
    return min(max(POOL_MOVES // moves, SMALLEST_POOL), LARGEST_POOL)


def _pool(design: Design, stage: int, column: str, size: int, jobs: int) -> Array:
    one_each = Design(design.preset.name, {**design.values, "groups": 1})
    batches = plan_batches(one_each, size, jobs)
    play = Parallel(jobs, return_as="generator")
    results = play(delayed(_values)(design, stage, column, batch) for batch in batches)
    shown = tqdm(results, "Simulating", len(batches), leave=False, delay=2, disable=None)
    return np.concatenate(list(shown))


def _values(design: Design, stage: int, column: str, batch: Sequence[GroupKey]) -> Array:
    engine = Engine(design.treatments[0].games[stage], design.seed, batch)
    sample = sample_of(play_out(engine))
    of_people = np.isin(range(sample.game.seats), _seats_of_people(design, stage))
    counted = sample.groups[0].counted & of_people
    groups = [replace(group, counted=counted) for group in sample.groups]
    return group_statistics(replace(sample, groups=groups))[column].to_numpy()


def _curve(
    pools: Sequence[Array], sizes: Sequence[int], target: float, level: float
) -> Iterator[tuple[int, float]]:
    """Test many experiments of each size, going on a little beyond the target."""
    random = np.random.default_rng(0)
    for size in sizes:
        first, second = (random.choice(pool, (size, EXPERIMENTS)) for pool in pools)
        reached = float(np.mean(permutation_test([(first, second)], RELABELLINGS).p <= level))
        yield size, reached
        if reached >= math.sqrt(target):
            return
