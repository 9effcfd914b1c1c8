"""A rating task's items, read from a file of words in their passages. See docs/reference/formats.md."""

import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

import regex

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from ordvis.evaluation.lines import json_records
from ordvis.lexicon.spelling import clean
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click, click_from_json, string_field
from ordvis.spreadsheets.sheets import unescape_cell
from ordvis.spreadsheets.tables import is_zip, located, marks_whole_words, offsets, passages_meant, records
from ordvis.util.files import decode
from webapp import limits
from webapp.annotation.ratings import Item
from webapp.annotation.tasks import Question
from webapp.reading.task_items import MOST_SYNONYMS, Picked


def picked_from_file(pair: Pair, path: Path, encoding: str | None = None) -> Picked:
    """Rows on the same word make one item, with the candidates of all of them."""
    rows = list(islice(_records(path, encoding), limits.TASK_ITEMS + 1))
    if len(rows) > limits.TASK_ITEMS:
        raise UserError(
            "%(name)s has more than %(most)s items, which is the most for a task. Make several tasks.",
            name=path.name,
            most=limits.TASK_ITEMS,
        )
    questions: dict[Item, Question] = {}
    for line, fields in rows:
        with located(path.name, line):
            new = _question(pair, _click(dict(fields)))
        old = questions.get(new.item, new)
        candidates = tuple(sorted({*old.candidates, *new.candidates}))
        questions[new.item] = Question(old.item, old.lemma, old.pos, candidates)
    return Picked(
        [question for question in questions.values() if question.candidates],
        untranslated=[question.lemma for question in questions.values() if not question.candidates],
    )


def _records(path: Path, encoding: str | None) -> Iterator[tuple[int, Mapping[str, object]]]:
    data = path.read_bytes()
    if not is_zip(data) and (text := decode(data, path.name, encoding)).lstrip().startswith("{"):
        yield from json_records(text, path.name)
        return
    for line, cells in records(data, path.name, ("text",), encoding):
        fields = {column: unescape_cell(cell) for column, cell in cells.items() if cell.strip()}
        listed = [text for text in regex.split(r"[;|\r\n]", fields.get("candidates", "")) if text.strip()]
        yield line, {**fields, "candidates": listed or None}


def _click(fields: dict[str, object]) -> Click:
    if not (text := string_field(fields, "text", "")):
        raise UserError("The value of “%(field)s” is missing. Fill it in.", field="text")
    if len(text) > limits.CELL_CHARACTERS:
        raise UserError("A cell can have at most %(most)s characters.", most=f"{limits.CELL_CHARACTERS:,}")
    if fields.get("start") is None and fields.get("end") is None:
        text = unicodedata.normalize("NFC", text).strip()
        start, end = _place_of(unicodedata.normalize("NFC", string_field(fields, "word", "")).strip(), text)
    else:
        start, end = offsets(fields.get("start"), fields.get("end"))
        text = next((meant for meant in passages_meant(text) if marks_whole_words(meant, start, end)), text)
    click = click_from_json(fields | {"text": text, "start": start, "end": end, "id": None})
    if not marks_whole_words(text, start, end):
        raise UserError(
            "“start” and “end” mark “%(marked)s”, which is not a whole word. They count characters from 0, "
            "and “end” is the first one after the word.",
            marked=text[start:end],
        )
    return click


def _place_of(word: str, text: str) -> tuple[int, int]:
    if not word:
        raise UserError("Give the word, or its start and end.")
    found = regex.finditer(regex.escape(word), text, regex.IGNORECASE)
    places: list[tuple[int, int]] = [
        match.span() for match in found if marks_whole_words(text, *match.span())
    ]
    if len(places) != 1:
        raise UserError(
            "“%(word)s” occurs %(count)s times in the text, but must occur exactly once. Check the word, or "
            "give its “start” and “end”.",
            word=word[:80],
            count=len(places),
        )
    return places[0]


def _question(pair: Pair, click: Click) -> Question:
    """The passage is kept as given, so that the item has the same id in the gold set as in other data."""
    result = rank(pair, click)
    most = MOST_SYNONYMS if pair.is_monolingual and click.candidates is None else None
    texts = {clean(translation.text) for translation in result.translations[:most]}
    ratable = tuple(text for text in texts if 0 < len(text) <= engine_limits.TRANSLATION_CHARACTERS)
    item = Item(pair.source, pair.target, click.text, *click.span)
    return Question(item, result.analysis.lemma, result.analysis.pos, ratable)
