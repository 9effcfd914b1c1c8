"""Training LambdaMART on cases, and calibrating it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.table import Floats
from ordvis.evaluation.cases import Case
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.inputs import Features, Ranker, RankingInput, Scores
from ordvis.ranking.rankers import learned
from ordvis.ranking.rankers.confidence import facts_of
from ordvis.ranking.rankers.trees import Trees, from_lightgbm, rows_of
from ordvis.ranking.suggestions import with_suggestions

_TOP_LABEL = 4
# Features with these prefixes are monotone: a higher value never lowers a score. That keeps the trees from
# fitting noise, and keeps the explanations under "Why?" sensible.
_EVIDENCE = (
    "context.",
    "sense.",
    "gloss.",
    "graph.",
    "likeness.",
    "reading.weight",
    "order.votes",
    "order.called_for",
    "encoder.fit",
    "similarity.",
    "relation.support",
    "relation.edited",
    "relation.shared",
)
_SETTINGS = {
    "objective": "lambdarank",
    "label_gain": list(range(_TOP_LABEL + 1)),
    "lambdarank_truncation_level": 4,
    "learning_rate": 0.06,
    "num_leaves": 14,
    "min_data_in_leaf": 200,
    "feature_fraction": 0.25,
    "lambda_l2": 10,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass(frozen=True)
class TrainingQuery:
    """One case as training data, with a row of features for each candidate. There may be no rows."""

    case: Case
    names: Sequence[str]
    rows: NDArray[np.float32]
    # Each candidate's text, its credit in the gold, and its sense.
    texts: Sequence[str]
    credits: Floats
    senses: Sequence[Hashable]
    keeps_order: bool
    weight: float = 1.0

    @property
    def teaches(self) -> bool:
        return len(set(self.credits.tolist())) > 1

    @property
    def columns(self) -> dict[str, Floats]:
        return dict(zip(self.names, self.rows.T, strict=True))

    def only(self, kept: Sequence[int]) -> "TrainingQuery":
        """A copy with only the candidates at these indexes."""
        texts, senses = [self.texts[at] for at in kept], [self.senses[at] for at in kept]
        return replace(
            self, texts=texts, senses=senses, rows=self.rows[list(kept)], credits=self.credits[list(kept)]
        )


def queries_of(pair: Pair, cases: Iterable[Case], kind: str, weight: float = 1.0) -> Iterator[TrainingQuery]:
    """Turn cases into training queries, with the same features that a click computes."""
    names: list[str] = []
    collector = Ranker(lambda _: None, _without_ties, prefers_own_sentence=True)
    if kind == learned.WITH_ENCODER:
        collector = collector._replace(uses_encoder=True, widen=with_suggestions)
    for case in cases:
        inputs = rank(pair, case.click, collector).inputs
        if inputs is None or not (pair.table or pair.is_monolingual or kind == learned.WITH_ENCODER):
            yield TrainingQuery(case, (), np.zeros((0, 0), np.float32), (), np.zeros(0), (), True, weight)
            continue
        columns, _ = learned.features_of(inputs, kind)
        names = names or list(columns)
        yield TrainingQuery(
            case,
            names,
            np.column_stack(list(columns.values())).astype(np.float32),
            [candidate.text for candidate in inputs.candidates],
            np.array([case.credit(candidate.text) for candidate in inputs.candidates]),
            [candidate.sense_key for candidate in inputs.candidates],
            learned.keeps_dictionary_order(inputs, kind),
            weight,
        )


def _without_ties(inputs: RankingInput, _: Features | None) -> Scores:
    """Scores with a clear winner, so that ranking uses only the word's own sentence as context."""
    shares = 0.1 ** np.arange(float(len(inputs.candidates)))
    return Scores(shares, contributions={"order": shares}, confidence=1.0)


def scores_of(model: Trees, query: TrainingQuery) -> Floats:
    if query.keeps_order:
        return -np.arange(float(len(query.rows)))
    return model.explain(query.columns)[0]


def fit(
    queries: Sequence[TrainingQuery],
    names: Sequence[str],
    trees: int,
    base: Trees | None = None,
    changes: Mapping[str, object] | None = None,
) -> Trees:
    """Train on the named features. With ``base``, add trees that correct that model."""
    # Imported here because reading never needs it.
    import lightgbm

    used = [query for query in queries if query.teaches and not query.keeps_order]
    sizes = [len(query.rows) for query in used]
    data = lightgbm.Dataset(
        np.vstack([rows_of(query.columns, names) for query in used]),
        np.concatenate([np.round(_TOP_LABEL * query.credits / query.credits.max()) for query in used]),
        group=sizes,
        weight=np.repeat([query.weight for query in used], sizes),
        init_score=np.concatenate([scores_of(base, query) for query in used]) if base else None,
    )
    rising = {"monotone_constraints": [int(name.startswith(_EVIDENCE)) for name in names]}
    booster = lightgbm.train({**_SETTINGS, **rising, **(changes or {})}, data, trees)
    model = from_lightgbm(booster.dump_model(), names)
    return base.followed_by(model) if base else model


def first_sense_is_right(query: TrainingQuery, scores: Floats) -> bool:
    winner = query.senses[int(np.argmax(scores))]
    return bool(query.credits[[sense == winner for sense in query.senses]].any())


def first_is_right(query: TrainingQuery, scores: Floats) -> bool:
    return bool(query.credits[int(np.argmax(scores))])


def calibrated(
    model: Trees,
    held_out: Sequence[tuple[TrainingQuery, Floats]],
    is_right: Callable[[TrainingQuery, Floats], bool] = first_sense_is_right,
) -> Trees:
    """Calibrate a model on held-out queries, by maximum likelihood.

    This fits the sharpness of the softmax, and a logistic regression that predicts whether the winner is
    right.
    """
    from scipy.optimize import minimize, minimize_scalar

    teaching = [(query, scores) for query, scores in held_out if query.teaches]

    def log_loss(sharpness: float) -> float:
        return -float(np.log([learned.shares_of(s, sharpness) @ (q.credits > 0) for q, s in teaching]).sum())

    sharpness = float(minimize_scalar(log_loss, bounds=(0.2, 5), options={"xatol": 0.01}).x)
    shares = [(query, learned.final_shares(scores, sharpness, query.columns)) for query, scores in held_out]
    facts = [facts_of(own, query.senses, query.columns, query.case.pos) for query, own in shares]
    names = list(dict.fromkeys(name for own in facts for name in own))
    rows = np.array([[own.get(name, 0.0) for name in names] for own in facts])
    signed = rows * np.array([1 if is_right(*held) else -1 for held in shares])[:, None]
    fitted = minimize(
        lambda w: (np.logaddexp(0, -signed @ w).sum() + w @ w) / len(rows), np.zeros(len(names))
    )
    return replace(model, about={"sharpness": sharpness, **dict(zip(names, fitted.x.tolist(), strict=True))})
