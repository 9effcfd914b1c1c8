"""Wiktionary's translation tables as Ding lines: ``word {n} /ipa/ (gloss) :: a {m}, [Spain] b``."""

import re
from collections.abc import Iterator
from pathlib import Path

from webapp.errors import UserError
from webapp.files import decode
from webapp.lexicon.model import Entry, Link, Record, Sense
from webapp.lexicon.word_classes import word_class

_HEAD = re.compile(r"([^{]+)(?:\{([^}]*)\})?(.*)")
_NOTE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{[^}]*\}|(?<!\S)/[^/]+/")
_STANDARD = re.compile(r"\[(Bokmål|Nynorsk)\]")
_STANDARDS = {"nb": "Bokmål", "nn": "Nynorsk"}


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    senses: dict[tuple[str, str], list[Sense]] = {}
    pointers = []
    for number, line in enumerate(decode(path.read_bytes(), path.name).splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        left, separator, right = line.partition("::")
        left, _, see = left.partition("SEE:")
        if not (separator and (head := _HEAD.match(left))):
            raise UserError(
                "%(name)s, line %(line)s: expected word :: translation.", name=path.name, line=number
            )
        lemma, pos = head[1].strip(), word_class(head[2] or "")
        gloss = re.search(r"(?<!\S)\((.*)\)", head[3])
        if translations := _translations(right, target):
            senses.setdefault((lemma, pos), []).append(Sense(translations, gloss[1] if gloss else ""))
        elif see.strip():
            pointers.append(Link(lemma, see.strip(), pos, "variant"))
    yield from (Entry(lemma, pos, tuple(found)) for (lemma, pos), found in senses.items())
    yield from (link for link in pointers if (link.word, link.pos) not in senses)


def _translations(text: str, target: str) -> tuple[str, ...]:
    unmarked, *marked = _STANDARD.split(text)
    runs = zip(marked[::2], marked[1::2], strict=True)
    kept = [unmarked, *(run for standard, run in runs if _STANDARDS.get(target, standard) == standard)]
    items = (item for run in kept for item in re.split("[,;]| / ", _NOTE.sub("", run)))
    bare = (" ".join(item.split()).strip(" .:!¡?¿") for item in items)
    return tuple(dict.fromkeys(item for item in bare if item and not re.search(r"[\[\]{}()]", item)))
