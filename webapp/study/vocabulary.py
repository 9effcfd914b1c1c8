"""The words that a person has saved, and what they know of each headword."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from sqlite_utils import Database

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from webapp import limits
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows

# In order of precedence: a headword's status is the first of these that any of its rows has.
STATUSES = ("learning", "known", "ignored")


@dataclass(frozen=True)
class SavedWord:
    id: int
    person: int
    guid: str
    source: str
    target: str
    headword: str
    lemma: str
    pos: str
    # Empty where the row is only a status for the whole headword.
    translation: str
    gloss: str
    status: str
    note: str
    sentence: str
    # Where the word is in the sentence.
    start: int
    end: int
    batch: str | None
    card: str | None
    due_at: str | None
    created_at: str
    known_at: str | None
    # When the text on its card last changed. None if it is as first saved.
    edited_at: str | None


COLUMNS = ", ".join(f'"{field.name}"' for field in fields(SavedWord))


def _check(status: str, note: str) -> None:
    if status not in STATUSES:
        raise UserError("A word's status must be learning, known or ignored.")
    _check_length(note, limits.NOTE_CHARACTERS)


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise UserError(
            "“%(start)s…” is too long. Use at most %(most)s characters.", start=text[:30], most=most
        )


def check_word(
    headword: str, lemma: str, pos: str, translation: str, gloss: str, status: str, note: str, sentence: str
) -> None:
    _check(status, note)
    if not (headword.strip() and lemma.strip()):
        raise UserError("The word is missing. Give the word to save.")
    for name in (headword, lemma, pos, translation):
        _check_length(name, engine_limits.SAVED_WORD_CHARACTERS)
    _check_length(gloss, limits.NOTE_CHARACTERS)
    _check_length(sentence, limits.SAVED_SENTENCE_CHARACTERS)


def place_in(sentence: str, start: int, end: int) -> tuple[int, int]:
    """The offsets if they fit the sentence, and otherwise (0, 0), which marks nothing."""
    return (start, end) if 0 <= start <= end <= len(sentence) else (0, 0)


def save_word(
    db: Database,
    person: int,
    *,
    source: str,
    target: str,
    headword: str,
    lemma: str,
    pos: str = "",
    translation: str = "",
    gloss: str = "",
    status: str = "learning",
    note: str = "",
    sentence: str = "",
    start: int = 0,
    end: int = 0,
) -> int:
    """Save a word, and return its id.

    Saving it again keeps the card's schedule, and keeps the note and sentence unless new ones are given.
    """
    check_word(headword, lemma, pos, translation, gloss, status, note, sentence)
    start, end = place_in(sentence, start, end)
    word = (person, source, target, headword, lemma, pos, translation, gloss)
    with writing(db):
        [(saved,)] = db.execute(
            """
            INSERT INTO vocabulary (person, source, target, headword, lemma, pos, translation, gloss,
                status, note, sentence, start, "end", created_at, known_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (person, source, headword, target, translation, gloss) DO UPDATE SET
                lemma = excluded.lemma,
                pos = coalesce(nullif(excluded.pos, ''), pos),
                status = excluded.status,
                note = coalesce(nullif(excluded.note, ''), note),
                sentence = coalesce(nullif(excluded.sentence, ''), sentence),
                start = iif(excluded.sentence = '', start, excluded.start),
                "end" = iif(excluded.sentence = '', "end", excluded."end"),
                edited_at = iif(
                    excluded.lemma = lemma AND excluded.note IN ('', note) AND (
                        excluded.sentence = ''
                        OR (excluded.sentence, excluded.start, excluded."end") = (sentence, start, "end")
                    ),
                    edited_at,
                    excluded.created_at
                ),
                batch = NULL,
                known_at = iif(excluded.status = 'known', coalesce(known_at, excluded.known_at), NULL)
            RETURNING id
            """,
            [*word, status, note, sentence, start, end, now(), now() if status == "known" else None],
        ).fetchall()
        follow_senses(db, person, source, headword)
    return int(saved)


def follow_senses(db: Database, person: int, source: str, headword: str) -> None:
    """Keep a headword's own status consistent with those of its senses.

    An entry without a translation is only a status for the whole word. Once the word has a sense, that entry
    is dropped. If it holds a note, a gloss or a card, it stays and takes the status of the senses.
    """
    words = words_under(db, person, source, headword)
    if not (of_senses := [word.status for word in words if word.translation]):
        return
    status = min(of_senses, key=STATUSES.index)
    for word in words:
        if not (word.translation or word.note or word.gloss or word.card):
            delete_word(db, person, word.id)
        elif not word.translation and word.status != status:
            _update(db, word.id, status, word.note)


def is_deleted(db: Database, id: int) -> bool:
    """Whether no entry has this id. Ids are never reused, so a repeated request finds the entry gone."""
    return not db.execute("SELECT 1 FROM vocabulary WHERE id = ?", [id]).fetchone()


def find_word(db: Database, person: int, id: int) -> SavedWord | None:
    row = db.execute(f"SELECT {COLUMNS} FROM vocabulary WHERE person = ? AND id = ?", [person, id]).fetchone()
    return SavedWord(*row) if row else None


def words_under(db: Database, person: int, source: str, headword: str) -> list[SavedWord]:
    rows = db.execute(
        f"SELECT {COLUMNS} FROM vocabulary WHERE person = ? AND source = ? AND headword = ? ORDER BY id",
        [person, source, headword],
    )
    return [SavedWord(*row) for row in rows]


def update_word(db: Database, person: int, id: int, status: str, note: str) -> None:
    """Change an entry. If it has no translation, a new status also applies to all the word's senses."""
    _check(status, note)
    with writing(db):
        if not (word := find_word(db, person, id)):
            return
        _update(db, id, status, note)
        if not word.translation and status != word.status:
            for sense in words_under(db, person, word.source, word.headword):
                _update(db, sense.id, status, sense.note)
        follow_senses(db, person, word.source, word.headword)


def _update(db: Database, id: int, status: str, note: str) -> None:
    db.execute(
        """UPDATE vocabulary SET status = :status, note = :note, batch = NULL,
               known_at = iif(:status = 'known', coalesce(known_at, :now), NULL),
               edited_at = iif(note = :note, edited_at, :now)
           WHERE id = :id""",
        {"status": status, "note": note, "now": now(), "id": id},
    )


def delete_word(db: Database, person: int, id: int) -> None:
    with writing(db):
        db.execute("DELETE FROM vocabulary WHERE person = ? AND id = ?", [person, id])


def statuses(db: Database, person: int, source: str, headwords: Iterable[str]) -> dict[str, str]:
    """The status of each headword. Headwords that are new to the person are left out."""
    rows = db.execute(
        "SELECT headword, status FROM vocabulary WHERE person = ? AND source = ?"
        " AND headword IN (SELECT value FROM json_each(?))",
        [person, source, json.dumps(list(set(headwords)))],
    )
    return dict(sorted(rows, key=lambda row: -STATUSES.index(row[1])))


def saved_spellings(db: Database, person: int, source: str, headwords: Iterable[str]) -> set[tuple[str, str]]:
    """Pairs of a headword and a spelling, in lower case, from which it was saved."""
    rows = db.execute(
        'SELECT headword, sentence, start, "end" FROM vocabulary WHERE person = ? AND source = ?'
        " AND headword IN (SELECT value FROM json_each(?))",
        [person, source, json.dumps(list(set(headwords)))],
    )
    return {(key, word) for key, sentence, start, end in rows for word in sentence[start:end].lower().split()}


def mark_known(db: Database, person: int, source: str, target: str, headwords: Mapping[str, str]) -> str:
    """Mark the new words among ``headwords`` as known, and return a batch id for undoing that.

    ``headwords`` maps each headword to its word class.
    """
    batch = secrets.token_hex(8)
    with writing(db):
        saved = statuses(db, person, source, headwords)
        insert_rows(
            db,
            "INSERT INTO vocabulary (person, source, target, headword, lemma, pos, status, batch,"
            " created_at, known_at) VALUES {}",
            [
                (person, source, target, headword, headword, pos, "known", batch, now(), now())
                for headword, pos in headwords.items()
                if headword not in saved and len(headword) <= engine_limits.SAVED_WORD_CHARACTERS
            ],
        )
    return batch


def undo_batch(db: Database, person: int, batch: str) -> list[str]:
    """Undo ``mark_known``, and return the headwords. Words that have been changed since are kept."""
    with writing(db):
        sql = "DELETE FROM vocabulary WHERE person = ? AND batch = ? RETURNING headword"
        return [headword for (headword,) in db.execute(sql, [person, batch])]
