"""One run of an evaluation: from files to a report and its items. The command and the library share it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ordvis.errors import UserError
from ordvis.evaluation import all_words, parallel
from ordvis.evaluation.all_words import WordReport
from ordvis.evaluation.answers import AnsweredCase, ranked, read_predictions
from ordvis.evaluation.cases import Case
from ordvis.evaluation.data_sets import DataSet
from ordvis.evaluation.measures import MEASURES
from ordvis.evaluation.report import BASELINES, Report, headline_score, report_of
from ordvis.evaluation.report_text import report_lines, word_report_lines
from ordvis.evaluation.splits import SPLITS, split_of
from ordvis.pair import Pair
from ordvis.ranking.inputs import Settings
from ordvis.ranking.rankers.registry import ranker_named

# The formats that score running text, each with its test of whether a translation is right.
_CHECKS: dict[str, all_words.Check] = {
    "all-words": all_words.is_linked,
    "words-recovered": parallel.recovers_a_word,
    "in-translation": parallel.is_in_translation,
}
_LEFT_OUT = {"mucow": "Lines left out because the word was not found", "gold": "Rows of other pairs left out"}
_AS_A_CLICK = Settings()


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Systems scored on one data set. ``str`` gives the tables. ``to_dict`` and ``items`` are public."""

    pair: Pair
    settings: Settings
    split: str | None
    left_out: int
    warnings: Sequence[str]
    report: Report | WordReport
    scored: Sequence[AnsweredCase]
    # The ranker whose translations the items show.
    shown: str
    # For running text: by system, the outcome of each item.
    outcomes: Mapping[str, Sequence[str]]

    def to_dict(self) -> dict[str, Any]:
        """What ``ordvis evaluate --json`` prints."""
        run = {"from": self.pair.source, "to": self.pair.target, "sources": self._sources}
        return (
            run
            | asdict(self.settings)
            | {"split": self.split, "left_out": self.left_out, "warnings": list(self.warnings)}
            | asdict(self.report)
        )

    def items(self) -> Iterator[dict[str, Any]]:
        """The lines of ``ordvis evaluate --items``. Each is also a valid request to rank its word."""
        for at, item in enumerate(self.scored):
            case, answer = item.case, item.answers[self.shown]
            translations = zip(answer.texts, answer.scores, strict=True)
            yield _request(case) | {
                "word": case.word,
                "split": split_of(case.cluster),
                **self._judgement(at, item),
                "first": {name: own.texts[0] if own.texts else None for name, own in item.answers.items()},
                "ranker": self.shown,
                "analysis": {"lemma": answer.lemma, "pos": answer.pos},
                "confidence": answer.confidence and round(answer.confidence, 4),
                "translations": [{"text": text, "score": round(score, 6)} for text, score in translations],
            }

    def _judgement(self, at: int, item: AnsweredCase) -> dict[str, Any]:
        case, format = item.case, self.report.format
        if format in MEASURES:
            scores = {name: headline_score(case, answer, format) for name, answer in item.answers.items()}
            return {"gold": dict(case.gold), "scores": scores}
        group = {"group": all_words.group_of(self.pair, case)} if format == "all-words" else {}
        scores = {name: float(own[at] == all_words.RIGHT) for name, own in self.outcomes.items()}
        return {
            "expected": case.reference,
            **group,
            "outcome": self.outcomes[self.shown][at],
            "scores": scores,
        }

    @property
    def _sources(self) -> list[str]:
        return [source.name for source in self.pair.lexicon.sources]

    def __str__(self) -> str:
        report, pair = self.report, f"{self.pair.source}-{self.pair.target}"
        lines = [f"Format: {report.format}. Pair: {pair}. Dictionaries: {'; '.join(self._sources)}."]
        if self.split:
            lines.append(f"Split: {self.split}.")
        if self.left_out:
            lines.append(f"{_LEFT_OUT[report.format]}: {self.left_out:,}.")
        lines += [f"Warning: {warning}" for warning in self.warnings]
        lines += report_lines(report) if isinstance(report, Report) else word_report_lines(report)
        return "\n".join(lines)


def run_evaluation(
    pair: Pair,
    data: DataSet,
    rankers: Sequence[str] = (),
    predictions: Sequence[Path] = (),
    split: str | None = None,
    settings: Settings = _AS_A_CLICK,
    watch: Callable[[list[Case]], Iterable[Case]] = iter,
) -> Evaluation:
    """Score the rankers and predictions on a data set. ``watch`` wraps the cases to show progress."""
    cases = _in_split(data.cases, split)
    # Ranking may take minutes, so a fault in the predictions or a ranker's name is reported first.
    predicted = {
        f"predictions-{number}" if number > 1 else "predictions": read_predictions(path, data.cases, cases)
        for number, path in enumerate(predictions, 1)
    }
    for name in rankers:
        ranker_named(name)
    asked = list(rankers) or ["best"]
    # Running text has many clicks, so the baselines are scored only when asked for.
    baselines = BASELINES if data.format in MEASURES else () if rankers else ("dictionary",)
    items = [
        AnsweredCase(case, {**answers, **{name: own[case.click.id] for name, own in predicted.items()}})
        for case, answers in ranked(pair, watch(cases), list(dict.fromkeys([*baselines, *asked])), settings)
    ]
    outcomes = _outcomes(pair, items, _CHECKS[data.format]) if data.format in _CHECKS else {}
    report: Report | WordReport
    if data.format in MEASURES:
        report = report_of(items, data.format, [*asked, *predicted])
    elif data.format == "words-recovered":
        report = parallel.recovered_report(pair, items)
    else:
        groups = [all_words.group_of(pair, case) for case in cases] if data.format == "all-words" else []
        report = all_words.word_report(data.format, items, outcomes, groups)
    return Evaluation(pair, settings, split, data.left_out, data.warnings, report, items, asked[0], outcomes)


def _in_split(cases: list[Case], split: str | None) -> list[Case]:
    if split is None:
        return cases
    if split not in SPLITS:
        raise UserError("The split must be train, dev or test.")
    if kept := [case for case in cases if split_of(case.cluster) == split]:
        return kept
    raise UserError(
        "No item is in the split “%(split)s”, because the data set is too small. Score it without a split.",
        split=split,
    )


def _outcomes(pair: Pair, items: Sequence[AnsweredCase], is_right: all_words.Check) -> dict[str, list[str]]:
    return {
        name: [all_words.outcome_of(pair, item.case, item.answers[name], is_right) for item in items]
        for name in items[0].answers
    }


def _request(case: Case) -> dict[str, Any]:
    """A case as a request to rank its word.

    ``lemma`` and ``pos`` override the tagger, so they are included only if the data give them.
    """
    click = case.click
    given = {"lemma": click.lemma, "pos": click.pos, "candidates": list(click.candidates or ())}
    place = {"id": click.id, "text": click.text, "start": click.span.start, "end": click.span.end}
    return place | {name: value for name, value in given.items() if value}
