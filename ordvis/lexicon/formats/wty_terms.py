"""The terms that wiktionary-to-yomitan writes, whose structured content names each of its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ordvis.lexicon.formats import gloss_phrases, glosses
from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.formats.gloss_pointers import BRACKETS
from ordvis.lexicon.formats.stress_marks import without_stress_marks
from ordvis.lexicon.formats.wiktionary_forms import main_forms, marks_a_form
from ordvis.lexicon.model import Entry, Link, Record, Sense
from ordvis.lexicon.word_classes import gender_of, word_class

_NO_TEXT = ("details", "img", "rt", "rp", "table", "ol", "ul")
# The German edition has its tags in German.
_TAGS = {"S": "n", "Präp": "prep", "Vorn": "name", "Nachn": "name", "Mask": "masc", "ptcl": "particle"}
# Outside English, these words show that even a short gloss describes the word and does not translate it.
_DESCRIBING = re.compile(
    r"\b(?:que|qui|dont|cuyo|cuya|che|cui|któr\w+|kter\w+|котор\w+|yang|που|welche\w?|jemand|iemand)\b|"
    r", (?:der|die|das|dat)\b",
    re.IGNORECASE,
)
_LONGEST_OUTSIDE_ENGLISH = 3
_ROMANISED = re.compile(r"• \(([^()]+)\)")
_FORM_GRAMMAR = {"tense": "", "preterite": "past", "simple": ""}


class Term(NamedTuple):
    word: str
    reading: str
    tags: Sequence[str]
    glossary: Sequence[Any]


def is_wty(term: Term) -> bool:
    return "non-lemma" in term.tags or any(parts_named(term.glossary, "glosses", "sense-label"))


def records(term: Term, source: str, target: str) -> Iterator[Record]:
    tags = [_TAGS.get(tag, tag) for tag in term.tags]
    pos = next(filter(None, (word_class(tag.partition("-")[0]) for tag in tags)), "")
    for lemma, grammar in (item for item in term.glossary if isinstance(item, list)):
        yield from _links(term.word, lemma.strip(), pos, grammar)
    senses = list(_from_tables(term.glossary, target))
    for text, labels, example in _glosses(parts_named(term.glossary, "glosses"), ()):
        found = Sense((), text) if source == target else _meaning(text, pos, target)
        if isinstance(found, glosses.Pointer):
            yield Link(term.word, without_stress_marks(found.lemma, source), pos, found.how)
        elif found:
            senses.append(replace(found, labels=tuple(dict.fromkeys(labels + found.labels)), example=example))
    if source == target and (synonyms := tuple(map(_text, parts_named(term.glossary, "synonym-item")))):
        senses.append(Sense(synonyms))
    if senses:
        line = " ".join(map(_text, parts_named(term.glossary, "Grammar-content")))
        # Here "n" is a noun, and neuter is "neut".
        gender = gender_of([tag for tag in tags if tag != "n"]) if pos == "NOUN" else ""
        sound = first_pronunciation([term.reading.partition(" (")[0], *_ROMANISED.findall(line)[:1]])
        yield Entry(term.word, pos, tuple(senses), gender, main_forms(_forms(line), source, pos), sound)
        if term.reading and source == "ja":
            yield Link(term.reading, term.word, pos, "variant")


def _links(form: str, lemma: str, pos: str, grammar: Sequence[str]) -> Iterator[Link]:
    """The link from a form to its lemma. The tags say whether it is an inflection or another spelling.

    A derived word, such as a diminutive, gets no link.
    """
    tags = set(" ".join(grammar).split())
    if marks_a_form(tags, pos):
        yield Link(form, lemma, pos, "variant" if tags & {"alternative", "hanja"} else "form")


def _forms(line: str) -> list[tuple[str, set[str]]]:
    """The inflected forms in a headword line, each with its grammar tags.

    >>> _forms("Wolf m (strong, genitive Wolfes or Wolfs, plural Wölfe)")
    [('Wolfes', {'genitive'}), ('Wölfe', {'plural'})]
    """
    items = (BRACKETS.sub("", item).partition(" or ")[0] for item in line.partition("(")[2].split(", "))
    return [
        (words[-1].strip(")"), {_FORM_GRAMMAR.get(word, word) for word in words[:-1]} - {""})
        for words in map(str.split, items)
        if len(words) > 1
    ]


def _from_tables(glossary: Sequence[Any], target: str) -> Iterator[Sense]:
    """Each of Wiktionary's translation tables is one sense, and its heading is the gloss."""
    for item in glossary:
        for table in parts_named(item, "glossary"):
            texts = (BRACKETS.sub("", _text(row)).strip() for row in _children(table))
            if bare := dict.fromkeys(without_stress_marks(text, target) for text in texts if text):
                yield Sense(tuple(bare), " ".join(map(_text, parts_named(item, "sense-label"))))


def _glosses(lists: Any, labels: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """The text, labels and example of each innermost list item. Labels are inherited from outer items."""
    for item in (item for listed in lists for item in _children(listed)):
        parts = _children(item)
        inner = [part for part in parts if isinstance(part, dict) and part.get("tag") in ("ol", "ul")]
        own = [part for part in parts if part not in inner]
        tags = labels + tuple(tag.get("title") or _text(tag) for tag in parts_named(own, "tag"))
        if inner:
            yield from _glosses(inner, tags)
        elif text := " ".join(_inner_text(own).split()):
            yield text, tags, first_example(map(_text, parts_named(own, "example-sentence-a")))


def _meaning(text: str, pos: str, target: str) -> Sense | glosses.Pointer | None:
    """Parse a gloss. One that holds no bare translation is kept as a definition."""
    if target != "en" and _DESCRIBING.search(BRACKETS.sub("", text)):
        return Sense((), text)
    found = glosses.parse_gloss(text, pos, target, keeps_definitions=True)
    if not isinstance(found, Sense):
        return found
    texts = found.translations
    if target != "en":
        texts = tuple(text for text in texts if len(text.split()) <= _LONGEST_OUTSIDE_ENGLISH)
    elif not texts and pos == "NOUN":
        # The head of a definition can be a translation: "A small boat that is rowed" gives "small boat".
        head = gloss_phrases.defined_as(BRACKETS.sub("", found.gloss).strip(), pos, target)
        texts = (head,) if 0 < len(head.split()) <= 2 else ()
    if not texts:
        return Sense((), text)
    return replace(found, translations=tuple(without_stress_marks(text, target) for text in texts))


def _children(node: Any) -> list[Any]:
    content = node.get("content") if isinstance(node, dict) else node
    return content if isinstance(content, list) else [content]


def _name(node: dict[str, Any]) -> object:
    return (node.get("data") or {}).get("content")


def parts_named(node: Any, *names: str) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and _name(node) in names:
        yield node
    elif isinstance(node, dict | list):
        for child in _children(node):
            yield from parts_named(child, *names)


def _text(node: Any) -> str:
    return " ".join(_inner_text(_children(node)).split())


def _inner_text(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(_inner_text, node))
    if not isinstance(node, dict):
        return node or ""
    return "" if node.get("tag") in _NO_TEXT or _name(node) == "tags" else _inner_text(node.get("content"))
