"""Turning text into the terms that are counted: lemmas, function words, punctuation and sentence ends.

Building the statistics and computing features both use this module, so that what is looked up is what was
counted.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from ordvis import limits
from ordvis.nlp.lang import language_for
from ordvis.nlp.lang.lemmatiser import TERM

END = "."
NUMBER = "0"
LONGEST_NGRAM = 5
TOKEN = regex.compile(rf"{TERM.pattern}|\p{{N}}+(?:[.,:]\p{{N}}+)*|[\n\p{{P}}\p{{S}}]")
# The numbered positions count every term. "<" and ">" stand for the nearest content words on the left and
# right, skipping all other terms.
POSITIONS = ("-1", "+1", "-2", "+2", "<", ">")
_CONTENT_REACH = 2
_MARKS = (
    (regex.compile(r"[\n…\p{Sentence_Terminal}]"), END),
    (regex.compile(r"\p{N}"), NUMBER),
    (regex.compile(r"\p{Dash}"), "-"),
    # Corpora and books differ most in their quotation marks, which say little about a word.
    (regex.compile(r"[\p{Quotation_Mark}`_*]"), ""),
)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Keys = NDArray[np.uint64]
Mask = NDArray[np.bool_]
Places = NDArray[np.intp]


class Term(NamedTuple):
    """``text`` is empty for a token that is not counted."""

    text: str
    is_content: bool = False


def term_for(token: str, language: str) -> Term:
    if TERM.match(token):
        return (
            Term(*language_for(language).lemmatiser.term(token))
            if len(token) <= limits.WORD_CHARACTERS
            else Term("")
        )
    return Term(next((mark for pattern, mark in _MARKS if pattern.match(token)), token))


def terms_in(text: str, language: str) -> list[Term]:
    """
    >>> [term.text for term in terms_in("The “dunes” – 1,200 miles!", "en")]
    ['the', 'dune', '-', '0', 'mile', '.']
    """
    return [term for token in TOKEN.findall(text) if (term := term_for(token, language)).text]


def keys_of(terms: Iterable[str]) -> Keys:
    digests = (hashlib.blake2b(term.encode(errors="replace"), digest_size=8).digest() for term in terms)
    return np.frombuffer(b"".join(digests), "<u8")


END_KEY = keys_of([END])[0]


def ngram_keys(keys: Keys, length: int) -> Keys:
    """The key of the n-gram that starts at each place along the last axis."""
    starts = max(0, keys.shape[-1] - length + 1)
    joined = keys[..., :starts]
    for offset in range(1, length):
        joined = joined * _MULTIPLIER + keys[..., offset : offset + starts]
    return joined


def neighbours(is_content: Mask, is_end: Mask) -> Iterator[tuple[int, Places, Places]]:
    """Positional contexts: an index into ``POSITIONS``, the places of words, and those of their neighbours.

    A sentence end can be a neighbour, but nothing beyond it is.
    """
    ends_before: Places = np.cumsum(is_end) - is_end
    ends_up_to = ends_before + is_end
    everything, content = np.arange(len(is_end)), np.flatnonzero(is_content)
    steps = [(0, everything, 1), (2, everything, 2), *((4, content, n + 1) for n in range(_CONTENT_REACH))]
    for relation, places, distance in steps:
        left, right = places[:-distance], places[distance:]
        together: Mask = ends_up_to[left] == ends_before[right]
        left, right = left[together], right[together]
        yield relation, right, left
        yield relation + 1, left, right
