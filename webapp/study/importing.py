"""Adding the words of a file to a person's list: all of them, or none."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.errors import UserError
from ordvis.pair import Pair
from ordvis.resources.codes import language_code
from ordvis.resources.installed import Languages
from ordvis.spreadsheets.tables import MissingColumns, Record, located, records
from ordvis.util.progress import Report
from webapp import limits
from webapp.store.database import writing
from webapp.study import lute
from webapp.study.headwords import with_headword
from webapp.study.merging import Merger
from webapp.study.word_files import NEEDED, TIMES, ImportedWord, own_word, restore_times


class WordsImportSummary(NamedTuple):
    """The counts of an import.

    Each row is in one of the first five. See merging.RowOutcome for four of them.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    joined: int = 0
    # Terms with status 0 in Lute, which only occurred in a text. They are not imported.
    unmarked: int = 0
    unclear_dates: int = 0


def _rows(data: bytes, name: str, encoding: str | None) -> tuple[list[Record], bool]:
    """The rows, and whether they are Lute's."""
    for needed in (NEEDED, lute.NEEDED):
        try:
            rows = list(islice(records(data, name, needed, encoding), limits.WORDS_FILE_ROWS + 1))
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


def _own_words(rows: list[Record], name: str) -> Iterator[tuple[int, ImportedWord]]:
    code = cache(language_code)
    for line, row in rows:
        with located(name, line):
            yield line, own_word(row, code(row.get("source", "")), code(row.get("target", "")))


def _lute_words(
    rows: list[Record], name: str, target: str, chosen: Mapping[str, str]
) -> Iterator[tuple[int, ImportedWord]]:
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


def import_words(
    db: Database,
    languages: Languages,
    person: int,
    data: bytes,
    name: str,
    target: str,
    chosen: Mapping[str, str],
    report: Report = lambda *_: None,
    encoding: str | None = None,
) -> WordsImportSummary:
    """Import a file.

    For one from Lute, ``target`` and ``chosen`` give the languages that it leaves unclear.
    """
    if len(data) > limits.WORDS_FILE_BYTES:
        raise UserError(
            "%(name)s is larger than %(most)s MB. Split it.", name=name, most=limits.WORDS_FILE_BYTES // 10**6
        )
    rows, is_lute = _rows(data, name, encoding)
    unclear_dates = sum(restore_times(rows, name, column) for column in (lute.TIMES if is_lute else TIMES))
    installed = languages.pairs()

    @cache
    def pair_for(source: str, target: str) -> Pair | None:
        if (source, target) in installed:
            return languages.pair(source, target)
        return languages.pair_from(source) if source in dict(installed) else None

    read = _lute_words(rows, name, target, chosen) if is_lute else _own_words(rows, name)
    # Tagging is slow, so it is done before the write lock is taken.
    words: list[tuple[int, ImportedWord]] = []
    for line, word in read:
        report("read", len(words), len(rows))
        words.append((line, with_headword(word, pair_for(word.source, word.target), is_lute)))
    with writing(db):
        merger = Merger(db, person, is_lute)
        # Headwords are merged first, because what happens to one of Lute's inflections depends on its
        # headword's entry.
        for line, word in sorted(words, key=lambda row: is_lute and row[1].lemma != row[1].headword):
            with located(name, line):
                merger.merge(word)
        merger.save()
    return WordsImportSummary(
        **{str(name): count for name, count in merger.outcomes.items()},
        unmarked=len(rows) - len(words),
        unclear_dates=unclear_dates,
    )
