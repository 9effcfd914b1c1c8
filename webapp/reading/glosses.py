"""The gloss line: for words of a page, the translation that their panel puts first."""

from collections.abc import Iterable, Iterator

from sqlite_utils import Database

from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.nlp.segmentation import Span, sentence_spans
from ordvis.pair import Pair
from ordvis.ranking.click import Click
from webapp.reading.panel import panel_for
from webapp.reading.word_status import Mark


def unknown_words(marks: dict[Span, Mark]) -> list[Span]:
    return [
        span
        for span, mark in marks.items()
        if mark.pos in CONTENT_CLASSES and mark.status in ("new", "learning")
    ]


def sentence_words(marks: dict[Span, Mark], body: str, language: str, at: int) -> list[Span]:
    """Every word of the sentence at this offset, known or not."""
    around = [sentence for sentence in sentence_spans(body, language) if sentence.start <= at < sentence.end]
    return [span for span in marks if any(map(span.overlaps, around))]


def glosses_of(
    db: Database, person: int, pair: Pair, clicks: Iterable[Click], ranker: str
) -> Iterator[tuple[int, str]]:
    """Yield each word's offset and gloss. An expression is glossed once, on the first of its words."""
    done: set[Span] = set()
    for click in clicks:
        if click.span in done:
            continue
        panel = panel_for(db, person, pair, click, ranker)
        done.update(panel.spans)
        if panel.answer:
            yield click.span.start, panel.answer
