"""FreeDict's TEI P5 sources."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ordvis.lexicon.formats import glosses
from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.formats.xml_elements import elements
from ordvis.lexicon.model import Link, Record
from ordvis.lexicon.word_classes import gender_of, word_class

_TRANSLATION = ("trans", "translation", "translationEquivalent")
_INFLECTED = ("infl", "inflected")


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    for entry in elements(path, ("entry",)):
        forms = [form for top in entry.findall("form") for form in top.iter("form")]
        inflected = {part for form in forms if form.get("type") in _INFLECTED for part in form.iter("orth")}
        spellings = [orth for form in forms for orth in form.findall("orth")]
        if not (headwords := [_text(orth) for orth in spellings if orth not in inflected]):
            continue
        lemma = headwords[0]
        sounds = (
            pron for form in forms if form.get("type") not in _INFLECTED for pron in form.findall("pron")
        )
        pronunciation = first_pronunciation(map(_text, sounds))
        for part in entry.findall("hom") or [entry]:
            # Some dictionaries give the word class for each sense.
            groups: dict[tuple[str, str], list[glosses.Gloss]] = {}
            for grammar, gloss in _senses(part, _grammar(entry, ("", ""))):
                groups.setdefault(grammar, []).append(gloss)
            for (pos, gender), texts in groups.items():
                yield from glosses.records(lemma, pos, texts, target, gender, pronunciation)
                yield from (Link(word, lemma, pos, "variant") for word in headwords[1:])
                yield from (Link(_text(orth), lemma, pos) for orth in spellings if orth in inflected)


def title(path: Path) -> str:
    for element in elements(path, ("title", "entry")):
        return _text(element) if element.tag == "title" else ""
    return ""


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _grammar(element: Element, inherited: tuple[str, str]) -> tuple[str, str]:
    """The word class and gender of the headword. Grammar tags inside a translation are not used."""
    forms = [form for form in element.findall("form") if form.get("type") not in _INFLECTED]
    tags = [tag for part in (element, *forms) for tag in part.findall("gramGrp/*")]
    classes = (
        word_class(_text(tag)) for tag in tags if tag.get("type", tag.tag) == "pos" or tag.tag == "pos"
    )
    gender = gender_of(
        [_text(tag) for tag in tags if tag.tag == "gen" or tag.get("type") in ("gen", "gender")]
    )
    return next(filter(None, classes), inherited[0] or ("NOUN" if gender else "")), gender or inherited[1]


def _senses(element: Element, inherited: tuple[str, str]) -> Iterator[tuple[tuple[str, str], glosses.Gloss]]:
    grammar = _grammar(element, inherited)
    # Only direct children are read, because a deeper translation is that of an example.
    cited = [cit for cit in element.findall("cit") if cit.get("type") in _TRANSLATION]
    words = [word for cit in cited for word in cit.findall("quote") or cit.findall("form/orth")]
    if words := words or element.findall("trans/tr"):
        labels = ", ".join(filter(None, map(_text, element.findall("usg"))))
        text = (f"({labels}) " if labels else "") + ", ".join(map(_text, words))
        examples = element.findall("cit[@type='example']/quote") + element.findall("eg/q")
        yield grammar, glosses.Gloss(text, first_example(map(_text, examples)))
    for sense in element.findall("sense"):
        yield from _senses(sense, grammar)
