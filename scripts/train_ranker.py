"""Train the two shipped rankers: python scripts/train_ranker.py GOLD_FOLDER CACHE_FOLDER

GOLD_FOLDER holds ntrex/, mucow/, semeval2010-clls/ and semeval2013-clwsd/. ORDVIS_INSTANCE must have the
encoder and the pairs of ranker_data.py. The features of each data set are kept in CACHE_FOLDER, so empty it
after any change to them.

Cross-validation comes first: it calibrates the scores and prints the figures of docs/reference/quality.md.
News is split by document, and the other sets by lemma. Features and settings are chosen on one half of the
documents and lemmas, and the figures are the other half's.
"""

import multiprocessing
import os
import pickle
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from ranker_data import SETS, queries_by_kind

from ordvis.evaluation import ranker_training as training
from ordvis.evaluation.folds import Data, Scored, cross_validated, figure_of, is_reported
from ordvis.evaluation.measures import MEASURES
from ordvis.evaluation.ranker_training import TrainingQuery
from ordvis.ranking.rankers import learned
from ordvis.ranking.rankers.confidence import CONFIDENT, confidence_of, facts_of
from ordvis.ranking.rankers.trees import Trees

_FOLDS, _TREES = 3, 300
_SETTINGS = {"learning_rate": 0.09, "num_leaves": 20, "max_bin": 63}
_LISTED_CREDIT = 0.5
# The features that a target language with no corpus table lacks.
_FROM_TABLE = ("graph.", "context.", "sense.", "gloss.", "order.heard", "frequency.typical")


def _cached(gold: Path, cache: Path, name: str) -> dict[str, list[TrainingQuery]]:
    file = cache / f"{name}.pickle"
    if not file.exists():
        file.write_bytes(pickle.dumps(queries_by_kind(gold, name)))
    found: dict[str, list[TrainingQuery]] = pickle.loads(file.read_bytes())
    return found


def _without_table(query: TrainingQuery) -> TrainingQuery:
    kept = [at for at, name in enumerate(query.names) if not name.startswith(_FROM_TABLE)]
    return replace(query, names=[query.names[at] for at in kept], rows=query.rows[:, kept])


def _against_wrong_suggestions(query: TrainingQuery) -> TrainingQuery:
    """Give dictionary words partial credit in a query that has encoder suggestions.

    A dictionary word that the translator did not use is mostly a synonym, whereas a wrong suggestion
    misleads.
    """
    is_suggested = query.columns.get("order.suggested", np.zeros(0)) > 0
    if not is_suggested.any():
        return query
    credits = np.maximum(query.credits, _LISTED_CREDIT * query.credits.max(initial=1.0) * ~is_suggested)
    return replace(
        query, credits=credits, weight=query.weight * (1.0 if query.credits.any() else _LISTED_CREDIT)
    )


def _fit(queries: Sequence[TrainingQuery], names: Sequence[str]) -> Trees:
    used = [_against_wrong_suggestions(query) for query in queries if query.weight]
    if any(name.startswith("encoder.") for name in names):
        used = [_without_table(q) if at % 15 == 0 and q.case.document else q for at, q in enumerate(used)]
    return training.fit(used, names, _TREES, changes=_SETTINGS)


def _print(title: str, scored: Scored) -> None:
    print(f"\n{title}")
    for name, rows in scored.items():
        if not (
            rows := [(query, scores) for query, scores in rows if is_reported(query) and query.case.gold]
        ):
            continue
        kind = "semeval" if name.startswith("semeval") else "aligned"
        measures = list(MEASURES[kind].items())[: 2 if kind == "semeval" else 1]
        figures = ((key, figure_of(rows, measure)) for key, measure in measures)
        cells = (f"{key} {f.value:.1f} ({f.low:.1f} to {f.high:.1f})" for key, f in figures if f)
        print(f"  {name} ({len(rows)}):", *cells, flush=True)


def _calibrates(query: TrainingQuery) -> bool:
    """Whether a query is used for calibration.

    An article with no link was dropped by the translator, and counts. Any other word with no link is an error
    of the aligner.
    """
    return not query.keeps_order and bool(query.case.gold or query.case.pos == "DET")


def _train(data: Data, kind: str) -> None:
    names = next(query.names for query in data["news nn"] if query.names)
    scored = cross_validated(data, partial(_fit, names=names), _FOLDS)
    news = [
        held for name in scored if name.startswith("news") for held in scored[name] if _calibrates(held[0])
    ]
    model = _fit([query for queries in data.values() for query in queries], names)
    model = training.calibrated(
        model, [held for held in news if not is_reported(held[0])], training.first_is_right
    )
    sharpness = model.about["sharpness"]
    shown = {
        name: [(q, s if q.keeps_order else learned.final_shares(s, sharpness, q.columns)) for q, s in rows]
        for name, rows in scored.items()
    }
    _print(kind, shown)
    checked = [(q, learned.final_shares(s, sharpness, q.columns)) for q, s in news if is_reported(q)]
    sure = [
        (q, s)
        for q, s in checked
        if confidence_of(facts_of(s, q.senses, q.columns, q.case.pos), model.about) >= CONFIDENT
    ]
    right = np.mean([training.first_is_right(*held) for held in sure])
    print(f"  confident on {len(sure) / len(checked):.1%} of news, then right on {right:.1%}", flush=True)
    model.save(learned.model_file(learned.SHIPPED, kind))


def main(gold: Path, cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    with multiprocessing.Pool() as pool:
        found = dict(zip(SETS, pool.map(partial(_cached, gold, cache), SETS, 1), strict=True))
    in_order = {
        name: [(q, -np.arange(float(len(q.texts)))) for q in queries[learned.PLAIN]]
        for name, queries in found.items()
    }
    _print("dictionary", in_order)
    for kind in (learned.PLAIN, learned.WITH_ENCODER):
        _train({name: queries[kind] for name, queries in found.items()}, kind)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
