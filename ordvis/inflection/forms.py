"""The form model, which reads a word's features from its spelling, its lemma and its neighbours."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ordvis.inflection.weights import Labels, Weights, read_weights
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.grammar import grammar_of
from ordvis.nlp.segmentation import Span

# The lemma is used only for these classes, because treebanks and dictionaries disagree about the lemmas of
# the others.
_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
# Stands for punctuation, and for what lies beyond the sentence.
BREAK = "|"
_REACH = 4


class Form(NamedTuple):
    """A word in its sentence. Spellings are in lower case, and the nearest neighbour comes first."""

    spelling: str
    lemma: str
    pos: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    # A noun's gender as UD writes it, where the dictionary gives one.
    gender: str = ""


def form_at(text: str, spans: Sequence[Span], at: int, lemma: str, pos: str) -> Form:
    """``spans`` are the words of one sentence."""

    def side(step: int) -> Iterator[str]:
        for other in range(at + step, at + step * (_REACH + 1), step):
            if not 0 <= other < len(spans):
                break
            left, right = sorted((spans[other - step], spans[other]))
            if text[left.end : right.start].strip():
                break
            yield fold(text[slice(*spans[other])]).replace("’", "'")
        yield from (BREAK, BREAK)

    return Form(fold(text[slice(*spans[at])]), fold(lemma), pos, tuple(side(-1)), tuple(side(1)))


def _without_accents(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)


def _edit_cues(form: Form) -> Iterator[str]:
    """Cues that describe how the spelling differs from the lemma.

    An added umlaut or accent does not end the stem that the two share.
    """
    spelling, lemma = form.spelling, form.lemma
    kept = Prefix.similarity(_without_accents(spelling), _without_accents(lemma))
    is_same, is_marked = spelling == lemma, spelling[:kept] != lemma[:kept]
    edit = f"{lemma[kept:]}>{spelling[kept:]}{'*' * is_marked}"
    cut = min(3, len(lemma) - kept)
    yield from (f"edit {edit}", f"edit {edit} {form.gender}", f"same {is_same}", f"marked {is_marked}")
    yield from (f"cut {cut}", f"cut {cut} {spelling[-1:]}", f"cut {cut} {spelling[-2:]}")
    yield from (f"ends {lemma[-2:]} {spelling[-2:]}", f"ends {lemma[-2:]} {spelling[-3:]}")
    yield from (f"same {is_same} {form.before[0]}", f"edit {edit} {form.before[0]}")
    yield f"lemma {lemma}"
    if spelling[:2] != lemma[:2]:
        yield f"starts {spelling[:2]}"


def cues_of(form: Form) -> list[str]:
    spelling, before, after = form.spelling, form.before, form.after
    pos = "VERB" if form.pos == "AUX" else form.pos
    cues = [
        form.pos,
        "",
        f"word {spelling}",
        *(f"suffix {spelling[-length:]}" for length in range(1, min(5, len(spelling)))),
        *(f"-1 {before[0]}", f"-2 {before[1]}", f"+1 {after[0]}", f"-1 ..{before[0][-2:]}"),
        *(f"+1 ..{after[0][-2:]}", f"+1 ..{after[0][-1:]}", f"-1 {before[0]} {spelling[-1:]}"),
        *(f"near {word}" for word in before),
        *(_edit_cues(form) if pos in _OPEN_CLASSES else [f"word {spelling} {before[0]}"]),
    ]
    if form.gender:
        cues += [f"gender {form.gender}", *(f"gender {form.gender} {word}" for word in before[:2])]
    return list(dict.fromkeys(f"{pos} {cue}" for cue in cues))


@cache
def shipped_form_model(language: str) -> Weights | None:
    return read_weights(language.partition("-")[0]) or read_weights(grammar_of(language).tagged_like)


def form_scores(model: Weights, form: Form) -> Labels:
    return model.log_probabilities_of(cues_of(form))
