"""One person's queue in a task: the items that come next, those already done, and their answers."""

import hashlib
from dataclasses import dataclass

from sqlite_utils import Database

from webapp.annotation.ratings import Showing
from webapp.annotation.tasks import Question, Task, raters_by_item
from webapp.store.database import writing


@dataclass(frozen=True)
class Queue:
    """One person's position in a task. Items are given by their ids."""

    # The items that the person has rated or skipped, oldest first.
    history: list[int]
    skipped: list[int]
    # The items still to be offered, in order.
    waiting: list[int]
    # The skipped items that still need raters.
    reopenable: list[int]
    # How many people have rated each item of the task.
    raters: dict[int, int]

    @property
    def rated(self) -> int:
        return len(self.history) - len(self.skipped)

    def before(self, item: int | None) -> int | None:
        earlier = self.history[: self.history.index(item)] if item in self.history else self.history
        return earlier[-1] if earlier else None

    def after(self, item: int) -> int | None:
        """The item after this one in the history, for someone who has gone back."""
        later = self.history[self.history.index(item) + 1 :] if item in self.history else []
        return later[0] if later else None


def queue_of(db: Database, task: Task, person: int) -> Queue:
    key = [task.id, person]
    sql = "SELECT item, skipped FROM queue_steps WHERE task = ? AND person = ? ORDER BY id"
    steps = dict(db.execute(sql, key).fetchall())
    begun = {item for (item,) in db.execute("SELECT item FROM ratings WHERE task = ? AND person = ?", key)}
    raters = raters_by_item(db, task)
    # A person may finish an item that they have begun, even if it has meanwhile got enough other raters.
    wanted = [item for item in raters if item in begun or len(raters[item]) < task.raters_wanted]
    wanted.sort(key=lambda item: (item not in begun, len(raters[item])))
    return Queue(
        history=list(steps),
        skipped=[item for item, skipped in steps.items() if skipped],
        waiting=[item for item in wanted if item not in steps],
        reopenable=[item for item in wanted if steps.get(item)],
        raters={item: len(people) for item, people in raters.items()},
    )


def showing_of(question: Question, task: Task, person: int) -> Showing:
    """The item with its candidates shuffled. The order differs between people, but is fixed for each."""
    seed = question.item.digest + f"{person}:".encode()
    shown = sorted(question.candidates, key=lambda text: hashlib.sha256(seed + text.encode()).digest())
    return Showing(question.item, question.lemma, question.pos, tuple(shown), "queue", task.id)


def answers_of(db: Database, person: int, item: int) -> dict[str, str]:
    """A person's ratings of an item, by translation.

    Those made in the reader are left out, since the ranking was visible there.
    """
    sql = "SELECT translation, rating FROM ratings WHERE item = ? AND person = ? AND place = 'queue'"
    return dict(db.execute(sql, [item, person]).fetchall())


def record_step(db: Database, task: Task, person: int, item: int, skipped: bool) -> None:
    """Record that an item was rated or skipped. It keeps its first place in the history."""
    sql = """
        INSERT INTO queue_steps (task, item, person, skipped)
        SELECT task, item, ?, ? FROM task_items WHERE task = ? AND item = ?
        ON CONFLICT (task, item, person) DO UPDATE SET skipped = excluded.skipped"""
    with writing(db):
        db.execute(sql, [person, skipped, task.id, item])


def offer_skipped_again(db: Database, task: Task, person: int) -> None:
    with writing(db):
        steps = [(task.id, person, item) for item in queue_of(db, task, person).reopenable]
        db.conn.executemany("DELETE FROM queue_steps WHERE task = ? AND person = ? AND item = ?", steps)
