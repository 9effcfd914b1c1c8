"""Finding the sentences and words of a text, as offsets into it."""

from collections.abc import Iterator
from typing import NamedTuple

import regex
import simplemma

from ordvis import limits

# Scripts without spaces get a word per character. The language's tagger, or dictionary phrases, join them up.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# ASCII is tried first, which is much faster.
_LETTERS = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}](?:[a-z]++|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}])*+"
_LINE_END_HYPHEN = r"[-‐\u00ad][ \t]*+\r?\n[ \t]*+"
_JOINER = rf"(?:{_LINE_END_HYPHEN}(?=\p{{L}})|[-‐‑'’´]|\p{{Cf}}++|(?<=\d)[.,:](?=\d))"
_WORD = regex.compile(rf"{_UNSPACED}\p{{M}}*+|{_LETTERS}(?:{_JOINER}{_LETTERS})*+", regex.VERSION1)
LINE_END_HYPHEN = regex.compile(_LINE_END_HYPHEN)
UNSPACED = regex.compile(_UNSPACED)
# A line much shorter or longer than hard-wrapped ones, with a capital after it, is a heading or a paragraph.
# In a script with no capitals, any letter will do.
_OWN_LINE = regex.compile(
    r"^(?:[^\n]{1,40}|[^\n]{120,})(?<![-,\u00ad]\r?)\n(?=\P{L}?[\p{Lu}\p{Lo}])", regex.MULTILINE
)
# These sentence ends are not followed by a space. A Japanese quotation followed by the particle と does not
# end its sentence.
_FULL_WIDTH_END = regex.compile(r"[。｡！？]++(?![」』”]++(?:と|って))[」』”’）》]*+")


class Span(NamedTuple):
    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def word_spans(text: str) -> Iterator[Span]:
    """Words and numbers, in order.

    >>> text = "Mor-og-barn kjem kl. 7.30!"
    >>> [text[start:end] for start, end in word_spans(text)]
    ['Mor-og-barn', 'kjem', 'kl', '7.30']
    """
    for match in _WORD.finditer(text):
        if match.end() - match.start() <= limits.WORD_CHARACTERS:
            yield Span(*match.span())


def sentence_spans(text: str, language: str) -> Iterator[Span]:
    """Sentences, in order and without the white space between them."""
    ends = (end for pattern in (_OWN_LINE, _FULL_WIDTH_END) for end in pattern.finditer(text))
    cuts = [0, *sorted(end.end() for end in ends), len(text)]
    position = 0
    for block in map(slice, cuts, cuts[1:]):
        for sentence in simplemma.split_sentences(text[block], language):
            start = text.index(sentence, position)
            position = start + len(sentence)
            yield from _pieces(text, start, position)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > limits.SENTENCE_CHARACTERS:
        cut = word_boundary(text, start + limits.SENTENCE_CHARACTERS)
        yield Span(start, cut)
        start = cut
    yield Span(start, end)


def word_boundary(text: str, position: int) -> int:
    """The nearest offset at or before ``position`` that is not inside a word."""
    reach = 2 * limits.WORD_CHARACTERS + 1
    origin = max(0, position - reach)
    for match in _WORD.finditer(text, origin, position + reach):
        if match.start() < position < match.end() and (match.start() > origin or origin == 0):
            return int(match.start())
    return position
