"""Prior odds from the tagger and the dictionaries, which multiply the learned model's shares.

The model learns from automatic word links, which favour common words such as "be" and words that are spelt
like the clicked one. So it overrules the tagger and a starter's order of senses more often than it should.
"""

from collections.abc import Mapping

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.lexicon.model import CONTENT_CLASSES

# The powers of the tagger's probability, and of a sense's place in the starter.
_BY_TAGGER, _BY_SENSE = 0.3, -0.4
_RARE, _PATTERN_UNMATCHED = 1 / 3, 0.2
# The odds of a translation that the starter lacks. They are lower for a function word, because the starter
# has all of its senses.
_CONTENT_OUTSIDE, _FUNCTION_OUTSIDE = 0.7, 0.1
# The encoder reads the sentence better, so its model is corrected less.
_WITH_ENCODER = 0.5


def prior_odds(columns: Mapping[str, Floats]) -> Floats:
    """A factor for each candidate's share."""
    by_tagger = (columns["reading.weight"] + 0.01) ** _BY_TAGGER
    odds = by_tagger * _RARE ** (columns["order.rare"] > 0)
    if columns["order.any_by_frequency"][0] > 0:
        sense = np.maximum(columns["order.sense"], 0)
        outside = np.where(
            columns["reading.class"] < len(CONTENT_CLASSES), _CONTENT_OUTSIDE, _FUNCTION_OUTSIDE
        )
        by_starter = np.where(columns["order.by_frequency"] > 0, (1 + sense) ** _BY_SENSE, outside)
        by_starter *= by_tagger * _PATTERN_UNMATCHED ** ((columns["order.needs_pattern"] > 0) & (sense > 0))
        odds = odds * by_starter ** (_WITH_ENCODER if "encoder.pieces" in columns else 1.0)
    return np.asarray(odds)
