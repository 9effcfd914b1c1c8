"""Time Ordvis and Lute on German books of 100,000 words. See docs/reference/speed.md."""

import json
import random
import re
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean, median
from typing import Any

import click
import driver
from driver import Server
from peers import LUTE_VERSION, PAIR, Lute, Ordvis, Words, installed_lute

_WORDS, _BOOKS = 100_000, 5
_STARTS = 3
_TURNS, _PAGES_A_TURN = 6, 5
_HURRIED_PAGES = 30
_API_CLICKS_A_TURN = 50
_PAGES_CLICKED, _CLICKS_A_PAGE = 6, 20
_TARGETS = {
    "import": ("Import, on a server just started", 0.1),
    "warm import": ("Import of another book, later on", 0.1),
    "turn": ("Turn to the next page", 0.1),
    "page": ("Jump to a page not seen before", 0.1),
    "hurried page": ("The same, with no pause since the import", 0.25),
    "click": ("Click, after a pause on the page", 0.25),
    "encoder click": ("The same with the encoder", 0.25),
    "hurried click": ("Click, the moment the page arrives", 0.25),
    "api": ("API click on a sentence never seen", 0.2),
    "cold api": ("The same, on a server just started", 0.2),
    "start": ("Start until ready", 1.0),
}
_MEGABYTES = {"without the encoder": 300, "with the encoder": 700}
Peer = Ordvis | Lute


class SideBySide:
    def __init__(self, ordvis: Ordvis, lute: Lute, books: list[str]) -> None:
        self.ordvis, self.lute = ordvis, lute
        # The API is asked about the second book. Those after it are only imported.
        self.text, self.other_text, *self.later_books = books
        self.peers: tuple[Peer, ...] = (ordvis, lute)
        self.samples: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
        self.chance = random.Random(0)
        self.servers: dict[Peer, Server] = {}
        self.unseen: dict[Peer, list[int]] = {}
        self.clicked: set[tuple[Peer, str]] = set()
        self.panels: list[str] = []

    @contextmanager
    def timing(self, what: str, peer: Peer) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.samples[what, peer.name].append(1000 * (time.perf_counter() - began))

    def start_and_import(self, running: ExitStack, hurries: bool) -> None:
        for peer in self.peers:
            server = self.servers[peer] = running.enter_context(peer.server())
            self.samples["start", peer.name].append(1000 * server.start_seconds)
            peer.open_form(server.browser)
            with self.timing("import", peer):
                page = peer.import_book(server.browser, self.text)
            peer.words(page)
            # Every third page, so that none is the neighbour of one that was opened.
            numbers = range(4, peer.pages, 3)
            self.unseen[peer] = self.chance.sample(numbers, len(numbers))
            for _ in range(_HURRIED_PAGES if hurries else 0):
                with self.timing("hurried page", peer):
                    peer.open_page(server.browser, self.unseen[peer].pop())
            self.samples["import wait", peer.name].append(1000 * server.settle())

    def import_again(self, text: str) -> None:
        for peer, server in self.servers.items():
            peer.open_form(server.browser)
            with self.timing("warm import", peer):
                page = peer.import_book(server.browser, text)
            peer.words(page)
            server.settle()

    def open_pages(self) -> None:
        for _ in range(_TURNS):
            for peer, server in self.servers.items():
                for _ in range(_PAGES_A_TURN):
                    with self.timing("page", peer):
                        page = peer.open_page(server.browser, number := self.unseen[peer].pop())
                    self.samples["words", peer.name].append(len(peer.words(page)))
                # This pause stands for reading the page.
                server.settle()
                with self.timing("turn", peer):
                    peer.open_page(server.browser, number + 1)
                # What one does in the background must not slow the other down.
                server.settle()

    def click_through_api(self, what: str) -> None:
        """Each click is on a new sentence. Lute has no such call, so it takes its turns in the reader."""
        sentences = [s for s in re.split(r"(?<=[.!?])\s+", self.other_text) if 40 <= len(s) <= 250]
        unseen = iter(self.chance.sample(sorted(set(sentences)), _TURNS * _API_CLICKS_A_TURN))
        ours, theirs = self.servers[self.ordvis].browser, self.servers[self.lute].browser
        for _ in range(_TURNS):
            for sentence in islice(unseen, _API_CLICKS_A_TURN):
                start, end = self.chance.choice([word.span() for word in re.finditer(r"\w+", sentence)])
                fields = {"from": "de", "to": "en", "text": sentence, "start": start, "end": end}
                with self.timing(what, self.ordvis):
                    ours.post_json("/api/v1/rank", fields)
            words = self.lute.words(self.lute.open_page(theirs, self.unseen[self.lute].pop()))
            for path in self._unclicked(self.lute, words):
                with self.timing(what, self.lute):
                    self.lute.click(theirs, path)

    def click_words(self, what: str, waits: bool) -> None:
        for _ in range(_PAGES_CLICKED):
            for peer, server in self.servers.items():
                words = peer.words(peer.open_page(server.browser, self.unseen[peer].pop()))
                if waits:
                    self.samples[f"{what} wait", peer.name].append(1000 * server.settle())
                for path in self._unclicked(peer, words):
                    with self.timing(what, peer):
                        panel = peer.click(server.browser, path)
                    if peer is self.ordvis:
                        self.panels.append(panel)
                server.settle()

    def _unclicked(self, peer: Peer, words: Words) -> list[str]:
        paths: list[str] = []
        for word, path in self.chance.sample(words, len(words)):
            if len(paths) < _CLICKS_A_PAGE and (peer, word.lower()) not in self.clicked:
                self.clicked.add((peer, word.lower()))
                paths.append(path)
        return paths

    def weigh(self, what: str) -> None:
        """Peak memory, once Ordvis has also loaded what a longer session would."""
        browser = self.servers[self.ordvis].browser
        browser.get("/")
        browser.post("/ui/languages/suggest", {"text": self.text[-2_000:], "pair": "nn-en"})
        for path in [*filter(None, map(driver.synonyms_path, self.panels))][-20:]:
            self.samples["synonyms", "ordvis"].append(
                bool(driver.attribute("data-glance", browser.get(path).text))
            )
        for peer, server in self.servers.items():
            self.samples[what, peer.name].append(server.peak_megabytes())


