"""Scoring every word of running text, with the errors split by the stage that made them.

Word alignments say which words translate each word. docs/reference/evaluation.md defines the measure.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path

import numpy as np

from ordvis import limits
from ordvis.corpus.table import Floats
from ordvis.errors import UserError
from ordvis.evaluation.answers import Answer, AnsweredCase
from ordvis.evaluation.bootstrap import Bootstrap, Estimate
from ordvis.evaluation.cases import Case
from ordvis.evaluation.lines import lines_of
from ordvis.evaluation.significance import Comparison, comparisons
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang import Language
from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair
from ordvis.ranking.click import Click
from ordvis.spreadsheets.tables import located

RIGHT, WRONG_ANALYSIS, NOT_LISTED, NOT_FIRST = "right", "wrong analysis", "not listed", "listed but not first"
ERRORS = (WRONG_ANALYSIS, NOT_LISTED, NOT_FIRST)
ALL, CONTENT, FUNCTION = "all", "content", "function"
CONFIDENT = 0.9
_LINKS = re.compile(r"\d{1,6}-\d{1,6}(?: +\d{1,6}-\d{1,6})*")
_BEFORE_LINKS = re.compile(rf'([,;]) ?"?{_LINKS.pattern}"?$')

# Whether a translation is right for a case.
Check = Callable[[Pair, Case, str], bool]


@dataclass(frozen=True)
class WordScores:
    """The scores of one system on one group of words, as percentages of that group."""

    right: Estimate | None
    errors: dict[str, float]
    # The percentage of answers with a confidence of ``CONFIDENT`` or more, and the percentage of those that
    # are right.
    confident: float = 0.0
    confident_right: float | None = None


@dataclass(frozen=True)
class WordReport:
    format: str
    sentences: int
    # By group: ``ALL``, and for alignments also ``CONTENT`` and ``FUNCTION``.
    words: dict[str, int]
    # By system, then by group.
    scores: dict[str, dict[str, WordScores]]
    comparisons: list[Comparison]


def is_alignment(line: str) -> bool:
    cells = _cells(line)
    return len(cells) >= 3 and bool(_LINKS.fullmatch(cells[2]))


def _cells(line: str) -> list[str]:
    """Split a line into cells, also if a spreadsheet has quoted or padded them or changed the separator."""
    line = unicodedata.normalize("NFC", line).rstrip(" \t,;")
    if "\t" in line:
        return [_unquoted(cell.strip()) for cell in line.split("\t")]
    if len(line) < csv.field_size_limit() and (before_links := _BEFORE_LINKS.search(line)):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=before_links[1]))]
    return [line]


def _unquoted(cell: str) -> str:
    """Remove a spreadsheet's quotation marks. One that belongs to the sentence has a space after it."""
    is_quoted = re.fullmatch('"(?:[^"]|"")+"', cell) and cell[1] != " "
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _is_title(line: str) -> bool:
    """Whether a line is a title. A line with digits in its third cell is data, even if it is faulty."""
    return not re.search(r"\d", "".join(_cells(line)[2:3]))


def alignment_cases(pair: Pair, path: Path) -> Iterator[Case]:
    """The cases in a file of word alignments.

    The first sentence of each line is the English one. If the pair has no English, it is the source sentence.
    """
    rows = [(number, line) for number, line in enumerate(lines_of(path), 1) if line.strip(" \t,;")]
    for number, line in list(dropwhile(lambda row: _is_title(row[1]), rows)) or rows:
        with located(path.name, number):
            first, second, links = _parsed(line)
            if pair.target == "en" and pair.source != "en":
                yield from _cases(pair, second, first, [(b, a) for a, b in links])
            else:
                yield from _cases(pair, first, second, links)


