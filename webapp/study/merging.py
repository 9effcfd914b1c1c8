"""Storing the words of a file beside those that a person has saved already."""

import secrets
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Literal

from sqlite_utils import Database

from webapp.store.database import now
from webapp.store.rows import insert_rows
from webapp.study.cards import stamp
from webapp.study.vocabulary import check_word, follow_senses, place_in, update_word
from webapp.study.word_files import NOTE_SEPARATOR, ImportedWord

# What happened to a row. "joined" means an inflection that adds nothing to its headword's entry, and so gets
# no entry of its own.
RowOutcome = Literal["added", "updated", "unchanged", "joined"]

_INSERT = """INSERT INTO vocabulary (person, guid, source, target, headword, lemma, pos, translation,
    gloss, status, note, sentence, start, "end", created_at, known_at, edited_at, card, due_at) VALUES {}"""


class Merger:
    """Works out the changes in memory, and ``save`` writes them. Use it inside one write transaction.

    With ``is_lute``, a row's status and note go into the entry that it matches. A row of any other table
    leaves that entry as it is, since the table may be an older export of the same list.
    """

    def __init__(self, db: Database, person: int, is_lute: bool) -> None:
        self._db, self._person, self._is_lute = db, person, is_lute
        self.outcomes: Counter[RowOutcome] = Counter()
        # Saved and new entries by guid, and their guids by language and headword.
        self._words: dict[str, ImportedWord] = {}
        self._under: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._senses: set[tuple[str, ...]] = set()
        self._ids: dict[str, int] = {}
        self._changed: set[str] = set()
        for id, guid, *fields in db.execute(
            """SELECT id, guid, source, target, lemma, translation, status, headword, pos, gloss, note
               FROM vocabulary WHERE person = ? ORDER BY id""",
            [person],
        ):
            self._ids[guid] = id
            self._remember(guid, ImportedWord(*fields))

    def merge(self, word: ImportedWord) -> None:
        _check(word)
        self.outcomes[self._merge_term(word) if self._is_lute else self._merge_row(word)] += 1

    def save(self) -> None:
        new = [_row(self._person, guid, word) for guid, word in self._words.items() if guid not in self._ids]
        insert_rows(self._db, _INSERT, new)
        changed = {guid: self._words[guid] for guid in self._changed}
        for guid, word in changed.items():
            if guid in self._ids:
                update_word(self._db, self._person, self._ids[guid], word.status, word.note)
        for source, headword in {(word.source, word.headword) for word in changed.values()}:
            if len(self._under[source, headword]) > 1:
                follow_senses(self._db, self._person, source, headword)

    def _merge_row(self, word: ImportedWord) -> RowOutcome:
        says_nothing = not (word.translation or word.note or word.gloss or word.card)
        has_senses = any(entry.translation for entry in self._family(word))
        is_there = _sense(word) in self._senses or (says_nothing and has_senses)
        return "unchanged" if is_there else self._add(word)

    def _merge_term(self, word: ImportedWord) -> RowOutcome:
        if same := self._entries_of(word):
            return self._update(same, word)
        if word.lemma == word.headword:
            return self._add(word)
        family = self._family(word)
        # An entry without a translation gives the status of the whole headword, so it cannot be added beside
        # other entries.
        if not family or (all(e.translation for e in (word, *family)) and _sense(word) not in self._senses):
            return self._add(word)
        if not (word.translation or word.note) and all(entry.status == word.status for entry in family):
            return "joined"
        # Under its parent, the term would lose its own spelling, status or note, so it becomes its own
        # headword.
        return self._merge_term(replace(word, headword=word.lemma))

    def _family(self, word: ImportedWord) -> list[ImportedWord]:
        return [self._words[guid] for guid in self._under[word.source, word.headword]]

    def _entries_of(self, word: ImportedWord) -> list[str]:
        """The guids of the entries that a term matches. A term with no translation matches every sense."""
        guids = [
            guid
            for guid in self._under[word.source, word.headword]
            if not word.translation or _has_sense(self._words[guid], word)
        ]
        spelled_alike = [guid for guid in guids if self._words[guid].lemma == word.lemma]
        # A headword also matches what was saved from one of its other forms.
        return spelled_alike or (guids if word.lemma == word.headword else [])

    def _update(self, guids: list[str], word: ImportedWord) -> RowOutcome:
        outcome: RowOutcome = "unchanged"
        for guid in guids:
            entry = self._words[guid]
            parts = [*entry.note.split(NOTE_SEPARATOR), *word.note.split(NOTE_SEPARATOR)]
            note = NOTE_SEPARATOR.join(dict.fromkeys(filter(None, parts)))
            if (merged := replace(entry, status=word.status, note=note)) != entry:
                _check(merged)
                self._words[guid] = merged
                self._changed.add(guid)
                outcome = "updated"
        return outcome

    def _add(self, word: ImportedWord) -> RowOutcome:
        # A row that was copied in a spreadsheet repeats a guid, and Anki would keep only one of the two.
        guid = word.guid if word.guid and word.guid not in self._words else secrets.token_hex(8)
        self._remember(guid, word)
        self._changed.add(guid)
        return "added"

    def _remember(self, guid: str, word: ImportedWord) -> None:
        self._words[guid] = word
        self._under[word.source, word.headword].append(guid)
        self._senses.add(_sense(word))


def _sense(word: ImportedWord) -> tuple[str, ...]:
    """The key that is unique among a person's entries."""
    return word.source, word.target, word.headword, word.translation, word.gloss


def _has_sense(entry: ImportedWord, term: ImportedWord) -> bool:
    """Whether an entry has a term's sense.

    A term without a gloss, as most from Lute are, matches any gloss.
    """
    return (entry.target, entry.translation) == (term.target, term.translation) and term.gloss in (
        "",
        entry.gloss,
    )


def _texts(word: ImportedWord) -> tuple[str, str, str, str, str, str, str, str]:
    return (
        word.headword,
        word.lemma,
        word.pos,
        word.translation,
        word.gloss,
        word.status,
        word.note,
        word.sentence,
    )


def _check(word: ImportedWord) -> None:
    check_word(*_texts(word))


def _row(person: int, guid: str, word: ImportedWord) -> tuple[object, ...]:
    # A known word without a date keeps none, so that the chart does not show it as learned today.
    dates = (word.created_at or now(), word.known_at if word.status == "known" else None, word.edited_at)
    card = (word.card.to_json(), stamp(word.card.due)) if word.card else (None, None)
    place = place_in(word.sentence, word.start, word.end)
    return (person, guid, word.source, word.target, *_texts(word), *place, *dates, *card)
