"""Several thesauri looked up as one. A word's "translations" are its substitutes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import Entry, Sense, Source
from ordvis.lexicon.words import ListedTranslation, Place, Word
from ordvis.util import caches

_NEARNESS = {"": 1.0, "similar": 0.45, "hypernym": 0.45, "hyponym": 0.2}
_WORDS_OF_A_SENSE = 8


def strength(place: Place) -> float:
    """How strongly one listing supports a substitute, regardless of context."""
    return float(_NEARNESS[place.relation] ** max(1, place.steps) * (place.prior * place.chance) ** 0.5)


def _meanings(senses: Sequence[Sense]) -> list[list[Sense]]:
    """Each sense of the lemma itself, followed by those that are related to it."""
    meanings: list[list[Sense]] = []
    for sense in senses:
        if sense.relation and meanings:
            meanings[-1].append(sense)
        else:
            meanings.append([sense])
    return meanings


def _weighed(sense: Sense) -> Iterator[tuple[str, float]]:
    """A plain word list gives no weights, only an order."""
    weights = sense.weights or (1 / (1 + at) for at in range(len(sense.translations)))
    return zip(sense.translations, weights, strict=False)


def merge_substitutes(lemma: str, pos: str, entries: Sequence[tuple[Source, Entry]]) -> Word:
    """The strongest substitutes come first. Each one's ``senses`` and ``places`` are of equal length."""
    own = {lemma.lower(), *(entry.lemma.lower() for _, entry in entries)}
    senses: list[Sense] = []
    spellings: dict[str, str] = {}
    listings: dict[str, list[tuple[float, int, Place]]] = defaultdict(list)
    for source in dict.fromkeys(source for source, _ in entries):
        meanings = _meanings([sense for owner, entry in entries if owner == source for sense in entry.senses])
        for number, meaning in enumerate(meanings):
            prior = next((w for text, w in _weighed(meaning[0]) if text.lower() in own), 1 / (2 + number))
            near = []
            for sense in meaning:
                for position, (text, chance) in enumerate(_weighed(sense)):
                    if (key := text.lower()) not in own:
                        place = Place(
                            source,
                            number,
                            len(meanings),
                            position,
                            sense.relation,
                            sense.steps,
                            prior,
                            chance,
                        )
                        spellings.setdefault(key, text)
                        listings[key].append((strength(place), len(senses), place))
                        near.append(text)
            senses.append(Sense(tuple(near[:_WORDS_OF_A_SENSE]), meaning[0].gloss, meaning[0].labels))
    translations = []
    for key in sorted(listings, key=lambda key: -sum(listing[0] for listing in listings[key])):
        _, numbers, places = zip(*sorted(listings[key], key=lambda listing: -listing[0]), strict=True)
        translations.append(ListedTranslation(spellings[key], numbers, places))
    return Word(lemma, entries[0][1].lemma, pos, "", (), tuple(senses), tuple(translations))


class Substitutes(Lexicon):
    _RECORDS, _ENTRIES, _WORDS = caches.THESAURUS_RECORDS, caches.THESAURUS_ENTRIES, caches.SUBSTITUTES
    _merge = staticmethod(merge_substitutes)
