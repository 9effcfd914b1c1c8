"""The text of a file that someone wants to read."""

from pathlib import Path, PurePath

from ordvis import limits
from ordvis.documents.address import fetch
from ordvis.documents.formats.parts import Chapter, Document, check_length
from ordvis.documents.formats.registry import FORMATS, PLAIN, format_of
from ordvis.errors import UserError

__all__ = ["SUFFIXES", "Chapter", "Document", "open_address", "open_document", "read_document", "text_of"]

SUFFIXES = tuple(suffix for format_ in FORMATS for suffix in format_.suffixes)


def open_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """The title and chapters of the file called ``name``. There is at least one chapter, and none is empty.

    ``encoding`` is the user's choice. It has no effect on EPUB, PDF and DOCX.
    """
    document = _read(data, name, encoding)
    _check_for_words(document, name)
    return Document(
        _title(document.title) or _title(PurePath(name).stem),
        [Chapter(_title(title), text) for title, text in document.chapters if text.strip()],
    )


def read_document(path: Path, encoding: str | None = None) -> str:
    with path.open("rb") as file:
        data = file.read(limits.DOCUMENT_BYTES + 1)
    return text_of(_read(data, path.name, encoding))


def open_address(address: str, encoding: str | None = None, public_only: bool = False) -> Document:
    """The article or file at an http or https address."""
    fetched = fetch(address, public_only)
    return open_document(fetched.data, fetched.name, encoding or fetched.encoding)


def text_of(document: Document) -> str:
    return "\n\n".join(chapter.text for chapter in document.chapters if chapter.text)


def _read(data: bytes, name: str, encoding: str | None) -> Document:
    if len(data) > limits.DOCUMENT_BYTES:
        raise UserError(
            "%(name)s is larger than %(most)s MB. Split it, or save it without pictures.",
            name=name,
            most=limits.DOCUMENT_BYTES // 1_000_000,
        )
    format_ = format_of(data, name)
    document = format_.read(data, name, encoding)
    # The commands accept an empty plain-text file. In any other format, an empty result means that the text
    # could not be extracted.
    if format_ is not PLAIN:
        _check_for_words(document, name)
    texts = [chapter.text for chapter in document.chapters if chapter.text]
    check_length(sum(map(len, texts)) + len("\n\n") * (len(texts) - 1), name)
    return document


def _check_for_words(document: Document, name: str) -> None:
    if not any(character.isalnum() for chapter in document.chapters for character in chapter.text):
        raise UserError("%(name)s has no text in it.", name=name)


def _title(text: str) -> str:
    return " ".join(text.replace("\u00ad", "").split())[: limits.TITLE_CHARACTERS]
