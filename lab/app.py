"""What the five oTree apps share. Importing this connects the lab to oTree.

An app has one round and one page. The page draws every phase, of every game in the session, from
the play socket, so it never reloads and oTree's page order never holds anyone up.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from otree.api import Page

import lab.console.routes  # noqa: F401
from lab import otree_bridge as bridge
from lab import play_socket
from lab.creation import check_session
from lab.runtime import runtime
from records.export import export_game

bridge.on_startup(runtime.start)
bridge.on_shutdown(runtime.stop)
bridge.on_create(check_session, runtime.open_session)
bridge.on_delete(runtime.delete_session)
bridge.add_socket(play_socket.PATH, play_socket.serve_participant)


class PlayPage(Page):
    """The one page."""

    template_name = "play.html"

    @staticmethod
    def vars_for_template(player: Any) -> dict[str, str]:
        participant = player.participant
        play_socket.labels_seen[participant.code] = participant.label or ""
        address = play_socket.PATH.format(session=player.session.code, participant=participant.code)
        return {"socket_path": address}

    @staticmethod
    def error_message(player: Any, values: object) -> str | None:
        """Submitting the page would leave the game, so it is refused until the game is over."""
        if bridge.run(_is_over(player.session.code, player.participant.code)):
            return None
        return "The game is not over yet."


async def _is_over(session_code: str, participant_code: str) -> bool:
    session = await runtime.session(session_code)
    if session is None or session.record.settings.bots_only:
        return True
    person = session.record.people.get(participant_code)
    return person.group.finished if person and person.group else session.record.finished


def moves_export(game: str) -> Callable[[list[Any]], Iterator[list[str]]]:
    """Make an app's `custom_export`, which puts its game's moves on oTree's export page."""

    def lines(players: list[Any]) -> Iterator[str]:
        codes = list(dict.fromkeys(player.session.code for player in players))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "moves.csv")
            runtime.workers.submit(export_game, runtime.location, path, codes, game).result()
            with path.open(encoding="utf-8", newline="") as file:
                yield from file

    return bridge.export_of_lines(lines)
