"""The learning models, one to a file. To add one, write its file and list it here."""

from bots.model import Model
from bots.models.bandit import Bandit
from bots.models.best_response import BestResponse
from bots.models.cluster import Cluster
from bots.models.ewa import ExperienceWeightedAttraction
from bots.models.fictitious import Fictitious
from bots.models.fixed_bid import FixedBid
from bots.models.hypothetical import Hypothetical
from bots.models.indicator import Indicator
from bots.models.minority import Minority
from bots.models.mixed import Mixed
from bots.models.nash import Nash
from bots.models.reinforcement import Reinforcement
from bots.models.response_mode import ResponseMode
from bots.models.uniform import Uniform

MODELS: dict[str, type[Model]] = {
    model.name: model
    for model in (
        Uniform,
        Nash,
        Mixed,
        Reinforcement,
        Hypothetical,
        Fictitious,
        ExperienceWeightedAttraction,
        Minority,
        ResponseMode,
        FixedBid,
        BestResponse,
        Indicator,
        Cluster,
        Bandit,
    )
}
