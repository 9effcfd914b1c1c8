"""Filters and statistics for lexical substitution data, following Hintz and Biemann (2016)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean

from ordvis.corpus.table import Floats
from ordvis.evaluation.cases import Case, answer_key
from ordvis.evaluation.ranker_training import TrainingQuery


def single_words(rows: Iterable[tuple[TrainingQuery, Floats]]) -> list[tuple[TrainingQuery, Floats]]:
    """Drop multi-word answers from the gold and the candidates, and items whose gold is then empty."""
    found = []
    for query, scores in rows:
        if gold := {answer: count for answer, count in query.case.gold.items() if " " not in answer}:
            kept = [at for at, text in enumerate(query.texts) if " " not in text]
            found.append((replace(query.only(kept), case=replace(query.case, gold=gold)), scores[kept]))
    return found


def substitute_variance(cases: Iterable[Case]) -> float:
    """1 − the mean Dice overlap of the gold sets of a lemma's contexts. At 0, context does not matter."""
    answers = defaultdict(list)
    for case in cases:
        answers[case.lemma, case.pos].append(set(case.gold))
    return 1 - fmean(
        fmean(2 * len(one & other) / (len(one) + len(other)) for one, other in combinations(sets, 2))
        for sets in answers.values()
        if len(sets) > 1
    )


def candidate_recall(cases: Sequence[Case], offered: Sequence[Iterable[str]]) -> float:
    """The share of an item's distinct gold answers that is offered, averaged over the items."""
    return fmean(
        len(case.gold.keys() & map(answer_key, texts)) / len(case.gold)
        for case, texts in zip(cases, offered, strict=True)
    )
