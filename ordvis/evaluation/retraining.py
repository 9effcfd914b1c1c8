"""Retraining the learned ranker on an instance's own ratings, and undoing that.

The shipped models' training data cannot be shipped, so retraining adds trees that correct them.
"""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.errors import UserError
from ordvis.evaluation.cases import answer_key
from ordvis.evaluation.gold_rows import GoldRow
from ordvis.evaluation.gold_sets import gold_cases
from ordvis.evaluation.ranker_training import TrainingQuery, fit, queries_of, scores_of
from ordvis.ranking.rankers.learned import (
    KINDS,
    model_file,
    model_of,
    plain_kind,
    strongest_kind,
    trained_rankers,
)
from ordvis.ranking.rankers.trees import Trees
from ordvis.resources.changes import announce_change
from ordvis.resources.installed import Languages
from ordvis.util.optional import require_lightgbm
from ordvis.util.progress import Report

LEAST_ITEMS, LEAST_LEMMAS = 40, 10
_FOLDS = 5
_TREES = 60
_SMALL_STEPS = {"num_leaves": 6, "min_data_in_leaf": 10, "learning_rate": 0.1, "lambda_l2": 1}


@dataclass(frozen=True)
class Outcome:
    kind: str
    items: int
    lemmas: int
    # The mean gold score of the first answer, in percent, on lemmas held out of training.
    before: float
    after: float
    adopted: bool


def retrain(languages: Languages, rows: Sequence[GoldRow], report: Report) -> list[Outcome]:
    """Retrain each model in use that has enough ratings, and return an outcome for each."""
    require_lightgbm()
    queries: dict[str, list[TrainingQuery]] = defaultdict(list)
    for source, target in sorted({(row.source, row.target) for row in rows}):
        if not languages.can_rank(source, target):
            continue
        pair = languages.pair(source, target)
        for kind in dict.fromkeys([plain_kind(pair), strongest_kind(pair)]):
            for query in queries_of(pair, gold_cases(pair, rows, given=False), kind):
                if (rated := _rated_only(query)).teaches and not rated.keeps_order:
                    queries[kind].append(rated)
                    report("read", len(queries[kind]), None)
    ready = {kind: found for kind, found in queries.items() if _is_enough(found)}
    if not ready:
        most = max(queries.values(), key=len, default=[])
        raise UserError(
            "Training needs at least %(items)s words in context, from %(lemmas)s different lemmas. Each word "
            "must have one translation that is rated better than another. So far there are %(have)s such "
            "words, from %(have_lemmas)s lemmas.",
            items=LEAST_ITEMS,
            lemmas=LEAST_LEMMAS,
            have=len(most),
            have_lemmas=len(_lemmas(most)),
        )
    report("train", 0, None)
    trained = {kind: _trained(kind, found) for kind, found in ready.items()}
    _adopt(languages.own_models, {kind: model for kind, (_, model) in trained.items() if model})
    announce_change(languages.instance)
    return [outcome for outcome, _ in trained.values()]


def _lemmas(queries: Sequence[TrainingQuery]) -> list[str]:
    return sorted({query.case.lemma for query in queries})


def _is_enough(queries: Sequence[TrainingQuery]) -> bool:
    return len(queries) >= LEAST_ITEMS and len(_lemmas(queries)) >= LEAST_LEMMAS


def _rated_only(query: TrainingQuery) -> TrainingQuery:
    """Keep only the rated candidates. One that no one rated is not known to be wrong."""
    return query.only([at for at, text in enumerate(query.texts) if answer_key(text) in query.case.gold])


def _first_answers(model: Trees, queries: Sequence[TrainingQuery]) -> Floats:
    return np.array([query.credits[np.argmax(scores_of(model, query))] for query in queries])


def _trained(kind: str, queries: Sequence[TrainingQuery]) -> tuple[Outcome, Trees | None]:
    shipped = model_of(None, kind)
    folds = {lemma: at % _FOLDS for at, lemma in enumerate(_lemmas(queries))}
    before, after = [], []
    for fold in range(_FOLDS):
        held = [query for query in queries if folds[query.case.lemma] == fold]
        rest = [query for query in queries if folds[query.case.lemma] != fold]
        before += _first_answers(shipped, held).tolist()
        after += _first_answers(fit(rest, shipped.names, _TREES, shipped, _SMALL_STEPS), held).tolist()
    gains = np.subtract(after, before)
    # A gain of less than one standard error may well be chance.
    is_better = bool(gains.mean() > gains.std() / np.sqrt(len(gains)))
    outcome = Outcome(kind, len(queries), len(folds), 100 * fmean(before), 100 * fmean(after), is_better)
    return outcome, fit(queries, shipped.names, _TREES, shipped, _SMALL_STEPS) if is_better else None


def _adopt(folder: Path, models: dict[str, Trees]) -> None:
    """Save the models in a new numbered folder. The folder with the highest number is the one in use.

    It is written under another name and then renamed, so it is never seen half finished.
    """
    if models:
        current = trained_rankers(folder)
        scratch = folder / ".new"
        for kind in KINDS:
            model_file(scratch, kind).unlink(missing_ok=True)
            if kind in models or (current and model_file(current.folder, kind).exists()):
                (models.get(kind) or model_of(current, kind)).save(model_file(scratch, kind))
        scratch.rename(folder / str(int(current.folder.name) + 1 if current else 1))


def undo(languages: Languages) -> bool:
    """Go back to the model before the last adoption, and say whether that is the shipped one."""
    current = trained_rankers(languages.own_models)
    if current is None:
        raise UserError("The model that comes with Ordvis is in use, so there is no training to undo.")
    shutil.rmtree(current.folder)
    announce_change(languages.instance)
    return trained_rankers(languages.own_models) is None
