"""A page of text as runs of plain text and clickable words."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.languages.pair import Pair
from webapp.text.words import Span


class Run(NamedTuple):
    text: str
    # None for the text between words.
    span: Span | None = None


def runs_of(pair: Pair, body: str) -> Iterator[Run]:
    """The runs join up to exactly ``body``."""
    position = 0
    for token in pair.analyser.page(body):
        if any(map(str.isalpha, word := body[slice(*token.span)])):
            yield Run(body[position : token.span.start])
            yield Run(word, token.span)
            position = token.span.end
    yield Run(body[position:])
