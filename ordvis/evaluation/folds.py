"""Cross-validation: scoring queries with models that were not trained on them."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.evaluation.bootstrap import Bootstrap, Estimate
from ordvis.evaluation.cases import answer_key
from ordvis.evaluation.measures import Measure
from ordvis.evaluation.ranker_training import TrainingQuery, scores_of
from ordvis.ranking.rankers.trees import Trees

# Both map the name of a data set to its queries.
Data = Mapping[str, Sequence[TrainingQuery]]
Scored = dict[str, list[tuple[TrainingQuery, Floats]]]
Learner = Callable[[Sequence[TrainingQuery]], Trees]


def fold_of(group: str, folds: int) -> int:
    return zlib.crc32(group.encode()) % folds


def _group(query: TrainingQuery) -> str:
    return query.case.document or query.case.lemma


def is_reported(query: TrainingQuery) -> bool:
    return is_reported_group(_group(query))


def is_reported_group(group: str) -> bool:
    """Whether a document or lemma is in the half of the data on which figures are reported.

    Features and settings are chosen on the other half.
    """
    return fold_of("half" + group, 2) == 1


def held_out(data: Data, learn: Learner, is_held: Callable[[str, TrainingQuery], bool]) -> Scored:
    """Score the held-out queries with a model trained on all the others."""
    model = learn([query for name, queries in data.items() for query in queries if not is_held(name, query)])
    return {
        name: [(query, scores_of(model, query)) for query in queries if is_held(name, query)]
        for name, queries in data.items()
    }


def cross_validated(data: Data, learn: Learner, folds: int) -> Scored:
    """Score every query by cross-validation.

    Folds are assigned by document, or by lemma where there are no documents, and are the same in every data
    set.
    """

    def is_in(fold: int, _name: str, query: TrainingQuery) -> bool:
        return fold_of(_group(query), folds) == fold

    used = {fold_of(_group(query), folds) for queries in data.values() for query in queries}
    parts = [held_out(data, learn, partial(is_in, fold)) for fold in sorted(used)]
    return {name: [scored for part in parts for scored in part[name]] for name in data}


def figure_of(rows: Sequence[tuple[TrainingQuery, Floats]], measure: Measure) -> Estimate | None:
    """A measure's mean, with its interval over lemmas."""
    if not rows:
        return None
    marks = []
    for query, scores in rows:
        # Two spellings of one answer must not earn its credit twice.
        answers = dict.fromkeys(answer_key(query.texts[at]) for at in np.argsort(-scores, kind="stable"))
        marks.append(measure.score(list(answers), query.case.gold))
    bootstrap = Bootstrap([query.case.lemma for query, _ in rows])
    return bootstrap.estimate(measure.scale * bootstrap.means(np.array(marks, dtype=np.float64)))
