"""Merging what several dictionaries say about one lemma."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.lexicon.model import Entry, Sense, Source


class Place(NamedTuple):
    """Where a source lists a translation: in which of how many senses, and where in that sense."""

    source: Source
    sense: int
    senses: int
    position: int
    # For a substitute: how it is related to the sense, and across how many links,
    relation: str = ""
    steps: int = 0
    # the chance that the lemma has that sense, and the chance that the substitute means what it does here.
    prior: float = 1.0
    chance: float = 1.0


@dataclass(frozen=True)
class Translation:
    text: str
    # Indexes into the word's senses; a translation such as "bank" serves several.
    senses: tuple[int, ...]
    places: tuple[Place, ...]

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(dict.fromkeys(place.source for place in self.places))


@dataclass(frozen=True)
class Word:
    lemma: str
    # The spelling that accepted variants share: gje for gi.
    headword: str
    pos: str
    gender: str
    main_forms: tuple[str, ...]
    senses: tuple[Sense, ...]
    # Each once, in dictionary order.
    translations: tuple[Translation, ...]


def merge(lemma: str, pos: str, entries: Sequence[tuple[Source, Entry]]) -> Word:
    """Join entries, given best source first.

    A sense that shares a translation with a sense from an earlier source is taken to be that sense.
    """
    senses: list[Sense] = []
    found: dict[str, Translation] = {}
    for source in dict.fromkeys(source for source, _ in entries):
        listed = [sense for owner, entry in entries if owner == source for sense in entry.senses]
        earlier = {key: translation.senses[0] for key, translation in found.items()}
        for number, sense in enumerate(listed):
            group = next(
                (earlier[t.lower()] for t in sense.translations if t.lower() in earlier), len(senses)
            )
            if group == len(senses):
                senses.append(replace(sense, translations=()))
            for position, text in enumerate(sense.translations):
                key = text.lower()
                known = found.get(key) or Translation(text, (), ())
                if key not in earlier and group not in known.senses:
                    known = replace(known, senses=(*known.senses, group))
                    senses[group] = replace(
                        senses[group], translations=(*senses[group].translations, known.text)
                    )
                found[key] = replace(
                    known, places=(*known.places, Place(source, number, len(listed), position))
                )
    return Word(
        lemma,
        entries[0][1].lemma,
        pos,
        next((entry.gender for _, entry in entries if entry.gender), ""),
        next((entry.main_forms for _, entry in entries if entry.main_forms and entry.lemma == lemma), ()),
        tuple(senses),
        tuple(found.values()),
    )
