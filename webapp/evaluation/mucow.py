"""MuCoW: sentences with an ambiguous noun, and its right and wrong translations there."""

from collections.abc import Collection, Iterator, Sequence

from webapp import limits
from webapp.errors import UserError
from webapp.evaluation.cases import Case, answer_key
from webapp.languages.pair import Pair
from webapp.lexicon.spelling import fold
from webapp.ranking.click import Click
from webapp.text.words import Span


def mucow_cases(pair: Pair, lines: Collection[str], keys: Sequence[str]) -> Iterator[Case]:
    """A line where the key's word is not found gives no case."""
    if len(lines) != len(keys):
        raise UserError(
            "The text has %(lines)s lines and the key %(keys)s. They must match line by line.",
            lines=len(lines),
            keys=len(keys),
        )
    for number, (line, key) in enumerate(zip(lines, keys, strict=True), 1):
        if not (line.strip() or key.strip()):
            continue
        if not is_key(key):
            raise UserError(
                "Line %(line)s of the key needs five cells with tabs between them: id, corpus, lemma, "
                "right words and wrong words.",
                line=number,
            )
        _, _, lemma, right, wrong = map(str.strip, key.split("\t")[:5])
        if span := _place(pair, line, fold(lemma)):
            click = Click(line, span, candidates=tuple(sorted({*right.split(), *wrong.split()})))
            yield Case(click, lemma, "NOUN", dict.fromkeys(map(answer_key, right.split()), 1.0))


def is_key(line: str) -> bool:
    cells = [cell.strip() for cell in line.split("\t")]
    return len(cells) >= 5 and all(cells[2:4]) and not any(cells[5:])


def _place(pair: Pair, line: str, lemma: str) -> Span | None:
    """The key does not say where the word is: take its first form, or else a word that contains it."""
    tokens = [t for t in pair.analyser.tokens(line) if t.span.end - t.span.start <= limits.WORD_CHARACTERS]
    exact = (
        t
        for t in tokens
        if any(fold(r.lemma) == lemma for r in t.readings) or fold(line[slice(*t.span)]) == lemma
    )
    inside = (t for t in tokens if lemma in fold(line[slice(*t.span)]))
    token = next(exact, None) or next(inside, None)
    return token.span if token else None
