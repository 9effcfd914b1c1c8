"""Counting the words of whole texts in the background."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing

from ordvis.nlp.analyser import Analyser
from ordvis.nlp.tagger import default_tagger
from ordvis.pair import Pair
from ordvis.resources.installed import Languages
from ordvis.resources.stanza_models import load_tagger
from webapp.library.known_words import count_next_page
from webapp.library.texts import Text
from webapp.store.database import connect


class WordCounter:
    """Counts in one thread, which runs only while there is work.

    Each page's counts are saved at once, so the process can safely end at any time.
    """

    def __init__(self, languages: Languages, yield_to_requests: Callable[[], None]) -> None:
        self._languages, self._yield_to_requests = languages, yield_to_requests
        self._lock = threading.Lock()
        self._waiting: dict[int, Text] = {}
        self._is_running = False
        # The ids of texts whose count failed. They are not tried again until the server restarts.
        self.failed: set[int] = set()

    def count(self, text: Text) -> None:
        with self._lock:
            self._waiting[text.id] = text
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, name="counting", daemon=True).start()

    def _next(self) -> Text | None:
        """The shortest waiting text, so that an article does not wait for a book."""
        with self._lock:
            text = min(self._waiting.values(), key=lambda waiting: waiting.pages, default=None)
            self._is_running = text is not None
            return text

    def _run(self) -> None:
        analysers: dict[Pair, Analyser] = {}
        while text := self._next():
            try:
                has_more = self._step(text, analysers)
            except Exception:
                logging.getLogger(__name__).exception("The words of text %s could not be counted", text.id)
                self.failed.add(text.id)
                has_more = False
            if not has_more:
                with self._lock:
                    del self._waiting[text.id]

    def _step(self, text: Text, analysers: dict[Pair, Analyser]) -> bool:
        instance, pair = self._languages.instance, self._languages.pair(text.source, text.target)
        if pair not in analysers:
            # The pair's own analyser is not used, because a whole book would push the pages that people have
            # open out of its cache.
            tagger = load_tagger(instance, pair.source, pair.morphology) or default_tagger(pair.morphology)
            analysers[pair] = Analyser(tagger, pair.morphology)
        with closing(connect(instance)) as db:
            return count_next_page(db, text, analysers[pair], pair.lexicon, self._yield_to_requests)
