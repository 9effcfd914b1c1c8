"""The read-only SQLite file that holds a thesaurus.

A row of ``groups`` is one meaning as JSON: its words and their weights, its gloss and labels, and the numbers
of its related groups. ``members`` leads from a word to its groups, and ``forms`` from an irregular form to
its lemma.
"""

import dataclasses
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.lexicon.checksums import write_checksum
from ordvis.lexicon.model import RELATIONS, Entry, Link, Sense, Source
from ordvis.lexicon.storage import ReadOnlyFile
from ordvis.lexicon.synsets import Group, Member, ThesaurusRecord, weights
from ordvis.util.files import replacing

FORMAT_VERSION = 1
_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE sources (id INTEGER PRIMARY KEY, about TEXT NOT NULL);
CREATE TABLE groups (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE members (
    key TEXT, rank INTEGER, grp INTEGER, lemma TEXT, pos TEXT, PRIMARY KEY (key, rank, grp, lemma)
) WITHOUT ROWID;
CREATE TABLE forms (key TEXT, lemma TEXT, pos TEXT, PRIMARY KEY (key, lemma, pos)) WITHOUT ROWID;
"""
_INVERSE = {"hypernym": "hyponym", "hyponym": "hypernym"}
_DEEPEST = 20
# The order in which related groups are let into an entry, until it is full.
_WIDENING = (
    *((relation, 1) for relation in RELATIONS),
    *((relation, steps) for relation in ("hypernym", "hyponym") for steps in range(2, _DEEPEST + 1)),
)


def write_thesaurus(path: Path, source: Source, records: Iterable[ThesaurusRecord]) -> int:
    """Write the file, whole or not at all, and return the number of words that can be looked up."""
    groups, forms = [], []
    for record in records:
        if isinstance(record, Link):
            forms.append((record.word.lower(), record.lemma, record.pos))
        else:
            groups.append(_tidied(record))
    links = _links(groups)
    members = sorted(
        (member.word.lower(), member.rank, number, member.word, group.pos)
        for number, group in enumerate(groups)
        for member in group.members
        if member.filed
    )
    if not members or not (links or any(len(group.members) > 1 for group in groups)):
        raise UserError("The thesaurus has no word with a synonym, so nothing was installed.")
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
    bodies = (
        encode(([m.word for m in group.members], chances, group.gloss, group.labels, links.get(number, {})))
        for number, (group, chances) in enumerate(zip(groups, weights(groups), strict=True))
    )
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as db:
        db.executescript(_SCHEMA)
        db.execute("INSERT INTO sources VALUES (0, ?)", (json.dumps(dataclasses.asdict(source)),))
        db.executemany("INSERT INTO groups VALUES (?, ?)", enumerate(bodies))
        db.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?)", members)
        db.executemany("INSERT OR IGNORE INTO forms VALUES (?, ?, ?)", forms)
        db.commit()
        write_checksum(scratch)
    return len({member[0] for member in members})


def _tidied(group: Group) -> Group:
    """The group with each word once. A word listed both with and without a label is kept without it."""
    kept: dict[str, Member] = {}
    for member in group.members:
        if 0 < len(member.word) <= limits.WORD_CHARACTERS and (
            member.word not in kept or kept[member.word].marked
        ):
            kept[member.word] = member
    return group if len(kept) == len(group.members) else group._replace(members=list(kept.values()))


def _links(groups: Sequence[Group]) -> dict[int, dict[str, list[int]]]:
    """Each group's links, by group number. Inverse links are added, and links to missing groups dropped."""
    numbers = {group.id: number for number, group in enumerate(groups)}
    found: dict[tuple[int, str, int], None] = {}
    for number, group in enumerate(groups):
        for relation, name in group.links:
            if (other := numbers.get(name, number)) != number:
                found[number, "hypernym" if relation == "instance" else relation, other] = None
                if relation in _INVERSE:
                    found[other, _INVERSE[relation], number] = None
    links: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for number, relation, other in found:
        links[number].setdefault(relation, []).append(other)
    return links


class _Stored(NamedTuple):
    words: list[str]
    weights: list[float]
    gloss: str
    labels: list[str]
    links: dict[str, list[int]]

    def sense(self, relation: str = "", steps: int = 0) -> Sense:
        return Sense(tuple(self.words), self.gloss, tuple(self.labels), relation, steps, tuple(self.weights))


class ThesaurusFile(ReadOnlyFile):
    """A dictionary whose translations are words of the same language."""

    _version = FORMAT_VERSION
    _damaged = translatable("The thesaurus file %(path)s is damaged. Delete it, and add the thesaurus again.")

    def _groups(self, numbers: Iterable[int]) -> dict[int, _Stored]:
        sql = "SELECT id, body FROM groups WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._query(sql, json.dumps(list(numbers)))
        return {number: _Stored(*self._parsed(body)) for number, body in rows}

    def may_hold(self, key: str) -> bool:
        return True

    def entries(self, key: str) -> Iterator[tuple[Source, Entry]]:
        meanings = defaultdict(list)
        sql = "SELECT lemma, pos, grp FROM members WHERE key = ? ORDER BY rank, grp"
        for lemma, pos, number in self._query(sql, key):
            meanings[lemma, pos].append(number)
        for (lemma, pos), numbers in meanings.items():
            yield self.sources[0], Entry(lemma, pos, self._senses(numbers))

    def _senses(self, meanings: list[int]) -> tuple[Sense, ...]:
        """Each meaning, followed by the groups related to it.

        Related groups are added to all meanings one step at a time, until the entry is full.
        """
        groups = self._groups(meanings)
        senses = {meaning: [groups[meaning].sense()] for meaning in meanings}
        words = {word for group in groups.values() for word in group.words}
        seen = {(meaning, meaning) for meaning in meanings}
        edge = {relation: [(meaning, meaning) for meaning in meanings] for relation in RELATIONS}
        for relation, steps in _WIDENING:
            onward = ((m, n) for m, last in edge[relation] for n in groups[last].links.get(relation, ()))
            edge[relation] = [step for step in dict.fromkeys(onward) if step not in seen][
                : limits.THESAURUS_ENTRY_WORDS
            ]
            if unread := {number for _, number in edge[relation]} - groups.keys():
                groups |= self._groups(unread)
            seen.update(edge[relation])
            for meaning, number in edge[relation]:
                if len(words) < limits.THESAURUS_ENTRY_WORDS and groups[number].words:
                    words.update(groups[number].words)
                    senses[meaning].append(groups[number].sense(relation, steps))
            if len(words) >= limits.THESAURUS_ENTRY_WORDS:
                break
        order = ("", *RELATIONS)
        return tuple(
            sense
            for found in senses.values()
            for sense in sorted(found, key=lambda s: order.index(s.relation))
        )

    def links(self, key: str) -> list[Link]:
        return [Link(*row) for row in self._query("SELECT key, lemma, pos FROM forms WHERE key = ?", key)]

    def listers(self, translation: str) -> list[tuple[str, str]]:
        """The word's own synonyms, which in turn have it as theirs."""
        rows = self._query("SELECT grp, pos FROM members WHERE key = ?", translation.lower())
        groups = self._groups(number for number, _ in rows)
        return list(dict.fromkeys((word, pos) for number, pos in rows for word in groups[number].words))

    def keys_from(self, prefix: str) -> list[str]:
        within = "WHERE key > ?1 AND key < ?1 || char(1114111)"
        sql = f"SELECT key FROM members {within} UNION SELECT key FROM forms {within}"
        return [row[0] for row in self._query(sql, prefix)]

    def headwords(self) -> list[str]:
        return [row[0] for row in self._query("SELECT DISTINCT key FROM members")]


class SynsetsAlone(ThesaurusFile):
    """A thesaurus without related groups. Tagging looks up every word of a sentence and needs none."""

    def _senses(self, meanings: list[int]) -> tuple[Sense, ...]:
        groups = self._groups(meanings)
        return tuple(groups[meaning].sense() for meaning in meanings)
