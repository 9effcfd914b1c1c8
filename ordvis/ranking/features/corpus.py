"""What a corpus says about substitutes in a sentence: n-grams, a distributional thesaurus and embeddings."""

from collections.abc import Sequence

from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import Floats
from ordvis.nlp.segmentation import Span
from ordvis.ranking.features.distributional import distributional_features, embedding_features
from ordvis.ranking.features.ngrams import ngram_features
from ordvis.ranking.features.slot import slot_of


def corpus_features(
    statistics: Statistics, sentence: str, span: Span, lemma: str, candidates: Sequence[str]
) -> dict[str, Floats]:
    """One finite value per candidate, under names that are the same for every call and every language."""
    slot = slot_of(statistics, sentence, span, lemma, candidates)
    groups = {
        "ngram": ngram_features(statistics, slot),
        "distributional": distributional_features(statistics, slot),
        "embedding": embedding_features(statistics, slot),
    }
    # Each group's first value is for the target word itself, and is dropped here.
    return {
        f"{group}.{name}": values[1:] for group, found in groups.items() for name, values in found.items()
    }
