"""Work that makes later clicks and pages fast. It is done only while the server is idle."""

import logging
import threading
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from itertools import takewhile

from cachetools import TTLCache

from ordvis.nlp.segmentation import word_spans
from ordvis.pair import Pair
from ordvis.ranking.candidates import candidates_of
from ordvis.ranking.features.encoder import phrases_for
from ordvis.ranking.rankers.learned import WITH_ENCODER, strongest_kind
from webapp.library.texts import Text, page_bodies
from webapp.store.pool import Pool

# How many of a book's most common spellings are looked up in advance. Otherwise, half of the time that a page
# takes goes to looking up spellings for the first time.
_SPELLINGS = 14_000
# The spellings of a long book are looked up for this many pages at a time, about 100,000 words.
STRETCH_PAGES = 300
_STRETCHES_REMEMBERED, _MOST_WAITING = 8, 64
# Panels are prepared only while at most this many people have opened a page within this many seconds.
_FEW_READERS, _READING_SECONDS = 3, 300

# Work is an iterator, which does one short step each time that it is advanced.
Work = Iterator[object]


class Prefetcher:
    """Does the work in one thread, which runs only while there is work.

    It only fills caches, so the process can safely end at any time.
    """

    def __init__(self, connections: Pool, wait_until_idle: Callable[[], None]) -> None:
        self._connections, self._wait_until_idle = connections, wait_until_idle
        self._lock = threading.Lock()
        # The last one is done first.
        self._waiting: OrderedDict[Hashable, Work] = OrderedDict()
        self._stretches: deque[tuple[int, int, int]] = deque(maxlen=_STRETCHES_REMEMBERED)
        self._readers: TTLCache[int, bool] = TTLCache(_FEW_READERS + 1, _READING_SECONDS)
        self.thread: threading.Thread | None = None

    def add(self, name: Hashable, work: Work) -> None:
        """Put the work before all other work. It replaces any that has the same name."""
        with self._lock:
            self._waiting[name] = work
            self._waiting.move_to_end(name)
            if len(self._waiting) > _MOST_WAITING:
                self._waiting.popitem(last=False)
            if self.thread is None:
                self.thread = threading.Thread(target=self._run, name="prefetch", daemon=True)
                self.thread.start()

    def add_panels(self, person: int, work: Work) -> None:
        """Queue the rendering of a page's panels. It stops as soon as more than a few people are reading.

        A reader clicks about one word in ten, so a server with many readers would waste its time on the rest.
        """
        with self._lock:
            self._readers[person] = True
        if self._has_few_readers():
            self.add(person, takewhile(lambda _: self._has_few_readers(), work))

    def _has_few_readers(self) -> bool:
        with self._lock:
            return len(self._readers) <= _FEW_READERS

    def add_spellings(self, pair: Pair, text: Text, number: int) -> None:
        """Look up the spellings of the pages around this one, unless that was done lately."""
        first = number - (number - 1) % STRETCH_PAGES
        if (stretch := (id(pair), text.id, first)) not in self._stretches:
            self._stretches.append(stretch)
            self.add(stretch, self._look_up(pair, text, range(first, first + STRETCH_PAGES)))

    def add_page(self, pair: Pair, text: Text, number: int) -> None:
        self.add((text.id, number), self._tag(pair, text, number))

    def _bodies(self, text: Text, numbers: range) -> list[str]:
        with self._connections.connection() as db:
            return page_bodies(db, text, numbers)

    def _tag(self, pair: Pair, text: Text, number: int) -> Work:
        for body in self._bodies(text, range(number, number + 1)):
            yield from (pair.analyser.sentence(body, span) for span in pair.language.sentences(body))

    def _look_up(self, pair: Pair, text: Text, numbers: range) -> Work:
        bodies, counts = self._bodies(text, numbers), Counter[str]()
        while bodies:
            body = bodies.pop()
            counts.update(body[start:end] for start, end in word_spans(body))
            yield None
        for word, _ in counts.most_common(_SPELLINGS):
            options = pair.morphology.of(pair.morphology.spelling(word))
            yield [pair.lexicon.headword(option.lemma, option.pos) for option in options if option.is_listed]

    def _run(self) -> None:
        while True:
            self._wait_until_idle()
            with self._lock:
                if not self._waiting:
                    self.thread = None
                    return
                name, work = next(reversed(self._waiting.items()))
            if not _advanced(work):
                with self._lock:
                    if self._waiting.get(name) is work:
                        del self._waiting[name]


def _advanced(work: Work) -> bool:
    try:
        return any(True for _ in work)
    except Exception:
        # The page or the click will report the same error, if anyone asks for it.
        logging.getLogger(__name__).debug("A page could not be prepared", exc_info=True)
        return False


def encoding(pair: Pair, body: str) -> Work:
    """If it is in use, run the encoder over each sentence, and over its words' translations in one batch."""
    if not pair.encoder or strongest_kind(pair) != WITH_ENCODER:
        return
    for span in pair.language.sentences(body):
        yield pair.encoder.sentence(body[slice(*span)])
        phrases = []
        for token in pair.analyser.sentence(body, span):
            analyses = [*token.analyses, *([token.unit.analysis] if token.unit else [])]
            phrases += phrases_for(body[slice(*token.span)], candidates_of(pair, analyses, None))
        yield pair.encoder.phrases(phrases)
