"""Reading what people saved, and writing files that are either whole or absent."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from webapp.errors import UserError


def decode(data: bytes, name: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    # Only UTF-16 has zero bytes. Were it always on offer, a few accented words could pass for Chinese.
    encodings = ["utf_16", "utf_16_le", "utf_16_be"] if b"\0" in data else ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise UserError("%(name)s is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.", name=name)
    return str(match)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes ``path`` once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
