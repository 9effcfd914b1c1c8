"""Which word to review next, and when it comes back."""

from datetime import UTC, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler
from sqlite_utils import Database

from webapp.store.database import writing

NEW_CARDS_A_DAY = 20
# Fuzzing is off, so that the interval shown on a button is the one that the card gets.
_SCHEDULER = Scheduler(enable_fuzzing=False)
_CARDS = "FROM vocabulary WHERE person = ? AND status = 'learning' AND translation != ''"


def stamp(moment: datetime) -> str:
    """A time in the database's format, which can be compared as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def _midnight(moment: datetime, days_later: int = 0) -> datetime:
    return datetime.combine(moment.astimezone().date() + timedelta(days_later), time()).astimezone()


def _new_cards_left(db: Database, person: int, moment: datetime) -> int:
    begun: int = db.execute(
        """SELECT count(DISTINCT word) FROM reviews AS today WHERE person = :person AND reviewed_at >= :day
           AND NOT EXISTS (SELECT 1 FROM reviews WHERE word = today.word AND reviewed_at < :day)""",
        {"person": person, "day": stamp(_midnight(moment))},
    ).fetchone()[0]
    return max(0, NEW_CARDS_A_DAY - begun)


def due_words(db: Database, person: int, moment: datetime) -> list[int]:
    """The ids of the words to review: the longest overdue first, then today's new cards, newest first."""
    due = db.execute(f"SELECT id {_CARDS} AND due_at <= ? ORDER BY due_at, id", [person, stamp(moment)])
    new = db.execute(
        f"SELECT id {_CARDS} AND due_at IS NULL ORDER BY id DESC LIMIT ?",
        [person, _new_cards_left(db, person, moment)],
    )
    return [word for (word,) in (*due, *new)]


def next_due(db: Database, person: int, moment: datetime) -> datetime | None:
    """When the next card is due, given that none is due now. None if there are no cards at all."""
    first, new = db.execute(f"SELECT min(due_at), max(due_at IS NULL) {_CARDS}", [person]).fetchone()
    times = [first and datetime.fromisoformat(first), new and _midnight(moment, 1)]
    return min(filter(None, times), default=None)


def times_reviewed(db: Database, word: int) -> int:
    return int(db.execute("SELECT count(*) FROM reviews WHERE word = ?", [word]).fetchone()[0])


def _outcomes(db: Database, person: int, word: int, moment: datetime) -> dict[int, Card]:
    """The card after each grade. Empty if the word is not one of this person's cards."""
    if not (row := db.execute(f"SELECT card {_CARDS} AND id = ?", [person, word]).fetchone()):
        return {}
    card = Card.from_json(row[0]) if row[0] else Card(word)
    return {int(grade): _SCHEDULER.review_card(card, grade, moment.astimezone(UTC))[0] for grade in Rating}


def intervals(db: Database, person: int, word: int, moment: datetime) -> dict[int, timedelta]:
    return {grade: card.due - moment for grade, card in _outcomes(db, person, word, moment).items()}


def review(db: Database, person: int, word: int, grade: int, seen: int, moment: datetime) -> None:
    """Record a review. ``seen`` is ``times_reviewed`` at the time of showing, so a repeat is ignored."""
    with writing(db):
        card = _outcomes(db, person, word, moment).get(grade)
        if card is None or times_reviewed(db, word) != seen:
            return
        db.execute(
            "UPDATE vocabulary SET card = ?, due_at = ? WHERE id = ?", [card.to_json(), stamp(card.due), word]
        )
        db.execute(
            "INSERT INTO reviews (word, person, grade, reviewed_at) VALUES (?, ?, ?, ?)",
            [word, person, grade, stamp(moment)],
        )
