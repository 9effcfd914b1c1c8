"""The word panel: a ranking grouped by sense, with the reader's ratings and the teacher's decisions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from sqlite_utils import Database

from ordvis.inflection.dictionary import article_of
from ordvis.lexicon.model import Source
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import Word
from ordvis.nlp.headwords import headword_of
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from ordvis.ranking.result import Result
from webapp.annotation.decisions import decisions_on
from webapp.annotation.ratings import Item, Showing, analyses_rated, ratings_of
from webapp.reading.form_terms import terms_for
from webapp.reading.parts import joined_parts, part_spans
from webapp.reading.saved_words import Occurrence
from webapp.reading.senses import (
    DECIDED_ORDER,
    Layout,
    Row,
    SenseGroup,
    grouped,
    layout_of,
    settled_beyond,
    suggested_beyond,
)

# The gloss that starter dictionaries give to a name which is the same in both languages.
_NAME = "a name"


@dataclass(frozen=True)
class Panel:
    spans: tuple[Span, ...]
    spelling: str
    result: Result
    word: Word | None
    # Those settled as good come first, and those settled as wrong last.
    groups: Sequence[SenseGroup]
    layout: Layout
    decisions: dict[str, str]
    has_ratings: bool
    # What the reader rated that the ranking does not offer.
    suggestions: Sequence[Row]
    # What is on screen once "more" is opened.
    showing: Showing
    sources: tuple[Source, ...]
    # The expression that the word is part of, if the panel shows the word alone.
    expression: Analysis | None
    is_expression: bool
    # False for a piece of a word, and for words that were selected together.
    is_word: bool
    # Where each of the ranking's parts stands in the text.
    part_spans: Sequence[Span]
    # Finds the words that are spelt nearly alike. That takes longer than the ranking, and few panels show it.
    find_near: Callable[[], Sequence[Word]]
    # The lemma in the language that a dictionary was chained through, such as Bokmål.
    third_language: str
    counterparts: Sequence[str]
    occurrence: Occurrence
    # The headword of each group's analysis.
    headwords: dict[Analysis, str]
    # The words of the text that the panel is about, with an ellipsis for a gap between them.
    written: str
    # The gender of a noun, or of a compound's last part.
    gender: str
    article: str
    # For a name: the ordinary word that is spelt like it.
    ordinary_word: Word | None

    @property
    def first_showing(self) -> Showing:
        """What is on screen when the panel opens."""
        return replace(self.showing, shown=self.layout.texts(self.layout.is_unfolded))

    @property
    def answer(self) -> str:
        """What the gloss line shows."""
        if self.result.parts and "good" not in self.decisions.values():
            return self.joined_parts
        if not (groups := self.layout.in_view):
            return ""
        return f"({groups[0].rows[0].text})" if groups[0].is_role else groups[0].rows[0].text

    @property
    def joined_parts(self) -> str:
        return joined_parts(self.result)

    @property
    def is_name(self) -> bool:
        first = self.result.translations[:1]
        return self.result.analysis.pos == "PROPN" and (not first or first[0].gloss == _NAME)

    @property
    def is_inflected(self) -> bool:
        return fold(self.written) != fold(self.result.lemma)

    @property
    def form_terms(self) -> list[str]:
        """The clicked form's grammar, unless the teacher has put another word than the winner's first."""
        if self.first_analysis != self.result.analysis:
            return []
        return terms_for(self.result.pos, self.result.features, self.is_inflected)

    @property
    def first_analysis(self) -> Analysis:
        """The analysis of the first translation shown, which a teacher's decision may have put first."""
        return self.groups[0].analysis if self.groups else self.result.analysis

    @property
    def overruled(self) -> str:
        """The ranking's winner, if the teacher has settled it as wrong or only others as good.

        Otherwise "".
        """
        winner = (
            self.result.translations[0].text if self.result.translations and not self.result.parts else ""
        )
        decision = self.decisions.get(winner)
        is_passed_over = decision != "good" and "good" in self.decisions.values()
        return winner if decision == "wrong" or is_passed_over else ""


