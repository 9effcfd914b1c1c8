"""Login sessions. They are stored on the server, so that they can be revoked."""

from dataclasses import dataclass
from datetime import datetime

from sqlite_utils import Database

from webapp.accounts.tokens import days_from_now, digest, new_token
from webapp.store.database import now, writing

SESSION_DAYS = 30


@dataclass(frozen=True)
class Session:
    id: int
    person: int
    browser: str
    started: datetime


def _select(db: Database, where: str, value: object) -> list[Session]:
    rows = db.execute(
        f"SELECT id, person, browser, created_at FROM sessions "
        f"WHERE {where} AND created_at > ? ORDER BY id DESC",
        [value, days_from_now(-SESSION_DAYS)],
    )
    return [Session(id_, person, browser, datetime.fromisoformat(at)) for id_, person, browser, at in rows]


def start_session(db: Database, person: int, browser: str) -> str:
    """The new session's token."""
    token = new_token()
    with writing(db):
        db.execute("DELETE FROM sessions WHERE created_at <= ?", [days_from_now(-SESSION_DAYS)])
        db.execute(
            "INSERT INTO sessions (token_hash, person, browser, created_at) VALUES (?, ?, ?, ?)",
            [digest(token), person, browser[:200], now()],
        )
    return token


def find_session(db: Database, token: str) -> Session | None:
    return next(iter(_select(db, "token_hash = ?", digest(token))), None)


def sessions_of(db: Database, person: int) -> list[Session]:
    return _select(db, "person = ?", person)


def end_session(db: Database, person: int, session: int) -> None:
    db.execute("DELETE FROM sessions WHERE person = ? AND id = ?", [person, session])


def end_sessions(db: Database, person: int) -> None:
    """Log a person out everywhere. Extension tokens are revoked too, as any session could have made one."""
    db.execute("DELETE FROM devices WHERE person = ?", [person])
    db.execute("DELETE FROM sessions WHERE person = ?", [person])
