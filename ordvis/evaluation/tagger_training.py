"""Learning the built-in tagger's weights from treebanks."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from ordvis.evaluation.treebank import GoldSentence, GoldWord
from ordvis.nlp.crf import (
    OWN_WORD,
    SHARED,
    START,
    State,
    nodes_of,
    score_of,
    step_between,
    step_feature,
    step_mass,
)
from ordvis.nlp.forward_backward import Chain
from ordvis.nlp.morphology import Morphology, PossibleAnalysis
from ordvis.nlp.tagger import BuiltinTagger

_EPOCHS = 4
_RATE = 0.12
# The initial value of AdaGrad's sums. It keeps a rare feature from getting a large weight.
_DAMPING = 0.5
# The share of examples in which the features of the word itself are hidden. A small treebank shows most words
# in only one use, and hiding them makes the model learn from context.
_WORD_DROPOUT = 0.6
_LEAST_COUNT = 5
_SMALLEST_WEIGHT = 0.04


class Example(NamedTuple):
    language: str
    lattice: list[list[State]]
    # The same lattice with only the nodes that agree best with the treebank.
    right: list[list[State]]
    breaks: list[bool]


def examples(options: Morphology, sentences: Iterable[GoldSentence]) -> list[Example]:
    tagger, found = BuiltinTagger(options), []
    for sentence in sentences:
        spans = tagger.spans(sentence.text)
        positions = tagger.positions(sentence.text, spans)
        lattice = nodes_of(positions, options.grammar.capitalises_nouns)
        gold = {word.span: word for word in sentence.words}
        right = []
        for span, position, nodes in zip(spans, positions, lattice, strict=True):
            marks = [_agreement(option, gold.get(span)) for option in position.options]
            right.append([node for node, mark in zip(nodes, marks, strict=True) if mark == max(marks)])
        found.append(
            Example(options.language.code, lattice, right, [position.after_break for position in positions])
        )
    return found


def _agreement(option: PossibleAnalysis, gold: GoldWord | None) -> tuple[bool, ...]:
    if gold is None:
        return ()
    # For names and function words, a treebank's lemmas follow conventions that no dictionary shares, so the
    # word class counts for more than the lemma.
    same_lemma, same_pos = option.lemma.lower() == gold.lemma.lower(), option.pos == gold.pos
    return (same_lemma, same_pos) if gold.pos in ("NOUN", "VERB", "ADJ", "ADV") else (same_pos, same_lemma)


def _expectations(
    lattice: list[list[State]], breaks: list[bool], weights: dict[str, float]
) -> dict[str, float]:
    states = [START, *([node.pos for node in nodes] for nodes in lattice)]
    joints = list(zip(states, states[1:], breaks, strict=False))
    chain = Chain(
        [[math.exp(score_of(node.features, weights)) for node in nodes] for nodes in lattice],
        [step_between(partial(step_mass, weights), *joint) for joint in joints],
    )
    counts = defaultdict[str, float](float)
    for at, (lefts, rights, after_break) in enumerate(joints):
        for (left, right), share in zip(product(lefts, rights), chain.step_shares(at), strict=True):
            counts[step_feature(left, right, after_break)] += share
    for nodes, shares in zip(lattice, chain.shares, strict=True):
        for node, share in zip(nodes, shares, strict=True):
            for name in node.features:
                counts[name] += share
    return counts


def _without_the_word(lattice: list[list[State]]) -> list[list[State]]:
    return [
        [State(node.pos, [name for name in node.features if not name.startswith(OWN_WORD)]) for node in nodes]
        for nodes in lattice
    ]


def train(data: Sequence[Example]) -> dict[str, dict[str, float]]:
    """Weights by language, and the shared ones under ``SHARED``."""
    occurrences = Counter(
        (e.language, name) for e in data for nodes in e.lattice for n in nodes for name in n.features
    )
    tables: dict[str, dict[str, float]] = {language: {} for language in (SHARED, *(e.language for e in data))}
    summed: dict[str, dict[str, float]] = {language: {} for language in tables if language != SHARED}
    squares: dict[tuple[str, str], float] = defaultdict(lambda: _DAMPING)
    shuffler = random.Random(0)
    for _ in range(_EPOCHS):
        for language, lattice, right, breaks in shuffler.sample(data, len(data)):
            if shuffler.random() < _WORD_DROPOUT:
                lattice, right = _without_the_word(lattice), _without_the_word(right)
            wanted = _expectations(right, breaks, summed[language])
            for name, expected in _expectations(lattice, breaks, summed[language]).items():
                gradient, is_lexical = wanted.get(name, 0.0) - expected, name.startswith("=")
                if abs(gradient) < 1e-3 or (is_lexical and occurrences[language, name] < _LEAST_COUNT):
                    continue
                for table in (language,) if is_lexical else (language, SHARED):
                    squares[table, name] += gradient**2
                    rate = 2 * _RATE if is_lexical else _RATE if table == SHARED else _RATE / 2
                    step = rate * gradient / math.sqrt(squares[table, name])
                    tables[table][name] = tables[table].get(name, 0.0) + step
                    for user in summed if table == SHARED else (language,):
                        summed[user][name] = summed[user].get(name, 0.0) + step
    return {
        language: {name: round(w, 2) for name, w in sorted(table.items()) if abs(w) >= _SMALLEST_WEIGHT}
        for language, table in tables.items()
    }
