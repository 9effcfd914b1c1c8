"""The database files of Princeton WordNet, in a folder or an archive (see wndb(5) and cntlist(5))."""

import re
from collections.abc import Iterator
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import members, reporting_damage, whole, whole_stream
from ordvis.lexicon.model import Link
from ordvis.lexicon.spelling import clean
from ordvis.lexicon.synsets import Group, Member, ThesaurusRecord
from ordvis.util.files import decode

_CLASSES = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
REQUIRED = tuple(f"{kind}.{name}" for kind in ("data", "index") for name in _CLASSES)
FILES = (*REQUIRED, "cntlist.rev", *(f"{name}.exc" for name in _CLASSES))
_FILE_OF = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
# Hyponyms are left out, because the thesaurus file derives them from the hypernyms.
_RELATIONS = {"@": "hypernym", "@i": "instance", "&": "similar", "^": "similar", "$": "similar"}
_DOMAINS = (";c", ";r", ";u")
_POSITION = re.compile(r"\((a|p|ip)\)")


def read(path: Path, language: str) -> Iterator[ThesaurusRecord]:
    texts = _texts(path)
    try:
        yield from _records(texts)
    except (ValueError, LookupError) as error:
        raise UserError(
            "The WordNet in %(folder)s is damaged. Install it again.", folder=path.name
        ) from error


def _texts(path: Path) -> dict[str, str]:
    with reporting_damage(path):
        if path.is_dir():
            found = {name: whole(path / name) for name in FILES if (path / name).is_file()}
        else:
            found = {name: whole_stream(stream, name) for name, stream in members(path) if name in FILES}
    if missing := [name for name in REQUIRED if name not in found]:
        raise UserError(
            "This WordNet lacks %(files)s. Keep its files in one folder, or put them all in a zip.",
            files=", ".join(missing),
        )
    return {name: decode(data, name) for name, data in found.items()}


def _lines(text: str) -> Iterator[str]:
    """The lines with data. The licence is skipped: its lines begin with a space."""
    return (line for line in text.splitlines() if line and line[0] != " ")


def _records(texts: dict[str, str]) -> Iterator[ThesaurusRecord]:
    counted = (line.split() for line in _lines(_POSITION.sub("", texts.get("cntlist.rev", ""))))
    uses = {key: int(count) for key, _, count in counted}
    synsets = {f"{name}{line[:8]}": line for name in _CLASSES for line in _lines(texts[f"data.{name}"])}
    senses = {}
    for name, pos in _CLASSES.items():
        for fields in map(str.split, _lines(texts[f"index.{name}"])):
            senses[name, fields[0]] = offsets = fields[-int(fields[2]) :]
            if any(name + offset not in synsets for offset in offsets):
                raise LookupError(f"data.{name} is cut short")
        for form, *lemmas in map(str.split, _lines(texts.get(f"{name}.exc", ""))):
            yield from (Link(_word(form), _word(lemma), pos) for lemma in lemmas if lemma != form)
    for identifier, line in synsets.items():
        yield _group(identifier, line, synsets, senses, uses)


def _word(written: str) -> str:
    return clean((_POSITION.sub("", written) if "(" in written else written).replace("_", " "))


def _group(
    identifier: str,
    line: str,
    synsets: dict[str, str],
    senses: dict[tuple[str, str], list[str]],
    uses: dict[str, int],
) -> Group:
    data, _, gloss = line.partition("|")
    offset, lexicographer, kind, count, *fields = data.split()
    name, end = _FILE_OF[kind], 2 * int(count, 16)
    links, labels, head = [], [], ":"
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol = fields[at]
        if symbol in _RELATIONS:
            other = _FILE_OF[fields[at + 2]] + fields[at + 1]
            links.append((_RELATIONS[symbol], other))
            if kind == "s" and symbol == "&":
                # A satellite's sense key ends in the first word of its head synset.
                word, number = synsets[other].split(None, 6)[4:6]
                head = f"{_POSITION.sub('', word).lower()}:{int(number, 16):02}"
        elif symbol in _DOMAINS and fields[at + 3] == "0000":
            labels.append(_word(synsets[_FILE_OF[fields[at + 2]] + fields[at + 1]].split(None, 5)[4]))
    found = []
    for at in range(0, end, 2):
        word = _word(fields[at])
        lemma = word.lower().replace(" ", "_")
        key = f"{lemma}%{_KEY_TYPES[kind]}:{lexicographer}:{int(fields[at + 1], 16):02}:{head}"
        found.append(Member(word, senses[name, lemma].index(offset) + 1, uses.get(key, 0)))
    return Group(identifier, _CLASSES[name], found, gloss.partition('"')[0].strip(" ;:"), labels, links)
