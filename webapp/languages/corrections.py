"""Keeping dictionary corrections in the user's database."""

from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from webapp import limits
from webapp.errors import UserError
from webapp.lexicon.corrections import Correction
from webapp.lexicon.spelling import clean
from webapp.lexicon.words import Word
from webapp.store.database import connect, database_file, writing


def corrections_of(db: Database, source: str, target: str) -> tuple[Correction, ...]:
    sql = f"SELECT {', '.join(Correction._fields)} FROM corrections WHERE (source, target) = (?, ?)"
    return tuple(sorted(map(Correction._make, db.execute(sql, [source, target]))))


def stored_corrections(instance: Path, source: str, target: str) -> tuple[Correction, ...]:
    """For callers that rank without ever needing a database, and should not create one."""
    if not database_file(instance).exists():
        return ()
    with closing(connect(instance)) as db:
        return corrections_of(db, source, target) if db.table("corrections").exists() else ()


def add_correction(db: Database, source: str, target: str, word: Word, wrong: str, replacement: str) -> None:
    replacement = clean(replacement)
    if wrong and wrong not in (translation.text for translation in word.translations):
        raise UserError("The entry no longer has the translation “%(wrong)s”.", wrong=wrong[:60])
    if len(replacement) > limits.TRANSLATION_CHARACTERS:
        raise UserError(
            "A translation must have 1 to %(most)s characters.", most=limits.TRANSLATION_CHARACTERS
        )
    with writing(db):
        row = [source, target, word.lemma, word.pos, wrong, replacement]
        db.execute("INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def remove_correction(db: Database, correction: int) -> None:
    with writing(db):
        db.execute("DELETE FROM corrections WHERE id = ?", [correction])
