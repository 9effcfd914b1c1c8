"""Time a full instance against a nearly empty one, and import by size. See docs/reference/speed.md."""

import json
import random
import re
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import click
import driver
import history
from driver import Browser, attribute
from lesson import log_in

from webapp.library.paging import pages_of
from webapp.library.texts import add_book
from webapp.reading.prefetch import STRETCH_PAGES
from webapp.store.database import connect, migrate

_PAIR = "de-en"
_WORDS, _SAVED_WORDS, _RATINGS, _PUPILS = 1_000_000, 50_000, 1_000_000, 30
_PAGES, _CLICKS_A_PAGE, _CLICKS_A_RATING = 30, 6, 3
_TARGET = 1.3
_IMPORTS = (125_000, 250_000, 500_000, 1_000_000)
_OTHER_PAGES = {
    "texts": "/",
    "words": "/words",
    "words, searched": "/words?q=haus",
    "cards": "/words/cards",
    "ratings": "/ratings",
    "tasks": "/tasks",
    "task queue": "/tasks/1/rate",
    "task details": "/tasks/1",
    "class": "/class",
    "class words": "/class/words",
}
# These read every rating, so each is timed once.
_REPORTS = {"gold preview": "/ui/gold", "review": "/review", "conflicts": "/review/conflicts"}
_Result = TypeVar("_Result")


def _timed(times: list[float], work: Callable[[], _Result]) -> _Result:
    began = time.perf_counter()
    result = work()
    times.append(1000 * (time.perf_counter() - began))
    return result


def _clicks(page: str) -> list[str]:
    """The same words on the same page, in either instance."""
    return random.Random(0).sample([path for _, path in driver.word_paths(page)], _CLICKS_A_PAGE)


def _rate(browser: Browser, panel: str) -> None:
    translation = attribute("data-translation", panel) or "my own"
    fields = {"card": attribute("data-card", panel), "translation": translation, "rating": "good"}
    browser.post("/ui/ratings", fields)


def _add_book(instance: Path, pupils: int, chapters: list[str]) -> list[int]:
    migrate(instance)
    with closing(connect(instance)) as db:
        people = history.add_class(db, pupils, "de")
        add_book(db, people[0], "Book", [("", chapter) for chapter in chapters], *_PAIR.split("-"))
    return people


def fill(instance: Path, text: str, numbers: list[int]) -> None:
    people = _add_book(instance, _PUPILS, [text])
    # Only the app knows which passage a click stands for, so it stores the ratings of half the clicked words.
    with driver.ordvis(instance, "--classroom") as server, closing(log_in(server.port, "teacher")) as browser:
        browser.post("/texts/1/assign")
        for number in numbers:
            for path in _clicks(browser.get(f"/texts/1/{number}").text)[::2]:
                _rate(browser, browser.get(path).text)
    words = [word for word, _ in Counter(re.findall(r"[^\W\d_]+", text)).most_common(_SAVED_WORDS)]
    # A text may have fewer different words than that.
    words += [f"word {number}" for number in range(_SAVED_WORDS - len(words))]
    with closing(connect(instance)) as db:
        db.execute(
            """INSERT INTO ratings SELECT item, id, translation, rating, lemma, pos, shown, place, rated_at,
            task FROM ratings, people WHERE id != person"""
        )
        history.add_ratings(db, text, _PAIR, people, _RATINGS - db.table("ratings").count)
        history.add_words(db, people[0], _PAIR, words)
        history.add_clicks(db, 1, people[1:], words[:10_000])
        history.count_words(db, 1, words)


def _read(browser: Browser, number: int, what: str, name: str, times: dict[Any, list[float]]) -> None:
    page = _timed(times[what, name], partial(browser.get, f"/texts/1/{number}")).text
    for at, path in enumerate(_clicks(page)):
        panel = _timed(times["click", name], partial(browser.get, path, driver.HTMX)).text
        if at % _CLICKS_A_RATING == 0:
            _timed(times["rating", name], partial(_rate, browser, panel))


