import pytest


@pytest.fixture
def open_screen(server, admin_page):
    """Opens a path below /console in a browser that is logged in."""

    def opened(path):
        page = admin_page(server)
        page.goto(f"{server.url}/console{path}")
        return page

    return opened
