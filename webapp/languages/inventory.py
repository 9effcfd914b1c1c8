"""What each installed pair is made of."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from webapp.errors import UserError
from webapp.languages.installed import Languages
from webapp.languages.offers import gaps_of
from webapp.lexicon.model import Source
from webapp.lexicon.storage import DictionaryFile


@dataclass(frozen=True)
class InstalledFile:
    name: str
    removable: bool
    sources: list[Source]
    # Why it cannot be opened. It is listed all the same, so that it can be removed.
    error: UserError | None = None


@dataclass(frozen=True)
class InstalledPair:
    source: str
    target: str
    files: list[InstalledFile]
    gaps: tuple[str, ...]


def installed_pairs(languages: Languages) -> list[InstalledPair]:
    found = []
    for pair in languages.pairs():
        removable = languages.removable_files(*pair)
        files = [_describe(path, path in removable) for path in languages.dictionary_files(*pair)]
        found.append(InstalledPair(*pair, files, gaps_of(languages, *pair)))
    return found


def _describe(path: Path, removable: bool) -> InstalledFile:
    try:
        with closing(DictionaryFile(path)) as opened:
            return InstalledFile(path.name, removable, opened.sources)
    except UserError as error:
        return InstalledFile(path.name, removable, [], error)
