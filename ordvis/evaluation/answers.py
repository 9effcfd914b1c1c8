"""What a system answers for each case, whether it is one of our rankers or a file of predictions."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ordvis.errors import UserError
from ordvis.evaluation.cases import Case
from ordvis.evaluation.lines import json_records, text_of
from ordvis.lexicon.spelling import clean
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.inputs import Settings
from ordvis.spreadsheets.tables import located


class Answer(NamedTuple):
    # Best first.
    texts: Sequence[str]
    confidence: float | None = None
    # The fields below are filled in only by Ordvis's own rankers.
    scores: Sequence[float] = ()
    lemma: str = ""
    pos: str = ""


class AnsweredCase(NamedTuple):
    case: Case
    # By the name of the system.
    answers: Mapping[str, Answer]


def ranked(
    pair: Pair, cases: Iterable[Case], rankers: Sequence[str], settings: Settings
) -> list[AnsweredCase]:
    return [
        AnsweredCase(case, {name: _answer(pair, case, name, settings) for name in rankers}) for case in cases
    ]


def _answer(pair: Pair, case: Case, ranker: str, settings: Settings) -> Answer:
    result = rank(pair, case.click, ranker, settings)
    texts, scores = [t.text for t in result.translations], [t.score for t in result.translations]
    return Answer(texts, result.confidence, scores, result.lemma, result.pos)


def read_predictions(path: Path, known: Sequence[Case], needed: Sequence[Case]) -> dict[object, Answer]:
    """The answers by id. The file may answer any of the ``known`` cases, and must answer the ``needed``."""
    ids = {case.click.id for case in known}
    answers: dict[object, Answer] = {}
    for line, fields in json_records(text_of(path), path.name):
        with located(path.name, line):
            if not isinstance(item := fields.get("id"), str):
                raise UserError("The line needs the “id” that --items gives the item.")
            if item not in ids:
                raise UserError(
                    "No item has the id “%(id)s”. Use the same data as when you wrote the items.",
                    id=item[:80],
                )
            if item in answers:
                raise UserError("The id “%(id)s” occurs twice. Give one line for each item.", id=item)
            answers[item] = Answer(_texts(fields.get("translations")), _confidence(fields.get("confidence")))
    if missing := [case.click.id for case in needed if case.click.id not in answers]:
        raise UserError(
            "%(name)s lacks %(count)s of the %(total)s items, such as “%(id)s”. For an item with no answer, "
            "give an empty list of translations.",
            name=path.name,
            count=len(missing),
            total=len(needed),
            id=missing[0],
        )
    return answers


def _texts(listed: Any) -> list[str]:
    if isinstance(listed, list):
        texts = [one.get("text") if isinstance(one, dict) else one for one in listed]
        # A lone surrogate is not valid text, and could not be written out again.
        if all(isinstance(text, str) and text.encode(errors="replace").decode() == text for text in texts):
            return [clean(str(text)) for text in texts]
    raise UserError("“translations” must be a list, best first, of strings or of objects with a “text”.")


def _confidence(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise UserError("“confidence” must be a number from 0 to 1, or be left out.")
    return value
