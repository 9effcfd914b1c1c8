"""Which ratings a report or an export covers."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    task: int | None = None
    pair: tuple[str, str] | None = None
    # Whether to include ratings made in the reader, where the ranking was visible.
    from_reader: bool = True
    # The ids of items to leave out, because their passages are private.
    withheld: frozenset[int] = frozenset()

    def where(self) -> tuple[str, dict[str, object]]:
        """A condition on ``ratings JOIN items``, and its named values."""
        sql, values = self.where_items()
        return sql if self.from_reader else f"{sql} AND ratings.place != 'reader'", values

    def where_items(self) -> tuple[str, dict[str, object]]:
        """The part of the condition of ``where`` that refers only to ``items``."""
        source, target = self.pair or (None, None)
        conditions = {
            # A task is matched by its items, so that it also covers ratings of them that were made elsewhere.
            "items.id IN (SELECT item FROM task_items WHERE task = :task)": self.task is not None,
            "items.source = :source AND items.target = :target": self.pair is not None,
            "items.id NOT IN (SELECT value FROM json_each(:withheld))": bool(self.withheld),
        }
        sql = " AND ".join(condition for condition, applies in conditions.items() if applies) or "1"
        withheld = json.dumps(list(self.withheld))
        return sql, {"task": self.task, "source": source, "target": target, "withheld": withheld}


EVERYTHING = Selection()