def measure(empty: Path, full: Path, file: Path) -> dict[str, Any]:
    text = driver.first_words(file, _WORDS)
    pages = list(pages_of(text))
    # The small book is the last whole stretch of the large one. No page read is the neighbour of another.
    before = (len(pages) // STRETCH_PAGES - 1) * STRETCH_PAGES
    _add_book(empty, 0, pages[before : before + STRETCH_PAGES])
    places = random.Random(0).sample(range(2, STRETCH_PAGES, 3), 2 * _PAGES)
    numbers = [before + place for place in places]
    fill(full, text, numbers)
    times: dict[Any, list[float]] = defaultdict(list)
    with (
        driver.ordvis(empty, "--classroom") as small,
        driver.ordvis(full, "--classroom") as big,
        closing(log_in(small.port, "teacher")) as in_small,
        closing(log_in(big.port, "teacher")) as in_big,
    ):
        in_small.post("/texts/1/assign")
        readers = [("empty", small, in_small, places), ("full", big, in_big, numbers)]
        for name, server, browser, listed in readers:
            for number in listed[:_PAGES]:
                _read(browser, number, "page, no pause", name, times)
            server.settle()
        for turn in range(_PAGES, 2 * _PAGES):
            # They take turns at going first.
            for name, _, browser, listed in readers[:: -1 if turn % 2 else 1]:
                _read(browser, listed[turn], "page", name, times)
        reading_peak = big.peak_megabytes()
        for name, path in [*_OTHER_PAGES.items()] * 3 + [*_REPORTS.items()]:
            _timed(times[name], partial(in_big.get, path))
        peak = big.peak_megabytes()
        books = {size: driver.first_words(file, size) for size in _IMPORTS}
        for size in _IMPORTS * 3:
            small.settle()
            _timed(times[size], partial(driver.import_book, in_small, books[size], _PAIR))
    times["start", "empty"], times["start", "full"] = [1000 * small.start_seconds], [1000 * big.start_seconds]
    ms = {key: median(values) for key, values in times.items()}
    return {
        "compared": {
            what: {"empty_ms": ms[what, "empty"], "full_ms": ms[what, "full"]}
            | {"ratio": ms[what, "full"] / ms[what, "empty"], "samples": len(times[what, "full"])}
            for what in ("page", "page, no pause", "click", "rating", "start")
        },
        "import_ms": {size: ms[size] for size in _IMPORTS},
        "other_ms": {name: ms[name] for name in _OTHER_PAGES | _REPORTS},
        "reading_peak_mb": reading_peak,
        "peak_mb": peak,
    }


def _status(ratio: float) -> str:
    return f"at most {_TARGET}: {'met' if ratio <= _TARGET else 'MISSED'}"


def show(found: dict[str, Any]) -> None:
    print(f"Full: a book of {_WORDS:,} words, {_SAVED_WORDS:,} saved words and {_RATINGS:,} ratings")
    print("Medians            n      Empty       Full  Ratio")
    for what, row in found["compared"].items():
        figures = "{samples:5}{empty_ms:8.1f} ms{full_ms:8.1f} ms{ratio:7.2f}".format(**row)
        print(f"{what:15}{figures}  {'' if what in ('rating', 'start') else _status(row['ratio'])}".rstrip())
    each = {size: 100_000 * ms / size for size, ms in found["import_ms"].items()}
    for size, ms in found["import_ms"].items():
        print(f"Import of {size:9,} words: {ms:6.0f} ms, {each[size]:.0f} ms for each 100,000")
    growth = each[_IMPORTS[-1]] / each[_IMPORTS[0]]
    print(f"A word of the largest takes {growth:.2f} times a word of the smallest; {_status(growth)}")
    print(f"Peak memory of the full instance while reading: {found['reading_peak_mb']:.0f} MB")
    print("Other pages of the full instance:")
    print(*(f"  {name:16}{ms:7.0f} ms" for name, ms in found["other_ms"].items()), sep="\n")
    print(f"Peak memory of the full instance, with these pages: {found['peak_mb']:.0f} MB")


@click.command(help=__doc__)
@click.argument("text_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--mirror", type=click.Path(exists=True, path_type=Path), help="As for ordvis add.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def main(text_file: Path, mirror: Path | None, as_json: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        driver.provide(empty, _PAIR, mirror)
        shutil.copytree(empty, full)
        found = measure(empty, full, text_file)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        show(found)


if __name__ == "__main__":
    main()
