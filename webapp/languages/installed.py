"""The pairs of one instance: what is bundled, what is installed, and opening each once."""

import hashlib
import threading
from functools import cache
from pathlib import Path

from webapp import paths
from webapp.corpus.table import Table
from webapp.errors import UserError
from webapp.languages.codes import language_code, pair_codes
from webapp.languages.pair import Pair
from webapp.lexicon.formats import word_list
from webapp.lexicon.lookup import Lexicon
from webapp.lexicon.model import Source
from webapp.lexicon.storage import FORMAT_VERSION, DictionaryFile, write_dictionaries

STARTER = Source("Ordvis starter", "Written by a language model for Ordvis", "MIT", model_written=True)


def _bundled_list(source: str, target: str) -> Path:
    return paths.DICTIONARIES / f"{source}-{target}.tsv"


@cache
def _fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


class Languages:
    def __init__(self, instance: Path) -> None:
        self.instance = instance
        self._lock = threading.Lock()
        self._open: dict[tuple[str, str], tuple[object, Pair]] = {}

    def pairs(self) -> list[tuple[str, str]]:
        return sorted(pair_codes(path.stem) for path in paths.DICTIONARIES.glob("*-*.tsv"))

    def own_table(self, language: str) -> Path:
        """Where a table built by the user goes. It takes the place of a bundled one."""
        return self.instance / "tables" / f"{language}.assoc"

    def table_file(self, language: str) -> Path | None:
        choices = (self.own_table(language), paths.DICTIONARIES / "tables" / f"{language}.assoc")
        return next(filter(Path.exists, choices), None)

    def pair(self, source: str, target: str) -> Pair:
        """The open pair. It is opened anew when its files have changed, by any process."""
        source, target = language_code(source), language_code(target)
        with self._lock:
            dictionaries, table = self._starter(source, target), self.table_file(target)
            if not dictionaries:
                raise UserError("There is no dictionary for %(pair)s.", pair=f"{source}-{target}")
            stamp = [(path, path.stat().st_mtime_ns) for path in (*dictionaries, table) if path]
            if self._open.get((source, target), (None,))[0] != stamp:
                lexicon = Lexicon([DictionaryFile(path) for path in dictionaries])
                self._open[source, target] = (
                    stamp,
                    Pair(source, target, lexicon, Table(table) if table else None),
                )
            return self._open[source, target][1]

    def pair_from(self, source: str) -> Pair:
        """A pair whose tagger reads this language, into English if there is one."""
        targets = [target for language, target in self.pairs() if language == source]
        return self.pair(source, "en" if "en" in targets or not targets else targets[0])

    def _starter(self, source: str, target: str) -> list[Path]:
        """The bundled word list, compiled on first use."""
        listed = _bundled_list(source, target)
        if not listed.exists():
            return []
        compiled = self.instance / "cache" / f"{listed.stem}-{FORMAT_VERSION}-{_fingerprint(listed)}.sqlite"
        if not compiled.exists():
            write_dictionaries(compiled, [(STARTER, word_list.read(listed, source, target))])
        return [compiled]
