"""A linear-chain model over each word's possible readings: its features and its probabilities.

A feature that starts with "=" names a word or an ending, and has a weight per language. The others
also have a weight that all languages share, which is all that an unseen language gets.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from webapp import paths
from webapp.text.options import Option

WEIGHTS_FILE = paths.DICTIONARIES / "models" / "tagger.json"
SHARED = "*"
EDGE = "edge"
# The features that know the word itself.
OWN_WORD = ("=word", "=lemma", "=ending3")


class Slot(NamedTuple):
    """One word of a sentence."""

    spelling: str
    options: tuple[Option, ...]
    # Whether punctuation, or the start of the sentence, comes right before it.
    after_break: bool


class Node(NamedTuple):
    pos: str
    features: list[str]


@cache
def shipped_weights(language: str) -> dict[str, float]:
    return weights_for(json.loads(WEIGHTS_FILE.read_text("utf-8"))["weights"], language)


def weights_for(tables: Mapping[str, dict[str, float]], language: str) -> dict[str, float]:
    shared, own = tables[SHARED], tables.get(language, {})
    return {name: shared.get(name, 0.0) + own.get(name, 0.0) for name in shared | own}


def nodes_of(slots: Sequence[Slot], capitalises_nouns: bool) -> list[list[Node]]:
    lattice = []
    kinds = [_kind(slot) for slot in slots]
    for at, slot in enumerate(slots):
        word = slot.spelling.lower()
        before = EDGE if slot.after_break else slots[at - 1].spelling.lower()
        is_last = at + 1 == len(slots) or slots[at + 1].after_break
        after = EDGE if is_last else slots[at + 1].spelling.lower()
        shape = "upper" if slot.spelling.isupper() else "title" if slot.spelling[0].isupper() else "lower"
        place = "first" if at == 0 else "break" if slot.after_break else "inner"
        case = f"{shape} {place} {capitalises_nouns:d}"
        earlier = EDGE if slot.after_break or slots[at - 1].after_break else slots[at - 2].spelling.lower()
        left = EDGE if before == EDGE else kinds[at - 1]
        far_left = EDGE if earlier == EDGE else kinds[at - 2].partition(":")[0]
        around = (
            f"=earlier {earlier}",
            f"=before {before}",
            f"=after {after}",
            f"=left {left}",
            f"=lefts {far_left} {left.partition(':')[0]}",
            f"=right {EDGE if is_last else kinds[at + 1].partition(':')[0]}",
        )
        lattice.append([Node(_state(o, is_last), _features(o, word, around, case)) for o in slot.options])
    return lattice


def _kind(slot: Slot) -> str:
    """What a neighbour may be, and in which form: "ADJ+NOUN:lemma"."""
    closed = [option for option in slot.options if "closed" in option.cues]
    options = closed or [option for option in slot.options if option.is_attested] or slot.options
    return f"{'+'.join(sorted({option.pos for option in options}))}:{options[0].cues[0]}"


def _state(option: Option, is_last: bool) -> str:
    """An adjective after an adjective is common, but not at the end of a clause."""
    return option.pos + "." * is_last


def _features(option: Option, word: str, around: tuple[str, ...], case: str) -> list[str]:
    pos, reason = option.pos, option.cues[0]
    return [
        *option.cues,
        *(f"{cue} {pos}" for cue in option.cues),
        pos,
        f"{case} {pos}",
        f"{case} {pos} {reason} {option.lemma[0].isupper():d}",
        f"=word {word} {pos} {option.lemma}",
        f"=lemma {option.lemma} {pos}",
        f"=ending2 {word[-2:]} {pos} {option.lemma[-1] == word[-1]:d}",
        f"=ending3 {word[-3:]} {pos}",
        *(f"{neighbour} {pos}" for neighbour in around),
        f"{around[1]} {pos} {reason}",
        f"{around[3]} {pos} {reason}",
    ]


def step_feature(left: str, right: str, after_break: bool) -> str:
    return f"{left}{'|' if after_break else '>'}{right}"


class Posterior(NamedTuple):
    # For each word, the probability of each node.
    nodes: list[list[float]]
    # The expected number of times that each step feature is used.
    steps: dict[str, float]


def posterior(
    lattice: Sequence[Sequence[Node]], breaks: Sequence[bool], weights: Mapping[str, float]
) -> Posterior:
    """The forward-backward algorithm."""
    weight = weights.get
    own = [
        [math.exp(sum([weight(name, 0.0) for name in node.features])) for node in nodes] for nodes in lattice
    ]
    tags = [[EDGE], *([node.pos for node in nodes] for nodes in lattice)]
    names = [
        [[step_feature(left, right, after_break) for right in rights] for left in lefts]
        for lefts, rights, after_break in zip(tags, tags[1:], breaks, strict=False)
    ]
    # moves[at][i][j] scores going from node i of the word before to node j of this one.
    moves = [
        [
            [math.exp(weight(name, 0.0)) * score for name, score in zip(row, scores, strict=True)]
            for row in rows
        ]
        for rows, scores in zip(names, own, strict=True)
    ]
    forward = [[1.0]]
    for move in moves:
        forward.append(
            _normalised([math.fsum(map(float.__mul__, forward[-1], to)) for to in zip(*move, strict=True)])
        )
    found = Posterior([forward[-1]] if lattice else [], {})
    for at in reversed(range(len(lattice))):
        earlier = [0.0] * len(forward[at])
        for j, share in enumerate(found.nodes[-1]):
            sources = _normalised([mass * row[j] for mass, row in zip(forward[at], moves[at], strict=True)])
            for i, source in enumerate(sources):
                earlier[i] += share * source
                found.steps[names[at][i][j]] = found.steps.get(names[at][i][j], 0.0) + share * source
        if at:
            found.nodes.append(earlier)
    found.nodes.reverse()
    return found


def _normalised(masses: list[float]) -> list[float]:
    total = sum(masses)
    return [mass / total for mass in masses]
