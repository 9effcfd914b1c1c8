"""A page of text as runs of plain text and clickable words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair

_PUNCTUATION_AFTER = regex.compile(r"\p{P}{0,4}")
# This one matches backwards from the end.
_PUNCTUATION_BEFORE = regex.compile(r"\p{P}{0,4}", regex.REVERSE)
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


class Run(NamedTuple):
    text: str
    # None for the text between words.
    span: Span | None = None
    # Whether it is part of the search hit that the page was opened for.
    is_found: bool = False


class RunGroup(NamedTuple):
    """Runs that belong on one line: a word and the punctuation that touches it, or one run between words."""

    runs: list[Run]
    is_right_to_left: bool = False


def runs_of(pair: Pair, body: str) -> Iterator[Run]:
    """The runs join up to exactly ``body``."""
    position = 0
    for token in pair.analyser.page(body):
        if any(map(str.isalpha, word := body[slice(*token.span)])):
            yield Run(body[position : token.span.start])
            yield Run(word, token.span)
            position = token.span.end
    yield Run(body[position:])


def groups_of(pair: Pair, body: str, hit: Span | None = None) -> Iterator[RunGroup]:
    """The page's runs in groups, with the search hit marked.

    A word that the hit touches is marked whole. Between words, only the matching characters are marked.
    """

    def between(start: int, end: int) -> list[Run]:
        if not hit:
            return [Run(body[start:end])] if start < end else []
        cuts = sorted({start, end, *(edge for edge in hit if start < edge < end)})
        return [Run(body[a:b], None, hit.overlaps(Span(a, b))) for a, b in pairwise(cuts)]

    words = [run.span for run in runs_of(pair, body) if run.span]
    position = 0
    for word, following in pairwise([*words, Span(len(body), len(body))]):
        before = _PUNCTUATION_BEFORE.match(body, position, word.start)
        after = _PUNCTUATION_AFTER.match(body, word.end, following.start)
        start, end = before.start() if before else word.start, after.end() if after else word.end
        yield from (RunGroup([run]) for run in between(position, start))
        run = Run(body[slice(*word)], word, bool(hit and hit.overlaps(word)))
        runs = [*between(start, word.start), run, *between(word.end, end)]
        yield RunGroup(runs, bool(_RIGHT_TO_LEFT.match(run.text)))
        position = end
    yield from (RunGroup([run]) for run in between(position, len(body)))
