"""PDF files that carry their text, with a chapter for each bookmark of the top level."""

import io
import logging
from contextlib import suppress

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError, PyPdfError

from webapp import limits
from webapp.errors import UserError
from webapp.text.formats.parts import (
    Chapter,
    Document,
    broken,
    check_length,
    locked_by_drm,
    locked_by_password,
    unpacks_too_far,
)
from webapp.text.formats.printed import Typesetting, without_margins

# It warns of every flaw that it works around, none of which a reader can act on.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(data: bytes, name: str) -> Document:
    try:
        file = PdfReader(io.BytesIO(data))
        texts = _page_texts(file, name)
    except UserError:
        raise
    except (FileNotDecryptedError, DependencyError) as error:
        raise locked_by_password(name) from error
    except LimitReachedError as error:
        raise unpacks_too_far(name) from error
    # On a damaged file pypdf also lets KeyError, TypeError and their like through.
    except Exception as error:
        if isinstance(error, NotImplementedError) and b"/Encrypt" in data:
            raise locked_by_drm(name) from error
        raise broken(name, "PDF") from error
    pages = without_margins(texts)
    if not any(pages):
        raise UserError(
            "%(name)s has no text in it, so it is probably scanned. Run text recognition (OCR) on it first.",
            name=name,
        )
    setting = Typesetting([line for page in pages for line in page])
    titles = {0: ""} | _bookmarks(file)
    starts = sorted(titles)
    chapters = [
        Chapter(titles[start], setting.rejoin([line for page in pages[start:end] for line in page]))
        for start, end in zip(starts, [*starts[1:], len(pages)], strict=True)
    ]
    # The title among the file's properties is mostly "untitled" or the name of some other file.
    return Document("", chapters)


def _page_texts(file: PdfReader, name: str) -> list[str]:
    texts = []
    unpacked = characters = 0
    for page in file.pages:
        contents = page.get_contents()
        size = 0 if contents is None else len(contents.get_data())
        unpacked += size
        if size > limits.PDF_PAGE_BYTES or unpacked > limits.DOCUMENT_UNPACKED_BYTES:
            raise unpacks_too_far(name)
        # A font's faulty table can give halves of characters, which nothing can store.
        texts.append(page.extract_text().encode("utf-8", "ignore").decode() if size else "")
        characters += len(texts[-1])
        check_length(characters, name)
    return texts


def _bookmarks(file: PdfReader) -> dict[int, str]:
    titles: dict[int, str] = {}
    # The book can be read without them.
    with suppress(PyPdfError, AttributeError, LookupError, TypeError, ValueError):
        for mark in file.outline:
            if not isinstance(mark, list) and (page := file.get_destination_page_number(mark)) is not None:
                titles.setdefault(page, str(mark.title or ""))
    return titles
