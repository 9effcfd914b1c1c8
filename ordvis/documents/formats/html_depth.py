"""Checking how deeply a page nests before it is parsed. Parsing time grows with the square of the depth."""

import re
from collections import defaultdict

from ordvis import limits
from ordvis.util.nesting import too_deep

_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)[^<>]*+>", re.IGNORECASE)
_VOID = {
    *("area", "base", "basefont", "br", "col", "embed", "frame", "hr", "image", "img", "input", "link"),
    *("meta", "param", "source", "track", "wbr"),
}
# These need no end tag. Each is closed by the next of its kind, unless a list or a table has begun between
# them.
_END_OPTIONAL = {"a", "dd", "dt", "li", "nobr", "option", "p", "rp", "rt", "td", "th", "tr"}
_SCOPES = ("dl", "ol", "table", "ul")
_RAW_TEXT = ("script", "style")


def check_depth(markup: str, name: str) -> None:
    stack: list[str] = []
    places: dict[str, list[int]] = defaultdict(list)
    for match in _TAG.finditer(markup):
        is_end, tag = bool(match[1]), match[2].lower()
        if tag in _VOID or (stack and stack[-1] in _RAW_TEXT and not (is_end and tag == stack[-1])):
            continue
        if (earlier := places[tag]) and (is_end or (tag in _END_OPTIONAL and _in_scope(earlier[-1], places))):
            for _ in range(len(stack) - earlier[-1]):
                places[stack.pop()].pop()
        if not is_end:
            earlier.append(len(stack))
            stack.append(tag)
            if len(stack) > limits.HTML_DEPTH:
                raise too_deep(name, limits.HTML_DEPTH)


def _in_scope(place: int, places: dict[str, list[int]]) -> bool:
    return not any(places[scope] and places[scope][-1] > place for scope in _SCOPES)
