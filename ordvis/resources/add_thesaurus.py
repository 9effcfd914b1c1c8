"""Installing and removing thesauri."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.formats import omw
from ordvis.lexicon.formats.detect_thesaurus import Thesaurus, find_thesaurus
from ordvis.lexicon.model import Source
from ordvis.lexicon.open_files import remove_file, replace_file
from ordvis.lexicon.synsets import ThesaurusRecord
from ordvis.lexicon.thesaurus import ThesaurusFile, write_thesaurus
from ordvis.resources import thesauri
from ordvis.resources.catalogue import thesaurus_listings
from ordvis.resources.changes import announce_change
from ordvis.resources.download import fetch_all
from ordvis.resources.system_thesauri import debian_package, system_thesauri
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.resources.thesaurus_offers import listed_source
from ordvis.util.progress import Report, Tally


def add_thesaurus(instance: Path, language: str, report: Report, mirror: Path | None) -> int:
    """Install the catalogue's thesaurus, or else compile the system's. Returns the number of words."""
    listing = thesaurus_listings().get(language)
    if listing is None:
        return prepare_system_thesauri(instance, language, report)
    with scratch_folder(instance) as scratch:
        [path] = fetch_all(instance, [listing.parts[0].download], scratch, report, mirror).values()
        destination = thesauri.catalogue_file(instance, language)
        return _install(listed_source(listing), omw.read(path, language), scratch, destination, report)


def prepare_system_thesauri(instance: Path, language: str, report: Report) -> int:
    """Compile the system's thesauri now instead of at their first use. Returns the number of words."""
    found = [thesaurus for thesaurus in system_thesauri() if thesaurus.language == language]
    if not found:
        raise UserError(
            "This system has no thesaurus for %(language)s. Install one (on Debian or Ubuntu, look for the "
            "package %(package)s), or import a WN-LMF, Open Multilingual Wordnet or MyThes file with "
            "“ordvis dictionary import FILE --from %(language)s --to %(language)s”. Until then, synonyms "
            "come from words that share translations.",
            language=language,
            package=debian_package(language),
        )
    words: set[str] = set()
    for thesaurus in found:
        report("install", len(words), None)
        with closing(ThesaurusFile(thesauri.compiled(instance, thesaurus))) as opened:
            words.update(opened.headwords())
    return len(words)


def thesaurus_to_import(
    path: Path, source: str, target: str, encoding: str | None = None
) -> Thesaurus | None:
    """The thesaurus in a file, or None if the file is not a thesaurus."""
    found = find_thesaurus(path, encoding)
    if found and source != target:
        raise UserError(
            "%(name)s is a thesaurus, which has one language. Choose that language as both “from” and “to”.",
            name=path.name,
        )
    return found


def own_thesaurus_file(instance: Path, found: Thesaurus, language: str) -> Path:
    name = found.about(language).name if found.path.is_dir() else found.path.name
    return thesauri.own_file(instance, language, name)


def import_thesaurus(instance: Path, found: Thesaurus, language: str, report: Report) -> int:
    """Install the user's file, in place of an earlier one of the same name."""
    about = found.about(language)
    destination = own_thesaurus_file(instance, found, language)
    with scratch_folder(instance) as scratch:
        return _install(about, found.read(found.path, language), scratch, destination, report)


def remove_thesauri(instance: Path, language: str, file_name: str | None = None) -> bool:
    """Remove one installed thesaurus or all of the language's. Returns whether there was any."""
    files = [path for path in thesauri.installed_files(instance, language) if file_name in (None, path.name)]
    for path in files:
        remove_file(path)
    announce_change(instance)
    return bool(files)


def _install(
    about: Source, records: Iterable[ThesaurusRecord], scratch: Path, destination: Path, report: Report
) -> int:
    built = scratch / "built.sqlite"
    words = write_thesaurus(built, about, Tally(report, "install").counting(records))
    replace_file(built, destination)
    return words
