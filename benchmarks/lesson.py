"""A lesson on a classroom's server: pupils who click on a fixed schedule, and a teacher at work."""

import math
import random
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPException
from pathlib import Path

import driver
from driver import Browser, Failed, Refused, attribute
from history import PASSWORD

from webapp.annotation.ratings import RATINGS
from webapp.store.database import connect

_CLICKS_A_RATING, _CLICKS_A_PAGE = 3, 30
# As in static/reader/substitutes.js.
_SYNONYM_DELAY = 0.2
# As in static/reader/reading-log.js.
_COLLECT_SECONDS = 10
_EXPORTS = {
    "export ratings, CSV": "/ratings/raw?format=csv",
    "export ratings, XLSX": "/ratings/raw?format=xlsx",
    "export gold, CSV": "/ratings/gold?format=csv",
    "export gold, XLSX": "/ratings/gold?format=xlsx",
}


def log_in(port: int, name: str) -> Browser:
    browser = Browser(port)
    browser.get("/login")
    browser.post("/login", {"name": name, "password": PASSWORD})
    return browser


def percentiles(spans: list[tuple[float, float]]) -> dict[str, float]:
    times = sorted(1000 * (end - due) for due, end in spans)
    shares = {"p50": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}
    found = {name: times[math.ceil(share * len(times)) - 1] for name, share in shares.items() if times}
    return {"n": len(times), **found}


def stored_ratings(instance: Path) -> set[tuple[str, int, str, str]]:
    sql = "SELECT lower(hex(digest)), person, translation, rating FROM ratings JOIN items ON id = item"
    with closing(connect(instance)) as db:
        return set(db.execute(sql))


class Record:
    def __init__(self) -> None:
        # When each was due and when it was answered, by kind.
        self.spans: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        self.errors: list[str] = []
        # The item's digest, the person, the translation and the rating.
        self.acknowledged: set[tuple[str, int, str, str]] = set()
        self.synonyms_put_off = 0
        self.refused = 0

    @contextmanager
    def timing(self, kind: str, due: float | None = None) -> Iterator[None]:
        due = due or time.perf_counter()
        yield
        self.spans[kind].append((due, time.perf_counter()))

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.refused += 1
        except (Failed, OSError, HTTPException) as error:
            self.errors.append(repr(error))


