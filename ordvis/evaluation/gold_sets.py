"""Exported gold sets, read back and made into cases. docs/reference/formats.md describes the files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from ordvis.errors import UserError
from ordvis.evaluation.cases import Case, answer_key
from ordvis.evaluation.gold_rows import VALUES, GoldRow
from ordvis.evaluation.lines import json_records
from ordvis.lexicon.spelling import fold
from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click, click_from_json, string_field
from ordvis.resources.codes import language_code
from ordvis.spreadsheets.sheets import unescape_cell
from ordvis.spreadsheets.tables import (
    MissingColumns,
    has_columns,
    is_zip,
    located,
    marks_whole_words,
    number,
    offsets,
    passages_meant,
    records,
)
from ordvis.util.files import decode

_NEEDED = ("source", "target", "text", "start", "end", "translation", "score")


def is_gold_set(text: str) -> bool:
    # A brace alone does not show JSON, since the lemma in a line of SemEval answers may begin with one.
    return bool(re.match(r'\s*\{\s*"', text)) or has_columns(text, ("translation", "score"))


def read_gold_set(path: Path) -> list[GoldRow]:
    data = path.read_bytes()
    text = "" if is_zip(data) else decode(data, path.name)
    is_json = text.lstrip().startswith("{")
    rows = []
    for line, fields in json_records(text, path.name) if is_json else _table_records(data, path.name):
        with located(path.name, line):
            rows.append(_row(fields))
    return rows


def gold_cases(pair: Pair, rows: Iterable[GoldRow], given: bool = True) -> Iterator[Case]:
    """One case for each word in context of this pair. With ``given``, only rated translations are ranked."""
    items: dict[tuple[str, Span], list[GoldRow]] = {}
    for row in rows:
        if (row.source, row.target) == (pair.source, pair.target):
            items.setdefault((row.text, Span(row.start, row.end)), []).append(row)
    for (text, span), rated in items.items():
        scores: dict[str, list[float]] = {}
        for row in rated:
            scores.setdefault(answer_key(row.translation), []).append(row.score)
        # Rows come best first, so their order would leak the answer to the ranker. Everything is therefore
        # sorted.
        _, lemma, pos = min((not row.lemma, row.lemma, row.pos) for row in rated)
        click = Click(text, span, candidates=tuple(sorted({r.translation for r in rated})) if given else None)
        analyses = rank(pair, click, "dictionary").clicked.analyses
        if lemma and all(fold(analysis.lemma) != fold(lemma) for analysis in analyses):
            # The rater saw an expression, or a lemma of their own choosing.
            click = replace(click, lemma=lemma, pos=pos)
        gold = {key: fmean(values) for key, values in scores.items()}
        yield Case(click, fold(lemma or analyses[0].lemma), pos or analyses[0].pos, gold)


def _table_records(data: bytes, name: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    try:
        for line, cells in records(data, name, _NEEDED):
            yield line, {column: unescape_cell(cell) for column, cell in cells.items()}
    except MissingColumns as error:
        raise UserError(
            "%(name)s is not a gold set: its header lacks %(columns)s.", **error.values
        ) from error


def _row(record: Mapping[str, object]) -> GoldRow:
    fields = dict(record)
    if missing := [name for name in _NEEDED if fields.get(name) is None or not str(fields[name]).strip()]:
        raise UserError("The value of “%(field)s” is missing. Fill it in.", field=missing[0])
    source, target, translation = (
        string_field(fields, n).strip() for n in ("source", "target", "translation")
    )
    start, end = offsets(fields["start"], fields["end"])
    score = number(str(fields["score"]).replace(",", "."), "score")
    if not 0 <= score <= 1:
        raise UserError("“score” must be a number from 0 to 1.")
    pos = string_field(fields, "pos", "").strip()
    passages = passages_meant(string_field(fields, "text"))
    fields["text"] = next((text for text in passages if marks_whole_words(text, start, end)), passages[0])
    click = click_from_json(fields | {"start": start, "end": end, "pos": pos, "candidates": [translation]})
    if not marks_whole_words(click.text, start, end):
        raise UserError(
            "“start” and “end” mark “%(marked)s”, which is not a whole word. If the passage or its line ends "
            "were changed, export the gold set again.",
            marked=click.text[slice(*click.span)],
        )
    codes = (language_code(typed, is_in_use=lambda _: True) for typed in (source, target))
    # No measure uses the number of ratings, so a file may leave it out.
    ratings = str(fields.get("ratings")).strip().removesuffix(".0")
    count = int(ratings) if ratings.isdecimal() and len(ratings) < 10 else 1
    decision = str(fields.get("decision")).strip().lower()
    word = click.text, *click.span, click.lemma, click.pos
    return GoldRow._make((*codes, *word, translation, score, count, decision if decision in VALUES else ""))
