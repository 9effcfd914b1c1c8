"""Installing dictionaries: the catalogue's, the system's and the user's own."""

import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from ordvis import paths
from ordvis.corpus.table import Table
from ordvis.errors import UserError
from ordvis.lexicon.formats import cedict, dictd, edict, princeton, stardict, wiktionary_tsv
from ordvis.lexicon.model import Entry, Record, Source
from ordvis.lexicon.open_files import replace_file
from ordvis.lexicon.storage import DictionaryFile, write_dictionaries
from ordvis.resources import english_spanish, norwegian, system_dictionaries, unpacking
from ordvis.resources.bundled import bundled_files
from ordvis.resources.catalogue import Listing, listings
from ordvis.resources.download import fetch_all
from ordvis.resources.encoder_use import build_missing_indexes
from ordvis.resources.installed import Languages
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.progress import Report, Tally

Dictionaries = Iterable[tuple[Source, Iterable[Record]]]
_READERS = {"wiktionary": wiktionary_tsv.read, "stardict": stardict.read, "cedict": cedict.read}
# The suffixes of the files that make up one StarDict or dictd dictionary.
_SET_SUFFIX = re.compile(r"\.(ifo|index|(idx|syn|dict)(\.[dg]z)?)$", re.IGNORECASE)


def add_pair(languages: Languages, source: str, target: str, report: Report, mirror: Path | None) -> int:
    """Install the catalogue's pair, or else the system's. Returns the number of entries."""
    listing = listings().get((source, target))
    if listing is None:
        return add_system_pair(languages, source, target, report)
    with scratch_folder(languages.instance) as scratch:
        downloads = [part.download for part in listing.parts]
        files = fetch_all(languages.instance, downloads, scratch, report, mirror)
        destination = languages.catalogue_file(source, target)
        entries = install_dictionaries(_read(listing, files), scratch, destination, report)
    unpacking.unpack_for(languages.instance, source, target)
    return entries


def add_system_pair(languages: Languages, source: str, target: str, report: Report) -> int:
    dictionary = _system_dictionary(source, target)
    with scratch_folder(languages.instance) as scratch:
        entries = install_dictionaries([dictionary], scratch, languages.system_file(source, target), report)
    unpacking.unpack_for(languages.instance, source, target)
    build_missing_indexes(languages, report)
    return entries


def _system_dictionary(source: str, target: str) -> tuple[Source, Iterable[Record]]:
    if system_dictionaries.has_edict(source, target):
        return system_dictionaries.EDICT_SOURCE, edict.read(system_dictionaries.EDICT, source, target)
    index = system_dictionaries.freedicts().get((source, target))
    if index is None:
        raise missing_from_system(source, target)
    return system_dictionaries.sources()[source, target], dictd.read(index, source, target)


def missing_from_system(source: str, target: str) -> UserError:
    return UserError(
        "This system has no FreeDict dictionary for %(pair)s. Install one (on Debian or Ubuntu, look for "
        "the package %(package)s) and add the pair again, or import a Wiktextract file from kaikki.org "
        "with “ordvis dictionary import”. “ordvis languages” lists what can be downloaded.",
        pair=f"{source}-{target}",
        package=system_dictionaries.debian_package(source, target),
    )


def prepare_starter(languages: Languages, source: str, target: str) -> int:
    """Compile a starter dictionary now instead of at the first click. Returns the number of entries."""
    [compiled] = bundled_files(languages.instance, source, target)
    unpacking.unpack_for(languages.instance, source, target)
    with closing(DictionaryFile(compiled)) as starter:
        return starter.entry_count()


def dictionary_name(path: Path) -> str:
    """The name that the files of one dictionary share."""
    return _SET_SUFFIX.sub("", path.name)


def main_file(files: Iterable[Path]) -> Path:
    """The file to open, of those that make up one dictionary or thesaurus."""
    listed = sorted(files, key=lambda path: path.suffix.lower() not in (".ifo", ".index", ".dat"))
    if wordnet := [path for path in listed if path.name in princeton.REQUIRED]:
        return wordnet[0]
    if listed[1:] == [listed[0].with_suffix(".idx")] and listed[0].suffix == ".dat":
        return listed[0]
    if len({dictionary_name(path) for path in listed}) != 1:
        raise UserError(
            "Choose one dictionary at a time: one file, or the files of one StarDict or dictd set, "
            "which share a name."
        )
    return listed[0]


def _read(listing: Listing, files: Mapping[str, Path]) -> Dictionaries:
    if listing.format == "norwegian":
        sources = {p.download.name: Source("Wiktionary", p.credit, p.licence) for p in listing.parts}
        return norwegian.dictionaries(
            listing.source, files, sources, system_dictionaries.freedicts().get(("nn", "nb"))
        )
    about = Source(
        "CC-CEDICT" if listing.format == "cedict" else "Wiktionary", listing.credit, listing.licence
    )
    if listing.format == "english-spanish":
        return english_spanish.dictionaries(files, about, Table(paths.DICTIONARIES / "tables" / "es.assoc"))
    records = _READERS[listing.format](main_file(files.values()), listing.source, listing.target)
    return [(about, records)]


def install_dictionaries(dictionaries: Dictionaries, scratch: Path, destination: Path, report: Report) -> int:
    tally = Tally(report, "install")
    counted = ((about, tally.counting(records, Entry)) for about, records in dictionaries)
    built = scratch / "built.sqlite"
    entries = write_dictionaries(built, counted)
    replace_file(built, destination)
    return entries