class Pupil:
    def __init__(
        self, port: int, number: int, person: int, book: str, pages: int, first_page: int | None = None
    ) -> None:
        """With no ``first_page``, each pupil starts at another place in the book."""
        self._port, self._person, self._book, self._pages = port, person, book, pages
        self._first = log_in(port, f"pupil {number}")
        self._idle = [self._first]
        self._chance = random.Random(number)
        # When the server has said that synonyms may be asked for again.
        self._busy_until = 0.0
        self._number = first_page - 1 if first_page else self._chance.randrange(pages)
        self.phase, self._offset = self._chance.random(), self._chance.randrange(_CLICKS_A_PAGE)
        self._turn(self._first, Record())

    @contextmanager
    def _connection(self) -> Iterator[Browser]:
        """A browser opens another connection when the ones it has are busy."""
        try:
            browser = self._idle.pop()
        except IndexError:
            browser = Browser(self._port, self._first)
        try:
            yield browser
        finally:
            self._idle.append(browser)

    def _turn(self, browser: Browser, record: Record) -> None:
        self._number = self._number % self._pages + 1
        with record.timing("page"):
            page = browser.get(f"{self._book}/{self._number}").text
        paths = [path for _, path in driver.word_paths(page)]
        # The list is for the cards of the clicks that have not been reported yet.
        self._page = (page, self._chance.sample(paths, len(paths)), list[str]())
        with record.timing("progress"):
            browser.post(attribute("data-progress-url", page))

    def act(self, record: Record, turn: int, due: float, next_due: float, synonyms: bool) -> None:
        """Click a word, and do what follows from it before the next click."""
        page, paths, uncounted = self._page
        with record.noting_errors(), self._connection() as browser:
            with record.timing("click", due):
                panel = browser.get(paths[turn % len(paths)], driver.HTMX).text
            shown = time.perf_counter()
            uncounted.append(attribute("data-card", panel))
            if (turn + self._offset) % math.ceil(_COLLECT_SECONDS / round(next_due - due)) == 0:
                self._count_clicks(browser, record, page, uncounted)
            time.sleep(max(0, shown + _SYNONYM_DELAY - time.perf_counter()))
            # The first request for synonyms comes before the rating, unless the server has said to wait.
            asking = self._asking_for_synonyms(browser, record, panel if synonyms else "", next_due)
            if self._busy_until <= time.perf_counter():
                next(asking, None)
            if (turn + self._offset) % _CLICKS_A_RATING == 0:
                self._rate(browser, record, panel)
            if (turn + self._offset) % _CLICKS_A_PAGE == 0:
                with record.timing("progress"):
                    browser.post(attribute("data-progress-url", page), {"saw_end": 1})
                self._turn(browser, record)
                return
            for _ in asking:
                pass

    def _asking_for_synonyms(
        self, browser: Browser, record: Record, panel: str, next_due: float
    ) -> Iterator[None]:
        """Each step is one request. The browser stops asking once the next word is clicked."""
        path, ask_at, refusals = driver.synonyms_path(panel), self._busy_until, 0
        while path and max(ask_at, time.perf_counter()) < next_due:
            time.sleep(max(0, ask_at - time.perf_counter()))
            with record.timing("synonyms"):
                wait = browser.get(path).retry_after
            self._busy_until = time.perf_counter() + wait
            if not wait:
                return
            record.synonyms_put_off += 1
            ask_at, refusals = time.perf_counter() + wait * 2**refusals, refusals + 1
            yield

    def _count_clicks(self, browser: Browser, record: Record, page: str, uncounted: list[str]) -> None:
        """Only the page of an assigned text has an address for this."""
        cards, uncounted[:] = uncounted[:], []
        if cards and (path := attribute("data-click-url", page)):
            with record.timing("click count"):
                browser.post(path, {"card": cards})

    def ask_for_synonyms_once(self) -> None:
        panels = (self._first.get(path).text for path in self._page[1])
        self._first.get(next(filter(None, map(driver.synonyms_path, panels)), "/"))

    def _rate(self, browser: Browser, record: Record, panel: str) -> None:
        item, translation = attribute("data-item", panel), attribute("data-translation", panel) or "my own"
        # The same for the same item, so that the order of arrival does not decide what should be stored.
        rating = RATINGS[(int(item, 16) + self._person) % len(RATINGS)]
        fields = {"card": attribute("data-card", panel), "translation": translation, "rating": rating}
        with record.timing("rating"):
            browser.post("/ui/ratings", fields)
        record.acknowledged.add((item, self._person, translation, rating))

    def leave(self) -> None:
        for browser in self._idle:
            browser.close()


def run_clicks(pupils: list[Pupil], record: Record, seconds: int, synonyms: bool, pace: int = 1) -> None:
    """Each pupil clicks every ``pace`` seconds.

    A click starts when it is due, even if the last one is unanswered, and is timed from then.
    """
    began, threads = time.perf_counter(), []
    for turn in range(seconds // pace):
        for pupil in sorted(pupils, key=lambda pupil: pupil.phase):
            due = began + (turn + pupil.phase) * pace
            time.sleep(max(0, due - time.perf_counter()))
            threads.append(threading.Thread(target=pupil.act, args=[record, turn, due, due + pace, synonyms]))
            threads[-1].start()
    for thread in threads:
        thread.join()


def teach(browser: Browser, record: Record, text: str, pair: str, pause: float) -> None:
    time.sleep(pause)
    with record.noting_errors():
        with record.timing("teacher: import a book"):
            driver.import_book(browser, text, pair)
        time.sleep(pause)
        with record.timing("teacher: list of texts"):
            # This request starts the count of the books' words, which goes on in the background.
            browser.get(attribute("<div hidden hx-get", browser.get("/").text), driver.HTMX)
        time.sleep(pause)
        with record.timing("teacher: ratings page"):
            browser.get("/ratings")
            browser.get("/ui/gold", driver.HTMX)
        for name, path in _EXPORTS.items():
            time.sleep(pause)
            with record.timing(f"teacher: {name}"):
                browser.get(path)
