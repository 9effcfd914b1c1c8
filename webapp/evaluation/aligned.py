"""Clicks made from a text and its line-by-line translation."""

from collections.abc import Collection, Iterator, Sequence

from webapp import limits
from webapp.errors import UserError
from webapp.evaluation.cases import Case, answer_key
from webapp.languages.pair import Pair
from webapp.lexicon.model import CONTENT_CLASSES
from webapp.lexicon.spelling import fold
from webapp.ranking.click import Click
from webapp.ranking.rank import rank
from webapp.text.lemmas import TERM, term_of

_LEAST_CANDIDATES = 3


def aligned_cases(
    pair: Pair, lines: Collection[str], references: Sequence[str], documents: Sequence[str] = ()
) -> Iterator[Case]:
    """A content word counts if it has three or more candidates and one appears in the reference."""
    if len(lines) != len(references):
        raise UserError(
            "The text has %(lines)s lines and its translation %(others)s. They must match line by line.",
            lines=len(lines),
            others=len(references),
        )
    for number, (line, reference) in enumerate(zip(lines, references, strict=True)):
        lemmatised = _lemmatised(reference, pair.target)
        for token in pair.analyser.tokens(line):
            reading = token.readings[0]
            if reading.pos in CONTENT_CLASSES and token.span.end - token.span.start <= limits.WORD_CHARACTERS:
                click = Click(line, token.span)
                texts = [
                    scored.candidate.text for scored in rank(pair, click, "dictionary").ranking.translations
                ]
                right = [
                    text
                    for text in texts
                    if TERM.search(text) and _lemmatised(text, pair.target) in lemmatised
                ]
                if right and len(texts) >= _LEAST_CANDIDATES:
                    gold = dict.fromkeys(map(answer_key, right), 1.0)
                    yield Case(
                        click, fold(reading.lemma), reading.pos, gold, documents[number] if documents else ""
                    )


def _lemmatised(text: str, language: str) -> str:
    return f" {' '.join(term_of(word, language)[0] for word in TERM.findall(text))} "
