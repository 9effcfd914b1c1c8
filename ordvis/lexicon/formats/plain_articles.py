"""Dictionary articles that are only lines of text: a pronunciation, a word class, numbered senses."""

import re
from collections.abc import Iterator

from ordvis import limits
from ordvis.lexicon.formats import glosses
from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.model import Record
from ordvis.lexicon.word_classes import gender_of, word_class

_NUMBER = re.compile(r"(?:\d{1,2}[.)>]|[a-z]\)|[IVX]{1,4}\.|[-–•*])(?:\s+|$)")
_LATER_NUMBER = re.compile(r"\s(?=\d{1,2}[.)]\s)")
_PRONUNCIATION = re.compile(r"\[[^\[\]]*\]$|/[^/]+/(?:\s+|$)|\[[^\[\]]*[ɐ-˿θðæŋ][^\[\]]*\]\s*")
# The prefix of a line that gives an example of the sense above it.
EXAMPLE = "Example: "
_ABBREVIATION = re.compile(r"(\w{1,6})\.\s+")
# These name a word class, but on a line of their own they are more often translations.
_ORDINARY_WORDS = ("a", "art", "article", "character", "letter", "name", "number", "particle", "symbol")


def records(lemma: str, lines: list[str], target: str) -> Iterator[Record]:
    """Parse an article. A line that names a word class or a gender applies to the lines below it."""
    senses: dict[tuple[str, str], list[glosses.Gloss]] = {}
    grammar = "", ""
    pronunciation, lines = _content(lemma, lines)
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.startswith(EXAMPLE):
            if (above := senses.get(grammar)) and not above[-1].example:
                above[-1] = above[-1]._replace(example=first_example([line.removeprefix(EXAMPLE)]))
            continue
        text = _without(_NUMBER, line)
        is_heading = following and (text.lower() not in _ORDINARY_WORDS or _NUMBER.match(following))
        if is_heading and any(found := grammar_in(text)):
            grammar = found
            continue
        if (opening := _ABBREVIATION.match(text)) and any(found := grammar_in(opening[1])):
            grammar, text = found, text[opening.end() :]
        for sense in _LATER_NUMBER.split(text) if _NUMBER.match(line) or _NUMBER.match(text) else [text]:
            senses.setdefault(grammar, []).append(glosses.Gloss(_without(_NUMBER, sense)))
    for (pos, gender), texts in senses.items():
        yield from glosses.records(lemma, pos, texts, target, gender, pronunciation)


def grammar_in(text: str) -> tuple[str, str]:
    """The word class and the gender, if the text names nothing else.

    >>> grammar_in("noun, masc."), grammar_in("f"), grammar_in("n"), grammar_in("noun phrase")
    (('NOUN', 'm'), ('NOUN', 'f'), ('NOUN', ''), ('', ''))
    """
    names = re.findall(r"[^\s,./()]+", text)
    # A lone "n" is a noun in some dictionaries and a neuter noun in others.
    genders = [name for name in names if gender_of([name]) and name.lower() not in ("n", "common")]
    classes = {word_class(name) for name in names if name not in genders} | ({"NOUN"} if genders else set())
    return (classes.pop(), gender_of(genders)) if len(classes) == 1 and "" not in classes else ("", "")


def _content(lemma: str, lines: list[str]) -> tuple[str, list[str]]:
    """The pronunciation at the top, and the lines without pronunciations or a repeated headword."""
    lines = [text for line in lines if (text := line.strip()[: limits.GLOSS_CHARACTERS])]
    if len(lines) > 1 and lines[0].startswith(lemma):
        rest = lines[0].removeprefix(lemma).strip()
        if not rest or _PRONUNCIATION.match(rest):
            lines[0] = rest
    # A bracket further down, or one that ends like an abbreviation, is more often a label.
    found = (match[0] for line in lines[:2] if (match := _PRONUNCIATION.match(line)) and ".]" not in match[0])
    return first_pronunciation(found), [text for line in lines if (text := _without(_PRONUNCIATION, line))]


def _without(opening: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := opening.match(text)) else text
