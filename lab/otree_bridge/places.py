"""Which browser holds which place in a session.

oTree notes this in a cookie on its answer, so a double tap or a lost answer takes a second place,
and it gives a labelled place to anyone who types the label. Here the browser is named beforehand.
"""

from typing import Any

from otree.database import AnyModel, dbq
from otree.models import Participant
from sqlalchemy import Column, ForeignKey, Integer, String

from games.errors import UserError

MAX_LABEL_LENGTH = 100  # the width of oTree's column


class Place(AnyModel):
    browser = Column(String(64), index=True, nullable=False)
    participant_id = Column(
        Integer, ForeignKey("otree_participant.id", ondelete="CASCADE"), index=True, nullable=False
    )


class SessionFullError(Exception):
    """Every place is taken."""


def check_label(label: object) -> None:
    """Labels are kept as given and escaped where shown, so any short line of text will do."""
    if not isinstance(label, str) or any(letter < " " or letter == "\x7f" for letter in label):
        raise UserError("A label must be one line of ordinary text.")
    if len(label) > MAX_LABEL_LENGTH:
        raise UserError(f"A label can have at most {MAX_LABEL_LENGTH} characters.")


def take_place(session: Any, browser: str, label: str, *, signed: bool) -> str:
    """The start address of the place that this browser holds, or else of the next free one.

    A label's place stays with the browser that took it. Only a `signed` link, from the room's
    admin page, opens it in another: that is how a lab computer returns after losing its cookies.
    """
    held = session.pp_set.filter(
        Participant.id.in_(dbq(Place.participant_id).filter_by(browser=browser))
    )
    if label:
        participant = session.pp_set.filter_by(label=label).first()
        if participant and not signed and not held.filter_by(label=label).first():
            raise UserError(
                f"“{label}” has already joined from another browser. "
                "Check the label, or ask the experimenter for your own link."
            )
    else:
        # In a demo, one person opens several places in the tabs of one browser.
        participant = None if session.is_demo else held.first()
    if participant is None:
        participant = session.pp_set.filter_by(visited=False).order_by(Participant.id).first()
        if participant is None:
            raise SessionFullError
        participant.initialize(label)
        Place.objects_create(browser=browser, participant_id=participant.id)
    return str(participant._url_i_should_be_on())
