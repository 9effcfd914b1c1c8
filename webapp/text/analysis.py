"""From running text to tagged tokens, a sentence at a time and each sentence once."""

from collections.abc import Iterator
from functools import lru_cache

from webapp.text.options import Options
from webapp.text.tokens import Tagger, Token, Unit
from webapp.text.units import with_units
from webapp.text.words import Span, sentence_spans


class Analyser:
    def __init__(self, tagger: Tagger, options: Options) -> None:
        self._tagger = tagger
        self._options = options
        self._tagged = lru_cache(1_000)(self._tag)
        # Opening a page goes through its words more than once.
        self.page = lru_cache(8)(lambda text: tuple(self.tokens(text)))

    def _tag(self, sentence: str) -> list[Token]:
        return with_units(sentence, self._tagger.tag(sentence), self._options.lexicon, self._options.grammar)

    def sentence(self, text: str, span: Span) -> list[Token]:
        """The tokens of one sentence, with offsets into ``text``."""
        return [_shifted(token, span.start) for token in self._tagged(text[span.start : span.end])]

    def tokens(self, text: str) -> Iterator[Token]:
        for span in sentence_spans(text, self._options.language):
            yield from self.sentence(text, span)


def _shifted(token: Token, by: int) -> Token:
    unit = token.unit and Unit(token.unit.reading, tuple(span.shifted(by) for span in token.unit.spans))
    return Token(token.span.shifted(by), token.readings, unit)
