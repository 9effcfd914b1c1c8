"""Installing a dictionary or thesaurus from the user's own file."""

from dataclasses import dataclass
from pathlib import Path

from ordvis.lexicon.formats import detect
from ordvis.lexicon.formats.detect_thesaurus import Thesaurus
from ordvis.lexicon.formats.word_list import RowCount, WordList
from ordvis.resources import add_dictionary, add_thesaurus
from ordvis.resources.encoder_use import build_missing_indexes
from ordvis.resources.installed import Languages
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.progress import Report


@dataclass(frozen=True)
class OwnFile:
    """A file, and what the user has said about it. Whatever is left out is detected."""

    path: Path
    source: str
    target: str
    encoding: str | None = None
    # For a word list, what each column holds. `has_header` is used only if this is given.
    columns: tuple[str, ...] = ()
    has_header: bool = False

    def thesaurus(self) -> Thesaurus | None:
        if detect.registered_suffix(self.path):
            return None
        return add_thesaurus.thesaurus_to_import(self.path, self.source, self.target, self.encoding)

    def is_word_list(self) -> bool:
        return not self.thesaurus() and detect.is_word_list(self.path, self.encoding)

    def word_list(self) -> WordList:
        listed = WordList(self.path, self.source, self.target, self.encoding)
        if self.columns:
            listed.layout = listed.layout.with_choices(self.columns, self.has_header)
        return listed

    def destination(self, languages: Languages) -> Path:
        """Files of the same name have the same destination, so a later one replaces an earlier."""
        if thesaurus := self.thesaurus():
            return add_thesaurus.own_thesaurus_file(languages.instance, thesaurus, self.source)
        return languages.own_file(self.source, self.target, add_dictionary.dictionary_name(self.path))


@dataclass(frozen=True)
class Installed:
    # The number of a dictionary's entries, or of a thesaurus's words.
    size: int
    # Only a word list has rows.
    rows: RowCount | None = None


def install(languages: Languages, file: OwnFile, report: Report) -> Installed:
    if thesaurus := file.thesaurus():
        return Installed(add_thesaurus.import_thesaurus(languages.instance, thesaurus, file.source, report))
    about, records = detect.open_dictionary(file.path, file.source, file.target, file.encoding)
    rows = None
    if file.is_word_list():
        rows = RowCount()
        records = file.word_list().records(rows)
    with scratch_folder(languages.instance) as scratch:
        entries = add_dictionary.install_dictionaries(
            [(about, records)], scratch, file.destination(languages), report
        )
    build_missing_indexes(languages, report)
    return Installed(entries, rows)
