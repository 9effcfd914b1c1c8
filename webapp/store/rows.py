"""Inserting many rows while other threads are busy."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from sqlite_utils import Database

# With up to 65 columns, this is within SQLite's 32,766 values for a statement.
_ROWS_A_STATEMENT = 500


def insert_rows(db: Database, sql: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert rows with a statement that contains ``VALUES {}``. Call this inside a write transaction.

    ``executemany`` lets other threads run after every row. On a busy server it would hold the write lock for
    a millisecond a row while it waits for its turn.
    """
    rest = iter(rows)
    while some := list(islice(rest, _ROWS_A_STATEMENT)):
        marks = f"({', '.join('?' * len(some[0]))})"
        db.conn.execute(sql.format(", ".join([marks] * len(some))), [*chain.from_iterable(some)])
