"""Pinyin and furigana over the text, and other ways to cut an unspaced text into words."""

from ordvis.nlp.segmentation import UNSPACED, Span
from ordvis.pair import Pair

_LONGEST_WORD = 16


def readings_of(pair: Pair, body: str) -> dict[Span, str]:
    """The pinyin or furigana of each word whose dictionary entry has a pronunciation."""
    readings = {}
    for token in pair.analyser.page(body) if pair.language.has_readings else ():
        analysis = token.analyses[0]
        if word := pair.lexicon.word(analysis.lemma, analysis.pos):
            spelling = body[slice(*token.span)]
            readings[token.span] = pair.language.reading(spelling, word.lemma, word.pronunciation)
    return {span: reading for span, reading in readings.items() if reading}


def resized(body: str, span: Span) -> list[Span]:
    """The word with a character more or less at either end, where no space shows its edges.

    >>> ["我去北京了"[slice(*other)] for other in resized("我去北京了", Span(2, 4))]
    ['去北京', '北京了', '京', '北']
    """
    start, end = span
    others = Span(start - 1, end), Span(start, end + 1), Span(start + 1, end), Span(start, end - 1)
    return [
        other
        for other in others
        if 0 <= other.start < other.end <= min(len(body), other.start + _LONGEST_WORD)
        and all(UNSPACED.match(body, at) for at in range(*other))
    ]
