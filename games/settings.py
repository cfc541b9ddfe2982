"""Settings that every game and every session has.

A setting is declared once, here or beside its game. The admin form, the command line, validation,
the export and the reference page all come from that declaration.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from games.errors import UserError
from games.syntax import explained, read_list, unknown

MAX_SEATS = 2001
MAX_ROUNDS = 1_000_000
MAX_TEXT = 50_000
MAX_SEED = 2**63 - 1

Information = Literal["own", "aggregate", "full"]
INFORMATION_LEVELS: tuple[Information, ...] = get_args(Information)

Auto = Literal["auto"]
Probability = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=-1e6, le=1e6)]
Count = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Label = Annotated[str, Field(min_length=1, max_length=30, pattern=r"^[^,]*$")]
Labels = Annotated[tuple[Label, ...], BeforeValidator(read_list)]


class Declared(BaseModel):
    """A set of settings that can be read from text."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True, validate_default=True
    )

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Check values given as text or as Python objects."""
        for key in values.keys() - cls.model_fields.keys():
            raise unknown("setting", key, cls.model_fields)
        for key, value in values.items():
            if isinstance(value, bool) and cls.model_fields[key].annotation is not bool:
                raise UserError(f"{key}='{value}' is refused: this setting is not a switch.")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise explained(error, dict(values)) from None


class Settings(Declared):
    """What every game has."""

    seats: int = Field(
        ge=2,
        le=MAX_SEATS,
        description="Players in a group; bots take the seats that people don't. "
        "`auto` puts everyone present into one group.",
    )
    rounds: Count = Field(description="Rounds played.")
    information: Information = Field(
        default="aggregate", description="What is shown after a round: own, aggregate or full."
    )
    history: Count | Literal["all"] = Field(
        default="all", description="How many past rounds a player sees, or `all`."
    )
    bots: str = Field(
        default="auto",
        max_length=MAX_TEXT,
        description="Who fills seats, such as `2*reinforcement + fictitious(recency=0.9)`; "
        "the numbers are shares. `auto` picks a model that suits the treatment.",
    )
    deadline: Annotated[float, Field(ge=0.1, le=3600)] | Literal["none"] = Field(
        default="none", description="Seconds to choose in a round; `none` waits for everyone."
    )
    pay: Literal["all", "last", "drawn", "block"] = Field(
        default="all",
        description="Rounds that are paid: `all`, the `last`, `drawn` from the whole game, "
        "or drawn from each `block`.",
    )
    paid_rounds: Count = Field(
        default=1, description="How many rounds are drawn, overall or from each block."
    )
    block: Count = Field(default=25, description="Rounds in a block, for `pay=block`.")
    exchange_rate: float = Field(default=1, ge=0, le=1e6, description="Money paid for one point.")


class LabelledSettings(Settings):
    """What a game with a few named actions has."""

    labels: Labels | Auto = Field(
        default="auto", description="What the screens call the actions, separated by commas."
    )


class SessionSettings(Declared):
    """What holds for a whole session, whatever its games and treatments."""

    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] | Auto = Field(
        default="auto", description="Fixes all chance; `auto` draws one, which is recorded."
    )
    treatments: str = Field(
        default="none",
        max_length=MAX_TEXT,
        description="Variants dealt to groups at random and balanced, "
        "such as `information=own | information=full, history=1`.",
    )
    bots_only: bool = Field(
        default=False, description="Play the whole session with bots, straight after creation."
    )
    groups: Annotated[int, Field(ge=1, le=100_000)] | Auto = Field(
        default="auto", description="Groups in a session of bots; `auto` is one per treatment."
    )
    people_per_group: Annotated[int, Field(ge=1, le=MAX_SEATS)] | Auto = Field(
        default="auto",
        description="People in every group, with bots in the other seats; a remainder is sent "
        "home with the show-up fee. `auto` fills groups with people, so that at most one is mixed.",
    )
    fill_with_bots: bool = Field(
        default=True,
        description="Give empty seats to bots. If off, a remainder is sent home with the "
        "show-up fee.",
    )
    latecomers: bool = Field(
        default=False, description="Let someone who arrives after the start take over a bot's seat."
    )
    disclose_bots: bool = Field(
        default=True, description="Say in the instructions how many seats are bots."
    )
    consent: str = Field(
        default="", max_length=MAX_TEXT, description="Text that people must agree to; may be empty."
    )
    quiz: bool = Field(default=True, description="Ask comprehension questions before play.")
    questionnaire: bool = Field(default=False, description="Ask a few questions after play.")
    missed_limit: Count = Field(
        default=2, description="Misses in a row after which a group stops waiting for a seat."
    )
    show_up_fee: float = Field(default=0, ge=0, le=1e6, description="Money paid for coming.")
    currency: str = Field(default="$", max_length=8, description="Written before sums of money.")

    def bearing_on_play(self) -> dict[str, Any]:
        """Give the settings that stand beside every exported move."""
        return self.model_dump(include={"seed", "disclose_bots", "show_up_fee"})
