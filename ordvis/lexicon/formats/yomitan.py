"""Yomitan (Yomichan) dictionaries: a zip of JSON term banks, or one such bank."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from ordvis.errors import UserError
from ordvis.lexicon.formats import glosses, wty_terms
from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.formats.streams import first_bytes, is_archive, members, opened, whole_stream
from ordvis.lexicon.model import Link, Record
from ordvis.lexicon.word_classes import gender_of, word_class
from ordvis.util.nesting import parse_stored_json

BANK = re.compile(r"term_bank_\d+\.json", re.IGNORECASE)
_META_BANK = re.compile(r"term_meta_bank_\d+\.json", re.IGNORECASE)
# Matched against the names that a dictionary gives to the parts of its structured content.
_LEFT_OUT = re.compile(
    "example|etymology|grammar|backlink|preamble|extra-info|attribution|xref|antonym|synonym|note|forms|"
    "^tags?$|-info$",
    re.IGNORECASE,
)
_NO_TEXT = ("details", "img", "rt", "rp", "table")
_LISTS = ("ol", "ul")


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    if is_archive(first_bytes(path)):
        for name, stream in members(path):
            if BANK.fullmatch(name):
                yield from _bank(_load(stream, name), name, source, target)
    else:
        with opened(path) as stream:
            yield from _bank(_load(stream, path.name), path.name, source, target)


def title(path: Path) -> str:
    return str(index(path).get("title") or "")


def index(path: Path) -> dict[str, Any]:
    """The fields of a zip's index.json, or an empty dict for any other file."""
    if is_archive(first_bytes(path)):
        for name, stream in members(path):
            if name == "index.json" and isinstance(fields := _load(stream, name), dict):
                return fields
    return {}


def pronunciations(path: Path) -> dict[str, str]:
    """The first IPA transcription of each word in a zip's meta banks."""
    found: dict[str, str] = {}
    for name, stream in members(path):
        try:
            for word, kind, fields in _load(stream, name) if _META_BANK.fullmatch(name) else ():
                if kind == "ipa" and word not in found:
                    found[word] = first_pronunciation(each["ipa"] for each in fields["transcriptions"])
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            raise UserError("%(name)s is not a list of pronunciations.", name=name) from error
    return found


def _load(stream: IO[bytes], name: str) -> Any:
    data = whole_stream(stream, name)
    try:
        return parse_stored_json(data)
    except ValueError as error:
        raise UserError("%(name)s is not valid JSON: %(cause)s.", name=name, cause=error) from error


def _bank(rows: Any, name: str, source: str, target: str) -> Iterator[Record]:
    for number, row in enumerate(rows if isinstance(rows, list) else [None], 1):
        try:
            yield from _term(row, source, target)
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            raise UserError(
                "%(name)s, term %(number)s: this is not a Yomitan term.", name=name, number=number
            ) from error


def _term(row: Any, source: str, target: str) -> Iterator[Record]:
    term, reading, tags, rules, _, *rest = row
    term = term.strip()
    # The first version of the format ends a row with its glosses.
    glossary = rest[0] if rest and isinstance(rest[0], list) else rest
    tags = (tags or "").split()
    if wty_terms.is_wty(wty := wty_terms.Term(term, reading or "", tags + rules.split(), glossary)):
        yield from wty_terms.records(wty, source, target)
        return
    pos = next(filter(None, (word_class(re.split(r"[-\d]", tag)[0]) for tag in tags + rules.split())), "")
    # Here "n" is a noun, and neuter is "neut".
    gender = gender_of([tag for tag in tags if tag != "n"]) if pos == "NOUN" else ""
    lemmas = dict.fromkeys(item[0].strip() for item in glossary if isinstance(item, list))
    yield from (Link(term, lemma, pos) for lemma in lemmas)
    texts = [text for item in glossary if not isinstance(item, list) for text in _glosses(item)]
    if texts:
        # A reading is kana, pinyin, or the word with its stress or vowels marked.
        pronunciation = first_pronunciation([reading]) if reading and reading != term else ""
        yield from glosses.records(term, pos, texts, target, gender, pronunciation)
        if reading and reading != term:
            yield Link(reading.strip(), term, pos, "variant")


def _glosses(item: Any) -> list[glosses.Gloss]:
    content = item if isinstance(item, str) else item.get("text") or item.get("content")
    items = list(_list_items(content))
    return items or [glosses.Gloss(line.strip()) for line in _text(content).splitlines() if line.strip()]


def _is_left_out(node: dict[str, Any]) -> bool:
    names = (node.get("data") or {}).values()
    return node.get("tag") in _NO_TEXT or any(_LEFT_OUT.search(str(name)) for name in names)


def _list_items(node: Any) -> Iterator[glosses.Gloss]:
    """The innermost items of the lists. An item that has a list of its own is only a heading."""
    if isinstance(node, list):
        for child in node:
            yield from _list_items(child)
    elif isinstance(node, dict) and not _is_left_out(node):
        inner = list(_list_items(node.get("content")))
        yield from inner
        if node.get("tag") == "li" and not inner and (text := " ".join(_text(node).split())):
            labels = ", ".join(_labels(node))
            yield glosses.Gloss(f"({labels}) {text}" if labels else text, first_example(_examples(node)))


def _examples(node: Any) -> Iterator[str]:
    """The example sentences. The parts that end in -b and -c, their translations and sources, are skipped."""
    return (_text(part.get("content")) for part in wty_terms.parts_named(node, "example-sentence-a"))


def _labels(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _labels(child)
    elif isinstance(node, dict):
        if (node.get("data") or {}).get("content") == "tag":
            yield node.get("title") or _text(node.get("content"))
        elif node.get("tag") not in (*_NO_TEXT, *_LISTS):
            yield from _labels(node.get("content"))


def _text(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(_text, node))
    if not isinstance(node, dict):
        return node or ""
    if _is_left_out(node):
        return ""
    text = _text(node.get("content"))
    return f"\n{text}\n" if node.get("tag") in ("div", "br") else text
