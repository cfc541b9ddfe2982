"""What a seat knows before play, and what it can work out from its feedback.

A bot is given a briefing and feedback, and never the game. A game builds its briefing from what
the instructions say, so a rule that the treatment hides is not in it.
"""

from dataclasses import dataclass
from enum import Enum

from games.arrays import Array, Feedback


class Need(Enum):
    """Something that a model must know. The value completes "the model needs …"."""

    EQUILIBRIUM = "the game's equilibrium"
    FOREGONE = "what the other actions would have paid"
    WINS = "to know whether it won"
    SIDES = "to know which of two options paid more"
    OTHERS_COUNT = "to know how many chose each of two options"
    BIDS = "a game of bids"
    OTHERS_PLANS = "the mean of the other seats' plans"
    PARTNERS = "partners to choose from"


@dataclass(frozen=True, kw_only=True)
class Briefing:
    """The part that all games share.

    Payoff arrays are (choices, groups, seats). A method that belongs to a `Need` works only where
    the game grants that need.
    """

    rounds: int
    choices: int
    payoff_floor: float
    """The lowest possible payoff, or 0 if none is negative. A missed round pays it."""
    equilibrium: Array | None = None
    """Given only to a model that needs it: each choice's probability, or each seat's bid."""

    def move(self, choice: Array) -> Array:
        """Turn the index of a choice into a move."""
        return choice

    def equilibrium_weights(self) -> Array:
        """Give each choice's probability in the equilibrium."""
        assert self.equilibrium is not None
        return self.equilibrium[:, None, None]

    def equilibrium_move(self, choice: Array) -> Array:
        """Turn a choice drawn from the equilibrium into a move."""
        return self.move(choice)

    def played(self, feedback: Feedback) -> Array:
        """Give the index of the choice that each seat made."""
        return feedback["action"]

    def won(self, feedback: Feedback) -> Array:
        """Tell whether each seat won (`Need.WINS`)."""
        raise NotImplementedError

    def foregone(self, feedback: Feedback) -> Array:
        """Give what each choice would have paid, own effect included (`Need.FOREGONE`)."""
        raise NotImplementedError

    def payoffs_against_observed(self, feedback: Feedback) -> Array:
        """Give each choice's mean payoff against all the play that was shown (`Need.FOREGONE`)."""
        return self.foregone(feedback)

    def payoffs_against_prior(self) -> Array:
        """Give each choice's mean payoff before anything is seen (`Need.FOREGONE`)."""
        raise NotImplementedError
