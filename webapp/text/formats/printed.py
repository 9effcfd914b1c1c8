"""From the lines of printed pages back to paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(\d{1,4}( ?/ ?\d{1,4})?|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))[-–—\]) ]*")
_SENTENCE_END = re.compile(r"[.!?…:][\"'»«”“’)]*$")
_ITEM = re.compile(r"[•▪◦●] ?\S")
_HYPHENS = "-‐\u00ad"
_WORD = re.compile(r"\w+(?:-\w+)*")
# After these, a hyphen stands for a part that two compounds share: "Ein- und Ausgang".
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "sowie", "og", "eller", "och"}
_MARGIN_LINES = 2
# As a multiple of the usual distance between lines.
_PARAGRAPH_GAP = 1.3
# As shares of a full line. Counting letters, the full lines of one paragraph differ by a tenth or so.
_LAST_LINE = 0.85
_HEADING = 0.6
# No page is this narrow: a text of only shorter lines is a list or a poem.
_NARROWEST = 30


def _clean(line: str) -> str:
    return " ".join(line.translate(_LIGATURES).split())


def set_apart(pieces: Iterable[tuple[str, float]]) -> set[str]:
    """The lines with extra space above them, given a page's pieces of text and the height of each."""
    lines = [""]
    heights: dict[int, float] = {}
    for text, height in pieces:
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append("")
            lines[-1] += part
            if part.strip():
                heights.setdefault(len(lines) - 1, height)
    gaps = {line: heights[above] - heights[line] for above, line in pairwise(heights)}
    downward = sorted(gap for gap in gaps.values() if gap > 0)
    usual = downward[len(downward) // 2] if downward else 0
    return {_clean(lines[line]) for line, gap in gaps.items() if gap > _PARAGRAPH_GAP * usual}


def without_margins(texts: Sequence[str]) -> list[list[str]]:
    """The lines of each page, less page numbers and running heads and feet."""
    pages = [[_clean(line) for line in text.splitlines() if line.strip()] for text in texts]
    for _ in range(_MARGIN_LINES):
        for edge in (0, -1):
            counts = Counter(
                mark for number, page in enumerate(pages) if page for mark in _marks(page[edge], number)
            )
            for number, page in enumerate(pages):
                if not page:
                    continue
                line = page[edge]
                repeats = max(counts[mark] for mark in _marks(line, number))
                # Dialogue can end several pages of a novel with the same short sentence.
                needed = len(pages) / 2 if _SENTENCE_END.search(line) else min(len(pages), 3)
                if _PAGE_NUMBER.fullmatch(line) or (len(page) > 1 and repeats >= max(needed, 2)):
                    del page[edge]
    return pages


def _marks(line: str, page: int) -> set[tuple[str, int | None]]:
    """What a running head has in common from page to page: all of it, or all but a number that keeps step."""
    return {(line, None)} | {
        (line[: number.start()] + line[number.end() :], int(number[0]) - page)
        for number in re.finditer(r"\b\d{1,4}\b", line[:200])
    }


class Typesetting:
    """What the whole text shows about how it was set: its width, and which words own a hyphen."""

    def __init__(self, pages: Sequence[Sequence[str]], spaced: set[str]) -> None:
        lines = [line for page in pages for line in page]
        # The space above a page's first line is the margin.
        self._openers = spaced - {page[0] for page in pages if page}
        lengths = sorted(map(len, lines))
        self._width = max(lengths[len(lengths) * 3 // 4], _NARROWEST)
        self._words = {word for line in lines for word in _WORD.findall(line.casefold())}

    def rejoin(self, lines: Sequence[str]) -> str:
        return "".join(self._ended(line, following) for line, following in pairwise([*lines, ""]))

    def _ended(self, line: str, following: str) -> str:
        """The line with whatever belongs between it and the next."""
        if not following:
            return line
        if line[-1] in _HYPHENS and line[-2:-1].isalnum() and (start := _WORD.match(following)):
            return line[:-1] + self._hyphen(_WORD.findall(line)[-1], line[-1], start[0])
        share = _LAST_LINE if _SENTENCE_END.search(line) else _HEADING
        has_room = len(line) < share * self._width or following in self._openers
        is_last = has_room and not following[0].islower() and line[-1] != ","
        return line + ("\n\n" if is_last or _ITEM.match(following) else " ")

    def _hyphen(self, before: str, hyphen: str, after: str) -> str:
        if hyphen == "\u00ad" or (before + after).casefold() in self._words:
            return ""
        if after in _CONJUNCTIONS:
            return "- "
        is_wrapped = before[-1].isalpha() and (
            after.isupper() if before[-2:].isupper() else after[0].islower()
        )
        return "" if is_wrapped and f"{before}-{after}".casefold() not in self._words else "-"
