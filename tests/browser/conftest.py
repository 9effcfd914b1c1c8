"""A real server and a real browser.

ORDVIS_BROWSER names the browser's program, ORDVIS_COMMAND an installed ``ordvis`` to test in place of
the checkout, and ORDVIS_REQUIRE_ALL_TESTS turns a missing browser from a skip into a failure.
"""

import os
import re
import shutil
import sys
from contextlib import closing

import pytest
from launcher import ForkedProcesses, NewProcesses
from playwright.sync_api import Locator, expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")

# An expectation ends as soon as it is met, so patience costs nothing and a busy machine fails no test.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser_program():
    program = os.environ.get("ORDVIS_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        give_up = pytest.fail if os.environ.get("ORDVIS_REQUIRE_ALL_TESTS") else pytest.skip
        give_up("No browser found. Install Chromium, or set ORDVIS_BROWSER to its path.")
    return program


@pytest.fixture(scope="session")
def browser(browser_program):
    """Chromium's headless shell is preferred. It draws the same pages, and builds no window around each."""
    shell = None if os.environ.get("ORDVIS_BROWSER") else shutil.which("chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shell or browser_program, args=["--disable-background-networking"]
        )


@pytest.fixture(autouse=True)
def _clicks_wait_for_scripts(monkeypatch):
    """A click that opens a page ends when the page's scripts have run, or the next step could go unheard."""

    def waiting(action):
        def act(locator, **options):
            action(locator, **options)
            locator.page.wait_for_load_state("domcontentloaded")

        return act

    for name in ("click", "tap"):
        monkeypatch.setattr(Locator, name, waiting(getattr(Locator, name)))


@pytest.fixture(scope="session")
def launcher():
    if "ORDVIS_COMMAND" in os.environ:
        yield NewProcesses([os.environ["ORDVIS_COMMAND"]])
    elif sys.platform != "linux":
        yield NewProcesses([sys.executable, "-m", "webapp"])
    else:
        with closing(ForkedProcesses()) as forked:
            yield forked


class Server:
    def __init__(self, launcher, folder):
        self.folder = folder
        self.port = 0
        self._launcher = launcher
        self._errors = self._kill = None

    def start(self, *options):
        """Start on the port used before, if any. ``banner`` holds what it printed up to its address."""
        arguments = ["serve", "--no-browser", "--port", str(self.port), *options]
        self._errors, self._kill = self._launcher.start(arguments, self.folder)
        self.banner = ""
        while not (running := re.search(r"running at (http://\S+:(\d+)/)", self.banner)):
            line = self._errors.readline()
            assert line, f"The server stopped: {self.banner}"
            self.banner += line
        self.url, self.port = running[1], int(running[2])

    def kill(self):
        if self._kill:
            self._kill()
            # The pipe ends once every process of the server has gone.
            with self._errors:
                self._errors.read()
            self._errors = self._kill = None


@pytest.fixture
def stopped_server(browser, launcher, instance, tmp_path):
    server = Server(launcher, tmp_path)
    yield server
    server.kill()


@pytest.fixture
def server(stopped_server):
    stopped_server.start()
    return stopped_server


@pytest.fixture
def new_page(browser):
    """Opens pages in browser profiles of their own, and fails the test on a script or policy error."""
    contexts, problems = [], []

    def open_page(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "console", lambda message: "Content Security" in message.text and problems.append(message.text)
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page, server):
    return new_page(server.url)


@pytest.fixture
def phone(new_page, server):
    return new_page(server.url, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
