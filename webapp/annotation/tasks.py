"""Rating tasks: a teacher's set of items, and how far the class has come with them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from webapp import limits
from webapp.annotation.ratings import Item, item_ids
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows


class Task(NamedTuple):
    id: int
    title: str
    raters_wanted: int
    is_open: bool


@dataclass(frozen=True)
class Question:
    """An item with the translations to rate. They are sorted, so that their order reveals no ranking."""

    item: Item
    lemma: str
    pos: str
    candidates: tuple[str, ...]


class Rater(NamedTuple):
    name: str
    rated: int
    skipped: int


def checked_settings(title: str, raters_wanted: int) -> tuple[str, int]:
    title = " ".join(title.split())
    if not 0 < len(title) <= engine_limits.TITLE_CHARACTERS:
        raise UserError(
            "A task's title must have 1 to %(most)s characters.", most=engine_limits.TITLE_CHARACTERS
        )
    if not 1 <= raters_wanted <= limits.TASK_RATERS:
        raise UserError("Raters per item must be a whole number from 1 to %(most)s.", most=limits.TASK_RATERS)
    return title, raters_wanted


def check_size(items: int) -> None:
    if items > limits.TASK_ITEMS:
        raise UserError(
            "That would be %(items)s items, but a task can have at most %(most)s. Make several tasks.",
            items=items,
            most=limits.TASK_ITEMS,
        )


def create_task(db: Database, title: str, raters_wanted: int, questions: Sequence[Question]) -> int:
    """Create a task, and return its id. If the newest task is identical, its id is returned instead."""
    settings = checked_settings(title, raters_wanted)
    check_size(len(questions))
    with writing(db):
        ids = item_ids(db, [question.item for question in questions])
        by_id = {ids[question.item]: question for question in questions}
        for newest in all_tasks(db)[:1]:
            if newest[1:] == (*settings, True) and questions_of(db, newest).keys() == by_id.keys():
                return newest.id
        task = add_task(db, *settings, is_open=True)
        rows = [
            (task, item, q.lemma, q.pos, json.dumps(sorted(q.candidates), ensure_ascii=False))
            for item, q in by_id.items()
        ]
        insert_rows(db, "INSERT INTO task_items VALUES {}", rows)
    return task


def add_task(db: Database, title: str, raters_wanted: int, is_open: bool, key: str = "") -> int:
    """Add an empty task, inside a write transaction. Its key, used in exports, is random unless given."""
    sql = "INSERT INTO tasks (title, raters_wanted, is_open, created_at) VALUES (?, ?, ?, ?)"
    task = int(db.execute(sql, [title, raters_wanted, is_open, now()]).lastrowid or 0)
    db.execute("INSERT INTO task_keys (task) VALUES (?)", [task])
    if key:
        db.execute("UPDATE task_keys SET key = ? WHERE task = ?", [key, task])
    return task


def all_tasks(db: Database) -> list[Task]:
    """Newest first."""
    rows = db.execute("SELECT id, title, raters_wanted, is_open FROM tasks ORDER BY id DESC")
    return [Task(number, title, wanted, bool(is_open)) for number, title, wanted, is_open in rows]


def find_task(db: Database, task_id: int) -> Task | None:
    return next((task for task in all_tasks(db) if task.id == task_id), None)


def questions_of(db: Database, task: Task) -> dict[int, Question]:
    """The task's questions by item id, in the order in which they were picked."""
    sql = """
        SELECT item, lemma, pos, candidates, source, target, passage, start, "end"
        FROM task_items JOIN items ON id = item WHERE task = ? ORDER BY task_items.rowid"""
    return {
        number: Question(Item(*item), lemma, pos, tuple(json.loads(candidates)))
        for number, lemma, pos, candidates, *item in db.execute(sql, [task.id])
    }


def change_task(db: Database, task: Task) -> None:
    values = [*checked_settings(task.title, task.raters_wanted), task.is_open, task.id]
    with writing(db):
        db.execute("UPDATE tasks SET title = ?, raters_wanted = ?, is_open = ? WHERE id = ?", values)


def delete_task(db: Database, task: Task) -> None:
    """Delete a task. Its ratings are kept."""
    with writing(db):
        db.execute("DELETE FROM tasks WHERE id = ?", [task.id])


def remove_item(db: Database, task: Task, item: int) -> None:
    with writing(db):
        db.execute("DELETE FROM task_items WHERE task = ? AND item = ?", [task.id, item])
        db.execute("DELETE FROM queue_steps WHERE task = ? AND item = ?", [task.id, item])


def raters_by_item(db: Database, task: Task) -> dict[int, set[int]]:
    """The people who have rated each item without seeing its ranking.

    Someone who rated only some of its translations does not count, unless they chose to go on to the next
    item.
    """
    items = db.execute("SELECT item FROM task_items WHERE task = ? ORDER BY rowid", [task.id])
    raters: dict[int, set[int]] = {item: set() for (item,) in items}
    sql = """
        SELECT t.item, r.person FROM task_items t JOIN ratings r ON r.item = t.item
        LEFT JOIN queue_steps s ON (s.task, s.item, s.person) = (t.task, t.item, r.person)
        WHERE t.task = ? AND r.place != 'reader' GROUP BY 1, 2
        HAVING s.skipped = 0
            OR sum(r.translation IN (SELECT value FROM json_each(t.candidates)))
                = json_array_length(t.candidates)"""
    for item, person in db.execute(sql, [task.id]):
        raters[item].add(person)
    return raters


def progress_by_rater(db: Database, task: Task) -> list[Rater]:
    """Every annotator with an account, and whoever else has rated, with those furthest along first."""
    rated = Counter(person for people in raters_by_item(db, task).values() for person in people)
    sql = """
        SELECT id, coalesce(name, pseudonym), password_hash IS NOT NULL AND role = 'annotator',
            (SELECT count(*) FROM queue_steps WHERE task = ? AND person = people.id AND skipped)
        FROM people"""
    raters = [
        Rater(name, rated[person], skipped)
        for person, name, is_annotator, skipped in db.execute(sql, [task.id])
        if is_annotator or rated[person] or skipped
    ]
    return sorted(raters, key=lambda rater: (-rater.rated, rater.name.casefold()))
