"""Telling which kind of data some files hold, and reading their cases."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ordvis.errors import UserError
from ordvis.evaluation.aligned import aligned_cases
from ordvis.evaluation.all_words import alignment_cases, is_alignment
from ordvis.evaluation.cases import Case, with_ids
from ordvis.evaluation.gold_rows import rests_on_one_rater
from ordvis.evaluation.gold_sets import gold_cases, is_gold_set, read_gold_set
from ordvis.evaluation.lines import lines_of, text_of
from ordvis.evaluation.mucow import is_key, mucow_cases
from ordvis.evaluation.parallel import parallel_cases
from ordvis.evaluation.semeval import GOLD_LINE, read_semeval
from ordvis.pair import Pair
from ordvis.spreadsheets.tables import is_zip, opened_zip

FORMATS = ("all-words", "words-recovered", "in-translation", "aligned", "semeval", "mucow", "gold")
# The format that each recognisable kind of file implies. Any other file is plain text.
_FORMAT_OF = {
    "contexts": "semeval",
    "answers": "semeval",
    "key": "mucow",
    "ratings": "gold",
    "links": "all-words",
}
_LINES_SEARCHED = 5
_SEMEVAL_SUFFIXES = (".data", ".xml", ".gold", ".txt")
# How an export names the SemEval files of one pair.
_PAIR_NAME = re.compile(r"(?:^|\.)([a-z]{2,3}-[a-z]{2,3})\.(?:xml|gold)$")

Watch = Callable[[list[str]], Collection[str]]


class DataSet(NamedTuple):
    format: str
    cases: list[Case]
    # How many MuCoW lines were skipped because the word was not found, or how many rows of a gold set belong
    # to other language pairs.
    left_out: int = 0
    warnings: tuple[str, ...] = ()


def read_data_set(
    pair: Pair,
    paths: Sequence[Path],
    format: str | None = None,
    given: bool | None = None,
    watch: Watch = list,
) -> DataSet:
    """Read the files. ``given`` says whether the data supply the candidates; ``watch`` shows progress."""
    with TemporaryDirectory() as scratch:
        unpacked = [_unpacked(path, Path(scratch, str(at), path.name)) for at, path in enumerate(paths)]
        kinds = {file: _kind(file) for path in unpacked for file in _files(path, pair)}
        return _read(pair, kinds, format, given, watch)


def _read(
    pair: Pair, kinds: dict[Path, str], format: str | None, given: bool | None, watch: Watch
) -> DataSet:
    format = format or next((_FORMAT_OF[kind] for kind in kinds.values() if kind in _FORMAT_OF), "aligned")
    if format not in FORMATS:
        raise UserError("The format must be one of %(formats)s.", formats=", ".join(FORMATS))
    if given and format not in ("semeval", "gold", "mucow"):
        raise UserError("Aligned texts give no candidates. Leave out --candidates.")
    if format == "all-words":
        data = DataSet(format, [case for path in kinds for case in alignment_cases(pair, path)])
    elif format == "semeval":
        data = _semeval(kinds, bool(given))
    elif format == "gold":
        data = _gold(pair, list(kinds), given is not False)
    elif format == "mucow":
        data = _mucow(pair, kinds, given is not False, watch)
    else:
        data = _parallel(pair, list(kinds), format, watch)
    if not data.cases:
        raise UserError(
            "Read as “%(format)s”, the files have no item for %(pair)s. Check the languages, and that a "
            "text comes before its translation.",
            format=format,
            pair=f"{pair.source}-{pair.target}",
        )
    return data._replace(cases=list(with_ids(data.cases)))


def _unpacked(path: Path, folder: Path) -> Path:
    """Unpack a zip of SemEval files into ``folder`` and return that. Other paths are returned as they are."""
    if not path.is_file() or not is_zip(data := path.read_bytes()):
        return path
    with opened_zip(data, path.name) as archive:
        if "[Content_Types].xml" in archive.namelist():
            return path
        folder.mkdir(parents=True)
        for member in archive.namelist():
            if Path(member).suffix.lower() in _SEMEVAL_SUFFIXES:
                (folder / Path(member).name).write_bytes(archive.read(member))
    return folder


def _files(path: Path, pair: Pair) -> list[Path]:
    """The file itself, or a folder's SemEval files, except those that are named after another pair."""
    if not path.is_dir():
        return [path]
    own = f"{pair.source}-{pair.target}"
    files = sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))
    named = (file for file in files if file.suffix.lower() in _SEMEVAL_SUFFIXES)
    ours = (file for file in named if _PAIR_NAME.findall(file.name) in ([], [own]))
    if found := [file for file in ours if _kind(file) in ("contexts", "answers")]:
        return found
    raise UserError(
        "%(name)s has no SemEval files for %(pair)s. For other data, name the files.",
        name=path.name or path,
        pair=own,
    )


def _kind(path: Path) -> str:
    if is_zip(path.read_bytes()):
        return "ratings"
    text = text_of(path).strip()
    first = [line for line in text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED] if line.strip()]
    if text.startswith("<") and "<lexelt" in text:
        return "contexts"
    if any(map(is_alignment, first)):
        return "links"
    if is_gold_set(text):
        return "ratings"
    if any(map(GOLD_LINE.fullmatch, first)):
        return "answers"
    return "key" if any(map(is_key, first)) else "text"


def _semeval(kinds: dict[Path, str], given: bool) -> DataSet:
    data = [path for path, kind in kinds.items() if kind == "contexts"]
    gold = [path for path in kinds if path not in data]
    if not (data and gold):
        raise UserError("SemEval data need both the contexts (XML) and the gold answers.")
    return DataSet("semeval", read_semeval(data, gold, given))


def _gold(pair: Pair, paths: Sequence[Path], given: bool) -> DataSet:
    rows = [row for path in paths for row in read_gold_set(path)]
    own = [row for row in rows if (row.source, row.target) == (pair.source, pair.target)]
    single = sum(row.ratings < 2 for row in own)
    warning = f"The gold set names no more than one rater for {single:,} of its {len(own):,} scores."
    warnings = (warning,) if rests_on_one_rater(single, len(own)) else ()
    return DataSet("gold", list(gold_cases(pair, own, given)), len(rows) - len(own), warnings)


def _mucow(pair: Pair, kinds: dict[Path, str], given: bool, watch: Watch) -> DataSet:
    if len(kinds) != 2:
        raise UserError("MuCoW data are two files: the text and the key.")
    lines, keys = map(lines_of, sorted(kinds, key=lambda path: kinds[path] == "key"))
    cases = list(mucow_cases(pair, watch(lines), keys))
    if not given:
        cases = [replace(case, click=replace(case.click, candidates=None)) for case in cases]
    return DataSet("mucow", cases, sum(map(is_key, keys)) - len(cases))


def _parallel(pair: Pair, paths: Sequence[Path], format: str, watch: Watch) -> DataSet:
    if len(paths) != 2:
        raise UserError(
            "Give a text and its translation, SemEval contexts and their gold, a MuCoW text and its key, "
            "word alignments, or a gold set with its header."
        )
    if format == "words-recovered" and pair.target != "en":
        raise UserError("“words-recovered” needs a translation into English. Use “in-translation”.")
    lines, references = map(lines_of, paths)
    if format == "aligned":
        return DataSet(format, list(aligned_cases(pair, watch(lines), references)))
    return DataSet(format, list(parallel_cases(pair, watch(lines), references, format == "in-translation")))
