"""Instructions and quizzes. Each app words its own game, and the rest is worded here."""

from lab.wording.compose import Wording, instructions_for, quiz_for, register_wording
from lab.wording.questions import Question
from lab.wording.view import SeatView, seat_view

__all__ = [
    "Question",
    "SeatView",
    "Wording",
    "instructions_for",
    "quiz_for",
    "register_wording",
    "seat_view",
]
