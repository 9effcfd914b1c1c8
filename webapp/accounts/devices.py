"""The browser extensions and the phone that may act as a person. Each has a token that can be revoked."""

from typing import Literal, NamedTuple

from sqlite_utils import Database

from ordvis.errors import UserError
from webapp import limits
from webapp.accounts.tokens import digest, new_token
from webapp.store.database import now, writing

Kind = Literal["extension", "phone"]


class Device(NamedTuple):
    id: int
    name: str
    created_at: str


def add_device(db: Database, person: int, kind: Kind, name: str) -> str:
    """Add a device, and return its token, which cannot be looked up later. A new phone replaces the old."""
    token = new_token()
    with writing(db):
        if kind == "phone":
            remove_phone(db)
        elif len(devices_of(db, person, kind)) >= limits.EXTENSION_TOKENS:
            raise UserError(
                "You can have at most %(most)s tokens. Revoke one first.", most=limits.EXTENSION_TOKENS
            )
        row = [person, kind, " ".join(name.split())[: limits.NAME_CHARACTERS], digest(token), now()]
        db.execute("INSERT INTO devices VALUES (NULL, ?, ?, ?, ?, ?)", row)
    return token


def devices_of(db: Database, person: int, kind: Kind) -> list[Device]:
    sql = "SELECT id, name, created_at FROM devices WHERE person = ? AND kind = ? ORDER BY id"
    return [Device(*row) for row in db.execute(sql, [person, kind])]


def owner_of(db: Database, kind: Kind, token: str) -> int | None:
    row = db.execute(
        "SELECT person FROM devices WHERE kind = ? AND token_hash = ?", [kind, digest(token)]
    ).fetchone()
    return row[0] if row else None


def remove_device(db: Database, person: int, device: int) -> None:
    with writing(db):
        db.execute("DELETE FROM devices WHERE person = ? AND id = ?", [person, device])


def remove_phone(db: Database) -> None:
    with writing(db):
        db.execute("DELETE FROM devices WHERE kind = 'phone'")
