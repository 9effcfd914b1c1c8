"""Joining the lines of printed pages into paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from ordvis.documents.formats.parts import Paragraph

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
SENTENCE_END = re.compile(r"[.!?…:。！？؟।][\"'»«”“’)」』]*$")
_ITEM = re.compile(r"[•▪◦●] ?\S")
_LABEL = re.compile(r"(\w+\.? )?\w+\.?")
_HYPHENS = "-‐\u00ad"
_WORD = re.compile(r"\w+(?:-\w+)*")
# After these, a hyphen stands for a part that two compounds share: "Ein- und Ausgang".
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "sowie", "og", "eller", "och"}
# A gap larger than this multiple of the usual line spacing begins a paragraph.
_PARAGRAPH_GAP = 1.3
# A line shorter than this share of a full line may end a paragraph: _LAST_LINE if it ends a sentence, and
# otherwise _HEADING. The full lines of one paragraph differ in their number of letters by about a tenth.
_LAST_LINE = 0.85
_HEADING = 0.6
# A full line has at least this many characters. A text with only shorter lines is a list or a poem.
_NARROWEST = 30
# As multiples of the usual size of type.
_SMALL, _LARGE, _DROP_CAP = 0.97, 1.15, 1.8
# A longer passage in large type is a quotation or an introduction.
_HEADING_CHARACTERS = 150
# The lines of one heading are closer than this, as a multiple of its size.
_HEADING_LEADING = 2


class Line(NamedTuple):
    text: str
    # In points: the baseline's distance from the foot of the page, and the size of the type.
    height: float
    size: float


def clean(text: str) -> str:
    return " ".join(text.translate(_LIGATURES).split())


def _set_apart(page: Sequence[Line]) -> set[Line]:
    """The lines with extra space above them."""
    gaps = [(line, above.height - line.height) for above, line in pairwise(page)]
    downward = sorted(gap for _, gap in gaps if gap > 0)
    usual = downward[len(downward) // 2] if downward else 0
    return {line for line, gap in gaps if gap > _PARAGRAPH_GAP * usual}


class Typesetting:
    """The layout of the whole text: its line width, its font sizes, and which words have a hyphen."""

    def __init__(self, pages: Sequence[Sequence[Line]]) -> None:
        lines = [line for page in pages for line in page]
        self._openers = {line for page in pages for line in _set_apart(page)}
        lengths = sorted(len(line.text) for line in lines) or [0]
        self._width = max(lengths[len(lengths) * 3 // 4], _NARROWEST)
        self._words = {word for line in lines for word in _WORD.findall(line.text.casefold())}
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = max(sizes, key=sizes.__getitem__, default=0)
        self._chapter_size = self._largest_recurring([page for page in pages if page])

    def _largest_recurring(self, pages: Sequence[Sequence[Line]]) -> float | None:
        headings = Counter(
            size
            for page in pages
            for size, _ in groupby(line.size if self.is_large(line) else 0 for line in page)
        )
        # A large font that occurs only on the first of several pages is that of the title or the author.
        sizes = {line.size for page in pages[1:] or pages for line in page if self.is_large(line)}
        return max((size for size in sizes if headings[size] > 1), default=None)

    def is_large(self, line: Line) -> bool:
        """Whether the line is in a large font. A single capital does not count, since it is a drop cap."""
        return line.size > _LARGE * self._size and not (len(line.text) == 1 and line.text.isupper())

    def is_label(self, line: Line) -> bool:
        """Whether the line is like "Chapter 1", which may stand above a chapter's title."""
        return self.is_large(line) and bool(_LABEL.fullmatch(line.text))

    def is_small(self, line: Line) -> bool:
        return line.size < _SMALL * self._size

    def runs_on(self, line: Line, following: Line) -> bool:
        """Whether a sentence clearly continues from ``line`` to ``following``."""
        is_full = len(line.text) >= _LAST_LINE * self._width
        return not SENTENCE_END.search(line.text) and (is_full or following.text[0].islower())

    def paragraphs(self, lines: Sequence[Line]) -> Iterator[Paragraph]:
        """Yield the paragraphs. Chapter headings, which are in the largest font that recurs, get level 1."""
        found = list(self._rejoined(lines))
        for paragraph, following in zip_longest(found, found[1:]):
            is_label = self.is_label(paragraph) and following is not None and self._opens_chapter(following)
            yield Paragraph(paragraph.text, int(is_label or self._opens_chapter(paragraph)))

    def _opens_chapter(self, paragraph: Line) -> bool:
        return (
            self._chapter_size is not None
            and self.is_large(paragraph)
            and paragraph.size >= self._chapter_size
            and len(paragraph.text) <= _HEADING_CHARACTERS
        )

    def _rejoined(self, lines: Sequence[Line]) -> Iterator[Line]:
        """Each paragraph as one long line."""
        pieces = []
        for line, following in zip_longest(lines, lines[1:]):
            if following and (continued := self._continued(line, following)) is not None:
                pieces.append(continued)
            else:
                yield line._replace(text="".join(pieces) + line.text)
                pieces = []

    def _continued(self, line: Line, following: Line) -> str | None:
        """The line's text, ending as needed to join it to the next line, or None if it ends its paragraph."""
        text = line.text
        if text[-1] in _HYPHENS and text[-2:-1].isalnum() and (start := _WORD.match(following.text)):
            return text[:-1] + self._hyphen(_WORD.findall(text)[-1], text[-1], start[0])
        if self.is_large(line) or self.is_large(following):
            is_next_line = 0 <= line.height - following.height < _HEADING_LEADING * line.size
            return text + " " if line.size == following.size and is_next_line else None
        if len(text) == 1 and line.size > _DROP_CAP * following.size:
            return text
        share = _LAST_LINE if SENTENCE_END.search(text) else _HEADING
        has_room = len(text) < share * self._width or following in self._openers
        is_last = has_room and not following.text[0].islower() and text[-1] != ","
        return None if is_last or _ITEM.match(following.text) else text + " "

    def _hyphen(self, before: str, hyphen: str, after: str) -> str:
        if hyphen == "\u00ad" or (before + after).casefold() in self._words:
            return ""
        if after in _CONJUNCTIONS:
            return "- "
        is_wrapped = before[-1].isalpha() and (
            after.isupper() if before[-2:].isupper() else after[0].islower()
        )
        return "" if is_wrapped and f"{before}-{after}".casefold() not in self._words else "-"
