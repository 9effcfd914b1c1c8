"""What each installed pair is made of."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.model import Source
from ordvis.lexicon.storage import DictionaryFile
from ordvis.resources.bundled import STARTER, bundled_lists
from ordvis.resources.installed import Languages
from ordvis.resources.offers import Offer, gaps_of, offers

# A user's dictionaries count as a full one from this many entries. Word lists from a course or a book stay
# well below it.
_FULL_ENTRIES = 10_000


@dataclass(frozen=True)
class InstalledFile:
    name: str
    removable: bool
    sources: list[Source]
    # Why the file cannot be opened, if it cannot. It is still listed, so that it can be removed.
    error: UserError | None = None


@dataclass(frozen=True)
class InstalledPair:
    source: str
    target: str
    files: list[InstalledFile]
    gaps: tuple[str, ...]
    # The full dictionary, if the pair has only small ones and there is one to add.
    offer: Offer | None
    through_english: bool

    @property
    def has_only_starter(self) -> bool:
        return not self.through_english and not any(file.removable for file in self.files)


def installed_pairs(languages: Languages) -> list[InstalledPair]:
    """Describe every installed pair. Starter dictionaries are not compiled, as each would take a second."""
    addable = [offer for offer in offers(languages) if not offer.installed]
    found = []
    for pair in languages.pairs():
        starter = [InstalledFile("starter", False, [STARTER])] if pair in bundled_lists() else []
        own, full = languages.own_files(*pair), languages.full_files(*pair)
        files = [*map(_describe, own), *starter, *map(_describe, full)]
        offer = next((offer for offer in addable if (offer.source, offer.target) == pair), None)
        if offer and has_full_dictionary(languages, *pair):
            offer = None
        found.append(
            InstalledPair(
                *pair, files, gaps_of(languages, *pair), offer, languages.goes_through_english(*pair)
            )
        )
    return found


def has_full_dictionary(languages: Languages, source: str, target: str) -> bool:
    """Whether the pair has more than the bundled starter and small lists of the user's own."""
    if languages.full_files(source, target) or languages.goes_through_english(source, target):
        return True
    entries = 0
    for path in languages.removable_files(source, target):
        with suppress(UserError), closing(DictionaryFile(path)) as opened:
            entries += opened.entry_count()
    return entries >= _FULL_ENTRIES


def _describe(path: Path) -> InstalledFile:
    try:
        with closing(DictionaryFile(path)) as opened:
            return InstalledFile(path.name, True, opened.sources)
    except UserError as error:
        return InstalledFile(path.name, True, [], error)
