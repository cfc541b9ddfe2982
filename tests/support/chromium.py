"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        browser.close()


def open_page(browser, faults, phone=False):
    """A page with cookies of its own. Script errors and requests to other hosts go to `faults`."""

    def note_if_foreign(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            faults.append(f"request to {request.url}")

    context = browser.new_context(**PHONE if phone else DESKTOP)
    context.on("request", note_if_foreign)
    context.on("weberror", lambda error: faults.append(f"script error: {error.error}"))
    return context.new_page()
