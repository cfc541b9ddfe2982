"""The report's title, and the sentence that says how much play there was, and whose."""

import numpy as np

from records.version import VERSION

from ..describe.portraits import portrait_of
from ..describe.spans import Spans
from ..describe.statistic import sentence_case
from ..study import Population, Sample, Study
from ..wording import count, listed


def title_of(study: Study) -> str:
    """Name the games."""
    games = dict.fromkeys(portrait_of(sample).title for sample in study.samples)
    return sentence_case(listed(games))


def lead_of(study: Study) -> str:
    """Count people's moves apart from those of bots."""
    of_bots = [sample for sample in study.samples if sample.population is Population.BOTS]
    of_people = [sample for sample in study.samples if sample not in of_bots]
    sentences = []
    if of_people:
        sentences.append(f"{_amount(of_people, 'person', 'people')}.")
    if others := sum(portrait_of(sample).moves_not_counted for sample in of_people):
        sentences.append(f"Beside them, bots and stand-ins made {count(others, 'move')}.")
    if of_bots:
        sentences.append(f"Simulated play: {_amount(of_bots, 'bot', 'bots')}.")
    return " ".join([*sentences, f"± marks a 95% interval. Made by nashlab {VERSION}."])


def _amount(samples: list[Sample], one: str, many: str) -> str:
    """A group that played two games counts once, and so do its players."""
    seats: dict[tuple[str, str, int], set[int]] = {}
    moves = 0
    for sample in samples:
        counted = portrait_of(sample).counted
        moves += int(counted.sum())
        for group, played in zip(sample.groups, Spans.of_groups(sample).sum(counted), strict=True):
            key = (sample.preset, group.session, group.number)
            seats.setdefault(key, set()).update(np.flatnonzero(played).tolist())
    players = count(sum(map(len, seats.values())), one, many)
    has_groups = all(sample.played_in is None for sample in samples)
    groups = f" in {count(len(seats), 'group')}" if has_groups else ""
    lengths = {len(group.rounds) for sample in samples for group in sample.groups}
    rounds = "up to " * (len(lengths) > 1) + count(max(lengths), "round")
    each = " a game" * (len({sample.game.name for sample in samples}) > 1)
    return f"{count(moves, 'move')} by {players}{groups}, over {rounds}{each}"
