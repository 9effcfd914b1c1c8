"""EPUB 2 and 3: the files of the spine, cut into chapters where the table of contents points."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from selectolax.lexbor import LexborHTMLParser

from ordvis.documents.formats import html
from ordvis.documents.formats.archive import Archive
from ordvis.documents.formats.parts import (
    Document,
    Paragraph,
    broken,
    chapter_of,
    check_length,
    locked_by_drm,
)
from ordvis.documents.formats.stylesheets import Styles
from ordvis.errors import UserError

_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}


class _Place(NamedTuple):
    path: str
    anchor: str = ""


def read(data: bytes, name: str, _encoding: str | None) -> Document:
    book = Archive(data, name, "EPUB")
    root = book.read_xml("META-INF/container.xml").find(".//{*}rootfile")
    if root is None:
        raise broken(name, "EPUB")
    base = _resolve("", root.get("full-path", "")).path
    package = book.read_xml(base)
    items = package.findall(".//{*}manifest/{*}item")
    # Editors leave entries behind for a cover or an advertisement that they removed.
    spine = [path for path in _spine(package, items, base) if path in book]
    if not spine:
        raise broken(name, "EPUB")
    if _encrypted(book).intersection(spine):
        raise locked_by_drm(name)
    titles = _titles(book, items, base, name)

    # The files of a book mostly share their style sheets.
    @cache
    def styles(linked: tuple[str, ...], inline: tuple[bytes, ...]) -> Styles:
        return Styles([*(book.read(path) for path in linked if path in book), *inline])

    chapters: list[tuple[str, list[Paragraph]]] = []
    characters = 0
    title = ""
    for path in spine:
        page = html.parse(book.read_markup(path), name)
        found = html.paragraphs(page, styles(_linked_sheets(page, path), html.inline_sheets(page)))
        characters += sum(len(paragraph.text) for paragraph in found)
        check_length(characters, name)
        # If a file holds only a picture, its title is used for the text that follows.
        title = titles.get(_Place(path), title)
        for number, paragraph in enumerate(found):
            title = next(filter(None, (titles.get(_Place(path, at)) for at in paragraph.anchors)), title)
            # Converters cut long chapters into several files, of which the contents list only the first.
            if title or not chapters or (number == 0 and (paragraph.level or not titles)):
                chapters.append((title, []))
            chapters[-1][1].append(paragraph)
            title = ""
    return Document(
        package.findtext(".//{*}metadata//{*}title", ""),
        [chapter_of(found, title) for title, found in chapters],
    )


def _resolve(base: str, href: str) -> _Place:
    path, _, anchor = href.partition("#")
    path = posixpath.join(posixpath.dirname(base), unquote(path)) if path else base
    return _Place(posixpath.normpath(path).lstrip("/"), unquote(anchor))


def _spine(package: Element, items: list[Element], base: str) -> list[str]:
    paths = {
        item.get("id"): _resolve(base, item.get("href", "")).path
        for item in items
        if not item.get("media-type", "").startswith("image/")
    }
    order = (reference.get("idref") for reference in package.iterfind(".//{*}spine/{*}itemref"))
    return list(dict.fromkeys(paths[key] for key in order if key in paths))


def _linked_sheets(page: LexborHTMLParser, path: str) -> tuple[str, ...]:
    links = page.css("link[rel~=stylesheet][href]")
    return tuple(dict.fromkeys(_resolve(path, link.attributes["href"] or "").path for link in links))


def _encrypted(book: Archive) -> set[str]:
    if _ENCRYPTION not in book:
        return set()
    return {
        _resolve("", reference.get("URI", "")).path
        for entry in book.read_xml(_ENCRYPTION).iterfind(".//{*}EncryptedData")
        if not any(way.get("Algorithm") in _FONT_OBFUSCATION for way in entry.iterfind("{*}EncryptionMethod"))
        for reference in entry.iterfind(".//{*}CipherReference")
    }


def _titles(book: Archive, items: list[Element], base: str, name: str) -> dict[_Place, str]:
    sources = [(item, _nav) for item in items if "nav" in item.get("properties", "").split()]
    sources += [(item, _ncx) for item in items if item.get("media-type") == "application/x-dtbncx+xml"]
    for item, links in sources:
        path = _resolve(base, item.get("href", "")).path
        # A damaged table of contents is skipped, since the book can be read without one.
        with suppress(UserError):
            if titles := {_resolve(path, href): label.strip() for href, label in links(book, path, name)}:
                return titles
    return {}


def _nav(book: Archive, path: str, name: str) -> Iterator[tuple[str, str]]:
    page = html.parse(book.read_markup(path), name)
    page.strip_tags(["rt", "rp"])
    lists = page.css("nav")
    contents = [nav for nav in lists if "toc" in (nav.attributes.get("epub:type") or "").split()]
    for nav in (contents or lists)[:1]:
        for link in nav.css("a[href]"):
            yield link.attributes["href"] or "", link.text()


def _ncx(book: Archive, path: str, name: str) -> Iterator[tuple[str, str]]:
    for point in book.read_xml(path).iterfind(".//{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            yield content.get("src", ""), point.findtext("{*}navLabel/{*}text", "")
