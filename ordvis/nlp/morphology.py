"""Everything that a spelling could be, before its context is looked at."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from sys import intern
from typing import NamedTuple

from ordvis.lexicon.lookup import LemmaMatch, Lexicon
from ordvis.lexicon.model import CLOSED_CLASSES, CONTENT_CLASSES
from ordvis.lexicon.spelling import clean, fold
from ordvis.nlp.compounds import CompoundSplitter
from ordvis.nlp.lang import Language
from ordvis.nlp.segmentation import LINE_END_HYPHEN
from ordvis.nlp.tokens import Analysis
from ordvis.util import caches

_BY_RULE = frozenset({"rule", "derived"})


@lru_cache(2_000)
def _attest(cues: tuple[str, ...]) -> bool:
    return any(cue in ("lemma", "form") or cue.startswith("main") for cue in cues)


@lru_cache(4_000)
def _shared(cues: tuple[str, ...]) -> tuple[str, ...]:
    """Intern the cues, so that all analyses with the same cues share one copy."""
    return cues


class PossibleAnalysis(NamedTuple):
    lemma: str
    pos: str
    # The reasons why this analysis is possible. The tagger has learned a weight for each.
    cues: tuple[str, ...]
    parts: tuple[Analysis, ...] = ()

    @property
    def is_attested(self) -> bool:
        """Whether a dictionary says that the spelling is this word."""
        return _attest(self.cues)

    @property
    def is_listed(self) -> bool:
        """Whether a dictionary has the word, and it or simplemma says that the spelling is a form of it."""
        return self.is_attested or "guess" in self.cues

    @property
    def is_by_rule(self) -> bool:
        return not _BY_RULE.isdisjoint(self.cues)


class Morphology:
    """``per_million`` gives a translation's frequency, which stands in for that of the word."""

    def __init__(self, lexicon: Lexicon, language: Language, per_million: Callable[[str], float]) -> None:
        self.lexicon = lexicon
        self.language = language
        self.grammar = language.grammar
        self._lemmatiser = language.lemmatiser
        self._per_million = per_million
        self.of = caches.SPELLINGS.around(self._of)
        self.commonness = caches.COMMONNESS.around(self._commonness)
        self._guesses = caches.GUESSES.around(self._guessed)
        self._facts = caches.LEMMA_FACTS.around(self._facts_about)
        self._heads = caches.COMPOUND_HEADS.around(self._as_head)
        self._splitter = CompoundSplitter(lexicon, self.grammar, self.commonness)

    def spelling(self, typed: str) -> str:
        """The clean spelling, with a line-end hyphen kept only where it belongs to the word."""
        if "\n" not in typed:
            return clean(typed)
        joined, hyphenated = (clean(LINE_END_HYPHEN.sub(hyphen, typed)) for hyphen in ("", "-"))
        if self.is_listed(joined):
            return joined
        changes_case = not typed.isupper() and not LINE_END_HYPHEN.split(typed)[-1][:1].islower()
        return hyphenated if changes_case or self.is_listed(hyphenated) else joined

    def is_listed(self, word: str) -> bool:
        return next(self._listed(word), None) is not None

    def is_one_word(self, word: str) -> bool:
        """Whether a spelling that ends in a pronoun stays whole, as rendez-vous does and est-il does not."""
        return any(match.pos not in ("VERB", "X") for match in self._listed(word))

    def is_common(self, lemma: str, pos: str) -> bool:
        """With no starter to compare it with, every word counts as common."""
        return self.commonness(lemma, pos) > 0 or not self.lexicon.starter

    def _commonness(self, lemma: str, pos: str) -> int:
        word = self.lexicon.word(lemma, pos)
        frequency = max(self._per_million(t.text) for t in word.translations[:2]) if word else 0.0
        return min(4, round(math.log10(1 + frequency)))

    def _of(self, word: str) -> tuple[PossibleAnalysis, ...]:
        if not any(map(str.isalpha, word)):
            return (PossibleAnalysis(word, "NUM", ("digits",)),)
        options = self._of_best_spelling(word)
        is_firm = any(not option.is_by_rule for option in options)
        guess = self._lemmatiser.guess(word)
        if not is_firm:
            options += self._compounds(word, guess)
        options += self._unlisted(word, guess, options, is_firm)
        if word[0].isupper() and not any(option[:2] == (word, "PROPN") for option in options):
            known = "known" if is_firm or self._lemmatiser.is_known(word.lower()) else "new"
            options.append(PossibleAnalysis(word, "PROPN", ("name", f"name-{known}")))
        return tuple([PossibleAnalysis(o.lemma, intern(o.pos), _shared(o.cues), o.parts) for o in options])

    def _of_best_spelling(self, word: str) -> list[PossibleAnalysis]:
        """The analyses of the first spelling that is a headword or is in the starter dictionary.

        If there is none, those of the first spelling that is found at all.
        """
        found: list[PossibleAnalysis] = []
        for spelling in self.language.spellings(word):
            options = self._from_dictionary(spelling)
            if any("lemma" in o.cues or ("starter" in o.cues and o.is_listed) for o in options):
                return options
            if not any(self.lexicon.word(option.lemma, option.pos) for option in found):
                found = options or found
        return found

    def _listed(self, word: str) -> Iterator[LemmaMatch]:
        key = word.lower()
        yield from self.lexicon.matches(self.grammar.elisions.get(key, key))
        for guess in self._guesses(word):
            for lemma, pos, how in self.lexicon.matches(guess):
                # A starter lists the forms of its function words: waren is no form of the possessive sein.
                if how == "lemma" and not (self.lexicon.starter and pos in ("DET", "PRON", "ADP")):
                    yield LemmaMatch(lemma, pos, "guess")

    def _guessed(self, word: str) -> list[str]:
        spellings = dict.fromkeys([word, word.lower(), word.capitalize() if word.isupper() else word])
        # simplemma's rules for unlisted hyphenated words drop the first part or the hyphen.
        usable = (s for s in spellings if "-" not in s or self._lemmatiser.is_known(s))
        return [fold(self._lemmatiser.guess(spelling)) for spelling in usable]

    def _headwords(self, key: str) -> list[LemmaMatch]:
        return [match for match in self.lexicon.matches(key) if match.how == "lemma"]

    def _derived(self, word: str) -> Iterator[LemmaMatch]:
        """Lemmas reached by a regular ending or by taking off attached pronouns."""
        for key in dict.fromkeys([word.lower(), *self._guesses(word)]):
            for stem, pos, kind in self.language.lemmas_by_rule(key):
                for lemma, tag, how in self.lexicon.matches(stem):
                    if (
                        how == "lemma"
                        and tag in (pos, "")
                        and not (kind == "rule" and self._is_cut(word, key, pos))
                    ):
                        yield LemmaMatch(lemma, pos, kind)
        for host in self.language.without_clitics(word.lower()):
            yield from (match._replace(how="clitic") for match in self._listed(host) if match.pos == "VERB")

    def _is_cut(self, word: str, key: str, pos: str) -> bool:
        """Whether an ending would come off a word that is a lemma itself, as Mal would off Maler."""
        if key != word.lower():
            # The key is simplemma's lemma.
            return pos == "NOUN"
        if any(match.pos == pos for match in self._headwords(key)):
            return True
        is_lemma = self._lemmatiser.is_known(word) and self._lemmatiser.guess(word) == word
        return pos == "NOUN" and is_lemma and self.grammar.capitalises_nouns

    def _reasons(self, word: str) -> dict[tuple[str, str], list[str]]:
        """By lemma and part of speech: why the dictionaries or the grammar allow that analysis."""
        key = self.grammar.elisions.get(word.lower(), word.lower())
        reasons: dict[tuple[str, str], list[str]] = {}
        for lemma, pos, how in self._listed(word):
            for tag in [pos] if pos else self._possible_classes(word, lemma):
                reasons.setdefault((lemma, tag), []).append(how)
        for lemma, pos, how in self._derived(word):
            if reasons.setdefault((lemma, pos), [how]) in (["guess"], ["pooled"], ["pooled", "guess"]):
                reasons[lemma, pos].append("regular")
        listed = self.lexicon.starter.matches(key) if self.lexicon.starter else ()
        # If the starter lists the spelling as a lemma, no ending is removed from it: música is not a form of
        # músico.
        settled = {match.pos for match in listed if match.how == "lemma"} - {"VERB"}
        reasons = {
            found: hows for found, hows in reasons.items() if found[1] not in settled or _attest(tuple(hows))
        }
        closed = [match[:2] for match in listed if match.pos in CLOSED_CLASSES]
        if closed:
            # The starter has every form of a function word. Other sources file ihm under er.
            reasons = {
                (lemma, pos): hows
                for (lemma, pos), hows in reasons.items()
                if (lemma, pos) in closed
                or not (pos in CLOSED_CLASSES or (hows == ["guess"] and pos != "VERB"))
            }
        for lemma, pos in list(reasons):
            if pos == "VERB" and lemma in self.grammar.auxiliaries:
                reasons[lemma, "AUX"] = list(reasons[lemma, pos])
        for pos in dict.fromkeys([*self.grammar.function_words.get(key, ()), *(pos for _, pos in closed)]):
            known = [lemma for lemma, tag in reasons if tag == pos] or [lemma for lemma, _ in closed[:1]]
            lemma = key if self._headwords(key) else fold(self._lemmatiser.guess(key))
            for own in known or [lemma]:
                reasons.setdefault((own, pos), []).append("closed")
        return reasons

    def _possible_classes(self, word: str, lemma: str) -> tuple[str, ...]:
        """The word classes to consider for a lemma whose dictionary gives none."""
        is_noun = self.grammar.capitalises_nouns and word[0].isupper() and lemma[0].isupper()
        return ("NOUN",) if is_noun else CONTENT_CLASSES

    def _from_dictionary(self, word: str) -> list[PossibleAnalysis]:
        options = [
            PossibleAnalysis(lemma, pos, (*dict.fromkeys(hows), *self._describe(word, lemma, pos)))
            for (lemma, pos), hows in self._reasons(word).items()
        ]
        if not any("starter" in option.cues and option.is_listed for option in options):
            return options
        return [o if "starter" in o.cues else o._replace(cues=(*o.cues, "beside-starter")) for o in options]

    def _describe(self, word: str, lemma: str, pos: str) -> Iterator[str]:
        yield "same" if word.lower() == lemma.lower() else "inflected"
        if not word.lower().startswith(lemma[:-1].lower()):
            yield "stem-changed"
        if word[0].islower() and lemma[0].isupper():
            yield "lacks-capital"
        yield from self._facts(lemma, pos)
        if self.lexicon.classes(lemma) == [""] and len(self._possible_classes(word, lemma)) > 1:
            yield "no-class"
        if word.lower() in self.grammar.function_words:
            yield "function-word"

    def _facts_about(self, lemma: str, pos: str) -> tuple[str, ...]:
        if not (entry := self.lexicon.word(lemma, pos)):
            return ()
        first = entry.translations[0].places[0].source
        is_in_starter = self.lexicon.starter and self.lexicon.starter.word(lemma, pos)
        return (
            *(["starter"] if is_in_starter else []),
            *(["rare"] if all(sense.is_rare for sense in entry.senses) else []),
            intern(f"common{self.commonness(lemma, pos)}"),
            intern(f"size{min(4, len(entry.translations).bit_length())}"),
            intern(f"class{min(2, [*self.lexicon.classes(lemma), entry.pos].index(entry.pos))}"),
            "induced" if first.induced else "top" if first == self.lexicon.sources[0] else "lower",
        )

    def _as_head(self, is_capitalised: bool, head: str) -> list[Analysis]:
        """The analyses of a compound's last part."""
        if head in self.grammar.function_words:
            return []
        reasons = self._reasons(head.capitalize() if is_capitalised else head)
        firm = [word for word, hows in reasons.items() if _BY_RULE.isdisjoint(hows) and "clitic" not in hows]
        return [Analysis(*word) for word in firm or list(reasons)[: len(head) // 5]]

    def _compounds(self, word: str, guess: str) -> list[PossibleAnalysis]:
        options = []
        for cut, parts in self._splitter.split(word.lower(), partial(self._heads, word[0].isupper())):
            front, head = word[:cut], parts[-1]
            if front.endswith("-"):
                lemma = front + head.lemma
            else:
                lemma = (front + head.lemma).lower()
                lemma = lemma.capitalize() if head.lemma[0].isupper() else lemma
            if self._lemmatiser.is_known(word) and not fold(guess).endswith(
                (head.lemma.lower(), word[cut:].lower())
            ):
                # simplemma knows the word as a form of something else: instrumenter is not instru and menter.
                continue
            # An unlisted part that was accepted because of its hyphen is shown as it was typed.
            typed = {piece.lower(): piece for piece in front.split("-")}
            parts = tuple(Analysis(typed.get(p.lemma, p.lemma), "X") if p.pos == "X" else p for p in parts)
            cues = [
                "compound",
                f"compound{len(parts)}-{min(5, *(len(part.lemma) for part in parts))}",
                f"head-common{self.commonness(head.lemma, head.pos)}",
                "compound-guess" if fold(guess) == lemma.lower() else "compound-other",
                "compound-same" if word.lower() == lemma.lower() else "compound-inflected",
            ]
            options.append(PossibleAnalysis(lemma, head.pos, tuple(cues), parts))
        return options

    def _unlisted(
        self, word: str, guess: str, others: list[PossibleAnalysis], is_firm: bool
    ) -> list[PossibleAnalysis]:
        """Analyses with simplemma's lemma, where no dictionary has that lemma."""
        known = self._lemmatiser.is_known(word)
        if any(option.lemma.lower() == guess.lower() for option in others) or (is_firm and not known):
            return []
        lemma = guess if known or "-" not in word else word
        cues = ("unlisted", f"unlisted-{known:d}{is_firm:d}{bool(others):d}{lemma.lower() == word.lower():d}")
        lemmas = dict.fromkeys(CONTENT_CLASSES, lemma.lower()) | {
            "VERB": self.grammar.verb_lemma(lemma.lower())
        }
        if self.grammar.capitalises_nouns:
            lemmas = {"NOUN": lemma} if known and lemma[0].isupper() else lemmas | {"NOUN": lemma}
        listed = {option[:2] for option in others}
        return [
            PossibleAnalysis(lemma, pos, cues) for pos, lemma in lemmas.items() if (lemma, pos) not in listed
        ]
