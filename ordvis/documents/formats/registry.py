"""The formats that can be read, and how to tell which one a file is in."""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from ordvis.documents.formats import unsupported
from ordvis.documents.formats.archive import Archive
from ordvis.documents.formats.parts import Document
from ordvis.errors import UserError

_OPENING_BYTES = 2048
_XML_PROLOGUE = rb"\s*(<\?xml[^>]*>\s*)*(<!--[^>]*>\s*)*"


class Format(NamedTuple):
    name: str
    # The module of this package that has the format's ``read``. It is imported when a file needs it.
    module: str
    suffixes: tuple[str, ...]
    # A pattern for the first bytes of a file.
    opening: bytes | None = None
    # A pattern for a path in the archive, if the format is a zip file.
    member: str | None = None
    is_binary: bool = False

    def read(self, data: bytes, name: str, encoding: str | None) -> Document:
        document: Document = import_module(f"{__package__}.{self.module}").read(data, name, encoding)
        return document


PLAIN = Format("TXT", "plain", (".txt",))
FORMATS = (
    PLAIN,
    Format("Markdown", "markdown", (".md", ".markdown")),
    Format("HTML", "web_page", (".html", ".htm", ".xhtml"), _XML_PROLOGUE + rb"<(!doctype\s+html|html[\s>])"),
    Format(
        "MHTML", "mhtml", (".mhtml", ".mht"), rb"([\w-]+:.*\n([ \t].*\n)*)*content-type:\s*multipart/related"
    ),
    Format("EPUB", "epub", (".epub",), member=r"META-INF/container\.xml", is_binary=True),
    Format("PDF", "pdf", (".pdf",), rb"\s*%PDF-", is_binary=True),
    Format("DOCX", "word", (".docx",), member=r"word/document\d*\.xml", is_binary=True),
    Format("FB2", "fb2", (".fb2", ".fb2.zip", ".fbz"), _XML_PROLOGUE + rb"<FictionBook\b", member=r".*\.fb2"),
    Format("SRT", "subtitles", (".srt", ".vtt"), rb"\s*(WEBVTT\s|\d+\s+\d+:\d+:\d+[,.]\d+ *-->)"),
    Format("ASS", "substation", (".ass", ".ssa"), rb"\s*\[Script Info\]"),
)


def format_of(data: bytes, name: str) -> Format:
    """Detect a file's format. Its first bytes take precedence over its name."""
    named = next((format_ for format_ in FORMATS if name.lower().endswith(format_.suffixes)), PLAIN)
    if data.startswith(b"PK\x03\x04"):
        return _zipped_format(data, name, named)
    unsupported.check_signature(data, name)
    # Removing zero bytes and the byte order mark lets the ASCII patterns match UTF-16 too.
    opening = data[:_OPENING_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    for format_ in FORMATS:
        # A failed download is often an HTML error page with the book's name. It should be reported as a
        # damaged book, not read as HTML.
        is_possible = format_.is_binary or not named.is_binary
        if is_possible and format_.opening and re.match(format_.opening, opening, re.IGNORECASE):
            return format_
    if named is PLAIN:
        unsupported.check_markup(opening, PurePath(name).suffix.lower(), name)
    return named


def _zipped_format(data: bytes, name: str, named: Format) -> Format:
    archive = Archive(data, name, named.name if named.member else "ZIP")
    for format_ in FORMATS:
        if format_.member and archive.find(format_.member):
            return format_
    unsupported.check_archive(archive, name)
    if named.member:
        return named
    raise UserError(
        "%(name)s is an archive, or a kind of document that cannot be read. Unpack it, or save it as .docx.",
        name=name,
    )
