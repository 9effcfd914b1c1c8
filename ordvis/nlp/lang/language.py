"""The base class of languages, which finds sentences, words, and the lemmas that a word may have."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path

import regex

from ordvis.lexicon.spelling import clean
from ordvis.nlp.lang.grammar import grammar_of
from ordvis.nlp.lang.lemmatiser import Lemmatiser
from ordvis.nlp.segmentation import LINE_END_HYPHEN, Span, sentence_spans, word_spans
from ordvis.util import caches

_MOST_CLITICS = 3
_LONGEST_PAGE = 4_000
_UP_TO_APOSTROPHE = regex.compile(r"[^'’´ʼ]+['’´ʼ](?=\p{L})")
_BETWEEN_HYPHENS = regex.compile(r"[^-‐‑\s]+")


class Language:
    """A language as its grammar file describes it. A language that needs code overrides these methods."""

    # Whether its tagger finds the words of an unspaced text. Otherwise each character is a word.
    joins_characters = False
    # Whether the script does not show pronunciation, so that a reader may want it printed above the words.
    has_readings = False

    def __init__(self, code: str, trie: Path | None = None) -> None:
        self.code = code
        self.grammar = grammar_of(code)
        self.lemmatiser = Lemmatiser(code, self.grammar.function_words, trie)
        self._rules = caches.ENDING_RULES.around(self._rules_for)
        self._sentences = caches.SENTENCE_SPANS.around(self._all_sentences)

    def sentences(self, text: str) -> Iterator[Span]:
        """Every click on a page needs the page's sentences, so those of a short text are cached."""
        return iter(self._sentences(text)) if len(text) <= _LONGEST_PAGE else sentence_spans(text, self.code)

    def _all_sentences(self, text: str) -> tuple[Span, ...]:
        return tuple(sentence_spans(text, self.code))

    def words(self, sentence: str, is_listed: Callable[[str], bool]) -> list[Span]:
        """The spans of the sentence's words. ``is_listed`` says whether the dictionaries have a spelling."""
        spans: list[Span] = []
        for span in word_spans(sentence):
            is_plain = sentence[span.start : span.end].isalpha()
            spans += [span] if is_plain else self._split(sentence, span, is_listed)
        return spans

    def _split(self, sentence: str, span: Span, is_listed: Callable[[str], bool]) -> Iterator[Span]:
        """Separate elided words (l'eau) and hyphenated function words (dit-il) from their hosts."""
        start, end = span
        while self.grammar.elisions and (elided := _UP_TO_APOSTROPHE.match(sentence, start, end)):
            if clean(elided[0]).lower() not in self.grammar.elisions:
                break
            yield Span(start, elided.end())
            start = elided.end()
        typed = sentence[start:end]
        pieces = list(_BETWEEN_HYPHENS.finditer(sentence, start, end))
        classes = [self.grammar.function_words.get(piece[0].lower(), ()) for piece in pieces[1:]]
        # A hyphen at the end of a line usually wraps one word, even before a pronoun such as "den". It
        # separates two words only before a conjunction, as in "Kranken-\nund Pflegekasse".
        separable = {"CCONJ"} if LINE_END_HYPHEN.search(typed) else {"PRON"}
        if classes and separable & set(classes[-1]) and not is_listed(typed):
            yield from (Span(*piece.span()) for piece in pieces)
        else:
            yield Span(start, end)

    def spellings(self, word: str) -> Iterator[str]:
        """The ways in which a dictionary may write the word. The first that is found counts."""
        yield word
        fitting = [(old, new) for old, new in self.grammar.respellings if old in word]
        yield from (word.replace(old, new) for old, new in fitting)
        if len(fitting) > 1:
            yield reduce(lambda respelt, rule: respelt.replace(*rule), fitting, word)

    def reading(self, spelling: str, lemma: str, pronunciation: str) -> str:
        """How this form of the lemma is read, given the lemma's pronunciation; "" if that is not known."""
        return pronunciation

    def lemmas_by_rule(self, key: str) -> Iterator[tuple[str, str, str]]:
        """The lemma and word class that each fitting rule would give, and its kind: "rule" or "derived"."""
        for pos, ending, replacement, kind in self._rules(key[-2:]):
            if key.endswith(ending) and len(key) > len(ending) + 1:
                yield key.removesuffix(ending) + replacement, pos, kind

    def _rules_for(self, last_letters: str) -> list[tuple[str, str, str, str]]:
        """The word class, ending, replacement and kind of the rules that may fit a word with this end."""
        tables = {"rule": self.grammar.endings, "derived": self.grammar.derivations}
        rules = ((pos, *rule, kind) for kind, table in tables.items() for pos in table for rule in table[pos])
        return [rule for rule in rules if last_letters.endswith(rule[1][-len(last_letters) :])]

    def without_clitics(self, key: str) -> Iterator[str]:
        """The verb forms that may be left when attached pronouns are taken off."""
        stems, clitics = [key], self.grammar.clitics
        for _ in range(_MOST_CLITICS if clitics else 0):
            stems = [stem.removesuffix(end) for stem in stems for end in clitics if stem[3:].endswith(end)]
            for stem in stems:
                bare = unicodedata.normalize("NFC", unicodedata.normalize("NFD", stem).replace("\u0301", ""))
                # Italian infinitives lose their last vowel before a pronoun.
                yield from (stem, bare, *([bare + "e"] if bare.endswith("r") else []))
