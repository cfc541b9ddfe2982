"""Who sits where."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.chance import Chance, GroupKey
from games.design import Design, Treatment
from games.errors import UserError
from games.game import AnyGame
from records.session import GroupRecord, SessionRecord


class PlannedGroup(NamedTuple):
    """A group that is about to be formed."""

    number: int
    treatment: str
    games: tuple[AnyGame, ...]
    people: dict[int, str]
    """Seat → participant code."""


def plan_groups(design: Design, present: Sequence[str]) -> tuple[list[PlannedGroup], list[str]]:
    """Deal people to groups and seats at random. Also give those who are left over."""
    generator = next(Chance(design.seed, [GroupKey(1, 0)]).generators("seating"))
    waiting = [present[index] for index in generator.permutation(len(present))]
    groups: list[PlannedGroup] = []
    while waiting:
        number = len(groups) + 1
        treatment = design.treatment_of(GroupKey(1, number))
        # With `seats=auto`, each treatment gets one group and an equal part of the room.
        share = math.ceil(len(waiting) / max(len(design.treatments) - len(groups), 1))
        games, count = _next_group(design, treatment, share, len(waiting))
        if not count:
            break
        seats = generator.permutation(games[0].seats_for_people)[:count].tolist()
        people = dict(zip(seats, waiting[:count], strict=True))
        groups.append(PlannedGroup(number, treatment.name, games, people))
        del waiting[:count]
    if not groups:
        raise UserError(
            f"With these settings, {len(present)} "
            f"{'person is' if len(present) == 1 else 'people are'} too few for a group."
        )
    return groups, waiting


def _next_group(
    design: Design, treatment: Treatment, share: int, waiting: int
) -> tuple[tuple[AnyGame, ...], int]:
    """Give the next group's games and its number of people, which is 0 if it cannot be formed."""
    fixed = design.session.people_per_group
    games = treatment.games_for(share if fixed == "auto" else fixed)
    places = len(games[0].seats_for_people)
    if fixed != "auto":
        return games, min(fixed, places) if fixed <= waiting else 0
    if design.session.fill_with_bots or places <= waiting:
        return games, min(places, waiting)
    # An automatic size that is one too large without a bot may fit with one person fewer.
    games = treatment.games_for(waiting - 1)
    places = len(games[0].seats_for_people)
    return games, places if places <= waiting else 0


def seat_for_latecomer(record: SessionRecord) -> tuple[GroupRecord, int] | None:
    """Find a bot's seat that a person may take over."""
    if not record.settings.latecomers:
        return None
    most = record.settings.people_per_group
    for group in record.groups:
        if not group.finished and (most == "auto" or len(group.people) < most):
            for seat in group.games[0].game.seats_for_people:
                if seat not in group.people:
                    return group, seat
    return None
