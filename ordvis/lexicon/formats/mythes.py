"""MyThes, LibreOffice's thesaurus format. A line "headword|count" is followed by that many meanings."""

import codecs
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.formats.thesaurus_terms import member
from ordvis.lexicon.synsets import Group, Member
from ordvis.lexicon.word_classes import word_class
from ordvis.util.files import decode

_HEAD = re.compile(r"([^|]*)\|\s*\d+\s*")
# What the thesauri of LibreOffice write in brackets, after a term or at the start of a line.
_RELATION_NOTES = {
    "hypernym": "generic term, oberbegriff, overbegreb, pojęcie nadrzędne, yfirheiti, nadpomenka",
    "hyponym": "unterbegriff, underbegreb, pojęcie podrzędne, undirheiti, podpomenka",
    "similar": "similar term, related term, сходный термин, связанный термин",
    # The last is how the Spanish thesaurus, whose accents were damaged, spells "antónimo".
    "antonym": "antonym, antonyme, antonim, antònim, antónimo, antônimo, gegenteil, andheiti, protipomenka, "
    "антоним, antï¿½nimo",
}
_RELATIONS = {note: relation for relation, notes in _RELATION_NOTES.items() for note in notes.split(", ")}
# Italian and Spanish abbreviations, beside those that dictionaries use.
_CLASSES = {
    "s": "NOUN", "m": "NOUN", "f": "NOUN", "nom": "NOUN", "agg": "ADJ", "avv": "ADV", "tr": "VERB",
    "intr": "VERB", "verbe": "VERB", "cong": "CCONJ", "inter": "INTJ",
}  # fmt: skip
_Term = tuple[str, Member]


def read(path: Path, language: str, encoding: str | None = None) -> Iterator[Group]:
    term = cache(_term)
    groups: dict[str, Group] = {}
    related: dict[str, Group] = {}
    for line, heads in _meanings(_text(path, encoding)).items():
        for group in _groups(line, heads, term, related):
            # Two lines with the same words are still two meanings, so the second gets another id.
            groups[f"{len(groups)}" if group.id in groups else group.id] = group
    for name, group in groups.items():
        yield group._replace(id=name)
    # If a set of related words is also a meaning in the file, the link leads to that meaning and its
    # relations. Only the other sets need a group of their own.
    yield from (group for name, group in related.items() if name not in groups)


def _text(path: Path, chosen: str | None) -> str:
    data = whole(path).removeprefix(codecs.BOM_UTF8).replace(b"\r", b"\n")
    declared, _, rest = data.lstrip().partition(b"\n")
    if chosen:
        return decode(rest, path.name, chosen)
    encoding = declared.decode("ascii", "replace").strip()[:40]
    try:
        return rest.decode(encoding.lower().removeprefix("microsoft-"))
    except (LookupError, ValueError) as error:
        raise UserError(
            "%(name)s is not in the encoding that its first line names. Save it as UTF-8, with UTF-8 as "
            "its first line.",
            name=path.name,
        ) from error


def _meanings(text: str) -> dict[str, list[str]]:
    """Map each meaning's line to its headwords. Some thesauri repeat a line under each of its words."""
    found = defaultdict(list)
    head = ""
    # splitlines would also split at U+0085, which is an ellipsis in a Windows-1252 file that claims to be
    # Latin-1.
    for line in text.split("\n"):
        if (match := _HEAD.fullmatch(line)) and match[1] != "-" and not _pos(match[1], bracketed=True):
            head = match[1]
        elif "|" in line and head:
            found[line.strip()].append(head)
    return found


def _pos(note: str, bracketed: bool = False) -> str:
    """
    >>> _pos("(s.f. Dimora)"), _pos("(noun)"), _pos("-")
    ('NOUN', 'NOUN', '')
    """
    if bracketed and not (note.startswith("(") and note.endswith(")")):
        return ""
    name = re.split(r"[.\s)]", note.lstrip("( "))[0].lower()
    return _CLASSES.get(name) or word_class(name)


def _relation(written: str) -> str:
    notes = re.findall(r"\(([^()]*)\)", written.lower())
    return next(filter(None, map(_RELATIONS.get, notes)), "")


def _term(written: str) -> _Term:
    return _relation(written), member(written)


def _name(pos: str, members: list[Member]) -> str:
    return "|".join([pos, *sorted({found.word for found in members})])


def _groups(
    line: str, heads: list[str], term: Callable[[str], _Term], related: dict[str, Group]
) -> Iterator[Group]:
    note, *terms = line.split("|")
    pos, line_relation, by_relation = _pos(note), _relation(note), defaultdict(list)
    for own_relation, found in map(term, terms):
        relation = own_relation or line_relation
        if found.word and relation != "antonym":
            by_relation[relation].append(found)
    own, links = by_relation.pop("", []), []
    for relation, members in by_relation.items():
        name = _name(pos, members)
        if name not in related:
            related[name] = Group(name, pos, [found._replace(filed=False) for found in members])
        links.append((relation, name))
    words = dict.fromkeys(filter(None, (term(head)[1].word for head in heads)))
    keys = {word.lower() for word in words}
    if any(found.word.lower() in keys for found in own):
        # The line lists its own headwords, and has them in their proper letter case.
        members = [m if m.word.lower() in keys else m._replace(filed=False) for m in own]
        yield Group(_name(pos, members), pos, members, links=links)
    elif own or links:
        for word in words:
            members = [Member(word), *(found._replace(filed=False) for found in own)]
            yield Group(_name(pos, members), pos, members, links=links)
