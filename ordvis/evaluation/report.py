"""Scoring rankers on cases. The report is plain data, which both the command and the pages show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.errors import UserError
from ordvis.evaluation.answers import Answer, AnsweredCase, ranked
from ordvis.evaluation.bootstrap import Bootstrap, Estimate, ratio
from ordvis.evaluation.cases import Case, answer_key
from ordvis.evaluation.measures import MEASURES, Measure
from ordvis.evaluation.significance import Comparison, comparisons
from ordvis.pair import Pair
from ordvis.ranking.inputs import Settings

BASELINES = ("random", "frequency", "dictionary")
# Two reference rows: the candidates in the best possible order, and the gold answers themselves in that
# order.
BEST_ORDER, UPPER_BOUND = "best-order", "upper-bound"
_REDUCED_AGAINST = ("dictionary", "random")
_AS_A_CLICK = Settings()

# By ranker, then by measure.
Figures = dict[str, dict[str, Estimate | None]]


@dataclass(frozen=True)
class Section:
    items: int
    lemmas: int
    unanswered: int
    candidates_per_item: float
    # The percentage of items where some candidate earns credit.
    gold_among_candidates: float
    # The baselines, the rankers asked for, ``BEST_ORDER`` and ``UPPER_BOUND``.
    scores: Figures
    # The error reduction against each baseline, in percent.
    error_reduction: dict[str, Figures]


@dataclass(frozen=True)
class Report:
    format: str
    # "given" or "dictionary".
    candidates: str
    overall: Section
    word_classes: dict[str, Section]
    # Paired tests of the main measure, between "dictionary" and the systems that were asked for.
    comparisons: list[Comparison]


class _Marked(NamedTuple):
    case: Case
    offered: list[str]
    # Maps each ranker to its score on each measure, with NaN where a measure does not apply.
    marks: dict[str, Floats]


def evaluate(
    pair: Pair,
    cases: Iterable[Case],
    format: str,
    rankers: Sequence[str] = ("best",),
    settings: Settings = _AS_A_CLICK,
) -> Report:
    """Score the rankers and the baselines. ``format``, a key of ``MEASURES``, says what the gold means."""
    names = list(dict.fromkeys([*BASELINES, *rankers]))
    return report_of(ranked(pair, cases, names, settings), format)


def report_of(items: Sequence[AnsweredCase], format: str, compared: Sequence[str] = ()) -> Report:
    """Build the report. Each item must have the baselines' answers. ``compared`` get paired tests."""
    measures = MEASURES[format]
    marked = [_marked(item, measures) for item in items]
    if not marked:
        raise UserError("There is nothing to score.")
    names = list(items[0].answers)
    headline = {
        name: np.array([item.marks[name][0] for item in marked]) for name in ("dictionary", *compared)
    }
    classes: dict[str, list[_Marked]] = {}
    for item in marked:
        classes.setdefault(item.case.pos or "X", []).append(item)
    return Report(
        format,
        "dictionary" if marked[0].case.click.candidates is None else "given",
        _section(marked, measures, names),
        {pos: _section(classes[pos], measures, names) for pos in sorted(classes)},
        comparisons(headline, [item.case.lemma for item in marked]),
    )


def headline_score(case: Case, answer: Answer, format: str) -> float | None:
    return next(iter(MEASURES[format].values())).score(_keys(answer), case.gold)


def _keys(answer: Answer) -> list[str]:
    """The distinct keys of an answer, so that two spellings of one translation do not both earn credit."""
    return list(dict.fromkeys(map(answer_key, answer.texts)))


def _marked(item: AnsweredCase, measures: Mapping[str, Measure]) -> _Marked:
    case, answers = item.case, {name: _keys(answer) for name, answer in item.answers.items()}
    offered = answers["dictionary"]
    answers[BEST_ORDER] = sorted(offered, key=case.credit, reverse=True)
    answers[UPPER_BOUND] = sorted(case.gold, key=case.credit, reverse=True)
    marks = {
        name: np.array([measure.score(listed, case.gold) for measure in measures.values()], dtype=np.float64)
        for name, listed in answers.items()
    }
    return _Marked(case, offered, marks)


def _section(items: Sequence[_Marked], measures: Mapping[str, Measure], names: Sequence[str]) -> Section:
    bootstrap = Bootstrap([item.case.lemma for item in items])
    means = {
        name: {
            key: measure.scale * bootstrap.means(np.array([item.marks[name][column] for item in items]))
            for column, (key, measure) in enumerate(measures.items())
        }
        for name in (*names, BEST_ORDER, UPPER_BOUND)
    }

    def reduction(name: str, baseline: str, key: str) -> Estimate | None:
        start = means[baseline][key]
        return bootstrap.estimate(100 * ratio(means[name][key] - start, means[UPPER_BOUND][key] - start))

    return Section(
        len(items),
        bootstrap.lemmas,
        sum(not item.offered for item in items),
        round(fmean(len(item.offered) for item in items), 4),
        round(100 * fmean(any(map(item.case.credit, item.offered)) for item in items), 4),
        {name: {key: bootstrap.estimate(row[key]) for key in measures} for name, row in means.items()},
        {
            baseline: {name: {key: reduction(name, baseline, key) for key in measures} for name in names}
            for baseline in _REDUCED_AGAINST
        },
    )
