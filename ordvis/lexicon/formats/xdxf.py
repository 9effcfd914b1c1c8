"""Articles in XDXF, the markup of many StarDict dictionaries."""

import re
from collections import Counter

from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.formats.plain_articles import EXAMPLE, grammar_in
from ordvis.util.files import unescape

_PIECE = re.compile(r"<(/?)(\w*)([^<>]*)>|([^<]+)")
# The headword, an example's translation, comments, etymology, related words and attached files.
_LEFT_OUT = ("k", "ex_tran", "co", "etm", "sr", "categ", "rref", "iref")
_GRAMMAR = ("abr", "abbr", "gr", "pos")
_BREAKS = ("def", "deftext", "br", "blockquote")


def lines(markup: str) -> list[str]:
    """The article as plain lines. Where it marks its translations, its other prose is left out.

    >>> lines("<k>Tisch</k> <abr>m</abr> <dtrn>table</dtrn>, <dtrn>desk</dtrn> <ex>am Tisch</ex>")
    ['m', 'table; desk;', 'Example: am Tisch']
    """
    marks_translations = "<dtrn" in markup
    inside: Counter[str] = Counter()
    kept: list[str] = []
    pronunciation: list[str] = []
    example: list[str] = []
    # Examples are held back until the end of their line, so that they do not split a sense in two.
    waiting: list[str] = []

    def keep(text: str) -> None:
        if waiting and "\n" in text:
            text = text.replace("\n", "\n".join(["", *waiting, ""]), 1)
            waiting.clear()
        kept.append(text)

    for closing, tag, attributes, text in _PIECE.findall(markup):
        if not text:
            if not attributes.endswith("/"):
                inside[tag] = max(0, inside[tag] + (-1 if closing else 1))
            if closing and tag == "ex" and (sentence := first_example(["".join(example)])):
                waiting.append(EXAMPLE + sentence)
            if tag == "ex":
                example.clear()
            keep("\n" if tag in _BREAKS else "; " if closing and tag == "dtrn" else "")
        elif any(inside[name] for name in _LEFT_OUT):
            continue
        elif inside["ex"]:
            example.append(text)
        elif inside["tr"]:
            pronunciation.append(text)
        elif any(inside[name] for name in _GRAMMAR):
            keep(f"\n{text}\n" if any(grammar_in(text)) else f"({text}) " if text.strip() else "")
        elif inside["dtrn"] or not (marks_translations or inside["kref"]):
            keep(text)
        elif "\n" in text:
            keep("\n")
    keep("\n")
    top = f"[{first_pronunciation(pronunciation)}]\n" if pronunciation else ""
    return [line.strip() for line in unescape(top + "".join(kept)).splitlines() if line.strip()]
