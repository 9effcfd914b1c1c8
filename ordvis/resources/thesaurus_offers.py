"""The thesauri that are installed, on the system or in the catalogue. Listing them compiles nothing."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.model import Source
from ordvis.lexicon.thesaurus import ThesaurusFile
from ordvis.resources import thesauri
from ordvis.resources.catalogue import Listing, thesaurus_listings
from ordvis.resources.codes import language_name, own_name, search_words
from ordvis.resources.system_thesauri import system_thesauri


@dataclass(frozen=True)
class ThesaurusOffer:
    language: str
    # "installed", "system" or "catalogue".
    state: str
    about: Source
    # The file's name, if the thesaurus is installed.
    file_name: str = ""
    # The size of the download, if it is in the catalogue.
    size: int | None = None
    # Why the thesaurus cannot be used, if it cannot. It is still listed, so that it can be removed or
    # repaired.
    error: UserError | None = None


def listed_source(listing: Listing) -> Source:
    return Source("Open Multilingual Wordnet", listing.credit, listing.licence, ordered=False)


def thesaurus_offers(instance: Path, query: str = "", reader: str = "en") -> list[ThesaurusOffer]:
    """The thesauri whose language has a name or code beginning with each word of the query, sorted."""
    found = [
        _installed(folder.name, path)
        for folder in instance.glob("thesauri/*")
        for path in thesauri.installed_files(instance, folder.name)
    ]
    found += [
        ThesaurusOffer(system.language, "system", system.about, error=thesauri.failure(instance, system))
        for system in system_thesauri()
    ]
    found += [
        ThesaurusOffer(language, "catalogue", listed_source(listing), size=listing.size)
        for language, listing in thesaurus_listings().items()
        if not thesauri.catalogue_file(instance, language).exists()
    ]

    def matches(code: str) -> bool:
        names = search_words(f"{code} {language_name(code, reader)} {own_name(code)} thesaurus thesauri")
        return all(any(name.startswith(start) for name in names) for start in search_words(query[:200]))

    wanted = (offer for offer in found if matches(offer.language))
    return sorted(wanted, key=lambda offer: search_words(language_name(offer.language, reader)))


def _installed(language: str, path: Path) -> ThesaurusOffer:
    try:
        with closing(ThesaurusFile(path)) as opened:
            return ThesaurusOffer(language, "installed", opened.sources[0], path.name)
    except UserError as error:
        return ThesaurusOffer(language, "installed", Source(path.name), path.name, error=error)
