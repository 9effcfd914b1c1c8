"""Finding a word or phrase in titles and pages."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import regex
from sqlite_utils import Database

from ordvis import limits
from ordvis.errors import UserError
from webapp.library.texts import Text


class Hit(NamedTuple):
    page: int
    body: str
    # The normalised body that was searched. ``start`` and ``end`` are offsets into it.
    passage: str
    start: int
    end: int

    def span_in_body(self) -> tuple[int, int]:
        """Where the match is in the page as it is stored, with its line ends and split accents."""

        def offset(in_passage: int) -> int:
            places = range(len(self.body))
            return bisect_right(places, in_passage, key=lambda place: len(_plain(self.body[: place + 1])))

        return offset(self.start), len(self.body[: offset(self.end)].rstrip())


class Found(NamedTuple):
    text: Text
    # Where in the title it matches, if it does.
    in_title: Hit | None
    hits: list[Hit]
    has_more: bool


def search(db: Database, texts: list[Text], query: str, most: int) -> list[Found]:
    """At most ``most`` hits in each text. Texts whose title matches come first."""
    if len(query) > limits.TITLE_CHARACTERS:
        raise UserError("A search can have at most %(most)s characters.", most=limits.TITLE_CHARACTERS)
    if not query.strip():
        return []
    # SQL's LIKE is not used, because it ignores case only for ASCII letters.
    pattern = regex.compile(regex.escape(_plain(query)), regex.IGNORECASE | regex.FULLCASE)
    found = []
    for text in texts:
        pages = db.execute("SELECT number, body FROM pages WHERE text = ? ORDER BY number", [text.id])
        hits = list(islice((hit for page in pages for hit in _hits(pattern, *page)), most + 1))
        pages.close()
        in_title = next(_hits(pattern, 1, text.title), None)
        if hits or in_title:
            found.append(Found(text, in_title, hits[:most], len(hits) > most))
    return sorted(found, key=lambda result: not result.in_title)


def _plain(text: str) -> str:
    """Line ends, soft hyphens and split accents must not hide a match."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u00ad", "").split())


def _hits(pattern: regex.Pattern[str], number: int, body: str) -> Iterator[Hit]:
    passage = _plain(body)
    return (Hit(number, body, passage, *match.span()) for match in pattern.finditer(passage))
