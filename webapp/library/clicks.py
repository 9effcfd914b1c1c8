"""Which words the class looks up in assigned texts."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sqlite_utils import Database

from webapp.library.texts import Text
from webapp.store.database import writing


class WordClicks(NamedTuple):
    source: str
    target: str
    lemma: str
    pos: str
    # The translation that came first for the most people at their latest click. It is "" for a word that no
    # dictionary has.
    translation: str
    people: int
    clicks: int


def record_click(db: Database, person: int, text: Text, lemma: str, pos: str, translation: str) -> None:
    """Stores nothing for a private text or for a teacher."""
    with writing(db):
        db.execute(
            """INSERT INTO clicks SELECT text, id, ?, ?, ?, 1 FROM assignments, people
            WHERE text = ? AND id = ? AND role != 'teacher'
            ON CONFLICT (text, person, lemma, pos)
            DO UPDATE SET count = count + 1, translation = excluded.translation""",
            [lemma, pos, translation, text.id, person],
        )


def most_clicked(db: Database, text: Text | None = None) -> list[WordClicks]:
    """In one assigned text or in all. The words that most people needed come first."""
    rows = db.execute(
        """SELECT source, target, lemma, pos, person, translation, count
        FROM clicks JOIN assignments USING (text) JOIN texts ON texts.id = text
        JOIN people ON people.id = person
        WHERE role != 'teacher' AND deleted_at IS NULL AND text = coalesce(?, text) ORDER BY translation""",
        [text.id if text else None],
    )
    clicks: dict[tuple[str, str, str, str], Counter[int]] = defaultdict(Counter)
    shown: dict[tuple[str, str, str, str], Counter[str]] = defaultdict(Counter)
    for source, target, lemma, pos, person, translation, count in rows:
        clicks[source, target, lemma, pos][person] += count
        shown[source, target, lemma, pos][translation] += 1
    words = [
        WordClicks(*word, shown[word].most_common(1)[0][0], len(by_person), by_person.total())
        for word, by_person in clicks.items()
    ]
    return sorted(words, key=lambda word: (-word.people, -word.clicks, word.lemma))
