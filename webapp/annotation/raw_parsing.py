"""A spreadsheet of raw ratings, checked row by row before anything is stored."""

import codecs
import json
import sys
from collections.abc import Callable, Container, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from ordvis.lexicon.model import WORD_CLASSES
from ordvis.lexicon.word_classes import word_class
from ordvis.spreadsheets.dates import read_dates
from ordvis.spreadsheets.sheets import unescape_cell
from ordvis.spreadsheets.tables import located, marks_whole_words, offsets, passages_meant, records
from ordvis.util.nesting import parse_json
from webapp import limits
from webapp.annotation.ratings import RATINGS, Item, checked_translation
from webapp.annotation.raw import NEEDED

_Value = TypeVar("_Value")
_NATIVE = dict.fromkeys(("yes", "y", "ja", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "nei", "nein", "false", "0"), False
)
_UNKNOWN = ("don't know", "dont know", "don't know it", "do not know", "i don't know", "?")
_RATINGS = {rating: rating for rating in RATINGS} | dict.fromkeys(_UNKNOWN, "unknown")
_EXPORT_START = ",".join((*NEEDED, "lemma", "pos", "task", "place", "rated_at", "shown")).encode()
_PLACES = {"reader": "reader", "queue": "queue", "import": "import", "": ""}


class RawRating(NamedTuple):
    """One parsed row. The fields from ``lemma`` on are "" if the file does not give them."""

    line: int
    annotator: str
    native: bool
    item: Item
    translation: str
    rating: str
    lemma: str
    pos: str
    task: str
    place: str
    rated_at: str
    # A JSON list.
    shown: str
    task_key: str


class ImportOptions(NamedTuple):
    """What the user says about a file. What is left out is detected."""

    encoding: str | None = None
    date_order: str | None = None


def file_bytes(path: Path, name: str) -> bytes:
    """Read a file, within the size limit. A CSV file with the header of Ordvis's own export has no limit."""
    with path.open("rb") as file:
        is_export = file.read(1_000).removeprefix(codecs.BOM_UTF8).startswith(_EXPORT_START)
    if not is_export and path.stat().st_size > limits.RATINGS_FILE_BYTES:
        raise UserError(
            "%(name)s is larger than %(most)s MB. Split it.",
            name=name,
            most=limits.RATINGS_FILE_BYTES // 10**6,
        )
    return path.read_bytes()


def read_ratings(
    data: bytes, name: str, known: Container[bytes], code_of: Callable[[str], str], options: ImportOptions
) -> list[RawRating]:
    """``known`` has the digests of the stored items. ``code_of`` gives the code of a typed language."""
    item_at = cache(partial(_item, known, cache(code_of)))
    ratings: list[RawRating] = []
    dates: dict[str, int] = {}
    for line, cells in records(data, name, NEEDED, options.encoding):
        with located(name, line):
            ratings.append(_rating(line, cells, item_at))
        if written := ratings[-1].rated_at:
            dates.setdefault(written, line)
    # Only the whole column tells whether the day or the month comes first.
    times = read_dates(dates, name, "rated_at", options.date_order)
    stamps = {written: time.isoformat(timespec="seconds") for written, time in times.items()}
    return [rating._replace(rated_at=stamps.get(rating.rated_at, "")) for rating in ratings]


def _rating(line: int, cells: dict[str, str], item_at: Callable[..., Item]) -> RawRating:
    if max(map(len, cells.values())) > limits.CELL_CHARACTERS:
        raise UserError("A cell can have at most %(most)s characters.", most=f"{limits.CELL_CHARACTERS:,}")
    # Most cells recur, so a large file is held with one copy of each.
    fields = {column: sys.intern(unescape_cell(cell).strip()) for column, cell in cells.items()}
    if missing := [column for column in NEEDED if not fields.get(column)]:
        raise UserError("The value of “%(field)s” is missing. Fill it in.", field=missing[0])
    for column in ("annotator", "lemma", "task", "task_key"):
        if len(fields.get(column, "")) > engine_limits.TITLE_CHARACTERS:
            raise UserError(
                "%(name)s can have at most %(most)s characters.",
                name=column,
                most=engine_limits.TITLE_CHARACTERS,
            )
    return RawRating(
        line,
        " ".join(fields["annotator"].split()),
        _choice(fields, "native", _NATIVE, "yes, no"),
        item_at(fields["source"], fields["target"], cells["text"], fields["start"], fields["end"]),
        checked_translation(fields["translation"]),
        _choice(fields, "rating", _RATINGS, ", ".join(RATINGS)),
        fields.get("lemma", ""),
        _pos(fields.get("pos", "")),
        fields.get("task", ""),
        _choice(fields, "place", _PLACES, "reader, queue, import"),
        fields.get("rated_at", ""),
        _shown(fields.get("shown", "")),
        fields.get("task_key", ""),
    )


def _choice(fields: dict[str, str], column: str, choices: Mapping[str, _Value], hint: str) -> _Value:
    written = fields.get(column, "")
    if (key := " ".join(written.lower().replace("’", "'").split())) not in choices:
        raise UserError(
            "%(name)s is “%(value)s”. Write one of: %(choices)s.",
            name=column,
            value=written[:40],
            choices=hint,
        )
    return choices[key]


def _item(
    known: Container[bytes],
    code_of: Callable[[str], str],
    source: str,
    target: str,
    cell: str,
    start: str,
    end: str,
) -> Item:
    """The item that a row refers to.

    Saving a file can change a cell’s line ends or decompose its accents, so the offsets decide which version
    of the passage is meant.
    """
    first, last = offsets(start, end)
    possible = [
        Item(code_of(source), code_of(target), passage, first, last)
        for passage in passages_meant(unescape_cell(cell), cell)
    ]
    whole = (item for item in possible if marks_whole_words(item.passage, first, last))
    if found := next((item for item in possible if item.digest in known), None) or next(whole, None):
        if last - first > engine_limits.TRANSLATION_CHARACTERS:
            raise UserError(
                "A word or phrase can have at most %(most)s characters.",
                most=engine_limits.TRANSLATION_CHARACTERS,
            )
        return found
    text = possible[0].passage
    if not 0 <= first < last <= len(text):
        raise UserError(
            "“start” and “end” must mark a part of the text: 0 ≤ start < end ≤ %(length)s.", length=len(text)
        )
    raise UserError(
        "“start” and “end” mark “%(marked)s”, which is not a whole word. They count characters from 0, and "
        "“end” is the first one after the word.",
        marked=text[first:last][:40],
    )


def _pos(written: str) -> str:
    if not written or written.upper() in WORD_CLASSES:
        return written.upper()
    if not (tag := word_class(written)):
        raise UserError("“pos” must be a UD tag such as NOUN, VERB, ADJ or ADV.")
    return tag


@lru_cache
def _shown(written: str) -> str:
    try:
        shown = parse_json(written or "[]")
        if isinstance(shown, list) and all(isinstance(text, str) for text in shown):
            # Encoding raises an error for a lone surrogate, which JSON can contain as an escape.
            return json.dumps(shown, ensure_ascii=False).encode().decode()
    except ValueError:
        pass
    raise UserError('“shown” must be a list such as ["duvet", "dune"], or be empty.')
