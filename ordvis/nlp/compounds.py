"""Splitting a compound that no dictionary lists into words that one does."""

from collections.abc import Callable

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.nlp.lang.grammar import Grammar
from ordvis.nlp.tokens import Analysis
from ordvis.util import caches

_SHORTEST_PART = 2
_SHORT_PART = 4
_LONGEST_PART = 24
_MOST_MODIFIERS = 3
_PLURAL_COST = 0.8
_FIRST_PART_COSTS = {
    "NOUN": 0.0,
    "ADJ": 0.2,
    "VERB": 0.3,
    "ADV": 0.4,
    "PROPN": 0.4,
    "NUM": 0.4,
    "ADP": 0.5,
    "": 0.2,
}

_Split = tuple[float, tuple[Analysis, ...]]


class CompoundSplitter:
    """Prefers few, long and common parts. ``commonness`` runs from 0 to 4."""

    def __init__(self, lexicon: Lexicon, grammar: Grammar, commonness: Callable[[str, str], int]) -> None:
        self._lexicon = lexicon
        self._grammar = grammar
        self._commonness = commonness
        self._modifier = caches.COMPOUND_MODIFIERS.around(self._as_modifier)

    def split(
        self, key: str, analyses_of: Callable[[str], list[Analysis]]
    ) -> list[tuple[int, tuple[Analysis, ...]]]:
        """The best split, once for each analysis of its last part: where that part starts, and all parts."""
        known: dict[int, _Split | None] = {}
        last_hyphen = key.rfind("-") + 1
        cuts = [last_hyphen] if last_hyphen else []
        if self._grammar.compound_links:
            cuts += range(max(last_hyphen + _SHORTEST_PART, len(key) - _LONGEST_PART), len(key) - 1)
        best: tuple[float, list[tuple[int, tuple[Analysis, ...]]]] = (float("inf"), [])
        for cut in cuts:
            if (front := self._modifiers(key, cut, known)) is None:
                continue
            heads = [head for head in analyses_of(key[cut:]) if head.pos in CONTENT_CLASSES[:3]]
            heads = [head for head in heads if cut == last_hyphen or self._is_likely(head)]
            costs = [front[0] + self._cost(head, min(len(head.lemma), len(key) - cut)) for head in heads]
            if (
                heads
                and min(costs) < best[0]
                and len(key) - cut + len(front[1][-1].lemma) > 2 * _SHORTEST_PART + 1
            ):
                best = min(costs), [(cut, (*front[1], head)) for head in heads]
        return best[1]

    def _is_likely(self, part: Analysis) -> bool:
        """A short word fits inside many others by chance, so it must be a common one."""
        return len(part.lemma) > _SHORT_PART or not self._lexicon.starter or self._is_in_starter(part)

    def _is_in_starter(self, part: Analysis) -> bool:
        return bool(self._lexicon.starter and self._lexicon.starter.word(part.lemma, part.pos))

    def _cost(self, part: Analysis, length: int) -> float:
        return 2.0 + {2: 1.2, 3: 0.4}.get(length, 0.0) - 0.2 * self._commonness(part.lemma, part.pos)

    def _modifiers(self, key: str, end: int, known: dict[int, _Split | None]) -> _Split | None:
        """The cheapest way to read ``key[:end]`` as the front of a compound. ``known`` is a cache."""
        if end in known:
            return known[end]
        splits = []
        origin = key.rfind("-", 0, end - 1) + 1
        inner = range(max(origin + _SHORTEST_PART, end - _LONGEST_PART), end - 1)
        for start in (origin, *(inner if self._grammar.compound_links else ())):
            # Before a hyphen, a part is accepted even if the dictionary lacks it: EU-medlem, 1990-talet.
            vouched = start == origin and key[end - 1] == "-"
            piece = key[start:end].rstrip("-")
            # The text before this part is checked first. That result is cached, and rules out most starts
            # without a dictionary look-up.
            if (front := self._modifiers(key, start, known) if start else (0.0, ())) is None:
                continue
            part = self._modifier(piece, vouched)
            if not part and key[end - 1] == key[end : end + 1]:
                # Three equal letters are written as two: butikk + kjede = butikkjede.
                part = self._modifier(piece + key[end], vouched)
            # Almost anything can be cut into several very short words.
            is_shredded = front[1] and not vouched and min(len(piece), start - origin) <= _SHORTEST_PART
            if part and len(front[1]) < _MOST_MODIFIERS and not is_shredded:
                splits.append((front[0] + part[0], (*front[1], *part[1])))
        known[end] = min(splits, key=lambda split: split[0], default=None)
        return known[end]

    def _as_modifier(self, piece: str, vouched: bool) -> _Split | None:
        splits: list[_Split] = [(3.5, (Analysis(piece, "X"),))] if vouched else []
        if not vouched and len(piece) < _SHORT_PART and piece in self._grammar.function_words:
            # A prefix makes a word with a meaning of its own: förvåning has nothing to do with våning.
            return None
        for order, (link, replacement) in enumerate(self._grammar.compound_links or [("", "")]):
            if piece.endswith(link) and len(stem := piece.removesuffix(link)) >= _SHORTEST_PART:
                for lemma, pos, how in self._lexicon.matches(stem + replacement):
                    part = Analysis(lemma, pos or "NOUN")
                    # A stem of two letters with a letter added is no evidence at all.
                    is_firm = vouched or (
                        self._is_likely(part) and (len(stem) > _SHORTEST_PART or not replacement)
                    )
                    # A verb of two letters is nearly always a prefix: berusa has nothing to do with be.
                    is_firm = is_firm and (vouched or pos != "VERB" or len(lemma) > _SHORTEST_PART)
                    # A common word's irregular plural can be a first part too: Gästeblock, småfrekk.
                    is_plural = (
                        how == "form" and not link and pos in ("NOUN", "ADJ") and self._is_in_starter(part)
                    )
                    if (how == "lemma" or is_plural) and pos in _FIRST_PART_COSTS and is_firm:
                        cost = self._cost(part, len(stem)) + _FIRST_PART_COSTS[pos] + min(0.1 * order, 0.3)
                        splits.append((cost + _PLURAL_COST * is_plural, (part,)))
        return min(splits, key=lambda split: split[0], default=None)
