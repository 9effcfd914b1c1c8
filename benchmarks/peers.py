"""Ordvis and Lute behind one set of actions, each making the requests that its own pages make."""

import json
import re
import subprocess
import sys
import venv
from pathlib import Path

import driver
import platformdirs
from driver import Browser, Failed, Server

LUTE_VERSION = "3.10.3"
PAIR = "de-en"
# Each word of a page, with the address that a click on it asks for.
Words = list[tuple[str, str]]


class Ordvis:
    name = "ordvis"
    pages = 0

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def server(self) -> Server:
        return driver.ordvis(self.folder)

    def open_form(self, browser: Browser) -> None:
        browser.get("/")

    def import_book(self, browser: Browser, text: str) -> str:
        first = driver.import_book(browser, text, PAIR)
        self._book, self.pages = first.path, driver.page_count(first.text)
        return first.text

    def open_page(self, browser: Browser, number: int) -> str:
        return browser.get(f"{self._book}/{number}").text

    def words(self, page: str) -> Words:
        if not re.search(r'class="word"[^>]* data-status=', page) or 'class="page" lang="de"' not in page:
            raise Failed("Ordvis gave a page that is not tinted German.")
        return driver.word_paths(page)

    def click(self, browser: Browser, path: str) -> str:
        return browser.get(path, driver.HTMX).text


class Lute:
    name = "lute"
    pages = 0

    def __init__(self, folder: Path, python: Path) -> None:
        self.folder, self._python = folder, python

    def server(self) -> Server:
        config = self.folder / "config.yml"
        config.write_text(json.dumps({"ENV": "prod", "DBNAME": "lute.db", "DATAPATH": str(self.folder)}))
        command = [str(self._python), "-m", "lute.main", "--local", "--config", str(config)]
        return Server(command, self.folder / "server.log")

    def set_up(self, browser: Browser) -> None:
        """As a new user does: clear the demo, whose other languages would slow it down, and load German."""
        if LUTE_VERSION not in browser.get("/version").text:
            raise Failed(f"{self._python} does not have Lute {LUTE_VERSION}.")
        browser.get("/wipe_database")
        if browser.get("/language/load_predefined/German").path.startswith("/backup"):
            # Or the daily backup would stand in for the first page at every start.
            browser.post("/backup/do_backup", {"type": "automatic"})

    def open_form(self, browser: Browser) -> None:
        self._german = _found(r'value="(\d+)">German<', browser.get("/book/new").text)

    def import_book(self, browser: Browser, text: str) -> str:
        fields = {"language_id": self._german, "title": "Book", "text": "", "book_tags": "", "source_uri": ""}
        fields |= {"split_by": "paragraphs", "threshold_page_tokens": "250"}
        frame = browser.upload("/book/new", fields, "textfile", "book.txt", text.encode())
        self._book = _found(r"/read/(\d+)/page/1", frame.path)
        self.pages = int(_found(r'id="page_count"[^>]*value="(\d+)"', frame.text))
        return browser.get(f"/read/start_reading/{self._book}/1").text

    def open_page(self, browser: Browser, number: int) -> str:
        browser.get(f"/read/{self._book}/page/{number}")
        return browser.get(f"/read/start_reading/{self._book}/{number}").text

    def words(self, page: str) -> Words:
        if not (words := re.findall(r'data-wid="(\d+)"\s*>([^<]*)', page)):
            raise Failed("Lute gave a page with no words.")
        return [(word, f"/read/edit_term/{term}") for term, word in words]

    def click(self, browser: Browser, path: str) -> str:
        return browser.get(path).text


def _found(pattern: str, text: str) -> str:
    if not (match := re.search(pattern, text)):
        raise Failed(f"Lute's answer has nothing like {pattern}")
    return match[1]


def installed_lute() -> Path:
    """The Python of a virtual environment with Lute, which is kept for the next run."""
    folder = platformdirs.user_cache_path("ordvis", appauthor=False) / f"lute-{LUTE_VERSION}"
    python, finished = folder / "bin" / "python", folder / "finished"
    if not finished.exists():
        print(f"Installing Lute into {folder}", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", f"lute3=={LUTE_VERSION}"], check=True)
        finished.touch()
    return python