def panel_for(db: Database, person: int, pair: Pair, click: Click, ranker: str) -> Panel:
    result = rank(pair, click, ranker)
    token, analysis, spans = result.clicked.token, result.analysis, spans_of(result)
    item = item_of(pair, click.text, result)
    ratings = ratings_of(db, person, item)
    decisions = decisions_on(db, item)
    groups = grouped(result, ratings, decisions) + [
        SenseGroup(analysis, [], (), decisions[row.text], [row])
        for row in settled_beyond(() if result.parts else result.translations, ratings, decisions)
    ]
    groups.sort(key=lambda group: DECIDED_ORDER.get(group.decision, 0))
    layout = layout_of(groups)
    shown = layout.texts(unfolded=True)
    others = _other_analyses(result, analyses_rated(db, person, item) if ratings else {})
    other_lemmas = {text: lemma for text, (lemma, _) in others.items() if lemma != analysis.lemma}
    suggestions = [
        row._replace(other_lemma=other_lemmas.get(row.text, "")) for row in suggested_beyond(shown, ratings)
    ]
    unit = token.unit if token else None
    is_expression = bool(unit and unit.analysis.lemma == analysis.lemma)
    spelling = pair.morphology.spelling(click.text[slice(*(token.span if token else click.span))])
    counterparts = pair.lexicon.counterparts(analysis.lemma)
    word = pair.lexicon.word(analysis.lemma, analysis.pos)
    noun = word or next((pair.lexicon.word(part.lemma, part.pos) for part in analysis.parts[-1:]), None)
    noun = replace(noun, lemma=analysis.lemma) if noun and analysis.pos == "NOUN" else None
    return Panel(
        spans=spans,
        spelling=spelling,
        result=result,
        word=word,
        groups=groups,
        layout=layout,
        decisions=decisions,
        has_ratings=bool(ratings),
        suggestions=suggestions,
        showing=Showing(item, analysis.lemma, analysis.pos, shown, analyses=others),
        sources=tuple(dict.fromkeys(_sources(result))),
        expression=unit.analysis if unit and not is_expression else None,
        is_expression=is_expression,
        is_word=token is not None,
        part_spans=part_spans(pair, click.text, result),
        find_near=partial(pair.lexicon.near, click.lemma or spelling),
        third_language=counterparts[0][0] if counterparts else "",
        counterparts=[lemma for language, lemma in counterparts if language == counterparts[0][0]],
        occurrence=occurrence_of(pair, click.text, result),
        headwords={group.analysis: headword_of(pair.lexicon, group.analysis) for group in groups},
        written=_written(pair, click.text, spans),
        gender=noun.gender if noun else "",
        article=article_of(pair.source, noun) if noun else "",
        ordinary_word=_ordinary_word(pair, result),
    )


def _written(pair: Pair, text: str, spans: Sequence[Span]) -> str:
    gaps = (text[left.end : right.start] for left, right in pairwise(spans))
    joints = ["", *(" … " if gap.strip() else " " * bool(gap) for gap in gaps)]
    words = (pair.morphology.spelling(text[slice(*span)]) for span in spans)
    return "".join(joint + word for joint, word in zip(joints, words, strict=True))


def _ordinary_word(pair: Pair, result: Result) -> Word | None:
    others = (analysis for analysis in result.clicked.analyses if analysis.pos != "PROPN")
    words = (pair.lexicon.word(analysis.lemma, analysis.pos) for analysis in others)
    return next(filter(None, words), None) if result.analysis.pos == "PROPN" else None


def _other_analyses(result: Result, rated: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    """The lemma and part of speech of each translation that does not belong to the winner's analysis."""
    ranked = {c.text: (c.lemma, c.candidate.analysis.pos) for c in result.translations}
    own = result.analysis.lemma, result.analysis.pos
    return {text: analysis for text, analysis in (rated | ranked).items() if analysis != own}


def occurrence_of(pair: Pair, text: str, result: Result) -> Occurrence:
    """The word in its own sentence, as the vocabulary keeps it."""
    analysis = result.analysis
    word = (headword_of(pair.lexicon, analysis), analysis.lemma, analysis.pos)
    sentence, marked = _excerpt(text, result.sentence, result.clicked.spans)
    return Occurrence(pair.source, pair.target, *word, sentence, *marked)


def spans_of(result: Result) -> tuple[Span, ...]:
    """The words that the winner translates. If it is an expression, these are all of its words."""
    unit = result.clicked.token.unit if result.clicked.token else None
    return unit.spans if unit and unit.analysis.lemma == result.analysis.lemma else result.clicked.spans


def marked_span(text: str, spans: Sequence[Span]) -> Span:
    """An expression with a gap is marked by its first word."""
    has_gap = any(text[left.end : right.start].strip() for left, right in pairwise(spans))
    return spans[0] if has_gap else Span(spans[0].start, spans[-1].end)


def item_of(pair: Pair, text: str, result: Result) -> Item:
    """The word in context that a rating is about."""
    passage, marked = _excerpt(text, result.passage, result.clicked.spans)
    return Item(pair.source, pair.target, passage, *marked)


def _excerpt(text: str, around: Span, spans: Sequence[Span]) -> tuple[str, Span]:
    """That part of the text, widened to hold the marked word, and the word's place in it."""
    marked = marked_span(text, spans)
    start, end = min(around.start, marked.start), max(around.end, marked.end)
    return text[start:end], marked.shifted(-start)


def _sources(result: Result) -> Iterator[Source]:
    for part in result.parts or [result]:
        for listed in (translation.candidate.listed for translation in part.translations):
            yield from listed.sources if listed else ()
