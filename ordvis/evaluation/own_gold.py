"""Scoring every ranker on an instance's own gold set."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ordvis.errors import UserError
from ordvis.evaluation.cases import Case
from ordvis.evaluation.gold_rows import GoldRow
from ordvis.evaluation.gold_sets import gold_cases
from ordvis.evaluation.report import Section, evaluate
from ordvis.ranking.rankers.registry import RANKERS
from ordvis.resources.installed import Languages
from ordvis.util.progress import Report

MOST_ITEMS = 500


class PairScores(NamedTuple):
    source: str
    target: str
    # The number of items in the gold set. Only a sample of them may have been scored.
    items: int
    # None if the pair is not installed.
    scored: Section | None


def score_rankers(
    languages: Languages, rows: Iterable[GoldRow], report: Report, most: int = MOST_ITEMS
) -> list[PairScores]:
    pairs: dict[tuple[str, str], dict[tuple[str, int, int], list[GoldRow]]] = {}
    for row in rows:
        pairs.setdefault((row.source, row.target), {}).setdefault((row.text, row.start, row.end), []).append(
            row
        )
    if not pairs:
        raise UserError("There is nothing to score. Rate some translations first, or widen the filter.")
    found = []
    for codes, items in sorted(pairs.items()):
        scored = None
        if languages.can_rank(*codes):
            pair = languages.pair(*codes)
            sample = random.Random(0).sample(sorted(items), min(most, len(items)))
            cases = gold_cases(pair, (row for key in sorted(sample) for row in items[key]))
            scored = evaluate(pair, _reported(cases, len(sample), report), "gold", list(RANKERS)).overall
        found.append(PairScores(*codes, len(items), scored))
    return found


def _reported(cases: Iterable[Case], total: int, report: Report) -> Iterator[Case]:
    for done, case in enumerate(cases):
        report("score", done, total)
        yield case
