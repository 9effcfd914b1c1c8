"""What reading adds to a person's vocabulary and to their count of words read."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlite_utils import Database

from ordvis.errors import UserError
from webapp.store.database import now, writing
from webapp.study.vocabulary import delete_word, save_word, statuses, update_word, words_under


@dataclass(frozen=True)
class Occurrence:
    """A word, and the sentence where it was met."""

    source: str
    target: str
    headword: str
    lemma: str
    pos: str
    sentence: str
    start: int
    end: int


def word_state(db: Database, person: int, source: str, target: str, headword: str) -> dict[str, Any]:
    """The headword's status and saved senses, as static/reader/words.js shows them."""
    return {
        "headword": headword,
        "status": statuses(db, person, source, [headword]).get(headword, "new"),
        "senses": [
            {"id": word.id, "translation": word.translation, "gloss": word.gloss, "note": word.note}
            for word in words_under(db, person, source, headword)
            if word.translation and word.target == target
        ],
    }


def save_sense(db: Database, person: int, occurrence: Occurrence, translation: str, gloss: str) -> None:
    if not (translation := " ".join(translation.split())):
        raise UserError("Type a translation to save with the word.")
    save_word(db, person, **asdict(occurrence), translation=translation, gloss=gloss)


def set_status(db: Database, person: int, occurrence: Occurrence, status: str) -> None:
    """Set the status of the headword and of all its saved senses."""
    with writing(db):
        words = words_under(db, person, occurrence.source, occurrence.headword)
        if status == "new":
            if any(word.translation or word.note for word in words):
                raise UserError(
                    "This word has a saved sense or a note. Remove those before you mark the word as new."
                )
            for word in words:
                delete_word(db, person, word.id)
        elif words:
            for word in words:
                update_word(db, person, word.id, status, word.note)
        else:
            save_word(db, person, **asdict(occurrence), status=status)


def record_page_read(db: Database, person: int, text: int, page: int, words: int) -> None:
    """A page counts once a day."""
    day = now().partition("T")[0]
    with writing(db):
        db.execute(
            "INSERT OR IGNORE INTO pages_read VALUES (?, ?, ?, ?, ?)", [person, day, text, page, words]
        )
