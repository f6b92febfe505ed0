import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browsing import Table, launch_chromium
from support.campaigns import refereed_freely
from support.serving import serving

expect.set_options(timeout=20_000)
# A blank page has no storage.
_SHOWN_ROUND = "try { localStorage.setItem('shown round', 'yes'); } catch {}"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if not chromium:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium, Chrome or Edge was found; install one, or set FARLANE_CHROMIUM")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens an address in a new window. A script error or a blocked resource fails the test."""
    faults = []

    def watch(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as windows:

        def open_window(address, phone=False, newcomer=False):
            size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
            window = windows.enter_context(browser.new_context(viewport=size, has_touch=phone))
            if not newcomer:
                window.add_init_script(_SHOWN_ROUND)
            page = window.new_page()
            page.on("pageerror", faults.append)
            page.on("console", watch)
            page.goto(address)
            return Table(page)

        yield open_window
    assert not faults


@pytest.fixture
def table(visit, tmp_path):
    """``table(file)`` serves a campaign and opens it; ``table()`` opens an empty list of them."""
    with ExitStack() as servers:

        def sit_down(*file, phone=False, newcomer=False):
            for each in () if newcomer else file:
                refereed_freely(each)
            home = tmp_path / "home"
            (home / "not a first run").mkdir(parents=True, exist_ok=True)
            return visit(
                servers.enter_context(serving(*file, home=home, state=tmp_path / "state"))[0],
                phone,
                newcomer,
            )

        yield sit_down
