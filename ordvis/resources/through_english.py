"""Opening a pair that goes through English from the pairs that it consists of."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ordvis.lexicon.cleaning import CleanedFile
from ordvis.lexicon.corrections import Correction
from ordvis.lexicon.from_english import FromEnglish
from ordvis.lexicon.induction import induced_from, reverse
from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import Entry, Sense, Source
from ordvis.lexicon.pivot import PivotLexicon
from ordvis.lexicon.storage import DictionaryFile
from ordvis.nlp.lang import language_for
from ordvis.pair import Pair
from ordvis.ranking.pivot import PivotPair
from ordvis.resources.frequencies import listed_per_million
from ordvis.resources.lemma_indexes import open_index


class PivotParts(NamedTuple):
    target: str
    # The source language into English.
    english: Pair
    # The target language into English, and English into it.
    backward: Lexicon | None
    forward: Lexicon | None
    direct: list[Path]
    corrections: tuple[Correction, ...]


def lexicon_of(files: Sequence[Path], target: str, corrections: Sequence[Correction] = ()) -> Lexicon:
    return Lexicon([CleanedFile(path, target, path.match("own-*")) for path in files], corrections)


def from_english(target: str, backward: Lexicon | None, forward: Lexicon | None) -> FromEnglish:
    return FromEnglish(backward, forward, partial(listed_per_million, language=target))


def reversed_dictionary(target: str, backward: Lexicon) -> tuple[Source, Iterator[Entry]]:
    """English → ``target``, for a language that has only a dictionary into English."""
    onward = from_english(target, backward, None)
    files = (file for file in backward.files if isinstance(file, DictionaryFile))
    headwords = dict.fromkeys((entry.lemma, entry.pos) for file in files for entry in reverse(file.records()))
    entries = (
        Entry(lemma, pos, tuple(Sense((text,)) for text in onward.weights(lemma, pos)))
        for lemma, pos in headwords
    )
    return induced_from(f"{backward.sources[-1].name}, reversed", backward.sources), entries


def pivot_pair(parts: PivotParts, instance: Path) -> PivotPair:
    onward = from_english(parts.target, parts.backward, parts.forward)
    # Dictionaries made by “dictionary pivot” are left out, since they are no better than going through
    # English.
    files = lexicon_of(parts.direct, parts.target).files
    direct = Lexicon(
        [file for file in files if not all(source.induced for source in file.sources)], parts.corrections
    )
    lexicon = PivotLexicon(parts.english.lexicon, onward, direct, parts.corrections)
    return PivotPair(
        parts.english, language_for(parts.target, instance), lexicon, open_index(instance, parts.target)
    )
