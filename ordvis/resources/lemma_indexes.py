"""Where a language's lemma index is, and building it on the user's machine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from ordvis import paths
from ordvis.encoder.lemma_index import LemmaIndex, write_index
from ordvis.encoder.projection import shipped_projection
from ordvis.encoder.runtime import LANGUAGES, Encoder
from ordvis.encoder.word_vectors import summed_uses, useful_sentences
from ordvis.nlp.lang import Language, language_for
from ordvis.nlp.lang.lemmatiser import has_lemmatiser
from ordvis.resources.changes import announce_change
from ordvis.resources.frequencies import frequency_list, has_frequency_list
from ordvis.util.progress import Report
from ordvis.util.vectors import unit_rows

_LEMMAS, _BATCH = 15_000, 500
# These keep a build under a minute on one core.
_SENTENCES_READ, _SENTENCES_ENCODED = 50_000, 2_500
_SENTENCE_CHARACTERS = range(30, 200)
# A lemma's vector from the word alone counts as much as this many uses in sentences.
_ALONE = 3


def _own_file(instance: Path, language: str) -> Path:
    return instance / "lemmas" / f"{language}.npz"


def shipped_index(language: str) -> Path:
    return paths.DICTIONARIES / "models" / f"lemmas-{language}.npz"


def index_file(instance: Path, language: str) -> Path | None:
    return next(filter(Path.exists, (shipped_index(language), _own_file(instance, language))), None)


def open_index(instance: Path, language: str) -> LemmaIndex | None:
    """All pairs into a language share one."""
    path = index_file(instance, language)
    return _opened(path, path.stat().st_mtime_ns) if path else None


@lru_cache(8)
def _opened(path: Path, _modified: int) -> LemmaIndex:
    return LemmaIndex(path)


def can_have_index(language: str) -> bool:
    return language in LANGUAGES and has_frequency_list(language)


def build_index(
    instance: Path, code: str, encoder: Encoder, report: Report, texts: Iterable[str] = ()
) -> None:
    """Build the lemma index. ``texts`` are any texts in the language, and improve their words' vectors."""
    language, projection = language_for(code, instance), shipped_projection()
    frequencies = dict(sorted(_lemma_frequencies(language).items(), key=lambda item: -item[1])[:_LEMMAS])
    lemmas, terms = list(frequencies), [lemma.lower() for lemma in frequencies]
    at_hand = islice(_sentences(texts, language), _SENTENCES_READ)
    sentences = list(islice(useful_sentences(at_hand, language.lemmatiser, terms), _SENTENCES_ENCODED))
    total = len(lemmas) + len(sentences)

    def reported() -> Iterator[str]:
        for done, sentence in enumerate(sentences, len(lemmas)):
            report("index", done, total)
            yield sentence

    batches = []
    for start in range(0, len(lemmas), _BATCH):
        report("index", start, total)
        batches.append(encoder.phrases(lemmas[start : start + _BATCH]))
    sums, counts = summed_uses(encoder, language.lemmatiser, terms, reported())
    vectors = _ALONE * projection.of_words_alone(np.concatenate(batches))
    vectors += counts[:, None].astype(np.float32) * projection.of_uses(sums)
    write_index(_own_file(instance, code), lemmas, unit_rows(vectors), list(frequencies.values()))
    report("index", total, total)
    announce_change(instance)


def _sentences(texts: Iterable[str], language: Language) -> Iterator[str]:
    for text in texts:
        sentences = (text[slice(*span)] for span in language.sentences(text))
        yield from (sentence for sentence in sentences if len(sentence) in _SENTENCE_CHARACTERS)


def _lemma_frequencies(language: Language) -> dict[str, float]:
    """The list has lower-case spellings. Those that simplemma does not know are mostly names and typos."""
    lemmatiser, frequencies = language.lemmatiser, defaultdict[str, float](float)
    is_checked = has_lemmatiser(language.code)
    for word, frequency in frequency_list(language.code).items():
        if word.isalpha() and (not is_checked or lemmatiser.is_known(word)):
            lemma = word if word in language.grammar.function_words else lemmatiser.guess(word)
            if lemma.islower() or not is_checked or language.grammar.capitalises_nouns:
                frequencies[lemma] += frequency
    return frequencies
