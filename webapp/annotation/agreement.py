"""Agreement between raters. A unit is one translation of one item. "unknown" ratings are left out."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from ordvis.evaluation.gold_rows import VALUES
from webapp.annotation.agreement_measures import Counts, alpha, confusion, kappas
from webapp.annotation.ratings import RATINGS
from webapp.annotation.selection import EVERYTHING, Selection

_LABELS = len(VALUES)
_NO_WORD_CLASS = "X"
# The item, the translation, the person, the rating and the word class.
_Row = tuple[int, str, int, str, str]


class Kappa(NamedTuple):
    # The number of units that both raters rated.
    items: int
    kappa: float | None


class RaterPair(NamedTuple):
    # The ids of two people, the lower first.
    a: int
    b: int
    items: int
    kappa: float | None
    # A table of a's labels against b's for each of ``classes``.
    tables: Counts
    classes: list[str]

    @property
    def word_classes(self) -> dict[str, Kappa]:
        """κ for each word class with a shared unit. It is computed on demand, as there are many pairs."""
        figures = zip(self.classes, _figures(self.tables), strict=True)
        return {pos: Kappa(items, kappa) for pos, (items, kappa) in figures if items}


@dataclass(frozen=True)
class Agreement:
    pairs: list[RaterPair]
    alpha: float | None
    # The number of units with two or more ratings, from which α is computed.
    items: int
    # The number of ratings with each label, "unknown" included.
    labels: dict[str, int]
    # The confusion table, keyed by one rater's label and then by another's.
    confusion: dict[str, dict[str, int]]
    # Each person's number of ratings other than "unknown", by person id.
    raters: dict[int, int]
    word_classes: list[str]


class _Ratings(NamedTuple):
    """The ratings as parallel arrays of indexes, sorted by unit and then by rater."""

    unit: Counts
    rater: Counts
    label: Counts
    word_class: Counts


def agreement(db: Database, selection: Selection = EVERYTHING) -> Agreement:
    condition, values = selection.where()
    sql = f"""SELECT item, translation, person, rating, pos FROM ratings JOIN items ON items.id = item
              WHERE {condition} ORDER BY item, translation, person"""
    labels = dict.fromkeys(RATINGS, 0)
    ratings, raters, word_classes = _numbered(_tallied(db.execute(sql, values), labels))
    cells = ratings.unit * _LABELS + ratings.label
    units = np.bincount(cells, minlength=(ratings.unit.max(initial=0) + 1) * _LABELS).reshape(-1, _LABELS)
    shared = units[units.sum(axis=1) > 1]
    table = [dict(zip(VALUES, row, strict=True)) for row in confusion(shared).tolist()]
    return Agreement(
        list(_pairs(ratings, list(raters), word_classes)),
        alpha(shared),
        len(shared),
        labels,
        dict(zip(VALUES, table, strict=True)),
        raters,
        word_classes,
    )


def _tallied(rows: Iterable[_Row], labels: dict[str, int]) -> Iterator[_Row]:
    """Count every label in ``labels``, and yield the rows that are not "unknown"."""
    for row in rows:
        labels[row[3]] += 1
        if row[3] in VALUES:
            yield row


def _numbered(rows: Iterable[_Row]) -> tuple[_Ratings, dict[int, int], list[str]]:
    """The ratings as arrays, each rater's number of ratings, and the word classes.

    Arrays are used because a million rows would take too much memory as tuples.
    """
    label_of = {label: at for at, label in enumerate(VALUES)}
    starts, people, labels = array("b"), array("q"), array("q")
    classes, sizes = [], []
    for _, group in groupby(rows, itemgetter(0)):
        own, last = list(group), None
        # Raters may have seen different word classes for one item. The first rating that has one decides.
        classes.append(next((row[4] for row in own if row[4]), _NO_WORD_CLASS))
        sizes.append(len(own))
        for _, translation, person, rating, _ in own:
            starts.append(translation != last)
            people.append(person)
            labels.append(label_of[rating])
            last = translation
    ids, rater, counts = np.unique(np.asarray(people), return_inverse=True, return_counts=True)
    word_classes = sorted(set(classes))
    word_class = np.repeat(np.array([word_classes.index(pos) for pos in classes], np.int64), sizes)
    ratings = _Ratings(np.cumsum(starts, dtype=np.int64) - 1, rater, np.asarray(labels), word_class)
    return ratings, dict(zip(ids.tolist(), counts.tolist(), strict=True)), word_classes


def _pairs(ratings: _Ratings, people: list[int], word_classes: list[str]) -> Iterator[RaterPair]:
    unit_ends = np.searchsorted(ratings.unit, ratings.unit, side="right")
    shape = (len(people), len(word_classes), _LABELS, _LABELS)
    # Each rating's flat index in a table of this shape, as the second rater of a pair. The first rater's
    # label is added below.
    places = (ratings.rater * len(word_classes) + ratings.word_class) * _LABELS**2 + ratings.label
    for at, a in enumerate(people):
        own = np.flatnonzero(ratings.rater == at)
        # The ratings that follow one within its unit are those of the later raters.
        following = unit_ends[own] - own - 1
        others = np.arange(following.sum()) + np.repeat(own + 1 - following.cumsum() + following, following)
        cells = places[others] + np.repeat(ratings.label[own] * _LABELS, following)
        tables = np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape)[at + 1 :]
        for b, whole, parts in zip(people[at + 1 :], _figures(tables.sum(axis=1)), tables, strict=True):
            yield RaterPair(a, b, *whole, parts, word_classes)


def _figures(tables: Counts) -> list[tuple[int, float | None]]:
    return list(zip(tables.sum(axis=(1, 2)).tolist(), kappas(tables), strict=True))


def format_agreement(value: float | None) -> str:
    """A measure of agreement, as the command and the data card print it."""
    return "too little overlap" if value is None else f"{value:.3f}"
