"""From running text to tagged tokens, a sentence at a time and each sentence once."""

from collections.abc import Iterator

from ordvis.nlp.expressions import with_units
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.names import with_names_checked
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken, Tagger, Unit
from ordvis.util import caches


class Analyser:
    def __init__(self, tagger: Tagger, morphology: Morphology) -> None:
        self._tagger = tagger
        self.morphology = morphology
        self._tagged = caches.SENTENCES.around(self._tag)
        # Opening a page goes through its words more than once.
        self.page = caches.PAGES.around(self._page)

    def _page(self, text: str) -> tuple[AnalysedToken, ...]:
        return tuple(self.tokens(text))

    def _tag(self, sentence: str) -> list[AnalysedToken]:
        tokens = with_names_checked(sentence, self._tagger.tag(sentence), self.morphology)
        if self.morphology.language.joins_characters:
            return list(tokens)
        return with_units(sentence, tokens, self.morphology.lexicon, self.morphology.grammar)

    def sentence(self, text: str, span: Span) -> list[AnalysedToken]:
        """The tokens of one sentence, with offsets into ``text``."""
        return [_shifted(token, span.start) for token in self._tagged(text[span.start : span.end])]

    def tokens(self, text: str) -> Iterator[AnalysedToken]:
        for span in self.morphology.language.sentences(text):
            yield from self.sentence(text, span)


def _shifted(token: AnalysedToken, by: int) -> AnalysedToken:
    unit = token.unit and Unit(token.unit.analysis, tuple(span.shifted(by) for span in token.unit.spans))
    return AnalysedToken(token.span.shifted(by), token.analyses, unit)
