"""The lexical substitution files of SemEval: contexts in XML, and a line of answers per item."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ordvis.errors import UserError
from ordvis.evaluation.cases import Case, answer_key
from ordvis.evaluation.lines import lines_of, text_of
from ordvis.lexicon.spelling import clean, fold
from ordvis.lexicon.word_classes import word_class
from ordvis.nlp.segmentation import Span
from ordvis.ranking.click import Click
from ordvis.spreadsheets.tables import located
from ordvis.util.files import unescape

# The files are read with patterns and not with an XML parser, because some published ones are not
# well-formed.
_OPENING = re.compile(r"""<(lexelt|instance)\s[^<>]*?\b(?:item|id)\s*=\s*["']([^"<>]+?)["'][\s>]""")
GOLD_LINE = re.compile(r"\s*([^\s.]+)\.\S+\s+(\S+)\s+:::?(?:\s+(.*))?")
_ANSWER = re.compile(r"(.*\S)\s+(\d{1,9})")

# Answers are keyed by lemma and id, because the 2013 files number each noun's items from 1.
_Answers = dict[tuple[str, str], Counter[str]]


def semeval_cases(data: Path, gold: Path) -> Iterator[Case]:
    return iter(read_semeval([data], [gold]))


def read_semeval(data: Sequence[Path], gold: Sequence[Path], pooled: bool = False) -> list[Case]:
    """The items that have answers.

    With ``pooled``, an item's candidates are all the answers for its lemma.
    """
    answers = _answers(gold)
    cases, pools = {}, dict[tuple[str, str], set[str]]()
    for path in data:
        for lemma, pos, number, body in _instances(text_of(path)):
            if listed := answers.get((fold(lemma), number)):
                with located(path.name, f"{lemma} {number}"):
                    cases[fold(lemma), number] = Case(_click(body, lemma, pos), lemma, pos, _by_key(listed))
                pools.setdefault((lemma, pos), set()).update(listed)
    if lost := [item for item, listed in answers.items() if listed and item not in cases]:
        raise UserError(
            "%(count)s items have answers but no context, such as “%(item)s”. Use the context file that "
            "belongs to these gold answers.",
            count=len(lost),
            item=" ".join(lost[0]),
        )
    return [
        replace(case, click=replace(case.click, candidates=tuple(sorted(pools[case.lemma, case.pos]))))
        if pooled
        else case
        for case in cases.values()
    ]


def _answers(paths: Sequence[Path]) -> _Answers:
    answers: _Answers = {}
    for path in paths:
        for number, line in enumerate(lines_of(path), 1):
            if not line.strip():
                continue
            with located(path.name, number):
                if not (match := GOLD_LINE.fullmatch(line)):
                    raise UserError("Expected a line such as “side.n 301 :: lado 4;parte 2;”.")
                if (item := (fold(match[1]), match[2])) in answers:
                    raise UserError("This item has answers already. Give one gold file for each word.")
                answers[item] = _counted(match[3] or "")
    return answers


def _counted(listed: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for answer in filter(None, map(clean, listed.split(";"))):
        if match := _ANSWER.fullmatch(answer):
            counts[match[1]] += int(match[2])
        # The published files have a few counts without an answer.
        elif not answer.isdecimal():
            raise UserError("The answer “%(answer)s” has no count after it.", answer=answer[:40])
    return +counts


def _by_key(counts: Mapping[str, int]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for answer, count in counts.items():
        merged[answer_key(answer)] += count
    return merged


def _instances(text: str) -> Iterator[tuple[str, str, str, str]]:
    """Each item's lemma, part of speech, id and markup. Of several tags ("bar.n.v"), the last is used."""
    lemma = pos = ""
    pieces = _OPENING.split(text)[1:]
    for element, name, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if element == "instance":
            yield lemma, pos, name, body
        else:
            lemma, *tags = unescape(name).split(".")
            pos = next(filter(None, ("ADV" if tag == "r" else word_class(tag) for tag in tags[::-1])), "")


def _click(body: str, lemma: str, pos: str) -> Click:
    context = body.partition("<context>")[2].partition("</context>")[0]
    before, _, rest = context.partition("<head>")
    head, closed, after = rest.partition("</head>")
    if not closed:
        raise UserError("The item needs a <context> with a <head> in it.")
    before, head, after = map(unescape, (before, head, re.sub("</?head>", "", after)))
    # An item's name cannot contain spaces, so an expression is written with underscores.
    return Click(before + head + after, Span(len(before), len(before + head)), lemma.replace("_", " "), pos)
