"""Test cases made from a text and its line-by-line translation."""

from collections.abc import Collection, Iterator, Sequence

from ordvis import limits
from ordvis.errors import UserError
from ordvis.evaluation.cases import Case, answer_key
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang import language_for
from ordvis.nlp.lang.lemmatiser import TERM
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click

_LEAST_CANDIDATES = 3


def aligned_cases(
    pair: Pair, lines: Collection[str], references: Sequence[str], documents: Sequence[str] = ()
) -> Iterator[Case]:
    """A case for each content word that has three or more candidates, of which the reference has one."""
    if len(lines) != len(references):
        raise UserError(
            "The text has %(lines)s lines and its translation %(others)s. They must match line by line.",
            lines=len(lines),
            others=len(references),
        )
    for number, (line, reference) in enumerate(zip(lines, references, strict=True)):
        lemmatised = _lemmatised(reference, pair.target)
        for token in pair.analyser.tokens(line):
            analysis = token.analyses[0]
            if (
                analysis.pos in CONTENT_CLASSES
                and token.span.end - token.span.start <= limits.WORD_CHARACTERS
            ):
                click = Click(line, token.span)
                texts = [scored.text for scored in rank(pair, click, "dictionary").translations]
                right = [
                    text
                    for text in texts
                    if TERM.search(text) and _lemmatised(text, pair.target) in lemmatised
                ]
                if right and len(texts) >= _LEAST_CANDIDATES:
                    gold = dict.fromkeys(map(answer_key, right), 1.0)
                    yield Case(
                        click,
                        fold(analysis.lemma),
                        analysis.pos,
                        gold,
                        documents[number] if documents else "",
                    )


def _lemmatised(text: str, language: str) -> str:
    return f" {' '.join(language_for(language).lemmatiser.term(word)[0] for word in TERM.findall(text))} "
