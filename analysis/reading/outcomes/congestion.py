"""The minority game and market entry: the outcome follows from the actions."""

from games.arrays import Outcome

from ..block import Block
from .actions import Spelling, read_actions
from .reader import OutcomeReader, resolved


def _pairs(*pairs: str) -> list[Spelling]:
    return [{word: index for index, word in enumerate(pair.split("/"))} for pair in pairs]


# The two sides are alike, so it cannot matter which is taken for A.
_SIDES = _pairs("1/-1", "+1/-1", "1/0", "1/2", "x/y", "left/right", "l/r", "true/false")

# Numbers other than 1 for entering and 0 for staying out have no customary meaning.
_ENTERING = _pairs(
    "1/0", "true/false", "yes/no", "in/out", "enter/stay out", "enter/stay", "go/stay", "x/y"
)


def _read_minority(block: Block) -> Outcome:
    return resolved(block, read_actions(block, _SIDES))


def _read_entry(block: Block) -> Outcome:
    is_about_entering = "enter" in getattr(block.game, "actions", ())
    return resolved(block, read_actions(block, _ENTERING if is_about_entering else ()))


MINORITY = OutcomeReader(_read_minority)
ENTRY = OutcomeReader(_read_entry)
