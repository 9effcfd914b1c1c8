"""The learned ranker: LambdaMART over language-free features, with calibrated scores."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from ordvis import paths
from ordvis.corpus.table import Floats
from ordvis.encoder.runtime import LANGUAGES
from ordvis.encoder.usage import has_usage
from ordvis.lexicon.model import CLOSED_CLASSES
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair, TrainedRankers
from ordvis.ranking.features.basic import plain_features
from ordvis.ranking.features.corpus import corpus_features
from ordvis.ranking.features.encoder import encoder_features
from ordvis.ranking.features.nearness import nearness_features
from ordvis.ranking.features.synonyms import synonym_features
from ordvis.ranking.inputs import Features, Ranker, RankingInput, Scores, favouring
from ordvis.ranking.rankers.confidence import confidence_of, facts_of
from ordvis.ranking.rankers.priors import prior_odds
from ordvis.ranking.rankers.trees import Trees, load_trees
from ordvis.ranking.suggestions import with_suggestions

# A kind of model is named for the optional groups of features that it needs.
PLAIN, WITH_ENCODER, SYNONYMS, WITH_CORPUS = "plain", "encoder", "synonyms", "corpus"
SYNONYM_KINDS = ("synonyms", "synonyms-encoder", "synonyms-corpus", "synonyms-corpus-encoder")
KINDS = (PLAIN, WITH_ENCODER, *SYNONYM_KINDS)
SHIPPED = paths.DICTIONARIES / "models"


def suits_encoder(pair: Pair) -> bool:
    return pair.source in LANGUAGES and (
        pair.is_monolingual or bool(pair.lemma_index) or has_usage(pair.target)
    )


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


def trained_rankers(own_models: Path) -> TrainedRankers | None:
    """Each training that was adopted has a numbered folder, and the last one counts."""
    numbered = (path for path in own_models.glob("*") if path.name.isdecimal())
    folder = max(numbered, key=lambda path: int(path.name), default=None)
    return TrainedRankers(folder, folder.stat().st_mtime_ns) if folder else None


@lru_cache(maxsize=len(KINDS))
def model_of(trained: TrainedRankers | None, kind: str) -> Trees:
    """The instance's own model if it has trained one, and otherwise the shipped one."""
    own = model_file(trained.folder, kind) if trained else None
    return load_trees(own if own and own.exists() else model_file(SHIPPED, kind))


def features_of(inputs: RankingInput, kind: str) -> Features:
    pair, needs = inputs.pair, kind.split("-")
    columns, evidence = plain_features(inputs)
    if SYNONYMS in needs:
        columns.update(synonym_features(inputs, inputs.context_vectors))
    if WITH_CORPUS in needs and pair.statistics:
        lemma, texts = inputs.candidates[0].analysis.lemma, [c.text for c in inputs.candidates]
        columns.update(corpus_features(pair.statistics, inputs.sentence, inputs.spans[0], lemma, texts))
    if WITH_ENCODER in needs:
        columns.update(encoder_features(inputs) | nearness_features(inputs))
    return Features(columns, evidence)


def keeps_dictionary_order(inputs: RankingInput, kind: str) -> bool:
    """Whether there is no context to rank by, so that the dictionary's order is kept.

    A caller's own list has no order to keep, so it is ranked if there is a table.
    """
    pair = inputs.pair
    if pair.is_monolingual or kind == WITH_ENCODER:
        return False
    # A function word is chosen by the classes of the words around it.
    by_classes = inputs.candidates[0].analysis.pos in CLOSED_CLASSES and any(inputs.classes)
    return not (pair.table and (any(inputs.context_terms) or inputs.is_given or by_classes))


def shares_of(scores: Floats, sharpness: float) -> Floats:
    weights = np.exp(sharpness * (scores - scores.max()))
    return np.asarray(weights / weights.sum())


def final_shares(scores: Floats, sharpness: float, columns: Mapping[str, Floats]) -> Floats:
    """The model's shares, after the priors and the dictionary's patterns."""
    shares = shares_of(scores + np.log(prior_odds(columns)) / sharpness, sharpness)
    return favouring(shares, (columns["order.called_for"] > 0).tolist())


def dictionary_order(inputs: RankingInput) -> Scores:
    return Scores(1 / np.arange(1.0, len(inputs.candidates) + 1))


def ranker(kind_for: Callable[[Pair], str]) -> Ranker:
    """The ranker that uses the kind of model which ``kind_for`` chooses for each pair."""

    def features(inputs: RankingInput) -> Features | None:
        kind = kind_for(inputs.pair)
        return None if keeps_dictionary_order(inputs, kind) else features_of(inputs, kind)

    def score(inputs: RankingInput, features: Features | None) -> Scores:
        if features is None:
            return dictionary_order(inputs)
        return _score(model_of(inputs.pair.models.rankers, kind_for(inputs.pair)), inputs, features)

    def widen(inputs: RankingInput, analysis: Analysis) -> RankingInput:
        kind = kind_for(inputs.pair)
        # A ranker that a user trained with an earlier release has never seen a suggestion.
        knows = kind == WITH_ENCODER and "order.suggested" in model_of(inputs.pair.models.rankers, kind).names
        return with_suggestions(inputs, analysis) if knows else inputs

    return Ranker(features, score, prefers_own_sentence=True, widen=widen)


def _score(model: Trees, inputs: RankingInput, features: Features) -> Scores:
    scores, by_group = model.explain(features.columns)
    shares = final_shares(scores, model.about["sharpness"], features.columns)
    contributions = dict(zip(model.groups, by_group.T, strict=True))
    senses = [candidate.sense_key for candidate in inputs.candidates]
    facts = facts_of(shares, senses, features.columns, inputs.candidates[0].analysis.pos)
    return Scores(shares, features.evidence, contributions, confidence_of(facts, model.about))
