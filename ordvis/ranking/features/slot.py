"""The place of a clicked word in its sentence, and what might fill it, in the terms of a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import Ints
from ordvis.corpus.terms import END, TOKEN, Term, neighbours, terms_in
from ordvis.lexicon.spelling import clean, fold
from ordvis.nlp.segmentation import Span

# Without a parse, a word this near may depend on the target, or the target on it.
_DEPENDENCY_REACH = 4


class Slot(NamedTuple):
    # Up to and including the sentence's ends.
    before: list[Term]
    after: list[Term]
    # The target, and then the candidates.
    phrases: list[list[Term]]
    # The number of the word that stands for each phrase.
    words: Ints
    # The numbers of the target's contexts in this sentence, and of the sentence's other content words.
    contexts: Ints
    topic: Ints


def slot_of(statistics: Statistics, sentence: str, span: Span, lemma: str, candidates: Sequence[str]) -> Slot:
    before = _to_end(terms_in(clean(sentence[: span.start]), statistics.language)[::-1])[::-1]
    after = _to_end(terms_in(clean(sentence[span.end :]), statistics.language))
    target = lemma or sentence[span.start : span.end]
    phrases = [_phrase(statistics, text) for text in (target, *candidates)]
    words = _standing_for(statistics, phrases)
    terms = [*before, Term("", is_content=True), *after]
    ids = statistics.word_ids([term.text for term in terms])
    is_content = np.array([term.is_content for term in terms])
    if statistics.about["contexts"] == "dependency":
        near = ids[max(0, len(before) - _DEPENDENCY_REACH) : len(before) + _DEPENDENCY_REACH + 1]
        contexts = _under_best_relations(statistics, int(words[0]), near)
    else:
        around = neighbours(is_content, np.array([term.text == END for term in terms]))
        found = [(ids[n], relation) for relation, here, there in around for n in there[here == len(before)]]
        contexts = statistics.context_ids(*np.array(found, np.int64).reshape(-1, 2).T)
    topic = np.unique(ids[is_content & (ids >= 0) & (ids != words[0])])
    return Slot(before, after, phrases, words, np.unique(contexts[contexts >= 0]), topic)


def _to_end(terms: list[Term]) -> list[Term]:
    terms = [*terms, Term(END)]
    return terms[: terms.index(Term(END)) + 1]


def _phrase(statistics: Statistics, text: str) -> list[Term]:
    terms = terms_in(clean(text), statistics.language)
    if statistics.about["given_lemmas"] and len(terms) == len(written := TOKEN.findall(fold(text))):
        # A treebank's lemma is spelt as in a dictionary, where the lemmatiser might cut it further.
        known = statistics.word_ids(written) >= 0
        terms = [t._replace(text=w) if k else t for t, w, k in zip(terms, written, known, strict=True)]
    return [term for term in terms if term.text != END] or [Term("")]


def _standing_for(statistics: Statistics, phrases: list[list[Term]]) -> Ints:
    """A phrase's rarest known content word, which says most about it."""
    telling = [[term for term in phrase if term.is_content] or phrase for phrase in phrases]
    ids = statistics.word_ids([term.text for phrase in telling for term in phrase])
    return np.maximum.reduceat(ids, np.cumsum([0, *map(len, telling[:-1])]))


def _under_best_relations(statistics: Statistics, target: int, near: Ints) -> Ints:
    """A context for each nearby word, under the relation most typical of that word and the target.

    If the target's top contexts have none, the relation that is nearest by embedding is used.
    """
    listed = statistics.top_contexts(np.array([target])).entries
    vector = statistics.word_vectors(np.array([target]))[0]
    chosen = []
    for word in near.tolist():
        options = statistics.contexts_with(word)
        if len(attested := listed[np.isin(listed, options)]):
            chosen.append(attested[0])
        elif len(options):
            fit = statistics.context_vectors(options) @ vector
            chosen.append(options[np.lexsort((statistics.context_counts(options), fit))[-1]])
    return np.array(chosen, np.int64)
