"""Warnings for a gold set whose scores mostly come from one rater, or whose raters disagree."""

from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from ordvis.errors import translatable
from ordvis.evaluation.gold_rows import VALUES, rests_on_one_rater
from webapp.annotation.agreement_measures import alpha
from webapp.annotation.gold import WEIGHTS, GoldChoice

# Krippendorff's lowest α for tentative conclusions.
_LEAST_ALPHA = 0.667
_ONE_RATER = translatable(
    "Only one person rated %(single)s of the %(total)s translations, so it is not known whether others would "
    "agree. Ask for more ratings before you compare rankers on this gold set."
)
_LOW_AGREEMENT = translatable(
    "The raters often disagree: Krippendorff’s α is %(alpha)s, below %(least)s. "
    "Review the conflicts before you compare rankers on this gold set."
)
# Each distinct combination of label counts, with the number of translations that have it.
_TALLIES = """
    SELECT {labels}, count(*) FROM (
        SELECT {sums} FROM ratings JOIN items ON items.id = item
        LEFT JOIN native_languages AS native ON native.person = ratings.person AND language = source
        WHERE {selected} AND rating != 'unknown' AND (:learners OR native.person IS NOT NULL)
        GROUP BY item, translation HAVING count(*) >= :least
    ) GROUP BY {labels}"""


class GoldWarning(NamedTuple):
    """A warning, with its template apart from its values so that a page can translate it."""

    template: str
    values: dict[str, float]

    def __str__(self) -> str:
        return self.template % self.values


def gold_warnings(db: Database, choice: GoldChoice) -> list[GoldWarning]:
    """The warnings for a gold set. They cover the ratings behind its scores, in all three splits."""
    selected, values = choice.selection.where()
    sums = ", ".join(f"sum(rating = '{label}') AS {label}" for label in VALUES)
    sql = _TALLIES.format(labels=", ".join(VALUES), sums=sums, selected=selected)
    rows = db.execute(sql, values | {"learners": WEIGHTS[choice.kind][1], "least": choice.min_raters})
    tallies = np.array(rows.fetchall(), np.int64).reshape(-1, len(VALUES) + 1)
    units = np.repeat(tallies[:, :-1], tallies[:, -1], axis=0)
    shared = units[units.sum(axis=1) > 1]
    warnings = []
    if rests_on_one_rater(single := len(units) - len(shared), len(units)):
        warnings.append(GoldWarning(_ONE_RATER, {"single": single, "total": len(units)}))
    if (found := alpha(shared)) is not None and found < _LEAST_ALPHA:
        warnings.append(GoldWarning(_LOW_AGREEMENT, {"alpha": round(found, 3), "least": _LEAST_ALPHA}))
    return warnings
