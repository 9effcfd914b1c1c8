"""Splitting a dictionary's glosses into bare translations, labels, notes and pointers to other words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ordvis import limits
from ordvis.lexicon.formats import gloss_phrases as phrases
from ordvis.lexicon.formats.gloss_pointers import BRACKETS, Pointer, pointing
from ordvis.lexicon.model import Entry, Link, Record, Sense

__all__ = ["Gloss", "Pointer", "parse_gloss", "records"]

_LABELS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\):?\s+(?=\S)")
_OLD = re.compile(r"archaic|obsolete|dated|superseded|pre-|nonstandard|dialect", re.I)
_USAGE = re.compile(
    r"(?:(?:\w+ly )?used (?:to|as|in|for|with|when|before|after|by|on|at|of|only|instead)|"
    r"used(?= \w+ly\b)|indicates|denotes|"
    r"expresses|replaces|denoting|introduces|"
    r"forms (?:the|an?)|(?:any|one) of the|of or|of,|symbol for|the name of|said of) \S|"
    r"an? (?:\w+ )?(?:surname|given name)\b(?!$)",
    re.I,
)
_PARTS = re.compile(r"[;:]|(?<=[a-z]{5})\. ")
_ITEMS = re.compile(r",(?!\d) ?| / ")
_TRANSLATION_WORDS = 4
_DEFINITION_WORDS = 12


class Gloss(NamedTuple):
    text: str
    example: str = ""


def parse_gloss(text: str, pos: str, target: str, keeps_definitions: bool = False) -> Sense | Pointer | None:
    """Parse one gloss into a sense, or into a pointer to another word.

    If the gloss is a prose definition, its first words are used as the translation. With
    ``keeps_definitions``, such a sense gets no translation instead.

    >>> sense = parse_gloss("(transitive) to throw, to cast (a net)", "VERB", "en")
    >>> sense.translations, sense.gloss, sense.labels
    (('throw', 'cast'), 'a net', ('transitive',))
    """
    sense, pointer = _parse(text, pos, target)
    return pointer or (
        sense and (sense if sense.translations or keeps_definitions else _defined(sense, pos, target))
    )


def records(
    lemma: str,
    pos: str,
    glosses: Iterable[Gloss | str],
    target: str,
    gender: str = "",
    pronunciation: str = "",
) -> Iterator[Record]:
    """Yield the entry for a word's glosses, and a link for each gloss that points to another word."""
    parsed = []
    for text, example in (Gloss(gloss) if isinstance(gloss, str) else gloss for gloss in glosses):
        sense, pointer = _parse(text, pos, target)
        parsed.append((text, replace(sense, example=example) if sense and example else sense, pointer))
    living = [sense for _, sense, pointer in parsed if sense and not (pointer and pointer.how == "variant")]
    translated = [sense for sense in living if sense.translations]
    # An old spelling's own translations count only where the word has no others.
    kept = translated or [sense for _, sense, _ in parsed if sense and sense.translations]
    if kept := kept or [short for sense in living if (short := _defined(sense, pos, target))]:
        yield Entry(lemma, pos, tuple(kept), gender, pronunciation=pronunciation)
    for text, _, pointer in parsed:
        if pointer and pointer.lemma != lemma:
            # A word with translations of its own is not linked to another word of which it is only an old
            # spelling.
            outdated = translated and pointer.how == "variant" and _OLD.search(text)
            if not outdated:
                yield Link(lemma, pointer.lemma, _linked_class(text, pos), pointer.how)


def _linked_class(text: str, pos: str) -> str:
    """The word class for a link, or "" if the word pointed to may be of another class."""
    return "" if re.search("contraction|(?:agent|verbal) noun|nominalization", text, re.I) else pos


def _defined(sense: Sense, pos: str, target: str) -> Sense | None:
    definition = " ".join((BRACKETS.sub("", sense.gloss).split(";")[0] or sense.gloss).split())
    words = phrases.defined_as(definition, pos, target).split()
    short = " ".join(words[:_DEFINITION_WORDS]).strip(" .,:") + "…" * (len(words) > _DEFINITION_WORDS)
    return replace(sense, translations=(short,)) if short else None


def _parse(text: str, pos: str, target: str) -> tuple[Sense | None, Pointer | None]:
    text = " ".join(text[: limits.GLOSS_CHARACTERS].split())
    labels: tuple[str, ...] = ()
    while match := _LABELS.match(text):
        labels += tuple(map(str.strip, match[1].split(",")))
        text = text[match.end() :]
    if not (found := pointing(text)):
        return _sense(text, pos, target, labels) if text else None, None
    sense = _sense(found.carried, pos, target, labels)
    if not sense.translations:
        return None, found.pointer
    old = _OLD.search(" ".join(labels) if found.derived else " ".join((*labels, text)))
    return sense, found.pointer if old or found.pointer.how == "form" else None


def _sense(text: str, pos: str, target: str, labels: tuple[str, ...]) -> Sense:
    notes = [note[1:-1] for note in BRACKETS.findall(text)]
    translations: list[str] = []
    idioms: list[str] = []
    for part in map(str.strip, _PARTS.split(phrases.without_opener(BRACKETS.sub("", text), pos))):
        if _USAGE.match(part):
            notes.append(part)
            continue
        items = _ITEMS.split(part)
        for index, item in enumerate(items):
            bare, qualifier = phrases.trimmed(item, pos, target)
            prose = phrases.is_prose(bare) or bool(_USAGE.match(item) or (" of " in bare and pointing(bare)))
            # A long verb phrase may run on over commas: "to have a view, wish, or plan".
            prose = prose or bool(idioms and pos == "VERB" and not phrases.is_infinitive(item, target))
            if not prose and bare.count(" ") < _TRANSLATION_WORDS:
                translations += phrases.choices(bare, pos) if bare not in ("", "etc") else []
                if qualifier.startswith(("such as", "esp", "e.g", "i.e")):
                    notes.append(", ".join([qualifier, *items[index + 1 :]]))
                    break
                notes += filter(None, [qualifier])
            elif not prose and len(items) > 1 and phrases.may_be_idiom(item, pos, target):
                idioms.append(bare)
            else:
                # The rest of the part belongs to the definition that starts here, and is not a list of
                # translations.
                notes.append(", ".join(items[index:]).strip())
                break
    if not translations:
        return Sense((), text, labels)
    return Sense(tuple(dict.fromkeys(translations + idioms)), "; ".join(dict.fromkeys(notes)), labels)
