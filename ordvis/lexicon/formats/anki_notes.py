"""Anki's "Notes in Plain Text": a word list with settings in its first lines, and HTML in its cells."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ordvis.util.files import unescape

_SETTING = re.compile(r"#(separator|html|columns|(?:guid|notetype|deck|tags) column):(.*)", re.IGNORECASE)
_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
# Older versions of Anki, and other programs, write no settings. These fragments then show that the cells hold
# HTML.
_HTML_SIGNS = re.compile(r"<br ?/?>|</div>|&nbsp;|\[sound:")
_LINES_SEARCHED = 200
_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")


@dataclass(frozen=True)
class AnkiSettings:
    # Whether the file has any settings.
    declared: bool
    separator: str
    has_html: bool
    # The names of the columns, with the separator between them.
    headings: str
    # The positions of the columns that hold a note's id, type, deck or tags rather than one of its fields.
    other_columns: frozenset[int]

    def plain(self, cell: str) -> str:
        """The cell's text, with a line break for each break in its HTML."""
        if self.has_html:
            cell = unescape(_TAG.sub("", _BREAK.sub("\n", cell)))
        return _SOUND.sub("", cell) if "[" in cell else cell


def anki_settings(lines: list[str]) -> AnkiSettings:
    top = takewhile(lambda line: line.startswith("#"), lines)
    found = {match[1].lower(): match[2] for line in top if (match := _SETTING.match(line))}
    # A spreadsheet pads these lines with empty cells.
    values = {key: value.strip(" \t;,").lower() for key, value in found.items()}
    separator = _SEPARATORS.get(values.get("separator", ""), found.get("separator", "")[:1])
    looks_like_html = any(map(_HTML_SIGNS.search, lines[:_LINES_SEARCHED]))
    numbers = (value for key, value in values.items() if key.endswith(" column"))
    return AnkiSettings(
        declared=bool(found),
        separator=separator if separator in _SEPARATORS.values() else "",
        has_html=values["html"] == "true" if "html" in values else looks_like_html,
        headings=found.get("columns", ""),
        other_columns=frozenset(int(number) - 1 for number in numbers if re.fullmatch("[0-9]{1,4}", number)),
    )
