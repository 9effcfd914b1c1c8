"""CC-CEDICT: lines such as ``圖書館 图书馆 [tu2 shu1 guan3] /library/CL:家[jia1]/``.

Entries are filed under the simplified spelling, and the traditional one is a variant of it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ordvis.lexicon.formats.slashed_glosses import sense_of
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.model import ROLE, Entry, Link, Record, Sense
from ordvis.util.files import decode

_LINE = re.compile(r"^(\S+) (\S+) \[\[?([^\]]*)\]\]? (?:\{[^}]*\} )?/(.+)/\s*$", re.MULTILINE)
# A reference to another word, in both scripts and with its reading, such as 個|个[ge4].
_REFERENCE = re.compile(r"(?:[^\s|\[(:,]+\|)?([^\s|\[(:,]+)\[[^\]]*\]|[^\x00-\x7f]+\|(?=[^\x00-\x7f])")
_POINTER = re.compile(
    r"(?:(?:\w+ )?variant of|see(?: also)?|same as|also written|abbr\. (?:for|of|to)) "
    r"([^\x00-\x7f]+)[,;]? ?(.*)"
)
_NO_TRANSLATION = re.compile(
    r"CL:|(?:also|Taiwan|old|colloquial|coll\.) pr\. |Kangxi radical|radical in Chinese"
)
_SURNAME = re.compile(r"(?:two-character )?surname (\w+)$")
_LABELS = {
    "coll.": "colloquial", "old": "archaic", "archaic": "archaic", "literary": "literary",
    "classical": "literary", "dialect": "dialectal", "Cantonese": "dialectal", "slang": "slang",
    "Internet slang": "slang", "vulgar": "vulgar", "derog.": "derogatory", "Tw": "Taiwan", "idiom": "idiom",
    "loanword": "loanword",
}  # fmt: skip
_LABEL = re.compile(rf"\(({'|'.join(map(re.escape, _LABELS))})\)")
_SYLLABLE = re.compile(r"([A-Za-zÜü]+)([1-5])")
# The tone mark goes on a or e, on the o of ou, and otherwise on the last vowel.
_MARKED_VOWEL = re.compile(r"[ae]|o(?=u)|[iouü](?![aeiouü])", re.IGNORECASE)
_TONES = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300", "5": ""}


class _Line(NamedTuple):
    traditional: str
    simplified: str
    reading: str
    glosses: str

    @property
    def is_name(self) -> bool:
        return self.reading[:1].isupper() and not self.simplified[0].isascii()


def pinyin(numbered: str) -> str:
    """Turn pinyin with tone numbers into pinyin with tone marks.

    >>> pinyin("Bei3 jing1"), pinyin("nu:3 er2"), pinyin("xie4 xie5")
    ('Běi jīng', 'nǚ ér', 'xiè xie')
    """

    def marked(syllable: re.Match[str]) -> str:
        return _MARKED_VOWEL.sub(lambda vowel: vowel[0] + _TONES[syllable[2]], syllable[1], count=1)

    return unicodedata.normalize("NFC", _SYLLABLE.sub(marked, numbered.replace("u:", "ü").replace("U:", "Ü")))


def read(path: Path, source: str, target: str, encoding: str | None = None) -> Iterator[Record]:
    text = decode(whole(path), path.name, encoding)
    lines = [
        _Line(*found) for found in _LINE.findall(text.replace("\r", "\n")) if not found[0].startswith("#")
    ]
    # The file is in alphabetical order, which says nothing about frequency. A character's usual reading is
    # taken to be the one that it has in the most words.
    uses = Counter(use for line in lines for use in zip(line.traditional, line.reading.split(), strict=False))

    def order(line: _Line) -> tuple[bool, bool, int]:
        size = uses[line.traditional, line.reading] if len(line.traditional) == 1 else line.glosses.count("/")
        return line.is_name, bool(_POINTER.match(_REFERENCE.sub(r"\1", line.glosses))), -size

    words: dict[str, list[_Line]] = defaultdict(list)
    for line in lines:
        words[line.simplified].append(line)
    for simplified, own in words.items():
        if len(own) > 1:
            own.sort(key=order)
        yield from _records(simplified, own)
        for traditional in dict.fromkeys(line.traditional for line in own if line.traditional != simplified):
            yield Link(traditional, simplified, how="variant")
            if own[0].traditional != traditional and traditional not in words:
                # One simplified form can stand for several traditional ones, as 发 does for 發 and 髮. The
                # rarer one gets an entry of its own, so that its own senses come first.
                yield from _records(traditional, [line for line in own if line.traditional == traditional])


def _records(word: str, lines: Sequence[_Line]) -> Iterator[Record]:
    """One entry with the senses of all readings. The file gives no word class, so it is guessed."""
    senses: list[Sense] = []
    pointers: list[str] = []
    verbs = 0
    for line in lines:
        for gloss in _REFERENCE.sub(r"\1", line.glosses).split("/"):
            if pointer := _POINTER.match(gloss):
                pointers.append(pointer[1])
                gloss = pointer[2]
            if sense := _sense(gloss, line):
                verbs += gloss.startswith("to ")
                is_other = line.reading.lower() != lines[0].reading.lower()
                notes = [f"read {pinyin(line.reading)}"] * is_other + [sense.gloss] * bool(sense.gloss)
                senses.append(replace(sense, gloss="; ".join(notes)) if is_other else sense)
    if senses:
        # Senses that only describe a grammatical function go after the translations.
        senses.sort(key=lambda sense: ROLE in sense.labels)
        has_classifier = not verbs and "CL:" in lines[0].glosses
        pos = "PROPN" if lines[0].is_name else "VERB" if verbs == len(senses) else "NOUN" * has_classifier
        yield Entry(word, pos, tuple(senses), pronunciation=pinyin(lines[0].reading))
    else:
        yield from (Link(word, other, how="variant") for other in pointers[:1])


def _sense(gloss: str, line: _Line) -> Sense | None:
    if _NO_TRANSLATION.match(gloss):
        return None
    if surname := _SURNAME.match(gloss):
        return Sense((surname[1],), "a surname", ("uncommon",))
    labels = tuple(_LABELS[label] for label in _LABEL.findall(gloss))
    gloss = _LABEL.sub("", gloss) if labels else gloss
    if line.is_name:
        # Put the description of a name in brackets, as for "Beijing, capital of the People's Republic of
        # China".
        gloss = re.sub(r"^([^(,]+?)( \([^()]*\))?, (.*)", r"\1\2 (\3)", gloss)
    return sense_of(gloss.split("; "), labels)
