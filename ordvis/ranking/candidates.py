"""The analyses that a click may mean, and their candidate translations."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ordvis.lexicon.model import Sense
from ordvis.lexicon.spelling import clean, fold
from ordvis.lexicon.words import ListedTranslation, Word
from ordvis.nlp.segmentation import UNSPACED, Span
from ordvis.nlp.tokens import AnalysedToken, Analysis
from ordvis.pair import Pair
from ordvis.ranking.click import Click

# The weight of the word's own analysis beside an expression that is certain. It keeps the word's own
# translation in view.
_BESIDE_EXPRESSION = 0.02


@dataclass(frozen=True)
class Candidate:
    text: str
    analysis: Analysis
    word: Word | None = None
    # None if no dictionary lists the candidate, as with the caller's own candidates and the encoder's
    # suggestions.
    listed: ListedTranslation | None = None
    # Whether it comes from the encoder, and from no dictionary.
    is_suggestion: bool = False

    @property
    def sense_number(self) -> int:
        """Of the word's senses, the one that this translation stands for first."""
        if self.is_called_for and self.analysis.sense is not None:
            return self.analysis.sense
        return self.listed.senses[0] if self.listed else 0

    @property
    def sense_key(self) -> Hashable:
        """Equal for the translations of one sense."""
        return self.text if self.is_suggestion else (self.analysis, self.sense_number)

    @cached_property
    def senses(self) -> list[Sense]:
        """The senses that list the translation, beginning with ``sense_number``."""
        if not (self.word and self.listed):
            return [Sense((self.text,))]
        return [
            self.word.senses[number] for number in dict.fromkeys([self.sense_number, *self.listed.senses])
        ]

    @property
    def is_rare(self) -> bool:
        return all(sense.is_rare for sense in self.senses)

    @property
    def is_called_for(self) -> bool:
        """Whether a context pattern chose a sense that has this translation from the starter dictionary."""
        return (
            self.listed is not None
            and self.analysis.sense in self.listed.senses
            and any(source.model_written for source in self.listed.sources)
        )


@dataclass(frozen=True)
class ClickedWord:
    """What was clicked. ``analyses`` is never empty."""

    spans: tuple[Span, ...]
    analyses: tuple[Analysis, ...]
    token: AnalysedToken | None
    # The words that a context pattern asked for by name and found.
    cues: tuple[Span, ...] = ()


def clicked_word(pair: Pair, click: Click, tokens: Sequence[AnalysedToken]) -> ClickedWord:
    touched = [token for token in tokens if token.span.overlaps(click.span)]
    token = touched[0] if len(touched) == 1 else None
    if token and not _marks_a_piece(click, token):
        clicked = _word(click, token)
    else:
        clicked = ClickedWord((click.span,), _selection(pair, click, touched), None)
    if click.lemma or click.pos:
        return replace(clicked, analyses=_overridden(pair, click, clicked.analyses))
    return clicked


def _marks_a_piece(click: Click, token: AnalysedToken) -> bool:
    """Whether the click marks part of a word on purpose.

    It does if it gives a lemma, sets ``alone``, or is bounded by hyphens or apostrophes.
    """
    text, (start, end) = click.text, click.span
    sides = (text[token.span.start : start][-1:], text[end : token.span.end][:1])
    ends_at_hyphens = all(side in "-'’" for side in sides) and "\n" not in text[slice(*token.span)]
    return any(sides) and (bool(click.lemma) or click.alone or ends_at_hyphens)


def _word(click: Click, token: AnalysedToken) -> ClickedWord:
    unit = token.unit
    if unit and click.lemma and fold(click.lemma) == fold(unit.analysis.lemma):
        return ClickedWord(unit.spans, (unit.analysis,), token)
    if not unit or click.alone or click.lemma or click.candidates is not None:
        return ClickedWord((token.span,), token.analyses, token)
    if unit.analysis.weight == 1:
        if click.pos not in ("", unit.analysis.pos):
            return ClickedWord((token.span,), token.analyses, token)
        return ClickedWord(
            unit.spans, (unit.analysis, replace(token.analyses[0], weight=_BESIDE_EXPRESSION)), token
        )
    own = (
        replace(analysis, weight=analysis.weight * (1 - unit.analysis.weight)) for analysis in token.analyses
    )
    return ClickedWord((token.span,), tuple(sorted([*own, unit.analysis], key=lambda r: -r.weight)), token)


