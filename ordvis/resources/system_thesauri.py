"""The thesauri that the operating system or LibreOffice has installed."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ordvis.lexicon.formats import mythes, openthesaurus, princeton
from ordvis.lexicon.model import Source
from ordvis.lexicon.synsets import ThesaurusRecord
from ordvis.lexicon.wordnet import system_folder
from ordvis.resources.codes import code_of_tag

OPENTHESAURUS = Path("/usr/share/openthesaurus-de/openthesaurus.txt")
MYTHES_FOLDERS = (
    Path("/usr/share/mythes"),
    Path("/usr/local/share/mythes"),
    Path("/usr/share/myspell/dicts"),
)
# LibreOffice's own installers keep each language's files in an extension.
OFFICE_EXTENSIONS = (
    (Path("/opt"), "libreoffice*/share/extensions/dict-*"),
    (Path("/Applications/LibreOffice.app/Contents/Resources/extensions"), "dict-*"),
    (Path("C:/Program Files/LibreOffice/share/extensions"), "dict-*"),
)
_WORDNET = Source("WordNet", "Princeton University", "WordNet licence")
_MYTHES = Source("MyThes", "LibreOffice thesaurus contributors", "See the system package", ordered=False)
_PACKAGES = {
    "en": "wordnet-base",
    "de": "openthesaurus-de-text",
    "nb": "mythes-no",
    "nn": "mythes-no",
    "pt": "mythes-pt-pt",
}
_MYTHES_NAME = re.compile(r"th(?:es)?_([a-z]{2,3})(?:_([A-Z]+))?(?:_\w+)?\.dat")


@dataclass(frozen=True)
class SystemThesaurus:
    language: str
    about: Source
    path: Path
    read: Callable[[Path, str], Iterable[ThesaurusRecord]]
    # The file whose size and time show that the thesaurus has changed.
    stamped: Path


def system_thesauri() -> list[SystemThesaurus]:
    """The thesauri on this computer, with the better ones first. No file is opened."""
    if os.environ.get("ORDVIS_SYSTEM_THESAURI") == "0":
        return []
    found = []
    folder, office = system_folder(), _mythes_files()
    if (folder / "data.noun").is_file():
        found.append(SystemThesaurus("en", _WORDNET, folder, princeton.read, folder / "data.noun"))
        # The English MyThes is WordNet without its glosses and counts.
        office.pop("en", None)
    if OPENTHESAURUS.is_file():
        found.append(
            SystemThesaurus("de", openthesaurus.ABOUT, OPENTHESAURUS, openthesaurus.read, OPENTHESAURUS)
        )
    return found + [SystemThesaurus(code, _MYTHES, path, mythes.read, path) for code, path in office.items()]


def debian_package(language: str) -> str:
    return _PACKAGES.get(language, f"mythes-{language}")


def _mythes_files() -> dict[str, Path]:
    """One MyThes file for each language, since regions hardly differ. th_de_DE is preferred to th_de_CH."""
    folders = [*MYTHES_FOLDERS, *(path for root, pattern in OFFICE_EXTENSIONS for path in root.glob(pattern))]
    named = [
        (match[1] != (match[2] or "").lower(), path, code_of_tag(match[1]))
        for folder in folders
        for path in folder.glob("th*.dat")
        if (match := _MYTHES_NAME.fullmatch(path.name)) and path.is_file()
    ]
    return {language: path for _, path, language in sorted(named, reverse=True)}
