"""Context patterns, with which a dictionary says which neighbours call for a sense.

The German ``als`` has the pattern ``ADJ&*er _`` on its sense "than". dictionaries/README.md describes
the notation.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ordvis.lexicon.model import WORD_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.grammar import Grammar, grammar_of
from ordvis.nlp.tokens import AnalysedToken

_PUNCTUATION = re.compile(r"[,;:.!?()\[\]–—¿¡…]| - ")
_FLAGS = ("Title", "Lemma", "Hyphen", "Question")
_BOUNDARIES = (",", "^", "$")
_WORD = re.compile(r"""(?:"[\w'-]+"|[\w'*#-]+)""")
# The most words that each kind of gap may skip. No gap crosses punctuation.
_GAPS = {"..": 3, "...": 30}


class PatternItem(NamedTuple):
    """A word of a sentence, or a run of punctuation, as a pattern sees it."""

    spelling: str
    # The lemma, the word class, the flags that hold and the spelling, all in one set.
    properties: frozenset[str]


_Test = Callable[[PatternItem], bool]
_START, _BREAK, _END = (PatternItem("", frozenset({",", mark})) for mark in "^,$")


class _Step(NamedTuple):
    """Between ``least`` and ``most`` items in a row that pass the test."""

    test: _Test
    least: int = 1
    most: int = 1
    # Whether it names words, and not just a class of them.
    is_cue: bool = False


class Pattern(NamedTuple):
    own: _Test
    # Both run outwards from the clicked word.
    before: tuple[_Step, ...]
    after: tuple[_Step, ...]
    # When several patterns match, the one that asks for most wins.
    specificity: float
    # Whether it asks anything of the clicked word itself.
    tests_own_word: bool

    def match(self, items: Sequence[PatternItem], at: int) -> list[int] | None:
        """Where the words that the pattern names were found. None if it does not match."""
        if not self.own(items[at]) or (after := _follow(self.after, items, at, 1)) is None:
            return None
        before = _follow(self.before, items, at, -1)
        return None if before is None else before + after


def _follow(
    steps: Sequence[_Step], items: Sequence[PatternItem], at: int, direction: int
) -> list[int] | None:
    if not steps:
        return []
    step, rest = steps[0], steps[1:]
    if step.least == 0 and (found := _follow(rest, items, at, direction)) is not None:
        return found
    for _ in range(step.most):
        at += direction
        if not (0 <= at < len(items) and step.test(items[at])):
            return None
        if (found := _follow(rest, items, at, direction)) is not None:
            return [at, *found] if step.is_cue else found
    return None


@cache
def compiled(written: str, language: str) -> Pattern:
    """Raises ValueError if the pattern is badly written."""
    grammar, elements = grammar_of(language), written.split()
    places = [at for at, element in enumerate(elements) if element.partition("&")[0] == "_"]
    if len(places) != 1:
        raise ValueError(f"The pattern “{written}” needs exactly one _ for the clicked word.")
    steps, weights = zip(*(_step(element, grammar) for element in elements), strict=True)
    [at] = places
    return Pattern(steps[at].test, steps[:at][::-1], steps[at + 1 :], sum(weights), elements[at] != "_")


def _step(element: str, grammar: Grammar) -> tuple[_Step, float]:
    if element in _GAPS:
        return _Step(lambda item: bool(item.spelling), 0, _GAPS[element]), -0.25 * len(element)
    conditions = [_condition(part, grammar) for part in element.removesuffix("?").split("&") if part != "_"]
    tests = [test for test, _ in conditions]
    step = _Step(tests[0] if len(tests) == 1 else lambda item: all(test(item) for test in tests))
    if element.endswith("?"):
        return step._replace(least=0), 0.0
    weights = [weight for _, weight in conditions]
    return step._replace(is_cue=max(weights, default=0) >= 2), sum(weights)


def _condition(written: str, grammar: Grammar) -> tuple[_Test, float]:
    """Alternatives, of which one must hold, or none after "!"."""
    alternatives = written.removeprefix("!").split("/")
    names = list(_without_sets(alternatives, grammar))
    spelt = [name for name in names if name.startswith('"') or "*" in name or "#" in name]
    properties = frozenset(names).difference(spelt)
    wildcards = (re.escape(name.strip('"')).replace(r"\*", ".*").replace(r"\#", r"\d") for name in spelt)
    spellings = re.compile("|".join(wildcards) or "(?!)")

    def holds(item: PatternItem) -> bool:
        return not properties.isdisjoint(item.properties) or bool(spellings.fullmatch(item.spelling))

    if written.startswith("!"):
        return lambda item: not holds(item), 0.5
    return holds, min(map(_weight, alternatives))


def _without_sets(names: Iterable[str], grammar: Grammar) -> Iterable[str]:
    for name in names:
        if name.startswith("@") and name[1:] in grammar.sets:
            yield from _without_sets(grammar.sets[name[1:]], grammar)
        elif name in (*WORD_CLASSES, *_FLAGS, *_BOUNDARIES) or (_WORD.fullmatch(name) and name == fold(name)):
            yield name
        else:
            raise ValueError(f"“{name}” is no lower-case word, word class, flag or set of this language.")


def _weight(name: str) -> float:
    if name in (*WORD_CLASSES, *_FLAGS, *_BOUNDARIES):
        return 1.0
    return 2.0 if name.startswith("@") or "*" in name or "#" in name else 3.0


def items_of(
    text: str, tokens: Sequence[AnalysedToken], end: int, grammar: Grammar
) -> tuple[list[PatternItem], list[int]]:
    """The items of the sentence that ends at ``end``, and where each token stands among them."""
    items, places = [_START], []
    last_question_mark = text.rfind("?", tokens[0].span.start, end)
    for at, token in enumerate(tokens):
        gap = text[tokens[at - 1].span.end : token.span.start] if at else ""
        if _PUNCTUATION.search(gap):
            items.append(_BREAK)
        typed, analysis = text[slice(*token.span)], token.analyses[0]
        spelling = fold(typed)
        holding = (
            typed[0].isupper(),
            spelling == analysis.lemma.lower(),
            gap == "-",
            token.span.end <= last_question_mark,
        )
        properties = {
            spelling,
            grammar.elisions.get(spelling, spelling),
            *(part.lemma.lower() for part in (analysis, *analysis.parts[-1:])),
            analysis.pos,
            "VERB" if analysis.pos == "AUX" else analysis.pos,
            *(flag for flag, holds in zip(_FLAGS, holding, strict=True) if holds),
        }
        places.append(len(items))
        items.append(PatternItem(spelling, frozenset(properties)))
    return [*items, _END], places
