"""The queries that the synonym experiments learn from and are scored on."""

import multiprocessing
import pickle
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ordvis import paths
from ordvis.evaluation.cases import Case
from ordvis.evaluation.data_sets import read_data_set
from ordvis.evaluation.ranker_training import TrainingQuery, queries_of
from ordvis.pair import Pair
from ordvis.ranking.rankers import learned
from ordvis.resources.installed import Languages
from ordvis.resources.monolingual import synonym_pair

OPEN, GIVEN = "open", "ranking only"
# The setups, which say what resources a language is given. The last two imitate languages that have fewer
# resources than English and German.
BUILT, SHIPPED, NO_THESAURUS, THESAURUS_ALONE = (
    "corpus built",
    "as shipped",
    "no thesaurus",
    "thesaurus alone",
)

Files = Mapping[tuple[str, str], Sequence[Path]]


class Key(NamedTuple):
    source: str
    target: str
    setup: str
    task: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}, {self.setup}, {self.task}"


def pair_of(key: Key) -> Pair:
    languages = Languages(paths.instance_folder())
    if key.source != key.target:
        return languages.pair(key.source, key.target)
    parts = languages.synonym_parts(key.source)
    if key.setup != BUILT:
        bundled = paths.DICTIONARIES / "tables" / f"{key.source}.assoc"
        parts = parts._replace(statistics=None, table=bundled if bundled.exists() else None)
    if key.setup == NO_THESAURUS:
        parts = parts._replace(thesauri=[])
    if key.setup == THESAURUS_ALONE:
        parts = parts._replace(forward=None, backward=None, table=None)
    return synonym_pair(parts, languages.instance)


def cases_of(pair: Pair, files: Files, task: str) -> list[Case]:
    given = task == GIVEN if pair.is_monolingual else None
    return read_data_set(pair, files[pair.source, pair.target], given=given).cases


def _file(cache: Path, key: Key) -> Path:
    return cache / f"{key}.pickle"


def _compute(files: Files, cache: Path, keys: Sequence[Key]) -> None:
    """Compute and cache one setup's queries. Its tasks share sentences, which are tagged and encoded once."""
    pair = pair_of(keys[0])
    by_case = zip(*(cases_of(pair, files, key.task) for key in keys), strict=True)
    queries = list(
        queries_of(pair, (case for cases in by_case for case in cases), learned.strongest_kind(pair))
    )
    for at, key in enumerate(keys):
        _file(cache, key).write_bytes(pickle.dumps(queries[at :: len(keys)]))


def queries(files: Files, cache: Path, keys: Sequence[Key]) -> dict[Key, list[TrainingQuery]]:
    """The queries for each key, with every available feature. Those in ``cache`` are not computed again."""
    missing: dict[tuple[str, ...], list[Key]] = {}
    for key in keys:
        if not _file(cache, key).exists():
            missing.setdefault(key[:3], []).append(key)
    cache.mkdir(parents=True, exist_ok=True)
    with multiprocessing.Pool() as pool:
        pool.map(partial(_compute, files, cache), missing.values(), 1)
    return {key: pickle.loads(_file(cache, key).read_bytes()) for key in keys}