def run(comparison: SideBySide, mirror: Path | None) -> None:
    driver.provide(comparison.ordvis.folder, PAIR, mirror)
    # Each one's first start makes its database and byte code, and is not timed.
    with comparison.ordvis.server(), comparison.lute.server() as lute:
        comparison.lute.set_up(lute.browser)
    for peer in comparison.peers:
        shutil.copytree(peer.folder, peer.folder.with_suffix(".empty"))
    for number in range(1, _STARTS + 1):
        for peer in comparison.peers:
            shutil.rmtree(peer.folder)
            shutil.copytree(peer.folder.with_suffix(".empty"), peer.folder)
        with ExitStack() as running:
            comparison.start_and_import(running, hurries=number < _STARTS)
            if number == _STARTS:
                comparison.open_pages()
                comparison.click_words("hurried click", waits=False)
                comparison.click_words("click", waits=True)
                comparison.click_through_api("api")
                comparison.weigh("without the encoder")
    # A server that has just started has looked up no word yet.
    with comparison.ordvis.server() as ordvis, comparison.lute.server() as lute:
        comparison.servers = {comparison.ordvis: ordvis, comparison.lute: lute}
        comparison.click_through_api("cold api")
    driver.provide(comparison.ordvis.folder, "encoder", mirror)
    with comparison.ordvis.server() as ordvis, comparison.lute.server() as lute:
        comparison.servers = {comparison.ordvis: ordvis, comparison.lute: lute}
        comparison.click_words("encoder click", waits=True)
        comparison.weigh("with the encoder")
        for book in comparison.later_books:
            comparison.import_again(book)


