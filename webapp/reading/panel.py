"""The word panel: a ranking grouped by sense, with the reader's ratings laid over it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from webapp.annotation.ratings import Item, Showing, ratings_of
from webapp.languages.pair import Pair
from webapp.lexicon.model import Source
from webapp.lexicon.words import Word
from webapp.ranking.click import Click
from webapp.ranking.rank import Answer, Ranking, rank
from webapp.text.tokens import Reading
from webapp.text.words import Span


class Row(NamedTuple):
    text: str
    # The score as a share of the winner's.
    strength: float
    rating: str
    sources: tuple[Source, ...] = ()


@dataclass
class SenseGroup:
    reading: Reading
    # The sense's gloss, then those of other senses that have no translation of their own.
    glosses: list[str]
    labels: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class Panel:
    spans: tuple[Span, ...]
    spelling: str
    ranking: Ranking
    word: Word | None
    groups: Sequence[SenseGroup]
    # What the reader rated that the ranking does not offer.
    suggestions: Sequence[Row]
    showing: Showing
    sources: Sequence[Source]
    # The expression that the word is part of, if the panel shows the word alone.
    expression: Reading | None
    is_expression: bool
    near: Sequence[Word]
    # The lemma in the language that a dictionary was chained through, such as Bokmål.
    third_language: str
    counterparts: Sequence[str]


def panel_for(db: Database, person: int, pair: Pair, click: Click, ranker: str) -> Panel:
    answer = rank(pair, click, ranker)
    ranking, token = answer.ranking, answer.subject.token
    reading = ranking.reading
    item = item_of(pair, click.text, answer)
    ratings = ratings_of(db, person, item)
    groups = _grouped(ranking, ratings)
    shown = tuple(row.text for group in groups for row in group.rows)
    unit = token.unit if token else None
    is_expression = bool(unit and unit.reading.lemma == reading.lemma)
    spelling = pair.options.spelling(click.text[slice(*(token.span if token else click.span))])
    counterparts = pair.lexicon.counterparts(reading.lemma)
    return Panel(
        spans=unit.spans if unit and is_expression else answer.subject.spans,
        spelling=spelling,
        ranking=ranking,
        word=pair.lexicon.word(reading.lemma, reading.pos),
        groups=groups,
        suggestions=[Row(text, 0, rating) for text, rating in ratings.items() if text not in shown],
        showing=Showing(item, reading.lemma, reading.pos, shown),
        sources=list(dict.fromkeys(_sources(ranking))),
        expression=unit.reading if unit and not is_expression else None,
        is_expression=is_expression,
        near=[] if groups else pair.lexicon.near(click.lemma or spelling),
        third_language=counterparts[0][0] if counterparts else "",
        counterparts=[lemma for language, lemma in counterparts if language == counterparts[0][0]],
    )


def item_of(pair: Pair, text: str, answer: Answer) -> Item:
    """The word in context that a rating is about. An expression with a gap is marked by its first word."""
    first, last = answer.subject.spans[0], answer.subject.spans[-1]
    gaps = zip(answer.subject.spans, answer.subject.spans[1:], strict=False)
    has_gap = any(text[left.end : right.start].strip() for left, right in gaps)
    marked = first if has_gap else Span(first.start, last.end)
    start, end = min(answer.passage.start, marked.start), max(answer.passage.end, marked.end)
    return Item(pair.source, pair.target, text[start:end], *marked.shifted(-start))


def _sources(ranking: Ranking) -> Iterator[Source]:
    for part in ranking.parts or [ranking]:
        for candidate, _ in part.translations:
            yield from candidate.listed.sources if candidate.listed else ()


def _grouped(ranking: Ranking, ratings: dict[str, str]) -> list[SenseGroup]:
    """Senses in the order of their best translations."""
    groups: dict[tuple[Reading, int], SenseGroup] = {}
    for candidate, score in ranking.translations:
        word, listed = candidate.word, candidate.listed
        senses = [word.senses[number] for number in listed.senses] if word and listed else []
        key = (candidate.reading, listed.senses[0] if listed else 0)
        if key not in groups:
            groups[key] = SenseGroup(candidate.reading, [], senses[0].labels if senses else ())
        group = groups[key]
        for number, sense in enumerate(senses):
            is_homeless = sense.translations[0] == candidate.text
            if sense.gloss and (number == 0 or is_homeless) and sense.gloss not in group.glosses:
                group.glosses.append(sense.gloss)
        strength = score / ranking.translations[0].score
        group.rows.append(
            Row(candidate.text, strength, ratings.get(candidate.text, ""), listed.sources if listed else ())
        )
    return list(groups.values())
