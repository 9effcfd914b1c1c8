"""A ranking's translations grouped by sense, and which of them the panel has in view at first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ordvis.lexicon.model import ROLE, Sense, Source
from ordvis.nlp.tokens import Analysis
from ordvis.ranking.result import Result, Translation

_SENSES_IN_VIEW = 5
_ROWS_IN_VIEW = 3
# The least weight of an analysis whose senses are in view beside the answer.
_POSSIBLE = 0.03
# What is settled as good comes first, and what is settled as wrong last.
DECIDED_ORDER = {"good": -1, "wrong": 1}


class Row(NamedTuple):
    text: str
    # The score as a share of the winner's, or None if the teacher has settled this translation.
    strength: float | None
    rating: str
    sources: tuple[Source, ...] = ()
    # The lemma that the reader rated it under, if that is not the panel's, as with a near match.
    other_lemma: str = ""


@dataclass
class SenseGroup:
    analysis: Analysis
    # The sense's gloss, then those of other senses that have no translation of their own.
    glosses: list[str]
    labels: tuple[str, ...]
    # What the teacher has settled these rows as, if anything.
    decision: str = ""
    rows: list[Row] = field(default_factory=list)
    example: str = ""
    # Whether this is a suggestion by the encoder, which no dictionary lists. Each forms a group of its own.
    is_suggestion: bool = False
    # In a pair that goes through English, the English words that its rows were carried over from.
    english: list[str] = field(default_factory=list)

    @property
    def is_role(self) -> bool:
        """Whether its row says what the word does, such as "marks the passive", and is no translation."""
        return ROLE in self.labels


def grouped(result: Result, ratings: dict[str, str], decisions: dict[str, str]) -> list[SenseGroup]:
    """Senses in the order of their best translations."""
    groups: dict[tuple[Analysis, int | str, str], SenseGroup] = {}
    # A compound is answered by its parts. Its translations are those of its last part alone.
    for translation in () if result.parts else result.translations:
        candidate, score = translation.candidate, translation.score
        word = candidate.word if candidate.listed else None
        senses = [(at, word.senses[at]) for at in translation.sense_numbers] if word else []
        is_suggestion = candidate.is_suggestion
        decision = decisions.get(candidate.text, "")
        key = (
            candidate.analysis,
            candidate.text if is_suggestion else senses[0][0] if senses else 0,
            decision,
        )
        labels, example = (senses[0][1].labels, senses[0][1].example) if senses else ((), "")
        group = groups.setdefault(
            key, SenseGroup(candidate.analysis, [], labels, decision, [], example, is_suggestion)
        )
        for _, sense in senses:
            if sense.gloss and sense.gloss not in group.glosses:
                group.glosses.append(sense.gloss)
        if translation.via and translation.via.text not in group.english:
            group.english.append(translation.via.text)
        strength = None if decision else score / result.translations[0].score
        sources = candidate.listed.sources if candidate.listed else ()
        group.rows.append(Row(candidate.text, strength, ratings.get(candidate.text, ""), sources))
    return list(groups.values())


def settled_beyond(
    ranked: Sequence[Translation], ratings: dict[str, str], decisions: dict[str, str]
) -> list[Row]:
    """Settled translations that the ranking lacks: the good ones, and the reader's own suggestions."""
    texts = {translation.text for translation in ranked}
    return [
        Row(text, None, ratings.get(text, ""))
        for text, decision in decisions.items()
        if text not in texts and (decision == "good" or text in ratings)
    ]


def suggested_beyond(shown: Sequence[str], ratings: dict[str, str]) -> list[Row]:
    return [Row(text, 0, rating) for text, rating in ratings.items() if text not in shown]


class Layout(NamedTuple):
    # The answer, and the other senses that follow it.
    in_view: list[SenseGroup]
    # What "more" holds: the further senses, and the further translations of those in view.
    folded: list[SenseGroup]
    wrong: list[SenseGroup]

    @property
    def is_unfolded(self) -> bool:
        """Whether "more" starts open, which it does if it holds something that the reader has rated."""
        return any(row.rating for group in self.folded for row in group.rows)

    def texts(self, unfolded: bool) -> tuple[str, ...]:
        """The translations on screen, from the top."""
        groups = [*self.in_view, *(self.folded if unfolded else ()), *self.wrong]
        return tuple(row.text for group in groups for row in group.rows)


def _is_worth_a_glance(group: SenseGroup) -> bool:
    """Whether a sense may be shown outside "more".

    Rare senses and senses of an unlikely analysis may not, unless the teacher has settled them.
    """
    is_likely = group.analysis.weight >= _POSSIBLE and not Sense((), labels=group.labels).is_rare
    return is_likely or bool(group.decision)


def layout_of(groups: Sequence[SenseGroup]) -> Layout:
    standing = [group for group in groups if group.decision != "wrong"]
    first = [*standing[:1], *filter(_is_worth_a_glance, standing[1:])][:_SENSES_IN_VIEW]
    own = next((group for group in standing if not group.analysis.is_expression), None)
    if own and all(group.analysis.is_expression for group in first):
        # An expression may have been found by chance, so the word's own meaning stays in view.
        first = [*first[: _SENSES_IN_VIEW - 1], own]
    longer = [group for group in first if len(group.rows) > _ROWS_IN_VIEW]
    return Layout(
        [replace(group, rows=group.rows[:_ROWS_IN_VIEW]) for group in first],
        [replace(group, rows=group.rows[_ROWS_IN_VIEW:], example="") for group in longer]
        + [group for group in standing if group not in first],
        [group for group in groups if group.decision == "wrong"],
    )
