"""Ways in without a password: class codes, and one-time links for the first teacher and for resets."""

import secrets
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from webapp.accounts.members import checked_role
from webapp.accounts.tokens import days_from_now, digest, new_token
from webapp.store.database import now, writing

# No vowels, so a code spells no word, and nothing that looks like a digit. Ten letters give 43 bits.
_LETTERS = "BCDFGHJKMNPQRSTVWXYZ"
_CODE_LETTERS = 10
LINK_DAYS = 2
LinkKind = Literal["setup", "reset"]


@dataclass(frozen=True)
class Invitation:
    id: int
    code: str
    role: str


def invite(db: Database, role: str) -> str:
    """A class code, which anyone can join with until it is revoked."""
    code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LETTERS))
    db.execute(
        "INSERT INTO invitations (code, kind, role, created_at) VALUES (?, 'join', ?, ?)",
        [code, checked_role(role), now()],
    )
    return code


def invitations(db: Database) -> list[Invitation]:
    rows = db.execute("SELECT id, code, role FROM invitations WHERE kind = 'join' ORDER BY id DESC")
    return [Invitation(*row) for row in rows]


def find_invitation(db: Database, typed: str) -> Invitation | None:
    code = "".join(filter(str.isalnum, typed[:100])).upper()
    return next((found for found in invitations(db) if found.code == code), None)


def revoke(db: Database, invitation: int) -> None:
    db.execute("DELETE FROM invitations WHERE id = ? AND kind = 'join'", [invitation])


def new_link(db: Database, kind: LinkKind, person: int) -> str:
    """The token of a link that sets this person's password. It replaces any earlier one."""
    token = new_token()
    with writing(db):
        cancel_link(db, person)
        db.execute(
            "INSERT INTO invitations (code, kind, person, created_at, expires_at) VALUES (?, ?, ?, ?, ?)",
            [digest(token), kind, person, now(), days_from_now(LINK_DAYS)],
        )
    return token


def link_owner(db: Database, kind: LinkKind, token: str) -> int | None:
    row = db.execute(
        "SELECT person FROM invitations WHERE code = ? AND kind = ? AND expires_at > ?",
        [digest(token), kind, now()],
    ).fetchone()
    return row[0] if row else None


def cancel_link(db: Database, person: int) -> None:
    db.execute("DELETE FROM invitations WHERE person = ?", [person])
