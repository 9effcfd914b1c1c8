"""Merging what several dictionaries say about one lemma."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ordvis.lexicon.model import Entry, Sense, Source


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


@dataclass(frozen=True, slots=True)
class ListedTranslation:
    text: str
    # Indexes into the word's senses; a translation such as "bank" serves several.
    senses: tuple[int, ...]
    places: tuple[Place, ...]

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(dict.fromkeys(place.source for place in self.places))


@dataclass(frozen=True, slots=True)
class Word:
    lemma: str
    # The spelling that accepted variants share: gje for gi.
    headword: str
    pos: str
    gender: str
    main_forms: tuple[str, ...]
    senses: tuple[Sense, ...]
    # Each once, in dictionary order.
    translations: tuple[ListedTranslation, ...]
    pronunciation: str = ""


def _with_translations(sense: Sense, texts: tuple[str, ...]) -> Sense:
    return sense if texts == sense.translations else replace(sense, translations=texts)


def merge(lemma: str, pos: str, entries: Sequence[tuple[Source, Entry]]) -> Word:
    """Join entries, given best source first.

    A sense that shares a translation with a sense from an earlier source is taken to be that sense.
    """
    firsts: list[Sense] = []
    members: list[list[str]] = []
    # By lower-case text: the first spelling, its senses and its places.
    found: dict[str, tuple[str, list[int], list[Place]]] = {}
    for source in dict.fromkeys(source for source, _ in entries):
        listed = [sense for owner, entry in entries if owner == source for sense in entry.senses]
        earlier = {key: groups[0] for key, (_, groups, _) in found.items()}
        for number, sense in enumerate(listed):
            keys = [text.lower() for text in sense.translations]
            group = next((earlier[key] for key in keys if key in earlier), len(firsts))
            if group == len(firsts):
                firsts.append(sense)
                members.append([])
            elif sense.example or sense.patterns:
                first = firsts[group]
                example, patterns = first.example or sense.example, first.patterns + sense.patterns
                firsts[group] = replace(first, example=example, patterns=patterns)
            for position, key in enumerate(keys):
                text, groups, places = found.setdefault(key, (sense.translations[position], [], []))
                if key not in earlier and group not in groups:
                    groups.append(group)
                    members[group].append(text)
                places.append(Place(source, number, len(listed), position))
    return Word(
        lemma,
        entries[0][1].lemma,
        pos,
        next((entry.gender for _, entry in entries if entry.gender), ""),
        next((entry.main_forms for _, entry in entries if entry.main_forms and entry.lemma == lemma), ()),
        tuple(map(_with_translations, firsts, map(tuple, members))),
        tuple(
            ListedTranslation(text, tuple(groups), tuple(places)) for text, groups, places in found.values()
        ),
        next((entry.pronunciation for _, entry in entries if entry.pronunciation), ""),
    )
