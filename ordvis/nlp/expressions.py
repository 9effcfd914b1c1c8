"""Finding the words of a sentence that share one dictionary entry."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import Word
from ordvis.nlp.lang.grammar import Grammar
from ordvis.nlp.segmentation import UNSPACED
from ordvis.nlp.tokens import AnalysedToken, Analysis, Unit

_LONGEST_PHRASE = 7
_LONGEST_GAP = 3
# A verb and a preposition may be an idiom or just neighbours, so ranking gets both to choose from.
_DOUBTFUL = 0.3
_UNLIKELY = 0.08
_LIKELY, _POSSIBLE = 0.15, 0.02
_VERBS = ("VERB", "AUX")
_GAP_FILLERS = ("PRON", "ADV", "PART", "PROPN", "NOUN", "DET")

_Match = tuple[Analysis, list[int]]


def with_units(
    sentence: str, tokens: Sequence[AnalysedToken], lexicon: Lexicon, grammar: Grammar
) -> list[AnalysedToken]:
    """The tokens, each with the unit that it belongs to, if any.

    Where units overlap, the likelier one wins, and then the longer one.
    """
    marked = list(tokens)
    matches = _Finder(sentence, tokens, lexicon, grammar).matches()
    for analysis, members in sorted(matches, key=lambda match: (-match[0].weight, -len(match[1]))):
        if not any(marked[at].unit for at in members):
            unit = Unit(replace(analysis, is_expression=True), tuple(tokens[at].span for at in members))
            for at in members:
                marked[at] = replace(marked[at], unit=unit)
    return marked


def _starts_one_of(text: str, ordered: Sequence[str]) -> bool:
    at = bisect_left(ordered, text)
    return at < len(ordered) and ordered[at].startswith(text)


def _is_form_of_phrase(form: str, lemma: str) -> bool:
    """Tables of inflection also hold auxiliaries, such as "har været", and phrases of like meaning."""
    shares_a_word = not {word[:3] for word in form.split()}.isdisjoint(w[:3] for w in lemma.lower().split())
    return " " in lemma and shares_a_word and form[0] == fold(lemma)[0]


class _Finder:
    def __init__(
        self, sentence: str, tokens: Sequence[AnalysedToken], lexicon: Lexicon, grammar: Grammar
    ) -> None:
        self._tokens = tokens
        self._lexicon = lexicon
        self._grammar = grammar
        self._keys = [fold(sentence[slice(*token.span)]) for token in tokens]
        self._has_capital = [sentence[token.span.start].isupper() for token in tokens]
        ends = [token.span.end for token in tokens]
        starts = [*(token.span.start for token in tokens[1:]), None]
        # What follows each word: "" or " " if the next word comes right after it, else punctuation.
        gaps = [sentence[end:start] for end, start in zip(ends, starts, strict=False)]
        self._gaps = [*(" " if gap.isspace() else gap.strip() for gap in gaps[:-1]), "."]

    def matches(self) -> Iterator[_Match]:
        for at in range(len(self._tokens)):
            yield from self._phrases(at)
            if self._grammar.particles_are_prefixes:
                yield from self._split_verb(at)
            else:
                yield from self._verb_with_gap(at)

    def _pos(self, at: int) -> str:
        return self._tokens[at].analyses[0].pos

    def _lemmas(self, at: int, classes: Sequence[str]) -> list[str]:
        """The word's lemmas in these classes, if it is likely enough to belong to one of them.

        An expression may then match any of these lemmas.
        """
        own = [analysis for analysis in self._tokens[at].analyses if analysis.pos in classes]
        if sum(analysis.weight for analysis in own) < _LIKELY:
            return []
        return list(dict.fromkeys(a.lemma.lower() for a in own if a.weight >= _POSSIBLE))

    def _joins(self, at: int) -> bool:
        return self._gaps[at] in ("", " ")

    def _entry(self, key: str, classes: Sequence[str] = ()) -> Analysis | None:
        matches = (
            match for match in self._lexicon.matches(key) if not classes or match.pos in (*classes, "")
        )
        # A form such as "har kastet" is listed under a single word, and is no unit.
        whole = (match for match in matches if match.how == "lemma" or _is_form_of_phrase(key, match.lemma))
        return next((Analysis(match.lemma, match.pos or (classes or "X")[0]) for match in whole), None)

    def _spellings(self, at: int, verb: int) -> list[str]:
        """The word, and the dictionary's reflexive pronoun if it refers back to the verb's subject."""
        key = self._keys[at]
        subjects = [subject for subject, pronoun in self._grammar.reflexives if pronoun == key]
        is_reflexive = subjects and not set(subjects).isdisjoint(self._keys[max(0, verb - _LONGEST_GAP) : at])
        return [key, self._grammar.reflexive] if is_reflexive else [key]

    def _continuations(
        self, text: str, at: int, verb: int, known: Sequence[str]
    ) -> Iterator[tuple[str, int]]:
        """The listed phrases that go on from ``text`` with the words from ``at``, and their last words."""
        texts = [text]
        for last in range(at, min(at + _LONGEST_PHRASE - 1, len(self._tokens))):
            spellings = self._spellings(last, verb)
            # A noun that ends a phrase is inflected in «kvite bjørnar», but «i landet» is not «i land».
            may_inflect = last == verb + 1 and self._pos(verb) in ("ADJ", "NOUN")
            for ending in spellings + (self._lemmas(last, ["NOUN"]) if may_inflect else []):
                yield from [(text + ending, last) for text in texts if text + ending in known]
            texts = [text + word + self._gaps[last] for text in texts for word in spellings]
            if not (self._joins(last) and any(map(_starts_one_of, texts, repeat(known)))):
                return

    def _phrases(self, at: int) -> Iterator[_Match]:
        if not (self._gaps[at] == " " or (self._gaps[at] == "" and self._is_bound(at))):
            return
        verbs = self._lemmas(at, _VERBS)
        for head in dict.fromkeys([self._keys[at], *verbs, *self._lemmas(at, ["NOUN"])]):
            start = head + self._gaps[at]
            if not (known := self._lexicon.keys_from(start)):
                continue
            for key, last in self._continuations(start, at + 1, at, known):
                classes = () if head == self._keys[at] else _VERBS if head in verbs else ("NOUN",)
                if (analysis := self._entry(key, classes)) and (verbs or analysis.pos != "VERB"):
                    yield from self._weighed(analysis, list(range(at, last + 1)))

    def _is_bound(self, at: int) -> bool:
        return self._keys[at].endswith("'") or bool(UNSPACED.match(self._keys[at]))

    def _weighed(self, analysis: Analysis, members: list[int]) -> Iterator[_Match]:
        """Yield the match with its weight. A name matches only with its capitals: el niño is not El Niño."""
        word = self._lexicon.word(analysis.lemma, analysis.pos)
        lacks_capital = analysis.lemma[0].isupper() and not (
            self._has_capital[members[0]] and self._has_capital[members[-1]]
        )
        if word and not (lacks_capital and analysis.pos == "PROPN"):
            yield replace(analysis, weight=self._weight(word, members)), members

    def _weight(self, word: Word, members: list[int]) -> float:
        """How likely it is that these words are the expression.

        Full dictionaries list many phrases whose words mostly occur together by chance.
        """
        source, last = word.translations[0].sources[0], members[-1]
        if source.induced or word.senses[0].is_rare:
            return _UNLIKELY
        function_words = self._grammar.function_words.keys() - self._grammar.particles
        content = [at for at in members if self._keys[at] not in function_words]
        if " " not in word.lemma and "'" not in word.lemma:
            return 1.0
        if len(content) > 1 and self._is_transparent(word, content):
            return _DOUBTFUL
        if word.pos == "PROPN":
            return 1.0 if members[0] > 0 or members[0] in content else _DOUBTFUL
        classes = self._grammar.function_words.get(self._keys[last], ())
        leans_right = (
            len(members) == 2
            and self._keys[last] not in self._grammar.particles
            and self._joins(last)
            and {"ADP", "DET"} & set(classes)
        )
        if source.model_written:
            return _DOUBTFUL if leans_right and word.pos == "VERB" else 1.0
        if self._lexicon.starter and source != self._lexicon.sources[0]:
            # The starter has the common expressions, so only a long one is beyond doubt.
            if leans_right or not content or word.pos in ("X", "INTJ") or self._is_modified(last):
                return _UNLIKELY
            return 1.0 if len(content) > 1 and len(members) > 2 else _DOUBTFUL
        return _DOUBTFUL if len(content) < 2 and (leans_right or self._is_modified(last)) else 1.0

    def _is_modified(self, last: int) -> bool:
        """Whether the last word begins a longer phrase of its own, as in «en estado crítico»."""
        is_nominal = self._pos(last) in ("NOUN", "ADJ", "DET")
        return is_nominal and self._joins(last) and self._pos(last + 1) in ("ADJ", "NOUN")

    def _is_transparent(self, word: Word, content: list[int]) -> bool:
        """Whether the phrase is translated word for word. A learner then wants the words one by one."""
        translated = word.translations[0].text.lower().split()
        owns = (self._lexicon.word(a.lemma, a.pos) for at in content for a in self._tokens[at].analyses[:1])
        return word.pos != "VERB" and all(
            own and any(translation.text.lower() in translated for translation in own.translations[:3])
            for own in owns
        )

    def _verb_with_gap(self, at: int) -> Iterator[_Match]:
        """«Då fann ho det ut»: a subject, a pronoun or an adverb may stand before the particle."""
        for verb in self._lemmas(at, _VERBS):
            known = self._lexicon.keys_from(verb + " ")
            for first in range(at + 2, min(at + 2 + _LONGEST_GAP, len(self._tokens))):
                if not (
                    self._joins(first - 2) and self._joins(first - 1) and self._pos(first - 1) in _GAP_FILLERS
                ):
                    break
                # A preposition that ends its clause has no object, and is a particle: «la han til».
                is_stranded = not self._joins(first) and "ADP" in self._grammar.function_words.get(
                    self._keys[first], ()
                )
                particles = {self._grammar.reflexive, *self._grammar.particles}
                if not (is_stranded or particles & set(self._spellings(first, at))):
                    continue
                for key, last in self._continuations(verb + " ", first, at, known):
                    # «laga det av tre»: after a noun or before one, a particle may be a preposition.
                    is_preposition = (
                        self._pos(last) == "ADP" and self._joins(last) and self._pos(first - 1) == "NOUN"
                    )
                    if not is_preposition and (analysis := self._entry(key, _VERBS)):
                        yield from self._weighed(analysis, [at, *range(first, last + 1)])

    def _split_verb(self, at: int) -> Iterator[_Match]:
        """«Sie ruft ihn an»: a particle that ends its clause belongs to a verb before it."""
        if self._keys[at] not in self._grammar.particles:
            return
        follower = self._grammar.function_words.get(self._keys[at + 1], ()) if self._joins(at) else ("CCONJ",)
        # Dutch «op te lossen» is oplossen.
        has_marker = self._joins(at) and self._keys[at + 1] == self._grammar.infinitive_marker
        joined = self._keys[at] + self._keys[at + 2] if has_marker and self._joins(at + 1) else ""
        if joined and (infinitive := self._entry(joined, _VERBS)):
            yield infinitive, [at, at + 2]
            return
        if not ({"CCONJ", "SCONJ"} & set(follower) or (follower == ("ADP",) and self._pos(at) != "ADP")):
            return
        in_own_clause, enclosed = True, []
        for verb in reversed(range(at)):
            in_own_clause &= self._gaps[verb] not in (",", ";", ":")
            lemmas = self._lemmas(verb, _VERBS)
            found = next(
                filter(None, (self._entry(self._keys[at] + lemma, _VERBS) for lemma in lemmas)), None
            )
            if self._gaps[verb] == "," and verb > 1:
                # This verb ends an inserted clause, which the main verb may stand before.
                enclosed += [(found, [verb, at])] if found else []
            elif found:
                yield found, [verb, at]
                return
            elif in_own_clause and self._pos(verb) in _VERBS:
                return
        yield from enclosed[:1]
