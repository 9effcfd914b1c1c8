"""Which ratings a report or an export covers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    task: int | None = None
    pair: tuple[str, str] | None = None
    # Whether to include ratings made in the reader, where the ranking was visible.
    from_reader: bool = True

    def where(self) -> tuple[str, dict[str, object]]:
        """A condition on ``ratings JOIN items``, and its named values."""
        source, target = self.pair or (None, None)
        conditions = {
            # By item, so that a task also covers what was rated of its words elsewhere.
            "ratings.item IN (SELECT item FROM task_items WHERE task = :task)": self.task is not None,
            "items.source = :source AND items.target = :target": self.pair is not None,
            "ratings.place != 'reader'": not self.from_reader,
        }
        sql = " AND ".join(condition for condition, applies in conditions.items() if applies) or "1"
        return sql, {"task": self.task, "source": source, "target": target}


EVERYTHING = Selection()
