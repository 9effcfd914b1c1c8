"""Accounts: the people who have a name, a role and a password."""

import re
import unicodedata
from dataclasses import dataclass

from sqlite_utils import Database

from ordvis.errors import UserError
from webapp import limits
from webapp.accounts.sessions import end_sessions
from webapp.store.database import now, writing

# Each role may do everything that the roles before it may.
ROLES = ("learner", "annotator", "teacher")
_PSEUDONYM = re.compile(r"rater-[0-9a-f]{10}")


@dataclass(frozen=True)
class Person:
    id: int
    name: str | None
    role: str
    pseudonym: str
    has_account: bool


def _select(db: Database, where: str, *values: object) -> list[Person]:
    query = f"SELECT id, name, role, pseudonym, password_hash IS NOT NULL FROM people WHERE {where}"
    rows = db.execute(f"{query} ORDER BY name_key, pseudonym", values)
    return [Person(id_, name, role, pseudonym, bool(has)) for id_, name, role, pseudonym, has in rows]


def everyone(db: Database) -> list[Person]:
    return _select(db, "TRUE")


def member(db: Database, person: int) -> Person | None:
    return next(iter(_select(db, "id = ?", person)), None)


def named(db: Database, name: str) -> Person | None:
    return next(iter(_select(db, "name_key = ? AND password_hash IS NOT NULL", name_key(name))), None)


def teachers(db: Database) -> list[Person]:
    """The teachers who have an account."""
    return _select(db, "role = 'teacher' AND password_hash IS NOT NULL")


def name_key(name: str) -> str:
    """A name in the form in which names are compared.

    >>> name_key("  ÅSE   Lie ")
    'åse lie'
    """
    # The name is cut first, as a form may hold megabytes. A name that had to be cut is still too long to be
    # accepted.
    return " ".join(
        unicodedata.normalize("NFKC", name.strip()[: 10 * limits.NAME_CHARACTERS]).casefold().split()
    )


def _free_name(db: Database, typed: str) -> str:
    name, key = " ".join(typed.split()), name_key(typed)
    # HTTP Basic authentication does not allow a colon in a name.
    if not 0 < len(name) <= limits.NAME_CHARACTERS or not name.isprintable() or ":" in name:
        raise UserError(
            "Type a name of 1 to %(most)s visible characters, with no colon.", most=limits.NAME_CHARACTERS
        )
    taken = {name_key(text) for other in everyone(db) for text in (other.name, other.pseudonym) if text}
    if key in taken or _PSEUDONYM.fullmatch(key):
        raise UserError("The name “%(name)s” is taken. Choose another.", name=name)
    return name


def open_account(db: Database, name: str, role: str, hashed: str, person: int | None = None) -> int:
    """Create an account, and return its id. With ``person``, that person gets it and keeps their data."""
    with writing(db):
        name = _free_name(db, name)
        owner: int = person or db.execute("INSERT INTO people DEFAULT VALUES RETURNING id").fetchone()[0]
        db.execute(
            "UPDATE people SET name = ?, name_key = ?, role = ?, password_hash = ?, joined_at = ? "
            "WHERE id = ?",
            [name, name_key(name), checked_role(role), hashed, now(), owner],
        )
    return owner


def password_hash(db: Database, person: int) -> str:
    return str(db.execute("SELECT password_hash FROM people WHERE id = ?", [person]).fetchone()[0])


def set_password(db: Database, person: int, hashed: str) -> None:
    """Change a password, and revoke the account's sessions, tokens and reset link."""
    with writing(db):
        db.execute("UPDATE people SET password_hash = ? WHERE id = ?", [hashed, person])
        end_sessions(db, person)
        db.execute("DELETE FROM invitations WHERE person = ?", [person])


def checked_role(role: str) -> str:
    if role not in ROLES:
        raise UserError("Choose a role: learner, annotator or teacher.")
    return role


def set_role(db: Database, person: int, role: str) -> None:
    with writing(db):
        if checked_role(role) != "teacher":
            retire_teacher(db, person)
        db.execute("UPDATE people SET role = ? WHERE id = ?", [role, person])


def retire_teacher(db: Database, person: int) -> None:
    """Revoke the invitations and reset links of someone who stops being a teacher. Call it inside a write."""
    present = [teacher.id for teacher in teachers(db)]
    if present == [person]:
        raise UserError("A classroom needs a teacher. Make someone else a teacher first.")
    if person in present:
        # Invitations with no recorded maker may also be this teacher's, so they are revoked too.
        db.execute("DELETE FROM invitations WHERE maker = ? OR maker IS NULL", [person])
