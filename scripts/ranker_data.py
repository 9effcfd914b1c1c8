"""The clicks that the shipped rankers learn from. scripts/train_ranker.py says what they need."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ordvis import paths
from ordvis.evaluation import ranker_training as training
from ordvis.evaluation.aligned import aligned_cases
from ordvis.evaluation.cases import Case
from ordvis.evaluation.folds import is_reported_group
from ordvis.evaluation.lines import lines_of
from ordvis.evaluation.mucow import mucow_cases
from ordvis.evaluation.ranker_training import TrainingQuery
from ordvis.evaluation.semeval import semeval_cases
from ordvis.evaluation.word_links import linked_cases
from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import CLOSED_CLASSES
from ordvis.pair import Pair
from ordvis.ranking.rankers import learned
from ordvis.resources.installed import Languages

_FILES = dict(
    pair.split(":")
    for pair in [
        "nn:nno",
        "en:eng",
        "nb:nob",
        "da:dan",
        "de:deu",
        "es:spa",
        "fr:fra",
        "it:ita",
        "pt:por",
        "nl:nld",
        "sv:swe",
        "cs:ces",
        "uk:ukr",
        "tr:tur",
    ]
)


class DataSet(NamedTuple):
    source: str
    weight: float
    # For the news data, only every n-th line is used.
    step: int = 1
    # Whether the starter dictionary is left out, to imitate the many languages that have none.
    without_starter: bool = False


SETS = {
    "mucow": DataSet("de", 8.0),
    "semeval2010": DataSet("en", 12.0),
    "semeval2013": DataSet("en", 0.7),
    "news nn": DataSet("nn", 1.5, 2),
    "news en": DataSet("en", 1.0, 4),
    **{f"news {code}": DataSet(code, 1.0, 5) for code in ("da", "de", "es", "it")},
    **{f"news {code}": DataSet(code, 1.0, 10) for code in ("nb", "fr", "pt", "nl", "sv")},
    **{f"news {code}": DataSet(code, 1.0, 8) for code in ("cs", "uk", "tr")},
    **{f"news {code}, no starter": DataSet(code, 1.0, 12, True) for code in ("da", "de", "es", "fr")},
    # This set is only measured, not trained on. It has the Nynorsk content words with several candidates, of
    # which the translator used one.
    "listed nn": DataSet("nn", 0.0),
}


@cache
def _languages() -> Languages:
    return Languages(paths.instance_folder())


def _pair(chosen: DataSet) -> Pair:
    pair = _languages().pair(chosen.source, "es" if chosen.source == "en" else "en")
    if not chosen.without_starter:
        return pair
    files = [file for file in pair.lexicon.files if not file.sources[0].model_written]
    return Pair(pair.language, pair.target_language, Lexicon(files), pair.models)


def _cases(gold: Path, name: str, pair: Pair) -> Iterable[Case]:
    if name == "mucow":
        return mucow_cases(
            pair, lines_of(gold / "mucow/de-en.text.txt"), lines_of(gold / "mucow/de-en.key.txt")
        )
    if name == "semeval2010":
        return semeval_cases(gold / "semeval2010-clls/clls.data", gold / "semeval2010-clls/clls.gold")
    if name == "semeval2013":
        files = sorted((gold / "semeval2013-clwsd").glob("*.data"))
        return (
            case for f in files for case in list(semeval_cases(f, f.with_name(f"{f.stem}_gold.txt")))[::2]
        )
    files = [gold / f"ntrex/{file}.txt" for file in (_FILES[pair.source], _FILES[pair.target], "documents")]
    lines = list(zip(*map(lines_of, files), strict=True))
    if name.startswith("listed"):
        texts, references, documents = zip(
            *(line for line in lines if is_reported_group(line[2])), strict=True
        )
        return aligned_cases(pair, texts, references, documents)
    step, encoder = SETS[name].step, pair.encoder
    assert encoder is not None
    cases = (
        c for line in lines[list(SETS).index(name) % step :: step] for c in linked_cases(pair, encoder, *line)
    )
    # Function words make up half of all words and are much alike, so only half of them are used.
    return (c for c in cases if c.pos not in CLOSED_CLASSES or zlib.crc32(repr(c.click).encode()) % 2)


def queries_by_kind(gold: Path, name: str) -> dict[str, list[TrainingQuery]]:
    pair = _pair(SETS[name])
    cases, found = list(_cases(gold, name, pair)), {}
    for kind in (learned.PLAIN, learned.WITH_ENCODER):
        queries = training.queries_of(pair, cases, kind, SETS[name].weight)
        found[kind] = [
            replace(q, weight=q.weight * (1 + (q.case.pos in CLOSED_CLASSES) / 2)) for q in queries
        ]
    return found
