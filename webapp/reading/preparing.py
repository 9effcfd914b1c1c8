"""Using the pauses in reading to get ready for the pages to come."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator

from webapp.languages.pair import Pair
from webapp.library.texts import Text, page_sample
from webapp.store.pool import Pool
from webapp.text.words import sentence_spans, word_spans

# Half the time that a page takes goes to looking up spellings for the first time.
_SPELLINGS, _PAGES_SAMPLED = 12_000, 300
_BOOKS_REMEMBERED, _MOST_WAITING = 8, 64

# Each item is one short step.
_Work = Iterator[object]


class Preparer:
    """One thread, which lives only while there is work. It only fills caches, so it may die at any time."""

    def __init__(self, connections: Pool, wait_for_pause: Callable[[], None]) -> None:
        self._connections, self._wait_for_pause = connections, wait_for_pause
        self._lock = threading.Lock()
        # The latest comes first.
        self._waiting: deque[_Work] = deque(maxlen=_MOST_WAITING)
        self._books: deque[tuple[int, int]] = deque(maxlen=_BOOKS_REMEMBERED)
        self.thread: threading.Thread | None = None

    def prepare(self, pair: Pair, text: Text, next_page: str) -> None:
        with self._lock:
            if (id(pair), text.id) not in self._books:
                self._books.append((id(pair), text.id))
                self._waiting.appendleft(self._look_up_spellings(pair, text))
            self._waiting.appendleft(
                pair.analyser.sentence(next_page, span) for span in sentence_spans(next_page, pair.source)
            )
            if self.thread is None:
                self.thread = threading.Thread(target=self._run, name="preparing", daemon=True)
                self.thread.start()

    def _look_up_spellings(self, pair: Pair, text: Text) -> _Work:
        with self._connections.lent() as db:
            bodies = page_sample(db, text, _PAGES_SAMPLED)
        counts = Counter[str]()
        while bodies:
            body = bodies.pop()
            counts.update(body[start:end] for start, end in word_spans(body))
            yield None
        for word, _ in counts.most_common(_SPELLINGS):
            yield pair.options.of(pair.options.spelling(word))

    def _run(self) -> None:
        while True:
            self._wait_for_pause()
            with self._lock:
                if not self._waiting:
                    self.thread = None
                    return
                work = self._waiting[0]
            if not _advanced(work):
                with self._lock:
                    if work in self._waiting:
                        self._waiting.remove(work)


def _advanced(work: _Work) -> bool:
    try:
        return any(True for _ in work)
    except Exception:
        # The page itself will report it, if it is ever opened.
        logging.getLogger(__name__).debug("A page could not be prepared", exc_info=True)
        return False
