"""Limits for untrusted XML and JSON: a maximum depth, and no XML entity declarations."""

import json
import re
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from ordvis import limits
from ordvis.errors import UserError

_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def too_deep(name: str, most: int) -> UserError:
    return UserError(
        "%(name)s nests its markup more than %(most)s levels deep. Save it again from another program.",
        name=name,
        most=most,
    )


def has_entities(name: str) -> UserError:
    return UserError(
        "%(name)s declares XML entities, which are unsafe to read. Replace them with their text.", name=name
    )


def check_xml(data: bytes, name: str) -> None:
    """Refuse XML that nests too deeply or declares entities.

    Malformed XML is left for its parser to report.
    """
    depth = 0

    def enter(_tag: str, _attributes: object) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.XML_DEPTH:
            raise too_deep(name, limits.XML_DEPTH)

    def leave(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse(*_declaration: object) -> None:
        raise has_entities(name)

    parser = expat.ParserCreate()
    parser.ordered_attributes = True
    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = enter, leave, refuse
    with suppress(expat.ExpatError, LookupError, ValueError):
        parser.Parse(data, True)


def parse_json(written: str | bytes) -> Any:
    """Parse a request or a row, within the limits. Invalid JSON raises ``ValueError``.

    >>> parse_json('{"a": ["[[["]}')
    {'a': ['[[[']}
    """
    text = _text(written)
    if (brackets := _brackets(text)).count(b"[") > limits.JSON_CONTAINERS:
        raise UserError("The JSON has more than %(most)s lists and objects.", most=limits.JSON_CONTAINERS)
    return _parsed(text, brackets)


def parse_stored_json(written: bytes) -> Any:
    """Parse the JSON of a dictionary. A lone surrogate, which SQLite would refuse, raises ``ValueError``."""
    text = _text(written)
    value = _parsed(text, _brackets(text))
    if _SURROGATE.search(text):
        json.dumps(value, ensure_ascii=False).encode()
    return value


def _text(written: str | bytes) -> str:
    return written if isinstance(written, str) else written.decode(json.detect_encoding(written))


def _brackets(text: str) -> bytes:
    """The brackets and braces outside strings, all as square brackets.

    The limits are checked on these, because walking the parsed value would take longer than parsing it.
    """
    unescaped = text.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_BRACES_AS_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    return b"".join(marks.split(b'"')[::2])


def _parsed(text: str, brackets: bytes) -> Any:
    """Parse JSON and enforce the depth limit. The limit of ``json.loads`` varies with the caller's stack."""
    with suppress(RecursionError):
        value = json.loads(text)
        for _ in range(limits.JSON_DEPTH):
            # Each pass takes away the innermost level.
            if not (brackets := brackets.replace(b"[]", b"")):
                return value
    raise UserError("The JSON nests more than %(most)s levels deep.", most=limits.JSON_DEPTH)
