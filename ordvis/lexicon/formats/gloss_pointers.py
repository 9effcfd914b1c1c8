"""Recognising glosses that point to another word: "plural of X", "synonym of X (“y”)"."""

import re
from typing import NamedTuple

BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_FORM = (
    "plural|singular|inflection|participle|gerund|tense|past|present|preterite|imperative|subjunctive|"
    "indicative|infinitive|supine|comparative|superlative|degree|feminine|masculine|neuter|genitive|dative|"
    "accusative|nominative|definite|indefinite|passive|contraction|apocopic|possessive|object|vocative|"
    "imperfect|future|conditional|declension|voseo|predicative|attributive"
)
_DERIVED = "equivalent|diminutive|augmentative|pejorative|agent noun|verbal noun|nominalization"
_VARIANT = (
    "alternative|alternate|obsolete|archaic|dated|nonstandard|superseded|spelling|misspelling|synonym|"
    "[ae]-infinitive|split infinitive|variant|optional|(?:un)?palatalized|syncopic|aphetic|elided|prevocalic|"
    f"shortened|truncated|abbreviation|initialism|acronym|clipping|ellipsis|dialectal|{_DERIVED}"
)
_FILLER = (
    r"forms?|and|or|only|used|in|simple|female|male|letter-case|eye|dialect|informal|rare|former|formerly|"
    r"standard|pronunciation|(?:first|second|third)[\w/-]*|person|strong|weak|mixed|short|common|endearing|"
    r"long|colloquial|typographical|typography|absolute|formal|historic|combined with \w+(?: and \w+)?"
)
_POINTER = re.compile(
    rf"((?:(?:{_FORM}|{_VARIANT}|{_FILLER})[ ,/]+)+(?:of|for)"
    r"|compound of (?:the \w+(?: indicative| subjunctive)?(?= \S+(?: and| with|$))"
    r"|.*\bof(?= [^ ,]+,? (?:with|and|\+) )|.*form of)"
    r"|compound of(?= \S+,? (?:with|and|\+) )) ([^(:;,+“]+)(.*)",
    re.I,
)
_INNER_NOTE = re.compile(r" \([^()]*\)(?= of )")
_IS_FORM = re.compile(rf"\b(?:{_FORM}|compound)\b", re.I)
_IS_VARIANT = re.compile(rf"\b(?:{_VARIANT}|short (?:form|for)|dialect)\b", re.I)
# Forms that are translated by another word than their lemma is.
_OWN_MEANING = re.compile("comparative|superlative|contraction", re.I)
_IS_DERIVED = re.compile(_DERIVED, re.I)


class Pointer(NamedTuple):
    lemma: str
    # "form" or "variant", as in Link.
    how: str


class Pointing(NamedTuple):
    pointer: Pointer
    # The part of the gloss that translates the headword itself, if there is any.
    carried: str
    # Whether the headword is a derived word, like "driver" from "drive", and not just another spelling.
    derived: bool


def pointing(text: str) -> Pointing | None:
    match = _POINTER.match(_INNER_NOTE.sub("", text))
    if not match:
        return None
    phrase, lemma, rest = match.groups()
    variant, derived = bool(_IS_VARIANT.search(phrase)), bool(_IS_DERIVED.search(phrase))
    if not variant and not _IS_FORM.search(phrase):
        return None
    lemma = lemma.split(" combined with ")[0]
    if phrase.lower().startswith("compound"):
        lemma = re.split(" (?:with|and) ", lemma)[0]
    # Text in quotation marks translates the word that is pointed to. Text after a colon translates the
    # headword.
    quoted = quotation[1] if (quotation := re.search("“([^”]+)”", rest)) else ""
    plain = BRACKETS.sub("", rest)
    own = "".join(re.split("[:;]", plain, maxsplit=1)[1:]).strip(" :;,.")
    if variant:
        # An agent noun does not mean what its verb does.
        same = "" if " noun" in phrase else quoted
        # Text in brackets is the translation if it follows the full stop that ends an abbreviation's long
        # form, or if it holds a name.
        if (
            (lemma.endswith(". ") or re.match(r"\([A-Z]\w+ [A-Z]", rest))
            and not quoted
            and BRACKETS.fullmatch(rest)
        ):
            same = rest[1:-1].removeprefix("lit. ")
        carried = "; ".join(filter(None, (own, same))) or plain.strip(" :;,.") * ("+" not in plain)
    elif _OWN_MEANING.search(phrase):
        carried = own or (quoted if "contraction" in phrase.lower() and "+" not in rest else "")
    else:
        carried = ""
    if "contraction" in phrase.lower():
        lemma = lemma.strip().partition(" ")[0]
    return Pointing(Pointer(lemma.strip(" .[]"), "variant" if variant else "form"), carried, derived)
