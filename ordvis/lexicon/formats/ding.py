"""Wiktionary's translation tables as Ding lines: ``word {n} /ipa/ (gloss) :: a {m}, [Spain] b``."""

import re
from collections.abc import Iterator
from pathlib import Path

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.model import Entry, Link, Record, Sense
from ordvis.lexicon.word_classes import word_class
from ordvis.util.files import decode

_HEAD = re.compile(r"([^{]+)(?:\{([^}]*)\})?(.*)")
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{[^}]*\}"
_NOTE = re.compile(rf"{_BRACKETS}|(?<!\S)/[^/\s][^/]*/")
_ITEM = re.compile(rf"(?:{_BRACKETS}|(?! / )[^,;])+")
# Signs that an item is not a translation: unmatched brackets, grammar patterns and example sentences.
_NO_TRANSLATION = re.compile(r'[\[\]{}()+*]| [-–] |: |e\.g\.|as in "')
_ENDING = re.compile(r"/-?(?:as?|os?|se)\b")
_STANDARD = re.compile(r"\[(Bokmål|Nynorsk)\]")
_STANDARDS = {"nb": "Bokmål", "nn": "Nynorsk"}
# A label has at most this many words. A longer note is an explanation, and goes into the gloss.
_LABEL_WORDS = 3
_BORROWED_TRANSLATIONS = 2

_Word = tuple[str, str]


def read(path: Path, source: str, target: str, encoding: str | None = None) -> Iterator[Record]:
    senses: dict[_Word, list[Sense]] = {}
    pointers = []
    for number, line in enumerate(decode(whole(path), path.name, encoding).splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        left, separator, right = line[: limits.GLOSS_CHARACTERS].partition("::")
        left, _, see = left.partition("SEE:")
        if not (separator and (head := _HEAD.match(left))):
            raise UserError(
                "%(name)s, line %(line)s: expected word :: translation.", name=path.name, line=number
            )
        word = " ".join(head[1].split()), word_class(head[2] or "")
        gloss = match[1] if (match := re.search(r"(?<!\S)\((.*)\)", head[3])) else ""
        labels = _labels(re.findall(r"(?<!\S)\[([^\]]*)\]", head[3].replace(gloss, "")))
        if found := _senses(right, target, gloss, labels):
            senses.setdefault(word, []).extend(found)
        elif see.strip():
            pointers.append((word, see.strip(), gloss))
    borrowed: dict[_Word, list[Sense]] = {}
    for word, see, gloss in pointers:
        # A link would bring in all the other word's senses, so it is used only for a word that has none of
        # its own.
        if word not in senses:
            yield Link(word[0], see, word[1], "variant")
        elif see != word[0] and (other := senses.get((see, word[1]))):
            texts = tuple(dict.fromkeys(text for sense in other for text in sense.translations))
            borrowed.setdefault(word, []).append(Sense(texts[:_BORROWED_TRANSLATIONS], gloss or see))
    yield from (Entry(*word, (*own, *borrowed.get(word, ()))) for word, own in senses.items())


def _labels(notes: list[str]) -> tuple[str, ...]:
    names = (name.strip() for note in notes for name in note.split(","))
    return tuple(name for name in names if re.search(r"[^\W\d]", name) and name.count(" ") < _LABEL_WORDS)


def _senses(text: str, target: str, gloss: str, shared: tuple[str, ...]) -> list[Sense]:
    """Group the translations into senses by their notes, since a note applies to one translation only."""
    unmarked, *marked = _STANDARD.split(text)
    runs = zip(marked[::2], marked[1::2], strict=True)
    kept = [unmarked, *(run for standard, run in runs if _STANDARDS.get(target, standard) == standard)]
    groups: dict[tuple[str, tuple[str, ...]], dict[str, None]] = {}
    for item in (item for run in kept for item in _ITEM.findall(run)):
        notes = [note[1:-1] for note in _NOTE.findall(item) if note[0] in "(["]
        remarks = [
            note for note in notes if any(n.strip().count(" ") >= _LABEL_WORDS for n in note.split(","))
        ]
        key = "; ".join(filter(None, (gloss, *remarks))), shared + _labels(notes)
        for bare in _alternatives(" ".join(_NOTE.sub("", item).split()).strip(" /.:!¡?¿")):
            if bare and not _NO_TRANSLATION.search(bare):
                groups.setdefault(key, {})[bare] = None
    return [Sense(tuple(texts), *key) for key, texts in groups.items()]


def _alternatives(phrase: str) -> list[str]:
    """Expand slashes. "amigo/a" is one word, "coche/carro" two, and "dar/pegar un salto" two phrases."""
    phrase = _ENDING.sub("", phrase)
    if not (match := re.search(r"[^\W\d]+(?:/[^\W\d]+)+", phrase)):
        return [phrase]
    before, after = phrase[: match.start()], phrase[match.end() :]
    return [before + word + re.sub(r"/\w+", "", after) for word in match[0].split("/")]
