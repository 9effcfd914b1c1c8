"""Detecting formats that have no reader, so that they are refused by name and not shown as raw markup."""

import re
from typing import NamedTuple

from ordvis.documents.formats.archive import Archive
from ordvis.documents.formats.parts import locked_by_password
from ordvis.errors import UserError


class _Markup(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    # A pattern for the first bytes of a file.
    opening: bytes | None = None


_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# The first match names the format, so generic XML must come after the formats that are based on it.
_MARKUP = (
    _Markup(
        "LaTeX", (".tex", ".latex", ".ltx"), rb"\s*(%.*\n\s*)*\\(documentclass|begin|chapter|section)[\[{*]"
    ),
    _Markup("PostScript", (".ps", ".eps"), rb"%!PS"),
    _Markup("DjVu", (".djvu", ".djv"), rb"AT&TFORM"),
    _Markup("Webarchive", (".webarchive",)),
    _Markup("EML", (".eml",)),
    _Markup("reStructuredText", (".rst",)),
    _Markup("AsciiDoc", (".adoc", ".asciidoc")),
    _Markup("Org", (".org",), rb"\s*#\+title:"),
    _Markup("JSON", (".json", ".jsonl", ".ipynb"), rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    _Markup("MicroDVD", (), rb"\s*\{\d+\}\{\d+\}"),
    _Markup("SubViewer", (".sub", ".sbv"), rb"\s*\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\s"),
    _Markup("LRC", (".lrc",)),
    _Markup("SAMI", (".smi", ".sami"), rb"\s*<sami>"),
    _Markup("TTML", (".ttml", ".dfxp"), rb"\s*(<\?xml[^>]*>\s*)?<tt[\s:]"),
    _Markup("OpenDocument", (".fodt",)),
    _Markup("XML", (".xml", ".tei", ".svg"), rb"\s*<(\?xml|!doctype\s|[\w:-]+\s[^<>]*\bxmlns\b)"),
)
# Each format that is a zip archive, with a pattern for a path that only such an archive holds.
_ARCHIVES = {
    "OpenDocument (.odt)": r"content\.xml",
    "PowerPoint": r"ppt/presentation\.xml",
    "Excel": r"xl/workbook\.xml",
    "Pages": r"Index/Document\.iwa",
}


def check_signature(data: bytes, name: str) -> None:
    """Refuse the formats whose first bytes leave no doubt, whatever the file is called."""
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked_by_password(name)
    if data.startswith(_OLD_OFFICE):
        raise UserError(
            "%(name)s is in an old Office format, such as .doc or .rtf. Save it as .docx.", name=name
        )
    if data.startswith(rb"{\rtf"):
        raise _unsupported(name, "RTF")
    if data[60:68] in (b"BOOKMOBI", b"TEXtREAd") or data.startswith(b"\xeaDRMION"):
        raise UserError("%(name)s is a Kindle book, such as .mobi or .azw. Convert it to EPUB.", name=name)


def check_markup(opening: bytes, suffix: str, name: str) -> None:
    """Refuse markup that would otherwise be read as plain text."""
    for markup in _MARKUP:
        if suffix in markup.suffixes or (markup.opening and re.match(markup.opening, opening, re.IGNORECASE)):
            raise _unsupported(name, markup.name)


def check_archive(archive: Archive, name: str) -> None:
    for kind, member in _ARCHIVES.items():
        if archive.find(member):
            raise _unsupported(name, kind)


def _unsupported(name: str, kind: str) -> UserError:
    return UserError(
        "%(name)s is in the format %(kind)s, which cannot be read. Convert it to .docx, .srt or plain text.",
        name=name,
        kind=kind,
    )
