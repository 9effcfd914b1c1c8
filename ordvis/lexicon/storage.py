"""The read-only SQLite file that holds one or more dictionaries.

An entry's body is the JSON list [senses, gender, main forms, pronunciation], and a sense is [translations,
gloss, labels, example, patterns]. The pronunciation, and the example with the patterns, are left out when
they are empty. Version 1 never has them, and is still read. ``links`` leads from a form or variant to its
lemma, and ``translations`` is the reverse index.
"""

import dataclasses
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.lexicon.checksums import is_intact, write_checksum
from ordvis.lexicon.key_filter import KeyFilter
from ordvis.lexicon.model import VIA, Entry, Link, Record, Sense, Source
from ordvis.lexicon.open_files import Connection
from ordvis.lexicon.spelling import clean, fold
from ordvis.util.files import replacing

FORMAT_VERSION = 2
_ASKED_BEFORE_FILTERING, _LARGEST_FILTERED = 1_000, 100_000_000
_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE sources (id INTEGER PRIMARY KEY, about TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL, key TEXT NOT NULL, lemma TEXT NOT NULL,
    pos TEXT NOT NULL, body TEXT NOT NULL
);
CREATE INDEX entries_by_key ON entries (key);
CREATE TABLE links (
    key TEXT, lemma TEXT, pos TEXT, how TEXT, word TEXT, PRIMARY KEY (key, lemma, pos, how)
) WITHOUT ROWID;
CREATE TABLE translations (key TEXT, entry INTEGER, PRIMARY KEY (key, entry)) WITHOUT ROWID;
CREATE TABLE definitions (key TEXT NOT NULL, pos TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX definitions_by_key ON definitions (key);
"""


def write_dictionaries(path: Path, dictionaries: Iterable[tuple[Source, Iterable[Record]]]) -> int:
    """Write the file, whole or not at all, and return the number of entries."""
    total = 0
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as db:
        db.executescript(_SCHEMA)
        for number, (source, records) in enumerate(dictionaries):
            db.execute("INSERT INTO sources VALUES (?, ?)", (number, json.dumps(dataclasses.asdict(source))))
            for record in records:
                if isinstance(record, Link):
                    _insert_link(db, record)
                else:
                    total += _insert_entry(db, number, record)
        if not total:
            raise UserError("The dictionary has no entry with a translation, so nothing was installed.")
        db.commit()
        write_checksum(scratch)
    return total


def _insert_link(db: sqlite3.Connection, link: Link) -> None:
    word, lemma = clean(link.word), clean(link.lemma)
    if word and (word != lemma or link.how not in ("form", "pooled", "variant")):
        # A form is only ever looked up, so it needs no letter case.
        is_shown = link.how.startswith(("variant", VIA))
        row = (word.lower(), lemma, link.pos, link.how, word if is_shown else None)
        db.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?, ?)", row)


def _insert_entry(db: sqlite3.Connection, source: int, entry: Entry) -> bool:
    lemma = clean(entry.lemma)
    senses = [
        (
            texts,
            sense.gloss,
            sense.labels,
            *([sense.example, sense.patterns] if sense.example or sense.patterns else []),
        )
        for sense in entry.senses
        if (
            texts := [
                t for t in map(clean, sense.translations) if 0 < len(t) <= limits.TRANSLATION_CHARACTERS
            ]
        )
    ]
    if not 0 < len(lemma) <= limits.WORD_CHARACTERS:
        return False
    definitions = [clean(sense.gloss) for sense in entry.senses if sense.gloss and not sense.translations]
    for text in definitions:
        db.execute(
            "INSERT INTO definitions VALUES (?, ?, ?)",
            (fold(lemma), entry.pos, text[: limits.GLOSS_CHARACTERS]),
        )
    if not senses:
        return bool(definitions)
    fields = [senses, entry.gender, entry.main_forms, *filter(None, [entry.pronunciation])]
    body = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    row = (source, fold(lemma), lemma, entry.pos, body)
    number = db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    db.executemany(
        "INSERT OR IGNORE INTO translations VALUES (?, ?)",
        [(text.lower(), number) for texts, *_ in senses for text in texts],
    )
    for slot, form in enumerate(entry.main_forms):
        if form != "-":
            _insert_link(db, Link(form, lemma, entry.pos, f"main{slot}"))
    return True


def _sense(
    texts: list[str], gloss: str, labels: list[str], example: str = "", patterns: Iterable[str] = ()
) -> Sense:
    return Sense(tuple(texts), gloss, tuple(labels), example=example, patterns=tuple(patterns))


class ReadOnlyFile:
    """A SQLite file with a table of sources, which threads may share."""

    _version: int
    _damaged: str

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection = Connection(path)
        if self._query("PRAGMA user_version")[0][0] > self._version:
            raise UserError("%(path)s was installed by a newer Ordvis. Upgrade Ordvis to use it.", path=path)
        if is_intact(path) is False:
            raise UserError(self._damaged, path=path)
        self.sources = [Source(**self._parsed(row[0])) for row in self._query("SELECT about FROM sources")]

    def _parsed(self, body: str) -> Any:
        try:
            return json.loads(body)
        except (ValueError, TypeError) as error:
            raise UserError(self._damaged, path=self.path) from error

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.query(sql, values)
        except sqlite3.DatabaseError as error:
            raise UserError(self._damaged, path=self.path) from error

    def close(self) -> None:
        self._connection.close()


class DictionaryFile(ReadOnlyFile):
    _version = FORMAT_VERSION
    _damaged = translatable(
        "The dictionary file %(path)s is damaged. Remove the language pair and add it again."
    )

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._asked = count(1)
        self._key_filters: dict[str, KeyFilter] = {}

    def may_hold(self, key: str, kind: str = "keys") -> bool:
        """False only if the key is certainly not in the file.

        Most keys that the tagger asks for are missing. Once a file has been asked often, Bloom filters are
        built that rule most of them out without a query.
        """
        if key_filter := self._key_filters.get(kind):
            return key in key_filter
        if next(self._asked) == _ASKED_BEFORE_FILTERING and self.path.stat().st_size <= _LARGEST_FILTERED:
            entries, links = self._keys("entries"), self._keys("links")
            firsts = [key.partition(" ")[0] for key in chain(entries, links) if " " in key]
            self._key_filters = {
                "keys": KeyFilter(entries + links),
                "links": KeyFilter(links),
                "phrases": KeyFilter(firsts),
            }
        return True

    def _keys(self, table: str) -> list[str]:
        # The keys are fetched as one row, because fetching each of many rows would release the GIL to another
        # thread.
        [(keys,)] = self._query(f"SELECT group_concat(key, char(10)) FROM (SELECT DISTINCT key FROM {table})")
        return keys.split("\n") if keys else []

    def _entries(self, condition: str, *values: object) -> Iterator[tuple[Source, Entry]]:
        sql = f"SELECT source, lemma, pos, body FROM entries WHERE {condition} ORDER BY id"
        for source, lemma, pos, body in self._query(sql, *values):
            stored, gender, main_forms, *pronunciation = self._parsed(body)
            senses = tuple(_sense(*fields) for fields in stored)
            yield self.sources[source], Entry(lemma, pos, senses, gender, tuple(main_forms), *pronunciation)

    def entries(self, key: str) -> Iterable[tuple[Source, Entry]]:
        return self._entries("key = ?", key)

    @cached_property
    def has_definitions(self) -> bool:
        """Files from earlier releases lack the table."""
        has_table = self._query("SELECT 1 FROM sqlite_master WHERE name = 'definitions'")
        return bool(has_table and self._query("SELECT 1 FROM definitions LIMIT 1"))

    def definitions(self, key: str) -> list[tuple[str, str]]:
        """The part of speech and the text of each."""
        return self._query("SELECT pos, text FROM definitions WHERE key = ? ORDER BY rowid", key)

    def records(self) -> Iterator[Record]:
        """Everything in the file that no other dictionary induced."""
        edited = json.dumps([number for number, source in enumerate(self.sources) if not source.induced])
        yield from (entry for _, entry in self._entries("source IN (SELECT value FROM json_each(?))", edited))
        yield from (
            Link(*row) for row in self._query("SELECT coalesce(word, key), lemma, pos, how FROM links")
        )

    def links(self, key: str) -> list[Link]:
        if not self.may_hold(key, "links"):
            return []
        rows = self._query("SELECT coalesce(word, key), lemma, pos, how FROM links WHERE key = ?", key)
        return [Link(*row) for row in rows]

    def listers(self, translation: str) -> list[tuple[str, str]]:
        """The lemma and part of speech of each entry that has this translation."""
        sql = "SELECT lemma, pos FROM translations AS t JOIN entries ON id = entry WHERE t.key = ? LIMIT 200"
        return self._query(sql, translation.lower())

    def keys_from(self, prefix: str) -> list[str]:
        """The keys of lemmas and forms that are longer than ``prefix`` and begin with it."""
        if prefix.endswith(" ") and not self.may_hold(prefix.partition(" ")[0], "phrases"):
            return []
        within = "WHERE key > ?1 AND key < ?1 || char(1114111)"
        sql = f"SELECT key FROM entries {within} UNION SELECT key FROM links {within}"
        return [row[0] for row in self._query(sql, prefix)]

    def entry_count(self) -> int:
        return int(self._query("SELECT coalesce(max(id), 0) FROM entries")[0][0])

    def headwords(self) -> list[str]:
        return self._keys("entries")
