"""Class codes, and the one-time links that set up the first teacher or reset a password."""

import secrets
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from webapp.accounts.members import checked_role
from webapp.accounts.tokens import days_from_now, digest, new_token
from webapp.store.database import now, writing

# There are no vowels, so that a code spells no word, and no letters that look like digits. Ten letters give
# 43 bits.
_LETTERS = "BCDFGHJKMNPQRSTVWXYZ"
_CODE_LETTERS = 10
LINK_DAYS = 2
LinkKind = Literal["setup", "reset"]


@dataclass(frozen=True)
class Invitation:
    id: int
    code: str
    role: str


def invite(db: Database, role: str, maker: int | None = None, form_key: str | None = None) -> str:
    """Create a class code, with which anyone can join until it is revoked.

    The same ``form_key`` and role give the same code again, so sending a form twice makes one invitation.
    """
    form_digest = digest(f"{checked_role(role)} {form_key or new_token()}")
    with writing(db):
        if made := db.execute("SELECT code FROM invitations WHERE form_digest = ?", [form_digest]).fetchone():
            return str(made[0])
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LETTERS))
        db.execute(
            "INSERT INTO invitations (code, kind, role, maker, form_digest, created_at) "
            "VALUES (?, 'join', ?, ?, ?, ?)",
            [code, role, maker, form_digest, now()],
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


def new_link(
    db: Database, kind: LinkKind, person: int, maker: int | None = None, form_key: str | None = None
) -> str:
    """The token of a link that sets this person's password. It replaces any earlier one.

    The same ``form_key``, which must be secret, gives the same token again for as long as that link works.
    """
    secret = form_key or new_token()

    def token_of(row_id: int) -> str:
        # An id is never used twice, so the token of a link that was used or replaced cannot become valid
        # again.
        return digest(f"{row_id} {secret}")

    with writing(db):
        earlier = db.execute("SELECT id FROM invitations WHERE person = ?", [person]).fetchone()
        if earlier and link_owner(db, kind, token_of(earlier[0])):
            return token_of(earlier[0])
        cancel_link(db, person)
        (row_id,) = db.execute(
            "INSERT INTO invitations (code, kind, person, maker, created_at, expires_at) "
            "VALUES ('', ?, ?, ?, ?, ?) RETURNING id",
            [kind, person, maker, now(), days_from_now(LINK_DAYS)],
        ).fetchone()
        db.execute("UPDATE invitations SET code = ? WHERE id = ?", [digest(token_of(row_id)), row_id])
    return token_of(row_id)


def link_owner(db: Database, kind: LinkKind, token: str) -> int | None:
    row = db.execute(
        "SELECT person FROM invitations WHERE code = ? AND kind = ? AND expires_at > ?",
        [digest(token), kind, now()],
    ).fetchone()
    return row[0] if row else None


def cancel_link(db: Database, person: int) -> None:
    db.execute("DELETE FROM invitations WHERE person = ?", [person])
