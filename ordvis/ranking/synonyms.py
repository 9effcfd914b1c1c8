"""Which of a word's many substitutes are worth ranking, and which of them are easier than the word."""

import math
from collections.abc import Sequence

from ordvis.lexicon.substitutes import strength
from ordvis.pair import Pair
from ordvis.ranking.candidates import Candidate

MOST_SUBSTITUTES = 40
# An easier word is at least this many times as frequent, and common enough that a learner is likely to have
# met it.
_EASIER_BY, _KNOWN_PER_MILLION = 2.0, 5.0


def support_of(candidate: Candidate) -> float:
    return sum(map(strength, candidate.listed.places)) if candidate.listed else 0.0


def shortlist(pair: Pair, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The closest and commonest substitutes, best first. A wordnet offers hundreds for a common verb."""

    def promise(candidate: Candidate) -> float:
        weight = support_of(candidate) * candidate.analysis.weight
        return math.log(weight + 1e-9) + 0.4 * math.log(0.1 + min(pair.per_million(candidate.text), 100))

    # A name has no synonyms, whatever a thesaurus without word classes says of its spelling.
    words = (candidate for candidate in candidates if candidate.analysis.pos != "PROPN")
    return sorted(words, key=promise, reverse=True)[:MOST_SUBSTITUTES]


def is_easier(pair: Pair, candidate: Candidate) -> bool:
    frequency = pair.per_million(candidate.text)
    return frequency >= max(_KNOWN_PER_MILLION, _EASIER_BY * pair.per_million(candidate.analysis.lemma))
