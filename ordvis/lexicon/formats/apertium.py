"""Apertium's bilingual dictionaries (bidix): pairs of lemmas, written for machine translation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from babel.core import get_global

from ordvis.lexicon.formats.xml_elements import elements
from ordvis.lexicon.model import Entry, Record, Sense
from ordvis.lexicon.word_classes import gender_of, word_class

# Apertium keeps the two written standards of Norwegian in one dictionary, and marks what belongs to one.
_STANDARDS = {"nn": "nno", "nb": "nob"}


@dataclass
class _Word:
    # Maps each translation to 0, or to 1 if Apertium uses the pair only in the opposite direction. Those with
    # 0 come first.
    ranks: dict[str, int] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    near, far = ("r", "l") if _is_right_to_left(path.name, source, target) else ("l", "r")
    paradigms: dict[tuple[str, str], list[str]] = {}
    words: dict[tuple[str, str], _Word] = defaultdict(_Word)
    for element in elements(path, ("pardef", "e")):
        if element.tag == "pardef":
            for side in (near, far):
                rows = (_side(row, side, {}) for row in element.findall("e"))
                paradigms[element.get("n", ""), side] = [tag for _, tags in rows for tag in tags]
        elif _is_usable(element, {near: source, far: target}):
            lemma, tags = _side(element, near, paradigms)
            translation, far_tags = _side(element, far, paradigms)
            pos = next(filter(None, map(word_class, [*tags, *far_tags])), "")
            is_bare_name = pos == "PROPN" and lemma == translation
            # "prpers" is Apertium's placeholder for every personal pronoun, so _is_word rejects it.
            if _is_word(lemma) and _is_word(translation) and not is_bare_name:
                word = words[lemma, pos]
                rank = int(element.get("r", "").lower() == far + near)
                word.ranks[translation] = min(rank, word.ranks.get(translation, rank))
                word.tags += ["m", "f"] if "mf" in tags else tags
    for (lemma, pos), word in words.items():
        senses = tuple(Sense((text,)) for text in sorted(word.ranks, key=word.ranks.__getitem__))
        # Here "n" is a noun, and neuter is "nt".
        gender = gender_of([tag for tag in word.tags if tag != "n"]) if pos == "NOUN" else ""
        yield Entry(lemma, pos, senses, gender)


def _is_word(text: str) -> bool:
    return text != "prpers" and any(map(str.isalpha, text))


def _is_right_to_left(name: str, source: str, target: str) -> bool:
    pair = re.search(r"([a-z]{2,3})-([a-z]{2,3})\.(?:meta)?dix", name.lower())
    if not pair:
        return False
    left, right = map(_language, pair.groups())
    source, target = _language(source), _language(target)
    if {left, right} <= set(_STANDARDS):
        return right == source
    left, right, source, target = ("no" if c in _STANDARDS else c for c in (left, right, source, target))
    return left != source and (right == source or left == target)


def _language(code: str) -> str:
    return code if len(code) == 2 else str(get_global("language_aliases").get(code, code))


def _is_usable(entry: Element, languages: dict[str, str]) -> bool:
    if entry.get("i") == "yes" or entry.find("re") is not None:
        return False
    for side, language in languages.items():
        marks = {entry.get(name) for name in (f"v{side}", "v", "alt")} & set(_STANDARDS.values())
        is_between_standards = set(languages.values()) == set(_STANDARDS)
        if (
            marks
            and language in _STANDARDS
            and not is_between_standards
            and _STANDARDS[language] not in marks
        ):
            return False
    return True


def _side(entry: Element, side: str, paradigms: dict[tuple[str, str], list[str]]) -> tuple[str, list[str]]:
    """The lemma and the tags on the left or the right."""
    text, tags = "", []
    for child in entry:
        if child.tag == "par":
            tags += paradigms.get((child.get("n", ""), side), [])
        elif (part := child if child.tag in ("i", "ig") else child.find(side)) is not None:
            text += _text(part)
            tags += [symbol.get("n", "") for symbol in part.iter("s")]
    return " ".join(text.replace("*", "").replace("#", " ").split()), tags


def _text(element: Element) -> str:
    inner = ((" " if child.tag in ("b", "j") else _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
