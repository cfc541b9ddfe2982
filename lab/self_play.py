"""For `otree test`: plays every place of a session through the lab's own requests."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from otree.api import Bot, Submission, SubmissionMustFail, expect

from lab import otree_bridge as bridge
from lab.live.requests import Requests
from lab.runtime import runtime
from lab.wording import quiz_for, seat_view

Message = dict[str, Any]


class _Tab:
    """Keeps the latest state, as a page would show it."""

    def __init__(self) -> None:
        self.state: Message = {}

    async def send(self, text: str) -> None:
        message = json.loads(text)
        self.state = message if message["type"] == "state" else self.state | message

    def close(self, code: int) -> None:
        raise AssertionError(f"The server closed a tab with code {code}.")


def play_and_submit(bot: Bot, page: type, choose: Callable[[Message], Any]) -> Iterator[Any]:
    """Be an app's `play_round`. `choose` makes a move from the seat's view.

    oTree runs its bots one after another, so whichever comes first plays for all of them.
    """
    code, config = bot.session.code, bot.session.config
    if not config["bots_only"] and page.__module__ == config["app_sequence"][0]:
        if bot.participant.id_in_session == 1:
            yield SubmissionMustFail(page, check_html=False)
        expect(bridge.run(_play(code, choose)), True)
    yield Submission(page, check_html=False)


async def _play(code: str, choose: Callable[[Message], Any]) -> bool:
    session = await runtime.session(code)
    assert session is not None
    if session.record.finished:
        return True
    record, tabs = session.record, {place: _Tab() for place in session.record.places}
    people = [session.connect(place, "", tab) for place, tab in tabs.items()]
    acted = True
    while acted:
        await runtime.journal.committed()
        acted = False
        for person in people:
            state, requests = tabs[person.code].state, Requests(session, person)
            where = {"stage": state.get("view", {}).get("stage")}
            if state["phase"] == "consent":
                requests.consent({"given": True})
            elif state["phase"] == "instructions" and state["quiz"]:
                questions = quiz_for(seat_view(person, where["stage"], record))
                requests.quiz(where | {"answers": [question.answer for question in questions]})
            elif state["phase"] == "instructions" and not state["ready"]:
                requests.ready(where)
            elif state["phase"] == "play" and state["turn"]["move"] is None:
                move = {"round": state["turn"]["round"], "move": choose(state["view"])}
                requests.move(where | move)
            else:
                continue
            acted = True
    return record.finished
