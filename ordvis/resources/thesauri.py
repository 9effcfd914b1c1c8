"""The thesauri of one instance: the user's, the catalogue's, and the system's, compiled on first use."""

import hashlib
import logging
import re
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ordvis.errors import UserError
from ordvis.lexicon.checksums import is_intact
from ordvis.lexicon.open_files import remove_file, replace_file
from ordvis.lexicon.thesaurus import FORMAT_VERSION, write_thesaurus
from ordvis.resources.system_thesauri import SystemThesaurus, system_thesauri
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.child_process import in_child

# Raise this when a reader changes, so that the system's thesauri are compiled again.
_READER_VERSION = 2
# Why a system thesaurus could not be compiled, so that it is not tried again on every request.
_failures: dict[Path, UserError] = {}


def folder(instance: Path, language: str) -> Path:
    return instance / "thesauri" / language


def catalogue_file(instance: Path, language: str) -> Path:
    return folder(instance, language) / "catalogue.sqlite"


def own_file_name(name: str) -> str:
    """What the user's dictionary or thesaurus of this name is stored as. Any name is safe."""
    readable = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return f"own-{readable}-{digest}.sqlite"


def own_file(instance: Path, language: str, name: str) -> Path:
    return folder(instance, language) / own_file_name(name)


def installed_files(instance: Path, language: str) -> list[Path]:
    """The user's own, then the catalogue's."""
    own = sorted(folder(instance, language).glob("own-*.sqlite"))
    return [*own, *filter(Path.exists, [catalogue_file(instance, language)])]


def thesaurus_files(instance: Path, language: str) -> list[Path]:
    """The most trusted first. A system thesaurus that cannot be read is left out."""
    files = installed_files(instance, language)
    for found in system_thesauri():
        if found.language == language and failure(instance, found) is None:
            try:
                files.append(compiled(instance, found))
            except UserError as error:
                logging.getLogger(__name__).warning("%s is left out: %s", found.path, error)
    return files


def failure(instance: Path, found: SystemThesaurus) -> UserError | None:
    path = cache_file(instance, found)
    # Another process may have succeeded since.
    return _failures[path] if path in _failures and not is_intact(path) else None


def cache_file(instance: Path, found: SystemThesaurus) -> Path:
    status = found.stamped.stat()
    version = f"{FORMAT_VERSION} {_READER_VERSION} {status.st_size} {status.st_mtime_ns}"
    stamp = hashlib.sha256(version.encode()).hexdigest()
    return instance / "cache" / f"{_cache_name(found)}-{stamp[:12]}.sqlite"


def _cache_name(found: SystemThesaurus) -> str:
    return f"thesaurus-{found.language}-{found.about.name.lower()}"


def _compile(found: SystemThesaurus, path: Path) -> None:
    write_thesaurus(path, found.about, found.read(found.path, found.language))


def compiled(instance: Path, found: SystemThesaurus) -> Path:
    path = cache_file(instance, found)
    if is_intact(path):
        return path
    try:
        with scratch_folder(instance) as scratch, FileLock(path.with_name(f".{_cache_name(found)}.lock")):
            if not is_intact(path):
                in_child(_compile, found, scratch / path.name)
                for outdated in path.parent.glob(f"{_cache_name(found)}-*.sqlite"):
                    # An outdated file that is still in use is left, since it only takes up space.
                    with suppress(UserError):
                        remove_file(outdated)
                replace_file(scratch / path.name, path)
    except UserError as error:
        # The error is stored without its traceback, which would keep everything that was read in memory.
        _failures[path] = UserError(error.template, **error.values)
        raise
    return path
