"""Cutting a text into pages that join up to exactly the text."""

from collections.abc import Iterator

import regex

from ordvis.nlp.segmentation import word_boundary

_SHORTEST, _LONGEST = 1_200, 2_600
# The places to break a page, best first. Each pattern is searched for backwards. A plain line end comes last,
# because hard-wrapped lines can end in the middle of a sentence.
_BREAKS = [
    regex.compile(pattern, regex.REVERSE)
    for pattern in (
        r"\n[ \t]*\n",
        r"[.!?…][\"'»”’]?[ \t]*\n",
        r"[.!?…。][\"'»”’]? {1,9}(?=\P{Ll})",
        r"(?<![-\u00ad])\n",
    )
]


def pages_of(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _LONGEST + _SHORTEST // 2:
        found = (pattern.search(text, start + _SHORTEST, start + _LONGEST) for pattern in _BREAKS)
        end = next((match.end() for match in found if match), None) or word_boundary(text, start + _LONGEST)
        yield text[start:end]
        start = end
    yield text[start:]
