"""The text of a file that someone wants to read."""

from pathlib import Path
from typing import NamedTuple

from webapp import limits
from webapp.errors import UserError
from webapp.files import decode

SUFFIXES: tuple[str, ...] = (".txt",)


class Chapter(NamedTuple):
    title: str
    text: str


class Document(NamedTuple):
    title: str
    chapters: list[Chapter]


def open_document(data: bytes, name: str) -> Document:
    """The title and chapters of the file called ``name``. A chapter's title may be empty."""
    text = decode(data, name) if len(data) <= limits.REQUEST_BYTES else None
    if text is None or len(text) > limits.TEXT_CHARACTERS:
        raise UserError("%(name)s is longer than %(most)s characters.", name=name, most=f"{limits.TEXT_CHARACTERS:,}")
    return Document(Path(name).stem, [Chapter("", text)])


def read_document(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.DOCUMENT_BYTES + 1)
    return "\n\n".join(chapter.text for chapter in open_document(data, path.name).chapters)
