"""The tab files of the Open Multilingual Wordnet: a synset, a kind of fact and its value on each line.

They have no relations. Their offsets are Princeton WordNet 3.0's, which copies such as Debian's do not keep.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.formats.thesaurus_terms import unquoted
from ordvis.lexicon.formats.wordnet_codes import CLASSES, check_language, is_language
from ordvis.lexicon.model import Source
from ordvis.lexicon.spelling import clean
from ordvis.lexicon.synsets import Group, Member
from ordvis.util.files import decode

_SYNSET = re.compile(r"\d{8}-[a-z]")
# These stand where the language has no word for a meaning.
_GAPS = ("GAP!", "PSEUDOGAP!")


def _rows(path: Path, encoding: str | None) -> Iterator[list[str]]:
    for line in decode(whole(path), path.name, encoding).splitlines():
        yield [cell for cell in map(unquoted, line.split("\t")) if cell]


def about(path: Path, language: str, encoding: str | None = None) -> Source:
    """The name, address and licence that the file's header gives."""
    header = next(
        (row for row in _rows(path, encoding) if len(row) >= 4 and row[0].startswith("#")), [""] * 4
    )
    return Source(header[0].lstrip("# "), header[2], header[3], ordered=False)


def read(path: Path, language: str, encoding: str | None = None) -> Iterator[Group]:
    words, glosses, tags = defaultdict(list), {}, {}
    for row in _rows(path, encoding):
        if len(row) >= 3 and _SYNSET.fullmatch(synset := row[0].lower().replace("-s", "-a")):
            tag, _, kind = row[1].lower().rpartition(":")
            if kind in ("lemma", "def") and tag not in tags:
                tags[tag] = is_language(tag, language)
            if kind == "lemma" and tags[tag] and row[2].upper() not in _GAPS:
                words[synset].append(Member(clean(row[2].replace("_", " "))))
            elif kind == "def" and tags[tag] and synset not in glosses:
                glosses[synset] = clean(" ".join(row[3:] if row[2].isdecimal() else row[2:]))
    if not tags:
        raise UserError("%(name)s must have tabs between its columns. Save it that way.", name=path.name)
    check_language(path, tags, language)
    for synset, members in words.items():
        yield Group(synset, CLASSES.get(synset[-1], ""), members, glosses.get(synset, ""))
