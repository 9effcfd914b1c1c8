"""Adding the words of a file to a person's list: all of them, or none."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from webapp import limits
from webapp.errors import UserError
from webapp.languages.codes import code_or_name
from webapp.languages.installed import Languages
from webapp.languages.pair import Pair
from webapp.lexicon.spelling import composed
from webapp.spreadsheets.tables import MissingColumns, Record, located, records
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows
from webapp.study import lute
from webapp.study.cards import stamp
from webapp.study.vocabulary import check_word, place_in
from webapp.study.word_files import NEEDED, FiledWord, own_word
from webapp.text.headwords import headword_of
from webapp.text.tokens import Reading


class Summary(NamedTuple):
    added: int
    skipped: int


def _rows(data: bytes, name: str) -> tuple[list[Record], bool]:
    """The rows, and whether they are Lute's."""
    for needed in (NEEDED, lute.NEEDED):
        try:
            rows = list(islice(records(data, name, needed), limits.WORDS_FILE_ROWS + 1))
        except MissingColumns:
            continue
        if len(rows) > limits.WORDS_FILE_ROWS:
            raise UserError(
                "%(name)s has more than %(most)s rows. Split it.", name=name, most=limits.WORDS_FILE_ROWS
            )
        return rows, needed == lute.NEEDED
    raise UserError(
        "%(name)s needs the columns source, target and lemma, or term and language as in Lute.", name=name
    )


def _own_words(rows: list[Record], name: str) -> Iterator[tuple[int, FiledWord]]:
    code = cache(code_or_name)
    for line, row in rows:
        with located(name, line):
            yield line, own_word(row, code(row.get("source", "")), code(row.get("target", "")))


def _lute_words(
    rows: list[Record], name: str, target: str, chosen: Mapping[str, str]
) -> Iterator[tuple[int, FiledWord]]:
    names = {line: row.get("language", "").strip() for line, row in rows}
    if len(set(names.values())) > limits.WORDS_FILE_LANGUAGES:
        raise UserError(
            "%(name)s names more than %(most)s languages. Split it.",
            name=name,
            most=limits.WORDS_FILE_LANGUAGES,
        )
    codes = lute.language_codes(filter(None, names.values()), chosen)
    for line, row in rows:
        with located(name, line):
            if not names[line]:
                raise UserError("The language is missing. Fill it in.")
            if word := lute.lute_word(row, codes[names[line]], target):
                yield line, word


def _filed(word: FiledWord, pair: Pair | None, has_parent: bool) -> FiledWord:
    """With the headword under which the reader looks for it."""
    word = replace(
        word,
        lemma=composed(word.lemma),
        headword=composed(word.headword),
    )
    if pair and word.headword and has_parent:
        # The parent may be a variant spelling.
        pos = next(iter(pair.lexicon.classes(word.headword)), "")
        return replace(word, headword=headword_of(pair.lexicon, Reading(word.headword, pos)))
    if pair and not word.headword and len(word.lemma) <= limits.SAVED_WORD_CHARACTERS:
        tokens = list(pair.analyser.tokens(word.lemma))
        if len(tokens) == 1:
            reading = next((one for one in tokens[0].readings if one.pos == word.pos), tokens[0].readings[0])
            return replace(word, headword=headword_of(pair.lexicon, reading))
        if tokens and (unit := tokens[0].unit) and len(unit.spans) == len(tokens):
            return replace(word, headword=headword_of(pair.lexicon, unit.reading))
    return replace(word, headword=word.headword or word.lemma)


_INSERT = """INSERT INTO vocabulary (person, guid, source, target, headword, lemma, pos, translation,
    gloss, status, note, sentence, start, "end", created_at, known_at, card, due_at) VALUES {}"""


def _row(person: int, word: FiledWord, guid: str | None) -> tuple[object, ...]:
    said = (
        word.headword,
        word.lemma,
        word.pos,
        word.translation,
        word.gloss,
        word.status,
        word.note,
        word.sentence,
    )
    check_word(*said)
    # A known word without a date was not learned today, and stays out of the chart.
    dates = (word.created_at or now(), word.known_at if word.status == "known" else None)
    card = (word.card.to_json(), stamp(word.card.due)) if word.card else (None, None)
    place = place_in(word.sentence, word.start, word.end)
    return (person, guid or secrets.token_hex(8), word.source, word.target, *said, *place, *dates, *card)


def import_words(
    db: Database,
    languages: Languages,
    person: int,
    data: bytes,
    name: str,
    target: str,
    chosen: Mapping[str, str],
    pause: Callable[[], None] = lambda: None,
) -> Summary:
    """Words already in the list stay as they are. Lute needs ``target``, and ``chosen`` codes by name."""
    if len(data) > limits.WORDS_FILE_BYTES:
        raise UserError(
            "%(name)s is larger than %(most)s MB. Split it.", name=name, most=limits.WORDS_FILE_BYTES // 10**6
        )
    rows, is_lute = _rows(data, name)
    installed = languages.pairs()

    @cache
    def pair_for(source: str, target: str) -> Pair | None:
        if (source, target) in installed:
            return languages.pair(source, target)
        return languages.pair_from(source) if source in dict(installed) else None

    read = _lute_words(rows, name, target, chosen) if is_lute else _own_words(rows, name)
    # Tagging takes time, so it comes before the write lock.
    words = []
    for line, word in read:
        pause()
        words.append((line, _filed(word, pair_for(word.source, word.target), is_lute)))
    if is_lute:
        # An inflection with nothing of its own to say follows its headword's entry.
        entries = {(word.source, word.lemma) for _, word in words if word.lemma == word.headword}
        words = [
            (line, word)
            for line, word in words
            if word.translation or word.lemma == word.headword or (word.source, word.headword) not in entries
        ]
    new = []
    with writing(db):
        saved = db.execute(
            "SELECT guid, source, target, headword, translation, gloss FROM vocabulary WHERE person = ?",
            [person],
        ).fetchall()
        guids, keys = {row[0] for row in saved}, {row[1:] for row in saved}
        for line, word in words:
            if (key := (word.source, word.target, word.headword, word.translation, word.gloss)) not in keys:
                with located(name, line):
                    # A row copied in a spreadsheet has the guid of another, and Anki would keep only one.
                    new.append(_row(person, word, None if word.guid in guids else word.guid))
                keys.add(key)
                guids.add(word.guid)
        insert_rows(db, _INSERT, new)
    return Summary(len(new), len(rows) - len(new))
