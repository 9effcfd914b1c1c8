"""Keeping dictionary corrections in the user's database."""

from sqlite_utils import Database

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.corrections import Correction
from ordvis.lexicon.model import WORD_CLASSES
from ordvis.lexicon.spelling import clean
from ordvis.lexicon.words import Word
from webapp.store.database import writing

_INSERT = "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?)"


def corrections_of(db: Database, source: str, target: str) -> tuple[Correction, ...]:
    sql = f"SELECT {', '.join(Correction._fields)} FROM corrections WHERE (source, target) = (?, ?)"
    return tuple(sorted(map(Correction._make, db.execute(sql, [source, target]))))


def add_correction(db: Database, source: str, target: str, word: Word, wrong: str, replacement: str) -> None:
    replacement = clean(replacement)
    if wrong and wrong not in (translation.text for translation in word.translations):
        raise UserError(
            "The entry no longer has the translation “%(wrong)s”. Reload the page to see the current entry.",
            wrong=wrong[:60],
        )
    if replacement:
        _check_length(replacement)
    with writing(db):
        db.execute(_INSERT, [source, target, word.lemma, word.pos, wrong, replacement])


def accept_translation(
    db: Database, source: str, target: str, lemma: str, pos: str, translation: str
) -> None:
    """Add a translation to the dictionary, which need not have the word. Doing it twice adds it once."""
    lemma, translation = clean(lemma), clean(translation)
    _check_length(translation)
    if not 0 < len(lemma) <= limits.WORD_CHARACTERS:
        raise UserError("A word or phrase can have at most %(most)s characters.", most=limits.WORD_CHARACTERS)
    if pos not in WORD_CLASSES:
        raise UserError("“pos” must be a UD tag such as NOUN, VERB, ADJ or ADV.")
    with writing(db):
        made = [c for c in corrections_of(db, source, target) if (c.lemma, c.pos) == (lemma, pos)]
        if not (made and made[-1].is_addition and made[-1].replacement == translation):
            db.execute(_INSERT, [source, target, lemma, pos, translation, translation])


def _check_length(translation: str) -> None:
    if not 0 < len(translation) <= limits.TRANSLATION_CHARACTERS:
        raise UserError(
            "A translation must have 1 to %(most)s characters.", most=limits.TRANSLATION_CHARACTERS
        )


def remove_correction(db: Database, correction: int) -> None:
    with writing(db):
        db.execute("DELETE FROM corrections WHERE id = ?", [correction])
