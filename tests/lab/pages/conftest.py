import pytest

from tests.support.player import Person
from tests.support.players import Session


@pytest.fixture
def arrive(server, new_page):
    """Opens a new session in the browsers of its first `people`. Every other one is a phone."""

    def arrived(preset, people=1, places=None, lab=server, **settings):
        session = Session(lab, preset, places or people, people=0, **{"seed": 1, **settings})
        return [Person(new_page(phone=place % 2 == 1), session, place) for place in range(people)]

    return arrived
