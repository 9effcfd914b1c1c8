"""A pair with only some of its dictionaries, for comparing a small dictionary with a large one."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from webapp.errors import UserError
from webapp.languages.corrections import stored_corrections
from webapp.languages.monolingual import Monolingual
from webapp.languages.pair import Pair
from webapp.languages.stanza_models import load_tagger
from webapp.lexicon.model import Source
from webapp.lexicon.spelling import fold
from webapp.lexicon.storage import DictionaryFile


class _NarrowedFile(DictionaryFile):
    """Inflected forms are not filed by source, so a file keeps all of them."""

    def __init__(self, path: Path, kept: Collection[Source]) -> None:
        super().__init__(path)
        numbers = ", ".join(str(number) for number, source in enumerate(self.sources) if source in kept)
        # A temporary view hides the table of the same name from every query, and changes no file.
        self._query(f"CREATE TEMP VIEW entries AS SELECT * FROM main.entries WHERE source IN ({numbers})")


def with_sources(pair: Pair, names: Sequence[str], instance: Path) -> Pair:
    known = {fold(source.name): source.name for source in pair.lexicon.sources}
    if unknown := [name for name in names if fold(name) not in known]:
        raise UserError(
            "The pair has no dictionary called “%(name)s”. Choose from %(names)s.",
            name=unknown[0][:80],
            names=", ".join(f"“{name}”" for name in known.values()),
        )
    kept = [source for source in pair.lexicon.sources if fold(source.name) in map(fold, names)]
    files = [
        _NarrowedFile(file.path, kept) if isinstance(file, DictionaryFile) else file
        for file in pair.lexicon.files
        if set(file.sources) & set(kept)
    ]
    lexicon = type(pair.lexicon)(files, stored_corrections(instance, pair.source, pair.target))
    lexicon.sources = kept
    if isinstance(pair, Monolingual):
        narrowed: Pair = Monolingual(lexicon, pair.reading, pair.own_table)
    else:
        tagger_for = partial(load_tagger, instance, pair.source)
        narrowed = Pair(pair.source, pair.target, lexicon, pair.table, tagger_for)
    narrowed.encoder, narrowed.statistics = pair.encoder, pair.statistics
    return narrowed
