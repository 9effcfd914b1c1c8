"""XML and JSON that nobody has vouched for: no deeper than the limits, and with no entities."""

import json
import re
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from webapp import limits
from webapp.errors import UserError

_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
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
    """For XML on its way to a library. Whether it is well-formed is left for that library to say."""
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
    """As ``json.loads``, which raises ``ValueError``. How deep that one reads depends on the caller's stack.

    >>> parse_json('{"a": ["[[["]}')
    {'a': ['[[[']}
    """
    text = written if isinstance(written, str) else written.decode(json.detect_encoding(written))
    with suppress(RecursionError):
        value = json.loads(text)
        if _is_shallow(text):
            return value
    raise UserError("The JSON nests more than %(most)s levels deep.", most=limits.JSON_DEPTH)


def parse_stored_json(written: bytes) -> Any:
    """Also raises ``ValueError`` for half of a surrogate pair, which JSON can spell but SQLite refuses."""
    value = parse_json(written)
    if _SURROGATE.search(written.replace(b"\0", b"")):
        json.dumps(value, ensure_ascii=False).encode()
    return value


def _is_shallow(valid: str) -> bool:
    """Walking the parsed value would cost more than parsing it, and a dictionary has millions."""
    if valid.count("[") + valid.count("{") <= limits.JSON_DEPTH:
        return True
    unescaped = valid.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_BRACES_AS_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    for _ in range(limits.JSON_DEPTH):
        # Each pass takes away the innermost level.
        brackets = brackets.replace(b"[]", b"")
    return not brackets
