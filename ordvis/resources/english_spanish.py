"""English → Spanish, from Wiktionary's translation tables and its Spanish entries in reverse."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ordvis.corpus.table import Table
from ordvis.lexicon.formats import ding, stardict
from ordvis.lexicon.induction import reverse
from ordvis.lexicon.model import Entry, Record, Source

_MOST_REVERSED = 12


def dictionaries(
    files: Mapping[str, Path], about: Source, table: Table
) -> Iterator[tuple[Source, Iterable[Record]]]:
    by_suffix = {Path(name).suffix: path for name, path in files.items()}
    # This file sorts a word's senses alphabetically.
    yield replace(about, ordered=False), ding.read(by_suffix[".txt"], "en", "es")
    # Only words that the corpus has are reversed. Otherwise each English word would get many rare
    # translations.
    spanish = stardict.read(by_suffix[".ifo"], "es", "en")
    common = [
        entry for entry in spanish if isinstance(entry, Entry) and table.per_million(entry.lemma.lower())
    ]
    common.sort(key=lambda entry: -table.per_million(entry.lemma.lower()))
    turned = (replace(entry, senses=entry.senses[:_MOST_REVERSED]) for entry in reverse(common))
    yield replace(about, name="Wiktionary, reversed", induced=True), turned
