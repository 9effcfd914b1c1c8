"""Splitting a dictionary's glosses into bare translations, labels, notes and pointers to other words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from webapp.lexicon.model import Entry, Link, Record, Sense

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_LABELS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\):?\s+(?=\S)")
_FORM = (
    "plural|singular|inflection|participle|gerund|tense|past|present|preterite|imperative|subjunctive|"
    "indicative|infinitive|supine|comparative|superlative|degree|feminine|masculine|neuter|genitive|dative|"
    "accusative|nominative|definite|indefinite|passive|contraction|apocopic|possessive|object"
)
_VARIANT = (
    "alternative|alternate|obsolete|archaic|dated|nonstandard|superseded|spelling|misspelling|synonym|"
    "[ae]-infinitive|split infinitive|variant|optional|(?:un)?palatalized|"
    "abbreviation|initialism|acronym|clipping|ellipsis|equivalent|diminutive|augmentative|dialectal"
)
_FILLER = (
    r"forms?|and|or|only|used|in|simple|female|male|letter-case|eye|dialect|informal|rare|former|formerly|"
    r"standard|pronunciation|(?:first|second|third)[\w/-]*|person|strong|weak|mixed|short|common|endearing|"
    "long|colloquial|typographical"
)
_POINTER = re.compile(
    rf"((?:(?:{_FORM}|{_VARIANT}|{_FILLER})[ ,/]+)+(?:of|for)|compound of the \w+) ([^(:;,+“]+)(.*)", re.I
)
_IS_FORM = re.compile(rf"\b(?:{_FORM}|compound)\b", re.I)
_IS_VARIANT = re.compile(rf"\b(?:{_VARIANT}|short|dialect)\b", re.I)
_OLD = re.compile(r"archaic|obsolete|dated|superseded|pre-|nonstandard|dialect", re.I)
_USAGE = re.compile(
    r"(?:used|indicates|denotes|expresses|introduces|forms (?:the|an?)|an? (?:\w+ )?(?:surname|given name)|"
    r"(?:any|one) of the|of or|of, |symbol for|the name of)(?! to$)(?:\b|$)(?!$)",
    re.I,
)
_CLAUSE = re.compile(
    r"(?:especially|esp\.|usually|often|typically|particularly|which|such as|e\.g|i\.e|including) ", re.I
)
_RELATIVE = re.compile(
    r"\w (?:who|which|that|where|whose) \w|^(?:someone|somebody|person) (?:from|of) ", re.I
)
_PLACEHOLDER = re.compile(r"(?<=\w) (?:someone|somebody|something|sb|sth)(?: or something)?(?=$| )")
_ARTICLES = {"en": "an?|the", "es": "el|la|los|las|una?", "de": "der|die|das|eine?", "fr": "les?|la|une?"}
_INFINITIVES = {"en": "to", "nb": "å", "nn": "å", "da": "at", "sv": "att"}
_TRANSLATION_WORDS = 4
_DEFINITION_WORDS = 12


class Pointer(NamedTuple):
    lemma: str
    # "form" or "variant", as in Link.
    how: str


def parse_gloss(text: str, pos: str, target: str) -> Sense | Pointer | None:
    """What one gloss says. A prose definition gives its own beginning as the translation.

    >>> parse_gloss("(transitive) to throw, to cast (a net)", "VERB", "en")
    Sense(translations=('throw', 'cast'), gloss='a net', labels=('transitive',))
    """
    parsed = _parse(text, pos, target)
    return _defined(parsed) if isinstance(parsed, Sense) and not parsed.translations else parsed


def records(lemma: str, pos: str, glosses: Iterable[str], target: str, gender: str = "") -> Iterator[Record]:
    """The entry that a word's glosses make, and the links that they point along."""
    parsed = [(text, _parse(text, pos, target)) for text in glosses]
    senses = [sense for _, sense in parsed if isinstance(sense, Sense)]
    translated = [sense for sense in senses if sense.translations]
    if kept := tuple(translated or filter(None, map(_defined, senses))):
        yield Entry(lemma, pos, kept, gender)
    for text, pointer in parsed:
        if isinstance(pointer, Pointer) and pointer.lemma != lemma:
            # A living word must not take on the senses of another that was once spelt like it.
            outdated = translated and pointer.how == "variant" and _OLD.search(text)
            if not outdated:
                yield Link(lemma, pointer.lemma, "" if "contraction" in text.lower() else pos, pointer.how)


