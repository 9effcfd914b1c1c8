"""Removing page numbers, running headers and running footers, while keeping headings at the top of a page."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ordvis.documents.formats.printed import SENTENCE_END, Line, Typesetting

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(\d{1,4}( ?/ ?\d{1,4})?|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))[-–—\]) ]*")
_MARGIN_LINES = 2
_TOP, _BOTTOM = 0, -1


class _Pattern(NamedTuple):
    """What stays the same in a running header: all of it, or all but a number that rises with the page."""

    text: str
    is_large: bool
    # The number that was taken out of the text, minus the index of the page.
    offset: int | None = None


def without_margins(printed: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The lines of each page, without page numbers, running headers and running footers."""
    pages = [list(page) for page in printed]
    setting = Typesetting(pages)
    # Footers are removed first. That reveals whether a page's last sentence continues on the next page.
    for edge in (_BOTTOM, _TOP):
        for _ in range(_MARGIN_LINES):
            for number in _with_margin(pages, edge, setting):
                del pages[number][edge]
    return pages


def _with_margin(pages: Sequence[Sequence[Line]], edge: int, setting: Typesetting) -> list[int]:
    """The indexes of the pages whose line at this edge is a page number, a header or a footer."""
    patterns = {number: _patterns(page[edge], number, setting) for number, page in enumerate(pages) if page}
    counts = Counter(pattern for found in patterns.values() for pattern in found)
    interrupting = {
        pattern
        for number, found in patterns.items()
        if number and pages[number - 1] and len(pages[number]) > 1
        if setting.runs_on(pages[number - 1][-1], pages[number][1])
        for pattern in found
    }
    numbers = []
    for number, found in patterns.items():
        line = pages[number][edge]
        pattern = max(found, key=counts.__getitem__)
        is_large = edge == _TOP and pattern.is_large
        # Dialogue can end several pages of a novel with the same short sentence, and a heading such as
        # "Exercises" can open several.
        needed = len(pages) / 2 if is_large or SENTENCE_END.search(line.text) else min(len(pages), 3)
        recurs = counts[pattern] >= max(needed, 2)
        # Real headings such as "Lesson 1" and "Lesson 2" also rise with the page, if each lesson fills one.
        is_heading = (edge == _TOP and pattern.offset is not None) and (
            is_large or not (setting.is_small(line) or pattern in interrupting)
        )
        if _PAGE_NUMBER.fullmatch(line.text):
            if recurs or not is_large:
                numbers.append(number)
        elif recurs and not is_heading and len(pages[number]) > 1:
            numbers.append(number)
    return numbers


def _patterns(line: Line, page: int, setting: Typesetting) -> list[_Pattern]:
    text, is_large = line.text, setting.is_large(line)
    return [
        _Pattern(text, is_large),
        *(
            _Pattern(text[: number.start()] + text[number.end() :], is_large, int(number[0]) - page)
            for number in re.finditer(r"\b\d{1,4}\b", text[:200])
        ),
    ]
