"""Exported gold sets, read back and made into cases. docs/formats.md describes the files."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean

from webapp.annotation.gold import GoldRow
from webapp.errors import UserError
from webapp.evaluation.cases import Case, answer_key, located
from webapp.files import decode
from webapp.languages.codes import language_code
from webapp.languages.pair import Pair
from webapp.lexicon.spelling import fold
from webapp.ranking.click import Click, click_from_json, string_field
from webapp.ranking.rank import rank
from webapp.text.words import Span

_NEEDED = ("source", "target", "text", "start", "end", "translation", "score")
_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 20


def is_gold_set(text: str) -> bool:
    return text.lstrip().startswith("{") or _header(text) is not None


def read_gold_set(path: Path) -> list[GoldRow]:
    # Line ends stay as they are, since the offsets count those inside a passage.
    text = decode(path.read_bytes(), path.name)
    records = _json_records if text.lstrip().startswith("{") else _csv_records
    rows = []
    for line, fields in records(text, path.name):
        with located(path.name, line):
            rows.append(_row(fields))
    return rows


def gold_cases(pair: Pair, rows: Iterable[GoldRow], given: bool = True) -> Iterator[Case]:
    """One case for each word in context of this pair. ``given`` ranks just the rated translations."""
    items: dict[tuple[str, Span], list[GoldRow]] = {}
    for row in rows:
        if (row.source, row.target) == (pair.source, pair.target):
            items.setdefault((row.text, Span(row.start, row.end)), []).append(row)
    for (text, span), rated in items.items():
        scores: dict[str, list[float]] = {}
        for row in rated:
            scores.setdefault(answer_key(row.translation), []).append(row.score)
        # Rows come best first, so nothing that the ranker sees may depend on their order.
        lemma, pos = min((row.lemma, row.pos) for row in rated)
        click = Click(text, span, candidates=tuple(sorted({r.translation for r in rated})) if given else None)
        readings = rank(pair, click, "dictionary").subject.readings
        if lemma and all(fold(reading.lemma) != fold(lemma) for reading in readings):
            # The rater saw an expression, or a lemma of their own choosing.
            click = replace(click, lemma=lemma, pos=pos)
        gold = {key: fmean(values) for key, values in scores.items()}
        yield Case(click, fold(lemma or readings[0].lemma), pos or readings[0].pos, gold)


def _json_records(text: str, name: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if line.strip():
            with located(name, number):
                try:
                    fields = json.loads(line)
                except (ValueError, RecursionError):
                    fields = None
                if not isinstance(fields, dict):
                    raise UserError("Expected one whole JSON object on each line.")
            yield number, fields


def _header(text: str) -> tuple[int, str, list[str]] | None:
    """The header's line number, its separator and its names. A title may stand above it."""
    for number, line in enumerate(islice(io.StringIO(text, newline=""), _LINES_SEARCHED), 1):
        for separator in _SEPARATORS:
            names = [cell.strip().strip('"').strip().lower() for cell in line.split(separator)]
            if {"translation", "score"} <= set(names):
                return number, separator, names
    return None


def _csv_records(text: str, name: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    above, separator, names = _header(text) or (0, ",", [])
    if missing := [column for column in _NEEDED if column not in names]:
        raise UserError(
            "%(name)s is not a gold set: its header lacks %(columns)s.", name=name, columns=", ".join(missing)
        )
    lines = io.StringIO(text, newline="").readlines()
    # A space at the start of a passage counts towards its offsets, unless the header has such spaces too.
    is_spaced = f"{separator} " in lines[above - 1]
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=is_spaced, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                # A row without a heading for each cell has had a separator typed into it.
                if any(map(str.strip, cells[len(names) :])):
                    raise csv.Error("more cells than columns")
                unescaped = (cell.removeprefix("'") for cell in cells)
                yield above + reader.line_num, dict(zip(names, unescaped, strict=False))
    except csv.Error as error:
        raise UserError(
            "%(name)s, line %(line)s is not CSV: %(cause)s. Check its quotation marks.",
            name=name,
            line=above + reader.line_num,
            cause=error,
        ) from error


def _row(record: Mapping[str, object]) -> GoldRow:
    fields = dict(record)
    if missing := [name for name in _NEEDED if fields.get(name) is None or not str(fields[name]).strip()]:
        raise UserError("There is no %(field)s.", field=missing[0])
    source, target, translation = (
        string_field(fields, n).strip() for n in ("source", "target", "translation")
    )
    start, end, score = (_number(fields, name) for name in ("start", "end", "score"))
    if not (start.is_integer() and end.is_integer()):
        raise UserError("start and end must be whole numbers.")
    if not 0 <= score <= 1:
        raise UserError("score must be from 0 to 1.")
    pos = string_field(fields, "pos", "").strip()
    click = click_from_json(
        fields | {"start": int(start), "end": int(end), "pos": pos, "candidates": [translation]}
    )
    if _is_shifted(click):
        raise UserError(
            "start and end mark “%(marked)s”, which is not a whole word. If the passage or its line ends "
            "were changed, export the gold set again.",
            marked=click.text[slice(*click.span)],
        )
    codes = language_code(source), language_code(target)
    # No measure uses the number of ratings, so a file may leave it out.
    ratings = str(fields.get("ratings")).strip().removesuffix(".0")
    count = int(ratings) if ratings.isdecimal() and len(ratings) < 10 else 1
    return GoldRow(*codes, click.text, *click.span, click.lemma, click.pos, translation, score, count)


def _is_shifted(click: Click) -> bool:
    """Whether the span has a space at an edge, or cuts a word in a script that has letter case."""
    marked = click.text[slice(*click.span)]
    edges = (click.text[at - 1 : at + 1] for at in click.span if 0 < at < len(click.text))
    return marked != marked.strip() or any(all(c.lower() != c.upper() for c in edge) for edge in edges)


def _number(fields: Mapping[str, object], name: str) -> float:
    """A score may have a decimal comma."""
    written = str(fields[name])
    try:
        return float(written.replace(",", ".") if name == "score" else written)
    except ValueError as error:
        raise UserError(
            "%(name)s must be a number, not “%(value)s”.", name=name, value=written[:40]
        ) from error
