"""PDF files that contain text. Chapters start at the bookmarks, or else at the headings."""

import io
import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError, PyPdfError

from ordvis import limits
from ordvis.documents.formats.margins import without_margins
from ordvis.documents.formats.parts import (
    Document,
    broken,
    chapter_of,
    chapters_by_heading,
    check_length,
    locked_by_drm,
    locked_by_password,
    unpacks_too_far,
)
from ordvis.documents.formats.pdf_lines import page_lines
from ordvis.documents.formats.printed import Line, Typesetting, clean
from ordvis.errors import UserError

# pypdf warns of every flaw that it works around, and a user can do nothing about those.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class _Bookmark(NamedTuple):
    title: str
    page: int
    # The height on the page that the bookmark points to, or None if it gives none.
    top: float | None


def read(data: bytes, name: str, _encoding: str | None) -> Document:
    try:
        file = PdfReader(io.BytesIO(data))
        printed = _pages(file, name)
    except UserError:
        raise
    except (FileNotDecryptedError, DependencyError) as error:
        raise locked_by_password(name) from error
    except LimitReachedError as error:
        raise unpacks_too_far(name) from error
    # On a damaged file, pypdf also raises KeyError, TypeError and other built-in exceptions.
    except Exception as error:
        if isinstance(error, NotImplementedError) and b"/Encrypt" in data:
            raise locked_by_drm(name) from error
        raise broken(name, "PDF") from error
    pages = without_margins(printed)
    if not any(pages):
        raise UserError(
            "%(name)s has no text in it, so it is probably scanned. Run text recognition (OCR) on it first.",
            name=name,
        )
    setting = Typesetting(pages)
    lines = [line for page in pages for line in page]
    # The title in the file's properties is ignored, since it is mostly "untitled" or the name of another
    # file.
    if not (titles := _chapter_starts(_bookmarks(file), pages, setting)):
        return Document("", chapters_by_heading(list(setting.paragraphs(lines))))
    starts = sorted({0, *titles})
    chapters = [
        chapter_of(list(setting.paragraphs(lines[start:end])), titles.get(start, ""))
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    return Document("", chapters)


def _pages(file: PdfReader, name: str) -> list[list[Line]]:
    pages = []
    unpacked = characters = 0
    for page in file.pages:
        contents = page.get_contents()
        size = 0 if contents is None else len(contents.get_data())
        unpacked += size
        if size > limits.PDF_PAGE_BYTES or unpacked > limits.DOCUMENT_UNPACKED_BYTES:
            raise unpacks_too_far(name)
        pages.append(page_lines(page) if size else [])
        characters += sum(len(line.text) for line in pages[-1])
        check_length(characters, name)
    return pages


def _bookmarks(file: PdfReader) -> list[_Bookmark]:
    """The top-level bookmarks. If there is only one, it is the book's title, and its children are used."""
    found = []
    # Damaged bookmarks are skipped, since the book can be read without them.
    with suppress(PyPdfError, AttributeError, LookupError, TypeError, ValueError):
        outline: list[Any] = file.outline
        while len(outline) == 2 and isinstance(outline[1], list):
            outline = outline[1]
        for mark in outline:
            if not isinstance(mark, list) and (page := file.get_destination_page_number(mark)) is not None:
                top = float(mark.top) if isinstance(mark.top, int | float) else None
                found.append(_Bookmark(clean(str(mark.title or "")), page, top))
    return found


def _chapter_starts(
    bookmarks: Sequence[_Bookmark], pages: Sequence[Sequence[Line]], setting: Typesetting
) -> dict[int, str]:
    """Map the index of each chapter's first line, counted over the whole file, to the chapter's title."""
    page_starts = [0, *accumulate(map(len, pages))]
    titles: dict[int, str] = {}
    for mark in bookmarks:
        titles.setdefault(page_starts[mark.page] + _first_line(mark, pages[mark.page], setting), mark.title)
    return titles


def _first_line(mark: _Bookmark, page: Sequence[Line], setting: Typesetting) -> int:
    """The line that has the bookmark's title, or else the first one below the place that it points to."""
    title = mark.title.casefold()
    named = [
        number
        for number, line in enumerate(page)
        if (text := line.text.casefold()) == title
        or (setting.is_large(line) and (title.startswith(text) or text.endswith(title)))
    ]
    if (top := mark.top) is None:
        first = named[0] if named else 0
    elif named:
        first = min(named, key=lambda number: abs(page[number].height - top))
    else:
        below = (number for number, line in enumerate(page) if line.height < top + 1)
        # Some programs write 0 where they mean the whole page.
        first = next(below, len(page) if top > 0 else 0)
    has_label = 0 < first < len(page) and setting.is_label(page[first - 1]) and setting.is_large(page[first])
    return first - has_label
