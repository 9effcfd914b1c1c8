"""CoNLL-U as terms and dependency arcs.

The rows are split here because the conllu library, which parses every column, is too slow for a corpus.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ordvis import limits
from ordvis.corpus.terms import END, TOKEN, Term, term_for, terms_in
from ordvis.errors import UserError
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.grammar import grammar_of
from ordvis.nlp.lang.lemmatiser import TERM

_ROW = re.compile(
    r"(\d{1,9})(?:([-.])(\d{1,9}))?\t([^\t]*)\t([^\t]*)\t(?:[^\t]*\t){3}(\d{1,9}|_)\t([^\t]*)\t"
)


class Arc(NamedTuple):
    head: str
    relation: str
    dependent: str


class Sentence(NamedTuple):
    terms: list[Term]
    arcs: list[Arc]
    is_parsed: bool


class _ConlluWord(NamedTuple):
    terms: tuple[Term, ...]
    head: int | None
    relation: str


def sentences(text: str, name: str, language: str) -> Iterator[Sentence]:
    """The sentences of a CoNLL-U text.

    A new sentence starts where the word numbers restart, so missing or doubled empty lines do no harm.
    """
    terms: list[Term] = []
    words: dict[int, _ConlluWord] = {}
    covered = 0
    for line in text.split("\n"):
        if not (line := line.strip(" ")).strip() or line.startswith("#"):
            continue
        if not (row := _ROW.match(line)):
            raise UserError(
                "%(name)s is not CoNLL-U: the row “%(row)s” needs ten columns with tabs between them, and "
                "numbers as ID and HEAD.",
                name=name,
                row=" ".join(line[:60].split()),
            )
        number, kind, last, form, lemma, head, relation = row.groups()
        if kind == ".":
            continue
        if int(number) in words:
            yield _sentence(terms, words)
            terms, words, covered = [], {}, 0
        if kind:
            # N-grams count a multi-word token as it is written (zum), because that is how it appears in a
            # reader's text.
            terms += terms_in(form, language)
            covered = int(last)
            continue
        word = _ConlluWord(_terms(form, lemma, language), None if head == "_" else int(head), relation)
        words[int(number)] = word
        if int(number) > covered:
            terms += word.terms
    if words:
        yield _sentence(terms, words)


@lru_cache(maxsize=100_000)
def _terms(form: str, lemma: str, language: str) -> tuple[Term, ...]:
    function_words = grammar_of(language).function_words
    # Function words keep their form, as they do in plain text.
    if lemma.strip() in ("", "_") or fold(form) in function_words or not TERM.search(form):
        return tuple(terms_in(form, language))
    # Some treebanks give alternatives: "Montag|Montage".
    tokens = TOKEN.findall(fold(lemma.partition("|")[0]))
    terms = (
        Term(token, len(token) > 1 and token not in function_words)
        if TERM.match(token) and len(token) <= limits.WORD_CHARACTERS
        else term_for(token, language)
        for token in tokens
    )
    return tuple(term for term in terms if term.text not in ("", END))


def _sentence(terms: list[Term], words: dict[int, _ConlluWord]) -> Sentence:
    """A preposition becomes part of its noun's relation: obl:on in place of obl and case."""
    names = {number: word.terms[-1].text for number, word in words.items() if word.terms}
    relations = {number: word.relation.strip().lower().partition(":")[0] for number, word in words.items()}
    prepositions = {words[n].head: names[n] for n in reversed(names) if relations[n] == "case"}
    arcs = []
    for number, name in names.items():
        head, relation = words[number].head, relations[number]
        if head in names and relation not in ("case", "punct"):
            collapsed = f"{relation}:{prepositions[number]}" if number in prepositions else relation
            arcs.append(Arc(names[head], collapsed, name))
    return Sentence(terms, arcs, all(word.head is not None for word in words.values()))
