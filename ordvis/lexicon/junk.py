"""Recognising text that a dictionary lists as a translation, but that is a fragment, a note or a symbol."""

import re
from functools import lru_cache

_LETTER = re.compile(r"[^\W\d_ªº²³¹⁰⁴-⁹]")
# Formulas, web addresses, placeholders, cut-off definitions, and ordinals such as "2nd" or "1º".
_SYMBOLS = re.compile(
    r"[~=≈→←⟨⟩{}<>|\\^*#]|(?<!\w)\+|//|:$|%\d|\bwww\.|\bhttps?\b|^ISO \d|^\d+(?:st|nd|rd|th|[oaªº])$|"
    r"^[\d.,]+ ?(?:[kcm]?[gml]|(?:kilo|centi)?met(?:re|er)s)\b|(?: \S+){7}…$"
)
_GRAMMAR_TERM = (
    "(?:nominative|accusative|dative|genitive|objective|masculine|feminine|neuter|singular|plural|sg|pl|"
    "formal|informal|reflexive|possessive|personal|impersonal|prepositional|reciprocal)"
)
# Notes are in English even in dictionaries into other languages, since the English Wiktionary is the source.
_NOTE = re.compile(
    r"(?:e\.g|i\.e|cf)\b|see (?:also|under|usage|appendix|category|above|below)\b|"
    r"(?:(?:\w+ly|not|also|often) |(?:expression|word|term) )?"
    r"used (?:to \w|(?:as|in|for|with|when|before|after|between|by|on|at|only|instead) \S|\w+ly\b)|"
    r"use (?:the|an?) .*\b(?:tense|mood|form|verb|subjunctive|imperative|conditional)\b|"
    r"(?:indicates|denotes|expresses|introduces|indicating|denoting|expressing) \S|"
    r"(?:followed by|preceded by|as opposed to|equivalent to|also called|symbol for|abbreviation (?:of|for)|"
    r"translated (?:as|by|with)) \S|(?:not|usually|often) translated\b|untranslated$|more broadly$|"
    r"forms (?:\w+ )?(?:nouns|verbs|adjectives|adverbs)\b|han(?:ja|geul) (?:form|spelling) of |"
    r"(?:general|all|other|various) senses$|no (?:pronoun|equivalent|translation)\b|"
    rf"(?:the )?(?:first|second|third)[- ]person,? (?:{_GRAMMAR_TERM}|pronoun)\b|"
    rf"{_GRAMMAR_TERM}(?:[ /]{_GRAMMAR_TERM})+(?: pronoun)?$|"
    rf"(?:{_GRAMMAR_TERM}|conditional|subjunctive) (?:case|form) of \S",
    re.I,
)
_ALPHABET = re.compile(
    r"\balphabet letter \w|\bletter (?:\w )?(?:of|in) the (?:[\w-]+ ){1,3}alphabet|"
    r"\bname of the (?:[\w-]+ )?letter \S",
    re.I,
)
_ENGLISH_FRAGMENT = re.compile(
    r"or (?:for|to|at|in|on|of|by|with|from|the|an?)\b|[^.…]* (?:and|or)$|"
    # The capital shows that the word began a sentence.
    r"(?:About|Of|To|For|With|From|By|At|In|On|The|An|And|Or|See|Used|Also|Etc)$"
)
_LETTER_OR_NOTE = re.compile(
    r"[A-H][- ](?:double[- ])?(?:flat|sharp|natural)|[A-H][♭♯]|(?:the )?(?:\w+ )?letter \w|[B-H]"
)


@lru_cache(maxsize=4_000)
def is_junk(text: str, target_language_code: str) -> bool:
    """Whether the text alone shows that this is no translation.

    >>> [is_junk(text, "en") for text in ("or for the", "10⁹", "From:", "see under B", "of the", "or else")]
    [True, True, True, True, False, False]
    """
    if not _LETTER.search(text) or _SYMBOLS.search(text) or _has_unpaired_marks(text):
        return True
    return is_note_or_fragment(text, target_language_code)


def is_note_or_fragment(text: str, target_language_code: str) -> bool:
    if is_note(text) or describes_a_letter(text):
        return True
    return target_language_code == "en" and bool(_ENGLISH_FRAGMENT.match(text))


def is_note(text: str) -> bool:
    """Whether the text is about a word's use or grammar, as "used with a verb" and "dative plural" are."""
    return bool(_NOTE.match(text))


def describes_a_letter(text: str) -> bool:
    return bool(_ALPHABET.search(text))


def names_a_letter_or_note(text: str) -> bool:
    """Whether this is a name such as "E-flat" or "letter B". It is a true translation, but a rare one."""
    return bool(_LETTER_OR_NOTE.fullmatch(text))


def _has_unpaired_marks(text: str) -> bool:
    return (
        bool(text.count('"') % 2) or text.count("(") != text.count(")") or text.count("[") != text.count("]")
    )
