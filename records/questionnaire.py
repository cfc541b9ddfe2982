"""The exit questionnaire. Every question may be left open."""

from typing import Any, NamedTuple

from games.errors import UserError

MAX_ANSWER = 400


class Question(NamedTuple):
    """A question with free text for an answer, unless it has options."""

    name: str
    text: str
    options: tuple[str, ...] = ()


QUESTIONS = (
    Question("age", "How old are you?", ("under 20", "20 to 24", "25 to 34", "35 or older")),
    Question("gender", "What is your gender?", ("woman", "man", "another")),
    Question("game_theory", "Have you studied game theory?", ("yes", "no")),
    Question("strategy", "How did you decide what to do?"),
    Question("comments", "Was anything unclear, or did anything go wrong?"),
)


def read_answers(sent: Any) -> dict[str, str]:
    """Check what a person sent, and keep the questions that were answered."""
    if not isinstance(sent, dict):
        raise UserError("The answers could not be read.")
    answers = {}
    for question in QUESTIONS:
        answer = sent.get(question.name, "")
        if not isinstance(answer, str) or len(answer) > MAX_ANSWER:
            raise UserError(f"An answer may have at most {MAX_ANSWER} characters.")
        if answer and question.options and answer not in question.options:
            raise UserError(f"Pick one of the options for: {question.text}")
        # Control characters and lone surrogates cannot be stored or exported as text.
        if words := "".join(c if c.isprintable() else " " for c in answer).strip():
            answers[question.name] = words
    return answers