def _defined(sense: Sense) -> Sense | None:
    words = (_BRACKETS.sub("", sense.gloss).split(";")[0] or sense.gloss).split()
    short = " ".join(words[:_DEFINITION_WORDS]).strip(" .,:") + "…" * (len(words) > _DEFINITION_WORDS)
    return replace(sense, translations=(short,)) if short else None


def _pointer(text: str) -> re.Match[str] | None:
    match = _POINTER.match(text)
    return match if match and (_IS_FORM.search(match[1]) or _IS_VARIANT.search(match[1])) else None


def _parse(text: str, pos: str, target: str) -> Sense | Pointer | None:
    text = " ".join(text.split())
    found: list[str] = []
    while match := _LABELS.match(text):
        found += map(str.strip, match[1].split(","))
        text = text[match.end() :]
    if match := _pointer(text):
        variant = _IS_VARIANT.search(match[1])
        quoted = re.search("“([^”]+)”", match[3])
        carried = quoted[1] if quoted else _BRACKETS.sub("", match[3]).strip(" :;,.")
        if re.search("equivalent|diminutive|augmentative", match[1], re.I) or (
            variant and not _OLD.search(text)
        ):
            sense = _sense(carried, pos, target, tuple(found))
            if sense.translations and not _OLD.search(" ".join(found)):
                return sense
        return Pointer(match[2].split(" combined with ")[0].strip(" ."), "variant" if variant else "form")
    return _sense(text, pos, target, tuple(found)) if text else None


def _sense(text: str, pos: str, target: str, labels: tuple[str, ...]) -> Sense:
    notes = [note[1:-1] for note in _BRACKETS.findall(text)]
    sentence = text[:1].isupper() and text.endswith(".") and pos != "PROPN"
    translations: list[str] = []
    for part in re.split("[;:]", _BRACKETS.sub("", text)):
        items = [] if _USAGE.match(part.strip()) else re.split(r", ?(?!\d)| / ", part)
        taken = 0
        for item in items:
            bare = _bare(item, pos, target, sentence)
            # What follows the start of a definition belongs to it, and is no list of translations.
            if len(bare.split()) > _TRANSLATION_WORDS or _RELATIVE.search(bare) or _CLAUSE.match(bare):
                break
            if _pointer(bare) and " of " in bare:
                break
            choices = bare.split(" or ")
            taken += 1
            if len(choices) > 1 and all(" " not in choice for choice in choices):
                translations += choices
            elif bare and bare != "etc":
                translations.append(bare)
        if rest := ",".join(part.split(",")[taken:]).strip() if taken < len(items) or not items else "":
            notes.append(rest)
    gloss = "; ".join(notes) if translations else text
    return Sense(tuple(dict.fromkeys(translations)), gloss, labels)


def _bare(item: str, pos: str, target: str, sentence: bool) -> str:
    item = " ".join(item.split()).strip(' .!¡¿?“”"').removeprefix("or ")
    if pos in ("VERB", "AUX", "") and target in _INFINITIVES:
        item = _PLACEHOLDER.sub("", re.sub(rf"(?i)(?:^|(?<= or )){_INFINITIVES[target]} ", "", item))
    if pos in ("NOUN", "PROPN", "") and target in _ARTICLES:
        stripped = re.sub(rf"(?i)^(?:{_ARTICLES[target]}) ", "", item)
        if stripped != item:
            return stripped
    # Verbs are never capitalised in their own right; other words may be ("Spanish").
    return item[:1].lower() + item[1:] if sentence and pos in ("VERB", "ADV") else item