def _parsed(line: str) -> tuple[list[str], list[str], list[tuple[int, int]]]:
    cells = _cells(line)
    # A line of only two cells is a pair of sentences with no links.
    if len(cells) != 2 and not is_alignment(line):
        raise UserError("Expected two sentences and links such as “0-0 1-2”, with tabs between the three.")
    first, second = cells[0].split(), cells[1].split()
    links = [(int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", "".join(cells[2:3]))]
    if beyond := [f"{a}-{b}" for a, b in links if a >= len(first) or b >= len(second)]:
        raise UserError("The link %(link)s points past the end of a sentence.", link=beyond[0])
    return first, second, links


def _cases(pair: Pair, words: list[str], others: list[str], links: list[tuple[int, int]]) -> Iterator[Case]:
    linked: dict[int, list[str]] = {}
    for at, other in sorted(set(links)):
        linked.setdefault(at, []).append(others[other])
    text, start = " ".join(words), 0
    for at, word in enumerate(words):
        reference = " ".join(linked.get(at, ()))
        is_word = word.isalpha() and word.islower() and len(word) <= limits.WORD_CHARACTERS
        if is_word and any(map(str.isalpha, reference.split())):
            yield Case(Click(text, Span(start, start + len(word))), word, "", {}, text, reference)
        start += len(word) + 1


@lru_cache(100_000)
def lemma_of(language: Language, word: str) -> str:
    """A word's lemma for scoring, which depends on no tagger or dictionary. "was" gives "be"."""
    return fold(language.lemmatiser.guess(fold(word)))


def is_linked(pair: Pair, case: Case, translation: str) -> bool:
    """Whether a translation has the lemma of a linked word, or equals the whole linked phrase."""
    if " " in translation:
        return fold(translation) == fold(case.reference)
    lemmas = {lemma_of(pair.target_language, word) for word in case.reference.split()}
    return lemma_of(pair.target_language, translation) in lemmas


def group_of(pair: Pair, case: Case) -> str:
    """Classify a case as a content or function word by its linked words, the same for every system."""
    closed = pair.target_language.grammar.function_words
    words = (fold(word) for word in case.reference.split() if any(map(str.isalnum, word)))
    return FUNCTION if all(word in closed or word == "'s" for word in words) else CONTENT


def outcome_of(pair: Pair, case: Case, answer: Answer, is_right: Check) -> str:
    place = next((at for at, text in enumerate(answer.texts) if is_right(pair, case, text)), None)
    if place is not None:
        return NOT_FIRST if place else RIGHT
    analyses = pair.morphology.of(case.word)
    entries = filter(None, (pair.lexicon.word(analysis.lemma, analysis.pos) for analysis in analyses))
    is_listed = any(is_right(pair, case, listed.text) for entry in entries for listed in entry.translations)
    return WRONG_ANALYSIS if is_listed else NOT_LISTED


def word_report(
    format: str,
    items: Sequence[AnsweredCase],
    outcomes: Mapping[str, Sequence[str]],
    groups: Sequence[str] = (),
) -> WordReport:
    """Summarise the outcomes. ``outcomes`` maps each system to one per item, as ``groups`` has one group."""
    sentences = [item.case.document for item in items]
    bootstrap = Bootstrap(sentences)
    members = {ALL: np.ones(len(items), bool)} | {
        name: np.array(groups) == name for name in sorted(set(groups))
    }
    marks: dict[str, Floats] = {
        name: np.array([outcome == RIGHT for outcome in own], np.float64) for name, own in outcomes.items()
    }

    def scores(name: str, inside: np.ndarray) -> WordScores:
        counts = Counter(np.array(outcomes[name])[inside].tolist())
        confident = inside & np.array([(item.answers[name].confidence or 0) >= CONFIDENT for item in items])
        return WordScores(
            bootstrap.estimate(100 * bootstrap.means(np.where(inside, marks[name], np.nan))),
            {kind: _percent(counts[kind], inside.sum()) for kind in ERRORS},
            _percent(confident.sum(), inside.sum()),
            _percent(marks[name][confident].sum(), confident.sum()) if confident.any() else None,
        )

    return WordReport(
        format,
        bootstrap.lemmas,
        {group: int(inside.sum()) for group, inside in members.items()},
        {name: {group: scores(name, inside) for group, inside in members.items()} for name in outcomes},
        comparisons(marks, sentences),
    )


def _percent(part: float, whole: float) -> float:
    return round(float(100 * part / whole), 4)
