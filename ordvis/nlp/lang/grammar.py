"""What the tagger is told about a language, read from dictionaries/grammar/LANG.toml.

Every key is optional, and a language with no file works through its dictionary alone.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ordvis import paths

_VOWELS = set("aeiouyæøå")


@dataclass(frozen=True)
class Grammar:
    # The language whose learned tagger weights are used for this one.
    tagged_like: str = ""
    # Maps each closed-class word to its UD parts of speech.
    function_words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Lemmas of the verbs that are also auxiliaries.
    auxiliaries: frozenset[str] = frozenset()
    capitalises_nouns: bool = False
    # Pairs of an alternative infinitive ending and the ending that lemmas have, such as "a>e" in Nynorsk.
    infinitives: tuple[tuple[str, str], ...] = ()
    # One-syllable verbs. A compound that ends in one keeps its final vowel, in spite of `infinitives`.
    short_verbs: tuple[str, ...] = ()
    # Maps a part of speech to pairs of an ending and what replaces it in the lemma. The file writes them as
    # "ending>replacement".
    endings: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    # The same for endings that derive a new word, which is translated through its base: Lehrerin through
    # Lehrer.
    derivations: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    # Pairs of letters and their alternative spelling. They are tried on a word that is not found.
    respellings: tuple[tuple[str, str], ...] = ()
    # Maps an elided word to its full form. The file writes "l'>le".
    elisions: dict[str, str] = field(default_factory=dict)
    # Pronouns that attach to the end of a verb.
    clitics: tuple[str, ...] = ()
    # Pairs of the end of a compound's first part and what replaces it in the lemma. If there are none, only
    # hyphenated compounds are split.
    compound_links: tuple[tuple[str, str], ...] = ()
    # Words that make a new verb with the verb before them, even across other words.
    particles: frozenset[str] = frozenset()
    # Whether such a particle ends its clause and is spelt as the lemma's prefix, as in German.
    particles_are_prefixes: bool = False
    # A word that stands between such a particle and its infinitive.
    infinitive_marker: str = ""
    # The reflexive pronoun that dictionaries print, and pairs of a subject and its reflexive for the other
    # persons.
    reflexive: str = ""
    reflexives: tuple[tuple[str, str], ...] = ()
    # Maps "state > next state" to the affixes that make that step. See ordvis/nlp/lang/affixes.py.
    suffixes: dict[str, str] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    # Named lists of words, which context patterns refer to as @name.
    sets: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def verb_lemma(self, infinitive: str) -> str:
        """The form of an infinitive that is used as lemma.

        One-syllable verbs (ta, godta) are left as they are.
        """
        for ending, replacement in self.infinitives:
            stem = infinitive.removesuffix(ending)
            if stem != infinitive and _VOWELS & set(stem) and not infinitive.endswith(self.short_verbs):
                return stem + replacement
        return infinitive


def _words(settings: dict[str, Any], key: str) -> list[str]:
    return str(settings.get(key, "")).split()


def _rules(written: str) -> tuple[tuple[str, str], ...]:
    return tuple(rule.partition(">")[::2] for rule in written.split())


@cache
def grammar_of(language: str) -> Grammar:
    path = paths.DICTIONARIES / "grammar" / f"{language.partition('-')[0]}.toml"
    settings = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    function_words: dict[str, tuple[str, ...]] = {}
    for pos, words in settings.get("function_words", {}).items():
        for word in words.split():
            function_words[word] = (*function_words.get(word, ()), pos)
    elisions = dict(_rules(settings.get("elisions", "")))
    # If a space follows the apostrophe, the token does not include the apostrophe, so elisions are also
    # listed without it.
    bare = {key.removesuffix("'"): full for key, full in elisions.items()}
    return Grammar(
        tagged_like=settings.get("tagged_like", language),
        function_words=function_words,
        auxiliaries=frozenset(_words(settings, "auxiliaries")),
        capitalises_nouns=settings.get("capitalises_nouns", False),
        infinitives=_rules(settings.get("infinitives", "")),
        short_verbs=tuple(_words(settings, "short_verbs")),
        endings={pos: _rules(written) for pos, written in settings.get("endings", {}).items()},
        derivations={pos: _rules(written) for pos, written in settings.get("derivations", {}).items()},
        respellings=_rules(settings.get("respellings", "")),
        elisions={key: full for key, full in bare.items() if key not in function_words} | elisions,
        clitics=tuple(_words(settings, "clitics")),
        compound_links=_rules(settings.get("compound_links", "")),
        particles=frozenset(_words(settings, "particles")),
        particles_are_prefixes=settings.get("particles_are_prefixes", False),
        infinitive_marker=settings.get("infinitive_marker", ""),
        reflexive=settings.get("reflexive", ""),
        reflexives=_rules(settings.get("reflexives", "")),
        suffixes=settings.get("suffixes", {}),
        prefixes=settings.get("prefixes", {}),
        sets={name: tuple(words.split()) for name, words in settings.get("sets", {}).items()},
    )
