"""The learned ranker: LambdaMART over language-free features, with calibrated scores."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from webapp import paths
from webapp.corpus.table import Floats
from webapp.encoder.runtime import LANGUAGES
from webapp.encoder.usage import usage_file
from webapp.languages.pair import Pair
from webapp.ranking.candidates import Candidate
from webapp.ranking.corpus_features import corpus_features
from webapp.ranking.encoder_features import encoder_features
from webapp.ranking.evidence import Hearing
from webapp.ranking.features import plain_features
from webapp.ranking.problem import Problem, Verdict
from webapp.ranking.synonym_features import synonym_features
from webapp.ranking.trees import Trees, load_trees

# A kind of model is named for the optional groups of features that it needs.
PLAIN, WITH_ENCODER, SYNONYMS, WITH_CORPUS = "plain", "encoder", "synonyms", "corpus"
SYNONYM_KINDS = ("synonyms", "synonyms-encoder", "synonyms-corpus", "synonyms-corpus-encoder")
KINDS = (PLAIN, WITH_ENCODER, *SYNONYM_KINDS)
SHIPPED = paths.DICTIONARIES / "models"
CONFIDENT = 0.9


def suits_encoder(pair: Pair) -> bool:
    return pair.source in LANGUAGES and (pair.is_monolingual or usage_file(pair.target).exists())


def plain_kind(pair: Pair) -> str:
    if not pair.is_monolingual:
        return PLAIN
    return f"{SYNONYMS}-{WITH_CORPUS}" if pair.statistics else SYNONYMS


def strongest_kind(pair: Pair) -> str:
    """The encoder is left out for a language that it does not know, which therefore cannot get worse."""
    if not (pair.encoder and suits_encoder(pair)):
        return plain_kind(pair)
    return f"{plain_kind(pair)}-{WITH_ENCODER}" if pair.is_monolingual else WITH_ENCODER


def model_file(folder: Path, kind: str) -> Path:
    return folder / f"ranker-{kind}.npz"


@lru_cache(maxsize=len(KINDS))
def _loaded(path: Path, _modified: int) -> Trees:
    return load_trees(path)


def folder_in_use(own_models: Path) -> Path | None:
    """Each training that was adopted has a numbered folder, and the last one counts."""
    numbered = (path for path in own_models.glob("*") if path.name.isdecimal())
    return max(numbered, key=lambda path: int(path.name), default=None)


def model_of(own_models: Path | None, kind: str) -> Trees:
    """The instance's own model if it has trained one, and otherwise the shipped one."""
    choices = (
        model_file(folder, kind) for folder in (own_models and folder_in_use(own_models), SHIPPED) if folder
    )
    path = next(filter(Path.exists, choices))
    return _loaded(path, path.stat().st_mtime_ns)


def features_of(problem: Problem, kind: str) -> tuple[dict[str, Floats], Floats | None]:
    pair, needs = problem.pair, kind.split("-")
    hearing = Hearing(problem, pair.table) if pair.table else None
    columns, evidence = plain_features(problem, hearing)
    if SYNONYMS in needs:
        columns.update(synonym_features(problem, hearing))
    if WITH_CORPUS in needs and pair.statistics:
        lemma, texts = problem.candidates[0].reading.lemma, [c.text for c in problem.candidates]
        columns.update(corpus_features(pair.statistics, problem.sentence, problem.spans[0], lemma, texts))
    if WITH_ENCODER in needs:
        columns.update(encoder_features(problem))
    return columns, evidence


def keeps_dictionary_order(problem: Problem) -> bool:
    """With nothing to go by, the dictionary's order is the honest answer. A caller's list has no order."""
    pair = problem.pair
    return not (pair.is_monolingual or (pair.table and (any(problem.voices) or problem.is_given)))


def sense_key(candidate: Candidate) -> Hashable:
    return (candidate.reading, candidate.listed.senses[0] if candidate.listed else 0)


def shares_of(scores: Floats, sharpness: float) -> Floats:
    weights = np.exp(sharpness * (scores - scores.max()))
    return np.asarray(weights / weights.sum())


def sense_odds(shares: Floats, senses: Sequence[Hashable]) -> float:
    """The log-odds that the scores give to the winner's sense as a whole."""
    winner = senses[int(np.argmax(shares))]
    share = np.clip(shares[[sense == winner for sense in senses]].sum(), 0.01, 0.99)
    return float(np.log(share / (1 - share)))


def confidence_of(odds: float, calibration: Mapping[str, float]) -> float:
    return float(1 / (1 + np.exp(-calibration["slope"] * odds - calibration["offset"])))


def judge(problem: Problem, kind: str) -> Verdict:
    model = model_of(problem.pair.own_models, kind)
    columns, evidence = features_of(problem, kind)
    scores, by_feature = model.explain(columns)
    shares = shares_of(scores, model.about["sharpness"])
    contributions: dict[str, Floats] = defaultdict(lambda: np.zeros(len(scores)))
    for name, added in zip(model.names, by_feature.T, strict=True):
        contributions[name.partition(".")[0]] += added
    odds = sense_odds(shares, [sense_key(candidate) for candidate in problem.candidates])
    return Verdict(shares, evidence, dict(contributions), confidence_of(odds, model.about))
