"""What a dictionary says, whichever format it came in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

VIA = "via-"
CONTENT_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
WORD_CLASSES = (
    *CONTENT_CLASSES,
    *("PROPN", "PRON", "DET", "ADP", "AUX", "CCONJ", "SCONJ", "NUM", "PART", "INTJ", "SYM", "X"),
)
CLOSED_CLASSES = ("PRON", "DET", "ADP", "AUX", "CCONJ", "SCONJ", "PART")
# The label of a sense whose one "translation" says what the word does, such as "marks the passive".
ROLE = "grammar"
# The name of the bundled lists that hold too few words to be starters.
CORE_WORDS = "Ordvis core words"
RELATIONS = ("similar", "hypernym", "hyponym")
# Labels with which dictionaries mark a sense that ordinary text seldom has.
_RARE = {
    *("archaic", "obsolete", "dated", "rare", "uncommon", "historical", "slang", "vulgar", "poetic"),
    *("literary", "dialectal", "regional", "nonstandard", "colloquial", "informal", "derogatory", "humorous"),
}


@dataclass(frozen=True, slots=True)
class Source:
    """One dictionary, or one dictionary induced from others."""

    name: str
    credit: str = ""
    licence: str = ""
    model_written: bool = False
    induced: bool = False
    # Whether the common senses come first.
    ordered: bool = True
    # The publisher's name for this version, if the dictionary changes upstream.
    revision: str = ""

    @property
    def is_starter(self) -> bool:
        """Whether it has all the common words, so that a word which it lacks is a rare one."""
        return self.model_written and self.name != CORE_WORDS


@dataclass(frozen=True, slots=True)
class Sense:
    # Bare words or phrases: no article, "to" or bracketed note. With none, the gloss is a definition.
    translations: tuple[str, ...]
    gloss: str = ""
    labels: tuple[str, ...] = ()
    # The next three come from thesauri alone, whose "translations" are words of the lemma's own language.
    # With one of ``RELATIONS``, these words are ``steps`` links away from the last sense that has none.
    relation: str = ""
    steps: int = 0
    # For each word, the chance that it means this when it is used. Empty where that is not known.
    weights: tuple[float, ...] = ()
    # A phrase or sentence with the word in this sense.
    example: str = ""
    # The contexts that call for this sense, as ordvis/nlp/patterns.py reads them.
    patterns: tuple[str, ...] = ()

    @property
    def is_rare(self) -> bool:
        return bool(self.labels) and not _RARE.isdisjoint(" ".join(self.labels).lower().split())


@dataclass(frozen=True, slots=True)
class Entry:
    lemma: str
    # A UD tag, or "" where the dictionary does not say.
    pos: str
    senses: tuple[Sense, ...]
    # "m", "f", "n", "c", or several joined by "/".
    gender: str = ""
    # In the order that the language's dictionaries print them; "-" for a missing one.
    main_forms: tuple[str, ...] = ()
    # As the dictionary writes it, without slashes or brackets.
    pronunciation: str = ""


@dataclass(frozen=True, slots=True)
class Link:
    """A word that leads to a lemma. With no ``pos``, it leads to all of the lemma's entries.

    ``how`` is "form" for an inflected form, "pooled" for a form that may belong to another word of
    the same spelling, and "variant" for a lemma in its own right that shares the other's entry.
    "via-nb" is different: ``word`` is the lemma, and ``lemma`` its counterpart in that third language.
    """

    word: str
    lemma: str
    pos: str = ""
    how: str = "form"


Record = Entry | Link


class Dictionary(Protocol):
    """What a lexicon looks words up in. A key is a folded spelling."""

    @property
    def sources(self) -> Sequence[Source]: ...

    def may_hold(self, key: str) -> bool:
        """False only if the key is surely not there."""

    def entries(self, key: str) -> Iterable[tuple[Source, Entry]]: ...

    def links(self, key: str) -> list[Link]: ...

    def listers(self, translation: str) -> list[tuple[str, str]]:
        """The lemma and part of speech of each entry that has this translation."""

    def keys_from(self, prefix: str) -> list[str]:
        """The keys that are longer than ``prefix`` and begin with it."""

    def headwords(self) -> list[str]: ...
