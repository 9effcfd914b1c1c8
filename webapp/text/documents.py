"""The text of a file that someone wants to read."""

from pathlib import Path

from webapp import limits
from webapp.errors import UserError
from webapp.files import decode


def read_document(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.REQUEST_BYTES + 1)
    text = decode(data, path.name) if len(data) <= limits.REQUEST_BYTES else None
    if text is None or len(text) > limits.TEXT_CHARACTERS:
        raise UserError(
            "%(name)s is longer than %(most)s characters.", name=path.name, most=f"{limits.TEXT_CHARACTERS:,}"
        )
    return text
