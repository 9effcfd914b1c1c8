"""Random tokens, of which the database stores only the hash, and their expiry times."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    # A fast hash will do, as a token is too random to guess.
    return hashlib.sha256(token.encode()).hexdigest()


def days_from_now(days: int) -> str:
    return (datetime.now(UTC) + timedelta(days)).isoformat(timespec="seconds")
