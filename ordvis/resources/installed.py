"""The pairs of one instance: what is bundled, what is installed, and opening each once."""

import gc
import re
import shutil
import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ordvis import paths
from ordvis.corpus.statistics import statistics_beside
from ordvis.corpus.table import open_table
from ordvis.encoder.runtime import Encoder
from ordvis.errors import UserError, translatable
from ordvis.lexicon.corrections import Correction
from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.open_files import remove_file, replacements_noticed
from ordvis.nlp.lang import language_for
from ordvis.pair import Models, Pair
from ordvis.ranking.rankers.learned import trained_rankers
from ordvis.resources import encoder_model
from ordvis.resources.bundled import DEFAULT_PAIR, bundled_files, bundled_lists, core_word_files
from ordvis.resources.changes import LastChange, announce_change
from ordvis.resources.codes import code_of_tag, language_code, pair_codes
from ordvis.resources.lemma_indexes import open_index
from ordvis.resources.monolingual import SynonymParts, synonym_pair
from ordvis.resources.stanza_models import load_tagger, model_stamp
from ordvis.resources.thesauri import own_file_name, thesaurus_files
from ordvis.resources.through_english import PivotParts, lexicon_of, pivot_pair

# An empty file in a pair's folder, which says that the pair goes through English.
THROUGH_ENGLISH_FILE = "through-english"
_FILES_OF_A_LANGUAGE = ("languages/{}-*", "languages/*-{}", "thesauri/{}", "tables/{}.*", "stanza/{}")


class _OpenPair(NamedTuple):
    pair: Pair
    # Equal for as long as the pair's files and corrections are the same.
    version: object
    # The instance's last change when the version was last compared.
    checked_at: tuple[bytes, int]


def _modified(files: Iterable[Path | None]) -> list[tuple[Path, int]]:
    return [(path, path.stat().st_mtime_ns) for path in files if path]


