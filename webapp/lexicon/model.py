"""What a dictionary says, whichever format it came in."""

from dataclasses import dataclass

VIA = "via-"
CONTENT_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
WORD_CLASSES = (
    *CONTENT_CLASSES,
    *("PROPN", "PRON", "DET", "ADP", "AUX", "CCONJ", "SCONJ", "NUM", "PART", "INTJ", "SYM", "X"),
)


@dataclass(frozen=True)
class Source:
    """One dictionary, or one dictionary induced from others."""

    name: str
    credit: str = ""
    licence: str = ""
    model_written: bool = False
    induced: bool = False
    # Whether the common senses come first.
    ordered: bool = True


@dataclass(frozen=True)
class Sense:
    # Bare words or phrases: no article, "to" or bracketed note.
    translations: tuple[str, ...]
    gloss: str = ""
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Entry:
    lemma: str
    # A UD tag, or "" where the dictionary does not say.
    pos: str
    senses: tuple[Sense, ...]
    # "m", "f", "n", "c", or several joined by "/".
    gender: str = ""
    # In the order that the language's dictionaries print them; "-" for a missing one.
    main_forms: tuple[str, ...] = ()


@dataclass(frozen=True)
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
