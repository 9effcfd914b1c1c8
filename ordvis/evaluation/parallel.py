"""Two measures for a text and its line-by-line translation, where no words are aligned.

docs/reference/evaluation.md defines "words-recovered" and "in-translation".
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ordvis import limits
from ordvis.errors import UserError
from ordvis.evaluation.all_words import ALL, WordReport, WordScores, lemma_of
from ordvis.evaluation.answers import AnsweredCase
from ordvis.evaluation.bootstrap import Bootstrap
from ordvis.evaluation.cases import Case
from ordvis.evaluation.significance import comparisons
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.nlp.lang import Language
from ordvis.nlp.lang.lemmatiser import TERM
from ordvis.pair import Pair
from ordvis.ranking.click import Click

# Words with this Zipf frequency or more are mostly function words, and nearly any line recovers them.
_TOO_COMMON = 5.8
_WORDS_OF_AN_ANSWER = 2


def parallel_cases(
    pair: Pair, lines: Collection[str], references: Sequence[str], only_content: bool
) -> Iterator[Case]:
    if len(lines) != len(references):
        raise UserError(
            "The text has %(lines)s lines and its translation %(others)s. They must match line by line.",
            lines=len(lines),
            others=len(references),
        )
    for line, reference in zip(lines, references, strict=True):
        for token in pair.analyser.tokens(line) if reference.strip() else ():
            word, pos = line[slice(*token.span)], token.analyses[0].pos
            if len(word) <= limits.WORD_CHARACTERS and (pos in CONTENT_CLASSES or not only_content):
                yield Case(Click(line, token.span), word, pos, {}, line, reference)


def is_in_translation(pair: Pair, case: Case, translation: str) -> bool:
    """Whether the reference contains the translation. A phrase must appear unbroken and in order."""
    lemmas = _lemmatised(pair.target_language, translation)
    return bool(lemmas.strip()) and lemmas in _lemmatised(pair.target_language, case.reference)


@lru_cache(20_000)
def _lemmatised(language: Language, text: str) -> str:
    words = (text[slice(*span)] for span in language.words(text, lambda _: False))
    return f" {' '.join(lemma_of(language, word) for word in words)} "


def recovers_a_word(pair: Pair, case: Case, translation: str) -> bool:
    language = pair.target_language
    return not _offered(language, translation).isdisjoint(_to_recover(language, case.reference))


def _offered(language: Language, translation: str) -> set[str]:
    return {lemma_of(language, word) for word in TERM.findall(translation)[:_WORDS_OF_AN_ANSWER]}


@lru_cache(1_000)
def _to_recover(language: Language, reference: str) -> tuple[str, ...]:
    # Imported here because wordfreq is slow to load, which would delay every command.
    from wordfreq import zipf_frequency

    words = (word for word in TERM.findall(reference) if word.islower())
    return tuple(lemma_of(language, word) for word in words if zipf_frequency(word, "en") < _TOO_COMMON)


def recovered_report(pair: Pair, items: Sequence[AnsweredCase]) -> WordReport:
    """Report "words-recovered", which counts the words of the reference translation and not the clicks."""
    language = pair.target_language
    lines: dict[tuple[str, str], list[AnsweredCase]] = {}
    for item in items:
        lines.setdefault((item.case.document, item.case.reference), []).append(item)
    sentences: list[str] = []
    recovered: dict[str, list[bool]] = {name: [] for name in items[0].answers}
    for (line, reference), clicks in lines.items():
        wanted = _to_recover(language, reference)
        sentences += [line] * len(wanted)
        for name, found in recovered.items():
            firsts = (text for click in clicks for text in click.answers[name].texts[:1])
            offered = {lemma for text in firsts for lemma in _offered(language, text)}
            found += [lemma in offered for lemma in wanted]
    if not sentences:
        raise UserError(
            "The translation has no word that can be scored. Only lower-case words that are not very common "
            "count. Use a longer text."
        )
    bootstrap = Bootstrap(sentences)
    marks = {name: np.array(found, np.float64) for name, found in recovered.items()}
    return WordReport(
        "words-recovered",
        bootstrap.lemmas,
        {ALL: len(sentences)},
        {
            name: {ALL: WordScores(bootstrap.estimate(100 * bootstrap.means(own)), {})}
            for name, own in marks.items()
        },
        comparisons(marks, sentences),
    )
