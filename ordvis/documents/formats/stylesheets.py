"""Which inline elements a page's CSS puts on lines of their own, as books do with verse.

This is a small part of CSS. A selector may name tags, classes and ids, of an element and of its ancestors
in any order. A later rule overrides an earlier one.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_RULE = re.compile(r"(?<![^{};])([^{};]*+)\{([^{}]*+)\}")
_SELECTOR = re.compile(r"[\w\s.#>-]{1,200}")
_NAME = re.compile(r"[.#]?[\w-]+")
_DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)
_FLOAT = re.compile(r"(?<![\w-])float\s*:\s*(left|right)", re.IGNORECASE)
_BLOCK_DISPLAYS = {"block", "flex", "flow-root", "grid", "list-item", "table", "table-cell", "table-row"}
# Each element is compared with at most this many rules for each of its names.
_RULES_PER_NAME = 20


class _Rule(NamedTuple):
    position: int
    names: frozenset[str]
    ancestors: frozenset[str]
    is_block: bool


class Styles:
    """The rules of some style sheets. Call ``enter`` and ``leave`` for each element, in the page's order."""

    def __init__(self, sheets: Iterable[bytes] = ()) -> None:
        self._rules: dict[str, deque[_Rule]] = defaultdict(lambda: deque(maxlen=_RULES_PER_NAME))
        self._ancestors: Counter[str] = Counter()
        self._open: list[tuple[set[str], bool]] = []
        # Decoding errors are harmless: the rules that matter are ASCII, except for a rare class name in
        # another script.
        source = _COMMENT.sub("", b"\n".join(sheets).decode(errors="replace").replace("\ufeff", ""))
        for position, rule in enumerate(_RULE.finditer(source)):
            if (is_block := _is_block(rule[2])) is not None:
                for selector in filter(_SELECTOR.fullmatch, map(str.strip, rule[1].split(","))):
                    self._add(position, selector, is_block)

    def _add(self, position: int, selector: str, is_block: bool) -> None:
        ancestors, _, element = " ".join(selector.replace(">", " ").split()).rpartition(" ")
        if names := _NAME.findall(element):
            rule = _Rule(position, frozenset(names), frozenset(_NAME.findall(ancestors)), is_block)
            self._rules[names[-1]].append(rule)

    def enter(self, element: LexborNode) -> bool:
        """Whether the element is shown as a block."""
        attributes = element.attributes
        names = _names(element) if self._rules else set()
        is_block = _is_block(attributes.get("style") or "")
        if is_block is None:
            rules = [
                rule
                for name in names
                for rule in self._rules.get(name, ())
                if rule.names <= names and all(self._ancestors[other] for other in rule.ancestors)
            ]
            is_block = bool(rules) and max(rules, key=lambda rule: rule.position).is_block
        self._ancestors.update(names)
        self._open.append((names, is_block))
        return is_block

    def leave(self) -> bool:
        """Whether the element that ends here was shown as a block."""
        names, is_block = self._open.pop()
        self._ancestors.subtract(names)
        return is_block


def _names(element: LexborNode) -> set[str]:
    classes = (element.attributes.get("class") or "").split()
    return {element.tag or "", f"#{element.id or ''}", *(f".{name}" for name in classes)}


def _is_block(declarations: str) -> bool | None:
    """Whether CSS declarations make an element a block, or None if they do not say.

    A floating element does not count as a block, because a drop cap floats and belongs to its word.
    """
    if _FLOAT.search(declarations):
        return False
    displays = _DISPLAY.findall(declarations)
    return displays[-1].lower() in _BLOCK_DISPLAYS if displays else None
