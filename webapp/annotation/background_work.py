"""Running work on many ratings in a child process, so that it does not slow everyone's clicks."""

import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from ordvis.util.child_process import in_child
from webapp.store.database import connect

# With fewer ratings than this, the work takes less time than starting a process.
MANY_RATINGS = 5_000
_Result = TypeVar("_Result")
# Only one child runs at a time, which limits their memory use.
_one_at_a_time = threading.Lock()


def run_in_child_if_large(
    instance: Path, work: Callable[..., _Result], *arguments: object, ratings: int = 0
) -> _Result:
    """Call ``work(db, *arguments)``, in a child process if there are many ratings.

    ``ratings`` is the number of ratings that the work adds to those in the database.
    """
    with closing(connect(instance)) as db:
        # The highest rowid is an upper bound on the number of ratings, and is faster than counting them.
        if ratings + db.execute("SELECT coalesce(max(rowid), 0) FROM ratings").fetchone()[0] < MANY_RATINGS:
            return work(db, *arguments)
    with _one_at_a_time:
        return in_child(partial(_connected, instance, work), *arguments)


def _connected(instance: Path, work: Callable[..., _Result], *arguments: object) -> _Result:
    with closing(connect(instance)) as db:
        return work(db, *arguments)