def results(comparison: SideBySide) -> dict[str, Any]:
    samples, times, memory = comparison.samples, {}, {}
    for what, (_, target) in _TARGETS.items():
        ours, theirs = median(samples[what, "ordvis"]), median(samples[what, "lute"])
        times[what] = {"ordvis_ms": ours, "lute_ms": theirs, "ratio": ours / theirs, "target": target}
        times[what] |= {"met": ours / theirs <= target, "samples": len(samples[what, "ordvis"])}
    for what, target in _MEGABYTES.items():
        (ours,), (theirs,) = samples[what, "ordvis"], samples[what, "lute"]
        memory[what] = {"ordvis_mb": ours, "lute_mb": theirs, "target_mb": target, "met": ours < target}
    return {
        "times": times,
        "memory": memory,
        "words_a_page": {peer.name: fmean(samples["words", peer.name]) for peer in comparison.peers},
        "import_wait_ms": samples["import wait", "ordvis"][-1],
        "page_wait_ms": median(samples["click wait", "ordvis"]),
        "encoder_wait_ms": median(samples["encoder click wait", "ordvis"]),
        "synonyms": {
            "asked": len(samples["synonyms", "ordvis"]),
            "found": sum(samples["synonyms", "ordvis"]),
        },
    }


def show(found: dict[str, Any]) -> None:
    print(f"{f'Medians, {_WORDS:,} words':40}   n     Ordvis  Lute {LUTE_VERSION}  Ratio  At most")
    for what, row in found["times"].items():
        print(
            f"{_TARGETS[what][0]:40}{row['samples']:4}{row['ordvis_ms']:8.1f} ms{row['lute_ms']:10.1f} ms"
            f"{row['ratio']:7.3f}{row['target']:9.2f}  {'met' if row['met'] else 'MISSED'}"
        )
    for what, row in found["memory"].items():
        print(
            f"{'Peak memory ' + what:44}{row['ordvis_mb']:8.0f} MB{row['lute_mb']:10.0f} MB"
            f"{row['target_mb']:13} MB  {'met' if row['met'] else 'MISSED'}"
        )
    print("Words a page: Ordvis {ordvis:.0f}, Lute {lute:.0f}.".format(**found["words_a_page"]))
    print("Lute's click opens a form, and looks nothing up. It has no encoder.")
    print(f"After the import, Ordvis spent {found['import_wait_ms']:.0f} ms of the pause looking up words.")
    print(
        "Preparing a page took {page_wait_ms:.0f} ms, and {encoder_wait_ms:.0f} with the encoder.".format(
            **found
        )
    )
    print(
        "Memory is after asking for synonyms of {asked} words; {found} had some.".format(**found["synonyms"])
    )


@click.command(help=__doc__)
@click.argument("text_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--lute", type=click.Path(exists=True, path_type=Path), help="A Python that has Lute.")
@click.option("--mirror", type=click.Path(exists=True, path_type=Path), help="As for ordvis add.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def main(text_file: Path, lute: Path | None, mirror: Path | None, as_json: bool) -> None:
    starts = [driver.first_words(text_file, number * _WORDS) for number in range(1, _BOOKS + 1)]
    books = [start[len(before) :] for before, start in pairwise(["", *starts])]
    with tempfile.TemporaryDirectory() as scratch:
        comparison = SideBySide(
            Ordvis(Path(scratch, "ordvis")),
            Lute(Path(scratch, "lute"), lute or installed_lute()),
            books,
        )
        for peer in comparison.peers:
            peer.folder.mkdir()
        run(comparison, mirror)
    if as_json:
        print(json.dumps(results(comparison), indent=2))
    else:
        show(results(comparison))


if __name__ == "__main__":
    main()
