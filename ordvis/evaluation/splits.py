"""The train, dev and test parts of a data set."""

import hashlib

from ordvis.lexicon.spelling import fold

SPLITS = ("train", "dev", "test")
_FIFTHS = ("train", "train", "train", "dev", "test")


def split_of(lemma: str) -> str:
    """The split of a lemma. It depends on the lemma alone, so nothing moves when data are added.

    >>> split_of("Bank") == split_of("bank")
    True
    """
    return _FIFTHS[int.from_bytes(hashlib.sha256(fold(lemma).encode()).digest()[:8]) % len(_FIFTHS)]
