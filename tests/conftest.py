"""Real parts for every test: servers, PostgreSQL and Chromium."""

import os
from contextlib import ExitStack

import pytest

from tests.support.chromium import chromium_path, launch_chromium, open_page
from tests.support.postgres import PostgresCluster, postgres_programs
from tests.support.server import LabServer


def fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A lab on SQLite that tests share: make your own sessions on it, and leave it running."""
    with LabServer(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with PostgresCluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    with LabServer(tmp_path_factory.mktemp("lab"), postgres.new_database()) as lab:
        yield lab


@pytest.fixture(params=["server", "postgres_server"], ids=["sqlite", "postgres"])
def any_server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a lab that is this test's own, to kill or restart. It takes LabServer's options."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(
            LabServer(tmp_path_factory.mktemp("lab"), *arguments, **options)
        )


# Playwright keeps an event loop running, which would break asyncio.run in other modules' tests.
@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip("Chromium is not installed")
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Opens a person's page. A script error or a request to another host fails the test."""
    faults = []
    yield lambda phone=False: open_page(browser, faults, phone)
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def admin_page(new_page):
    """Opens a page that is logged in to the given server."""

    def logged_in(lab):
        page = new_page()
        cookie = {"name": "session", "value": lab.admin().cookies["session"], "url": lab.url}
        page.context.add_cookies([cookie])
        return page

    return logged_in
