"""MuCoW: sentences with an ambiguous noun, and its right and wrong translations there."""

import re
from collections.abc import Collection, Iterator, Sequence

from ordvis import limits
from ordvis.errors import UserError
from ordvis.evaluation.cases import Case, answer_key
from ordvis.lexicon.spelling import fold
from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair
from ordvis.ranking.click import Click


def mucow_cases(pair: Pair, lines: Collection[str], keys: Sequence[str]) -> Iterator[Case]:
    """A line where the key's word is not found gives no case."""
    if len(lines) != len(keys):
        # The files may differ only in blank lines, so they are compared again without those.
        lines, keys = ([line for line in file if line.strip()] for file in (lines, keys))
    if len(lines) != len(keys):
        raise UserError(
            "The text has %(lines)s lines and the key %(keys)s. They must match line by line.",
            lines=len(lines),
            keys=len(keys),
        )
    for number, (line, key) in enumerate(zip(lines, keys, strict=True), 1):
        if not (line.strip() or key.strip()):
            continue
        cells = _cells(key)
        if not _is_complete(cells):
            raise UserError(
                "Line %(line)s of the key needs five cells with tabs between them: id, corpus, lemma, "
                "right words and wrong words.",
                line=number,
            )
        _, _, lemma, right, wrong = cells[:5]
        if span := _place(pair, line, fold(lemma)):
            click = Click(line, span, candidates=tuple(sorted({*right.split(), *wrong.split()})))
            yield Case(click, lemma, "NOUN", dict.fromkeys(map(answer_key, right.split()), 1.0))


def is_key(line: str) -> bool:
    """Whether a line belongs to a MuCoW key.

    A line with empty cells counts too, so that a faulty key is reported and not read as a translation.
    """
    cells = _cells(line)
    return _is_complete(cells) or (len(cells) == 5 and cells[0].isdecimal())


def _is_complete(cells: Sequence[str]) -> bool:
    return len(cells) >= 5 and all(cells[2:4]) and not any(cells[5:])


def _cells(line: str) -> list[str]:
    """Split a line of the key, also if a spreadsheet has quoted its cells or used commas or semicolons."""
    after_id = re.match(r'"?\d+"?([,;])"?\w+"?\1', line)
    return [cell.strip().strip('"') for cell in line.split(after_id[1] if after_id else "\t")]


def _place(pair: Pair, line: str, lemma: str) -> Span | None:
    """Find the word, whose place the key does not give: its first form, or else a word that contains it."""
    tokens = [t for t in pair.analyser.tokens(line) if t.span.end - t.span.start <= limits.WORD_CHARACTERS]
    exact = (
        t
        for t in tokens
        if any(fold(r.lemma) == lemma for r in t.analyses) or fold(line[slice(*t.span)]) == lemma
    )
    inside = (t for t in tokens if lemma in fold(line[slice(*t.span)]))
    token = next(exact, None) or next(inside, None)
    return token.span if token else None