def _selection(pair: Pair, click: Click, touched: Sequence[AnalysedToken]) -> tuple[Analysis, ...]:
    """A phrase, or a piece of a word. A phrase that no dictionary lists is taken word by word."""
    spelling = pair.morphology.spelling(click.text[slice(*click.span)]) or click.text[slice(*click.span)]
    if pair.language.joins_characters and UNSPACED.match(spelling):
        return _unspaced_selection(pair, spelling)
    if len(touched) < 2:
        pieces = list(pair.analyser.tokens(spelling))
        return pieces[0].analyses if pieces else (Analysis(spelling, "X"),)
    if (unit := touched[0].unit) and unit.spans == tuple(token.span for token in touched):
        return (replace(unit.analysis, weight=1.0),)
    first, *rest = (pair.morphology.spelling(click.text[slice(*token.span)]) for token in touched)
    for head in (first, *(analysis.lemma for analysis in touched[0].analyses)):
        if matches := pair.lexicon.matches(fold(" ".join([head, *rest]))):
            return (Analysis(matches[0].lemma, matches[0].pos or "X"),)
    parts = tuple(part for token in touched for part in token.analyses[0].parts or token.analyses[:1])
    return (Analysis(spelling, "X", 1.0, parts),)


def _unspaced_selection(pair: Pair, spelling: str) -> tuple[Analysis, ...]:
    """The reader may disagree with the tagger about where words end, so only the marked text is read."""
    pieces = list(pair.analyser.tokens(spelling))
    if len(pieces) == 1:
        return pieces[0].analyses
    if matches := pair.lexicon.matches(fold(spelling)):
        return (Analysis(matches[0].lemma, matches[0].pos or "X"),)
    return (Analysis(spelling, "X", 1.0, tuple(piece.analyses[0] for piece in pieces)),)


def _overridden(pair: Pair, click: Click, tagged: tuple[Analysis, ...]) -> tuple[Analysis, ...]:
    def fits(analysis: Analysis) -> bool:
        return click.pos in ("", analysis.pos) and fold(click.lemma) in ("", fold(analysis.lemma))

    lemma = clean(click.lemma) or tagged[0].lemma
    chosen = [r for r in tagged if fits(r) and (r.parts or pair.lexicon.word(r.lemma, r.pos))]
    if exact := [analysis for analysis in chosen if analysis.lemma == clean(click.lemma)]:
        chosen = exact
    if not chosen:
        # What was typed may be another spelling of the lemma, such as an a-infinitive.
        matches = [match for match in pair.lexicon.matches(fold(lemma)) if match.how != "pooled"]
        found = dict.fromkeys(Analysis(match.lemma, click.pos or match.pos or "X") for match in matches)
        chosen = [analysis for analysis in found if pair.lexicon.word(analysis.lemma, analysis.pos)]
        chosen = [analysis for analysis in chosen if analysis.lemma == lemma] or chosen
    total = sum(analysis.weight for analysis in chosen)
    return tuple(replace(r, weight=r.weight / total) for r in chosen) or (
        Analysis(lemma, click.pos or tagged[0].pos),
    )


def candidates_of(pair: Pair, analyses: Sequence[Analysis], given: Sequence[str] | None) -> list[Candidate]:
    """Each translation once, in dictionary order: by analysis, then source, then sense."""
    likeliest: dict[tuple[str, str], tuple[Analysis, Word]] = {}
    if analyses[0].pos == "PROPN" and given is None:
        # A name is not translated as the ordinary word that is spelt like it.
        analyses = [a for a in analyses if a.pos == "PROPN" and a.is_expression == analyses[0].is_expression]
    for analysis in analyses:
        if word := pair.lexicon.word(analysis.lemma, analysis.pos):
            # Two analyses can lead to one entry, such as an auxiliary and a main verb. Their weights are
            # added.
            first = likeliest.get((word.lemma, word.pos), (replace(analysis, weight=0.0), word))[0]
            likeliest[word.lemma, word.pos] = replace(first, weight=first.weight + analysis.weight), word
    listed: dict[str, Candidate] = {}
    for analysis, word in likeliest.values():
        for translation in word.translations:
            if (key := translation.text.lower()) not in listed:
                listed[key] = Candidate(translation.text, analysis, word, translation)
    listed = dict(sorted(listed.items(), key=lambda item: _order(item[1])))
    return list(listed.values()) if given is None else _given(sorted(set(given)), listed, analyses[0])


def _order(candidate: Candidate) -> tuple[float, int]:
    """The sense that a pattern calls for comes first. Each analysis has its rare senses last."""
    if candidate.is_called_for:
        return -2.0, candidate.senses[0].translations.index(candidate.text)
    return -candidate.analysis.weight, candidate.is_rare


def _given(texts: list[str], listed: dict[str, Candidate], analysis: Analysis) -> list[Candidate]:
    order = {key: number for number, key in enumerate(listed)}
    texts.sort(key=lambda text: order.get(fold(text), len(order)))
    return [replace(listed.get(fold(text), Candidate(text, analysis)), text=text) for text in texts]
