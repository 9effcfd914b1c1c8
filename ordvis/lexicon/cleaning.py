"""Leaving out what a dictionary file lists, but a learner should never get as an answer.

This happens at look-up, so it also holds for dictionaries that were installed earlier.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from pathlib import Path

from ordvis.lexicon.junk import is_junk, is_note, is_note_or_fragment, names_a_letter_or_note
from ordvis.lexicon.model import ROLE, Entry, Sense, Source
from ordvis.lexicon.storage import DictionaryFile

_OF_A_PERSON = re.compile(
    r"given name|surname|patronymic|biblical|\bbible\b|gospel|fictional|^saint \w", re.I
)
_MOST_EXTRA_WORDS = 6


class CleanedFile(DictionaryFile):
    """A dictionary file whose junk translations are left out.

    A user's own file may list symbols and formulas on purpose, so only notes and fragments are removed from
    it.
    """

    def __init__(self, path: Path, target: str, is_own: bool) -> None:
        super().__init__(path)
        self._is_own = is_own
        self._is_junk = partial(is_note_or_fragment if is_own else is_junk, target_language_code=target)

    def entries(self, key: str) -> Iterable[tuple[Source, Entry]]:
        for source, entry in super().entries(key):
            if source.model_written:
                yield source, entry
            elif senses := self._senses(entry):
                yield source, entry if senses == entry.senses else replace(entry, senses=senses)

    def _senses(self, entry: Entry) -> tuple[Sense, ...]:
        pointers = {f"see {word}" for word in entry.lemma.split()}
        senses = _without(entry.senses, lambda text: text in pointers or self._is_junk(text))
        if not self._is_own:
            # Beside a real translation, a long one is an example or a definition that slipped in.
            senses = (
                _without(senses, lambda text: text.count(" ") > entry.lemma.count(" ") + _MOST_EXTRA_WORDS)
                or senses
            )
        if entry.pos == "ADJ":
            senses = tuple(map(_without_copula, senses))
        if entry.pos == "PROPN":
            senses = _with_names_of_people_kept(entry.lemma, senses)
            senses = tuple(_with_description_as_gloss(entry.lemma, sense) for sense in senses)
        if senses:
            usual = _without(senses, names_a_letter_or_note)
            return usual if usual == senses else usual + _only_letters_and_notes(senses)
        if self._is_own:
            return entry.senses
        # For many particles, a usage note is all that the dictionary has. The notes are then kept.
        notes = _without(entry.senses, lambda text: not is_note(text))
        return tuple(replace(sense, labels=(ROLE,)) for sense in notes)


def _without(senses: Iterable[Sense], is_unwanted: Callable[[str], bool]) -> tuple[Sense, ...]:
    kept = []
    for sense in senses:
        if texts := tuple(filterfalse(is_unwanted, sense.translations)):
            kept.append(sense if texts == sense.translations else replace(sense, translations=texts))
    return tuple(kept)


def _without_copula(sense: Sense) -> Sense:
    """Adjectives that inflect like verbs, as Korean ones do, are glossed "to be young"."""
    texts = tuple(dict.fromkeys(text.removeprefix("to be ") for text in sense.translations))
    return sense if texts == sense.translations else replace(sense, translations=texts)


def _only_letters_and_notes(senses: Iterable[Sense]) -> tuple[Sense, ...]:
    """Senses such as "E-flat", marked as rare."""
    found = _without(senses, lambda text: not names_a_letter_or_note(text))
    return tuple(replace(sense, labels=(*sense.labels, "rare")) for sense in found)


def _with_description_as_gloss(name: str, sense: Sense) -> Sense:
    """The words "river in Austria" describe the Lech, and do not translate it."""
    first = sense.translations[0]
    is_description = first.count(" ") > 1 and (first[0].islower() or first.startswith(f"{name} the "))
    return replace(sense, translations=(name,), gloss=first) if is_description else sense


def _with_names_of_people_kept(name: str, senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """Replace the senses that name a person with the name itself.

    Pedro is Peter in the Bible, but in any other text he is Pedro.
    """
    others = tuple(
        sense for sense in senses if not any(map(_OF_A_PERSON.search, (sense.gloss, *sense.translations)))
    )
    if others == senses:
        return senses
    itself = Sense((name,), "a name")
    return (*others, itself) if senses[0] in others else (itself, *others)