class Languages:
    def __init__(self, instance: Path) -> None:
        self.instance = instance
        self.own_models = instance / "rankers"
        self._last_change = LastChange(instance)
        self._open: dict[tuple[str, str], _OpenPair] = {}
        # Each pair has its own lock, so that no click waits while another pair is being opened.
        self._opening: dict[tuple[str, str], threading.Lock] = defaultdict(threading.Lock)
        self._encoder_lock = threading.Lock()
        self._encoder: tuple[int | None, Encoder | None] = None, None

    def corrections(self, source: str, target: str) -> tuple[Correction, ...]:
        """The engine keeps none. The app overrides this with those in its database."""
        return ()

    def texts_in(self, language: str) -> Iterable[str]:
        """The engine keeps none. The app overrides this with the pages of its library."""
        return ()

    def is_in_use(self, code: str) -> bool:
        return any(any(self.instance.glob(pattern.format(code))) for pattern in _FILES_OF_A_LANGUAGE)

    def code(self, typed: str) -> str:
        """The code of a language given by tag or name.

        An unknown code is accepted if it is already in use.
        """
        return language_code(typed, self.is_in_use)

    def pair_codes(self, name: str) -> tuple[str, str]:
        return pair_codes(name, self.is_in_use)

    def pairs(self) -> list[tuple[str, str]]:
        """Every pair that can be read. Listing them opens and compiles nothing."""
        return sorted({*bundled_lists(), *self.added_pairs()})

    def added_pairs(self) -> list[tuple[str, str]]:
        """The pairs for which the user has downloaded or imported a dictionary."""
        patterns = "languages/*/*.sqlite", f"languages/*/{THROUGH_ENGLISH_FILE}"
        names = {path.parent.name for pattern in patterns for path in self.instance.glob(pattern)}
        matches = filter(None, (re.fullmatch("([a-z]{2,3})-([a-z]{2,3})", name) for name in names))
        return sorted({(code_of_tag(match[1]), code_of_tag(match[2])) for match in matches})

    def _folder(self, source: str, target: str) -> Path:
        return self.instance / "languages" / f"{source}-{target}"

    def catalogue_file(self, source: str, target: str) -> Path:
        return self._folder(source, target) / "catalogue.sqlite"

    def system_file(self, source: str, target: str) -> Path:
        return self._folder(source, target) / "freedict.sqlite"

    def own_file(self, source: str, target: str, name: str) -> Path:
        return self._folder(source, target) / own_file_name(name)

    def goes_through_english(self, source: str, target: str) -> bool:
        return (self._folder(source, target) / THROUGH_ENGLISH_FILE).exists()

    def go_through_english(self, source: str, target: str) -> None:
        self._folder(source, target).mkdir(parents=True, exist_ok=True)
        (self._folder(source, target) / THROUGH_ENGLISH_FILE).touch()
        announce_change(self.instance)

    def dictionary_files(self, source: str, target: str) -> list[Path]:
        """The most trusted first: the user's own, the bundled starter, the catalogue's, the system's."""
        own, full = self.own_files(source, target), self.full_files(source, target)
        core = core_word_files(self.instance, source, target) if own or full else []
        return [*own, *bundled_files(self.instance, source, target), *core, *full]

    def own_files(self, source: str, target: str) -> list[Path]:
        return sorted(self._folder(source, target).glob("own-*.sqlite"))

    def full_files(self, source: str, target: str) -> list[Path]:
        files = self.catalogue_file(source, target), self.system_file(source, target)
        return [path for path in files if path.exists()]

    def removable_files(self, source: str, target: str) -> list[Path]:
        return sorted(self._folder(source, target).glob("*.sqlite"))

    def remove(self, source: str, target: str, file_name: str | None = None) -> None:
        """Remove one of a pair's files, or all of them. A bundled starter stays."""
        files = [path for path in self.removable_files(source, target) if file_name in (None, path.name)]
        marker = self._folder(source, target) / THROUGH_ENGLISH_FILE
        if file_name in (None, marker.name) and marker.exists():
            marker.unlink()
        elif not files:
            template = translatable("%(name)s is not installed.")
            if file_name is None and (source, target) in bundled_lists():
                template = translatable(
                    "%(name)s has only the starter dictionary, which is part of Ordvis and cannot be removed."
                )
            raise UserError(template, name=file_name or f"{source}-{target}")
        self._open.pop((source, target), None)
        for path in files:
            remove_file(path)
        announce_change(self.instance)
        if not (self.removable_files(source, target) or marker.exists()):
            shutil.rmtree(self._folder(source, target), ignore_errors=True)

    def own_table(self, language: str) -> Path:
        """Where a table built by the user goes. It takes the place of a bundled one."""
        return self.instance / "tables" / f"{language}.assoc"

    def table_file(self, language: str) -> Path | None:
        choices = (self.own_table(language), paths.DICTIONARIES / "tables" / f"{language}.assoc")
        return next(filter(Path.exists, choices), None)

    def can_rank(self, source: str, target: str) -> bool:
        pairs = self.pairs()
        if source != target:
            return (source, target) in pairs
        return any(source in pair for pair in pairs) or bool(thesaurus_files(self.instance, source))

    def pair(self, source: str, target: str) -> Pair:
        """The open pair. No file is touched, unless a process has announced a change since the last call."""
        codes = (source, target) if (source, target) in self._open else (self.code(source), self.code(target))
        if known := self.pair_if_open(*codes):
            return known
        last_change = self._latest_change()
        with self._opening[codes]:
            opened = self._synonyms(codes[0]) if codes[0] == codes[1] else self._translations(*codes)
            is_replaced = codes in self._open and self._open[codes].pair is not opened[0]
            self._open[codes] = _OpenPair(*opened, last_change)
        if is_replaced:
            # The old pair takes megabytes and has reference cycles, which a server seldom collects by itself.
            gc.collect()
        return opened[0]

    def pair_if_open(self, source: str, target: str) -> Pair | None:
        """Like ``pair``, but it never waits. It gives None if the pair must be opened or checked first."""
        known = self._open.get((source, target))
        return known.pair if known and known.checked_at == self._latest_change() else None

    def _latest_change(self) -> tuple[bytes, int]:
        return self._last_change.marker(), replacements_noticed()

    def _unchanged(self, source: str, target: str, version: object) -> Pair | None:
        known = self._open.get((source, target))
        return known.pair if known and known.version == version else None

    def _translations(self, source: str, target: str) -> tuple[Pair, object]:
        if self.goes_through_english(source, target):
            return self._through_english(source, target)
        dictionaries, table = self.dictionary_files(source, target), self.table_file(target)
        if not dictionaries:
            raise UserError(
                "There is no dictionary for %(pair)s. Add one on the Languages page, or with "
                "“ordvis add %(pair)s”.",
                pair=f"{source}-{target}",
            )
        corrections = self.corrections(source, target)
        index = open_index(self.instance, target)
        models = Models(
            encoder=self.shared_encoder(), rankers=trained_rankers(self.own_models), lemma_index=index
        )
        version = _modified([*dictionaries, table]), corrections, model_stamp(self.instance, source), models
        pair = self._unchanged(source, target, version) or Pair(
            language_for(source, self.instance),
            language_for(target, self.instance),
            lexicon_of(dictionaries, target, corrections),
            models._replace(table=open_table(table) if table else None),
            partial(load_tagger, self.instance, source),
        )
        return pair, version

    def _through_english(self, source: str, target: str) -> tuple[Pair, object]:
        pairs, direct = self.pairs(), self.dictionary_files(source, target)
        onward = [pair for pair in ((target, "en"), ("en", target)) if pair in pairs]
        if (source, "en") not in pairs or not onward:
            raise UserError(
                "%(pair)s goes through English, and a dictionary that it needs has been removed. Add it "
                "again on the Languages page, or with “ordvis add %(pair)s”.",
                pair=f"{source}-{target}",
            )
        english, corrections = self.pair(source, "en"), self.corrections(source, target)
        onward_files = [(_modified(self.dictionary_files(*pair)), self.corrections(*pair)) for pair in onward]
        version = english, onward_files, _modified(direct), corrections, open_index(self.instance, target)
        if unchanged := self._unchanged(source, target, version):
            return unchanged, version
        backward, forward = self.lexicon(target, "en"), self.lexicon("en", target)
        parts = PivotParts(target, english, backward, forward, direct, corrections)
        return pivot_pair(parts, self.instance), version

    def lexicon(self, source: str, target: str) -> Lexicon | None:
        """A pair's dictionaries without its tagger and tables."""
        files = self.dictionary_files(source, target)
        return lexicon_of(files, target, self.corrections(source, target)) if files else None

    def _synonyms(self, language: str) -> tuple[Pair, object]:
        parts = self.synonym_parts(language)
        files = _modified([*parts.dictionaries, *parts.thesauri, parts.table, parts.statistics])
        version = parts, files, model_stamp(self.instance, language)
        return self._unchanged(language, language, version) or synonym_pair(parts, self.instance), version

    def synonym_parts(self, language: str) -> SynonymParts:
        # A bundled pair comes first, so that adding another language changes nothing here.
        others = sorted(
            (pair for pair in self.pairs() if pair[0] != pair[1] and not self.goes_through_english(*pair)),
            key=lambda pair: (pair != DEFAULT_PAIR, pair not in bundled_lists(), pair[1] != "en"),
        )
        statistics = statistics_beside(self.own_table(language))
        return SynonymParts(
            language,
            next((self.pair(*pair) for pair in others if pair[0] == language), None),
            next((self.pair(*pair) for pair in others if pair[1] == language), None),
            self.dictionary_files(language, language),
            thesaurus_files(self.instance, language),
            self.corrections(language, language),
            self.table_file(language),
            statistics if statistics.exists() else None,
            self.shared_encoder(),
            trained_rankers(self.own_models),
        )

    def pair_from(self, source: str) -> Pair:
        """A pair whose tagger reads this language, into English if there is one."""
        targets = [target for language, target in self.pairs() if language == source]
        return self.pair(source, "en" if "en" in targets or not targets else targets[0])

    def remove_encoder(self) -> None:
        with self._encoder_lock:
            # Dropping the pairs frees the model's memory and closes its file of word vectors.
            self._open.clear()
            self._encoder = None, None
        encoder_model.remove(self.instance)

    def shared_encoder(self) -> Encoder | None:
        stamp = encoder_model.stamp(self.instance)
        with self._encoder_lock:
            if stamp != self._encoder[0]:
                self._encoder = stamp, None if stamp is None else Encoder(encoder_model.folder(self.instance))
            return self._encoder[1]
