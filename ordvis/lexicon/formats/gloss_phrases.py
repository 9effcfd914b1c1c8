"""Distinguishing a translation from a prose definition, and trimming it to the bare word or phrase."""

import re
from functools import lru_cache

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_ARTICLES = {"en": "an?|the", "es": "el|la|los|las|una?", "de": "der|die|das|eine?", "fr": "les?|la|une?"}
INFINITIVES = {"en": "to", "nb": "å", "nn": "å", "da": "at", "sv": "att"}
_IDIOM_WORDS = 8
_VERBS = ("VERB", "AUX", "")
_NOUNS = ("NOUN", "PROPN", "")
# In these word classes, "or" separates translations. In the others it is part of a phrase: "sooner or later",
# "or else".
_LISTING = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "PRON", "DET", "ADP")
_PREPOSITIONS = (
    "at|in|for|of|on|by|to|with|from|after|before|since|until|like|about|into|as|over|under|through|"
    "up|down|out|off|away|back|around|upon|against"
)
# Verbs that say little without their complement.
_LIGHT = re.compile(r"(?:be|make|get|go|take|give|have|put|let|do|keep|set|come|leave|drive|bring)\b")
_SOMEONE = r"(?:someone|somebody|something|sb|sth)(?: or (?:something|someone))?(?: else)?"
_PLACEHOLDER = re.compile(rf"(?<=\w) {_SOMEONE}(?=$| )")
_DESCRIBED_OBJECT = re.compile(rf" (?={_SOMEONE} (?!(?:or|and|an?|the|else|{_PREPOSITIONS})\b)\w)")
_MEANS = re.compile(r"(?<=\w) (?=(?:by|via|using) (?!one)\w)")
_QUALIFIER = re.compile(
    r"(?<=\w\w) (?=in general$|in particular$|of (?:any|some) (?:kind|sort)$|etc\.?$|[-–—] |"
    r"(?:such as|especially|esp\.|e\.g\.|i\.e\.) \w)"
)
_OPENER = re.compile(
    r"(?:in particular|in general|(?:more )?(?:specifically|generally)|by extension|especially|"
    r"figuratively|literally|also)[,:] ",
    re.I,
)
_KIND = re.compile(r"(?:(?:fe)?male|(?:type|kind|sort|variety|species) of)(?: an?)? (?!(?:or|and|of) )", re.I)
_CLAUSE = re.compile(
    r"(?:especially|esp\.|usually|often|typically|particularly|which|such as|e\.g|i\.e|including) (?!a$)",
    re.I,
)
_RELATIVE = re.compile(
    rf"\b(?!(?:{_PREPOSITIONS}|all) )\w+ (?:who|which|that|where|whose) \w|"
    r"^(?:someone|somebody|person) (?:from|of) ",
    re.I,
)
_DESCRIPTION = re.compile(
    r",? (?:(?:(?:in|on|by|with|from|of|to|for|at) )?which|who|that|where|whose|consisting|containing|having|"
    r"(?:made|used|found|worn|located|served|filled|characterized) (?:of|from|in|for|to|by|with|as|on)) "
)
_EMPTY_HEAD = re.compile(
    r"(?:.* )?(?:(?:some|any)(?:one|body|thing)|such)|"
    r"one|person|thing|that|those|place|man|woman|word|term|only",
    re.I,
)
# simplemma lists many English words made from names ("Freudian") without their capital.
_FROM_A_NAME = re.compile(r"\w{3,}(?:an|ese|ish|is[mt]|ic|ite|i)s?")


def is_prose(phrase: str) -> bool:
    return bool(_RELATIVE.search(phrase) or _CLAUSE.match(phrase))


def is_infinitive(item: str, target: str) -> bool:
    return target in INFINITIVES and item.strip().lower().startswith(f"{INFINITIVES[target]} ")


def may_be_idiom(item: str, pos: str, target: str) -> bool:
    """Whether a long phrase may be a translation.

    For a noun or adjective it is nearly always a definition.
    """
    if len(item.split()) > _IDIOM_WORDS or re.search(rf" or |/|\b{_SOMEONE} | what |cause to ", item):
        return False
    return is_infinitive(item, target) if pos == "VERB" else pos in ("ADV", "INTJ", "CCONJ", "SCONJ", "X", "")


def without_opener(text: str, pos: str) -> str:
    """Remove an opening such as "in particular,". An adverb keeps it, since that may be its translation."""
    match = _OPENER.match(text) if pos in ("NOUN", "VERB", "ADJ") else None
    return text[match.end() :] if match else text


def trimmed(item: str, pos: str, target: str) -> tuple[str, str]:
    """The bare phrase, and the qualifier that was cut from it."""
    item = " ".join(item.split()).strip(' .!¡¿?“”"')
    if pos in _LISTING:
        item = item.removeprefix("or ")
    notes: list[str] = []
    if pos in _LISTING and pos != "PROPN":
        item, *notes = _QUALIFIER.split(item, maxsplit=1)
    # If the word class is not known, "to the" is taken as a preposition and an article, not as an infinitive.
    if pos in _VERBS and target in INFINITIVES and (pos or not re.match(r"to (?:the|an?)\b", item)):
        item = re.sub(rf"(?i)(?:^|(?<= or )){INFINITIVES[target]} ", "", item)
        if pos and not _LIGHT.match(item):
            for pattern in (_DESCRIBED_OBJECT, _MEANS):
                head, *rest = pattern.split(item, maxsplit=1)
                if rest and head.count(" ") <= (pattern is _DESCRIBED_OBJECT):
                    item, notes = head, rest + notes
        item = _PLACEHOLDER.sub("", item)
    if pos in _NOUNS and target in _ARTICLES:
        item = re.sub(rf"(?i)(?:^|(?<= or ))(?:{_ARTICLES[target]}) ", "", item)
    if pos == "NOUN" and (kind := _KIND.match(item)):
        item, notes = item[kind.end() :], [kind[0].lower(), *notes]
    return _cased(item, pos, target), " ".join(note.strip(" -–—") for note in notes)


def choices(phrase: str, pos: str) -> list[str]:
    parts = phrase.split(" or ")
    return parts if pos in _LISTING and all(" " not in part for part in parts) else [phrase]


def defined_as(definition: str, pos: str, target: str) -> str:
    """A definition without its article, and for a noun without the clause that describes it."""
    if pos == "VERB" and is_infinitive(definition, target):
        return definition.partition(" ")[2]
    if pos not in ("NOUN", "PROPN"):
        return definition
    head = trimmed(_DESCRIPTION.split(definition)[0], pos, target)[0]
    return definition if not head or _EMPTY_HEAD.fullmatch(head) else head


def _cased(item: str, pos: str, target: str) -> str:
    if not item[:1].isupper() or pos not in ("NOUN", "ADJ", "VERB", "ADV"):
        return item
    first, _, rest = item.partition(" ")
    # A second capital marks a name or an abbreviation.
    if len(first) < 2 or item[1:] != item[1:].lower() or _FROM_A_NAME.fullmatch(first):
        return item
    if not _is_common_word(first, target):
        return item
    return f"{first.lower()} {rest}".strip()


@lru_cache(maxsize=4096)
def _is_common_word(capitalised: str, language: str) -> bool:
    """Whether the word is normally written in lower case.

    simplemma keeps the capital of words that are always written with one, and of words that it does not know.
    """
    return (
        language in SUPPORTED_LANGUAGES
        and simplemma.is_known(capitalised.lower(), language, low_memory=True)
        and simplemma.lemmatize(capitalised, language, low_memory=True).islower()
    )
