"""The dictionaries that come with Ordvis. Each is a word list, compiled into the instance on first use."""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from ordvis import paths
from ordvis.lexicon.checksums import is_intact
from ordvis.lexicon.formats import starter
from ordvis.lexicon.model import CORE_WORDS, Source
from ordvis.lexicon.open_files import replace_file
from ordvis.lexicon.storage import FORMAT_VERSION, write_dictionaries
from ordvis.resources.temporary_folders import scratch_folder

STARTER = Source("Ordvis starter", "Written by a language model for Ordvis", "MIT", model_written=True)
CORE = replace(STARTER, name=CORE_WORDS)
# The pair that is chosen until the user has a text in another.
DEFAULT_PAIR = ("nn", "en")


@cache
def bundled_lists() -> dict[tuple[str, str], Path]:
    """By source and target language."""
    return {path.stem.partition("-")[::2]: path for path in sorted(paths.DICTIONARIES.glob("*-*.tsv"))}


@cache
def _fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def bundled_files(instance: Path, source: str, target: str) -> list[Path]:
    """The pair's compiled dictionary, if one is bundled. It is compiled again if it is damaged."""
    listed = bundled_lists().get((source, target))
    return [_compiled(instance, listed, STARTER)] if listed else []


def core_word_files(instance: Path, source: str, target: str) -> list[Path]:
    """The pair's compiled list of core words, if any. It only supplements an installed dictionary."""
    listed = paths.DICTIONARIES / "core-words" / f"{source}-{target}.tsv"
    return [_compiled(instance, listed, CORE)] if listed.exists() else []


def _compiled(instance: Path, listed: Path, about: Source) -> Path:
    compiled = instance / "cache" / f"{listed.stem}-{FORMAT_VERSION}-{_fingerprint(listed)}.sqlite"
    if not is_intact(compiled):
        with scratch_folder(instance) as scratch:
            built = scratch / compiled.name
            write_dictionaries(built, [(about, starter.read(listed))])
            replace_file(built, compiled)
    return compiled
