"""A pair with only some of its dictionaries, for comparing a small dictionary with a large one."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.model import Source
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.storage import DictionaryFile
from ordvis.pair import Pair
from ordvis.ranking.pivot import PivotPair
from ordvis.resources.installed import Languages
from ordvis.resources.monolingual import Monolingual
from ordvis.resources.stanza_models import load_tagger


class _NarrowedFile(DictionaryFile):
    """A dictionary file with only some sources' entries. Inflected forms have no source, and all stay."""

    def __init__(self, path: Path, kept: Collection[Source]) -> None:
        super().__init__(path)
        numbers = ", ".join(str(number) for number, source in enumerate(self.sources) if source in kept)
        # A temporary view hides the table of the same name from every query, and changes no file.
        self._query(f"CREATE TEMP VIEW entries AS SELECT * FROM main.entries WHERE source IN ({numbers})")


def with_sources(pair: Pair, names: Sequence[str], languages: Languages) -> Pair:
    if isinstance(pair, PivotPair):
        raise UserError("The dictionaries of a pair that goes through English cannot be measured one by one.")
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
    lexicon = type(pair.lexicon)(files, languages.corrections(pair.source, pair.target))
    lexicon.sources = kept
    if isinstance(pair, Monolingual):
        return Monolingual(lexicon, pair.tagging_pair, pair.models._replace(table=pair.own_table))
    tagger_for = partial(load_tagger, languages.instance, pair.source)
    return Pair(pair.language, pair.target_language, lexicon, pair.models, tagger_for)
