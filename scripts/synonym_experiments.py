"""The experiments on synonyms: python scripts/synonym_experiments.py NAME PAIR=PATH[,PATH]...

docs/reference/quality.md reports their results.

A pair such as en-en or it-it names lexical substitution data in SemEval's format. ORDVIS_INSTANCE must
have each language's thesaurus, a dictionary from or into it and its built corpus, and the encoder.

Features and settings are chosen on one half of the lemmas; the figures are the other half's.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click
import numpy as np
from synonym_data import (
    BUILT,
    GIVEN,
    NO_THESAURUS,
    OPEN,
    SHIPPED,
    THESAURUS_ALONE,
    Files,
    Key,
    cases_of,
    pair_of,
    queries,
)
from synonym_figures import on_every_core, print_figures

from ordvis import paths
from ordvis.evaluation import folds, substitution
from ordvis.evaluation import ranker_training as training
from ordvis.evaluation.folds import Data, Scored
from ordvis.evaluation.ranker_training import TrainingQuery
from ordvis.pipeline import rank
from ordvis.ranking.candidates import candidates_of
from ordvis.ranking.rankers import learned
from ordvis.resources.codes import pair_codes

_FOLDS, _TREES = 10, 200
_SETTINGS = {
    "learning_rate": 0.08,
    "num_leaves": 8,
    "feature_fraction": 0.2,
    "lambdarank_truncation_level": 10,
    "max_bin": 63,
}
_POINTWISE = {"objective": "regression"}
_CORPUS_GROUPS = ("ngram.", "distributional.", "embedding.")
# The feature groups to leave out: the five of Hintz and Biemann (2016), and then Ordvis's own.
_ABLATED = {
    "syntax": ("syntax.",),
    "frequency and n-grams": ("frequency.", "ngram."),
    "distributional thesaurus": ("distributional.",),
    "embeddings": ("embedding.",),
    "relation": ("relation.", "order.", "sense.support", "similarity.kin"),
    "encoder": ("encoder.",),
    "association table": ("graph.", "context.", "sense.", "gloss.", "similarity."),
    "spelling and reverse look-up": ("likeness.", "reverse."),
}
_PUBLISHED = """
Published (Hintz and Biemann 2016), best / oot / GAP. Their corpora had 40 to 105 million sentences, with
Web 1T and GermaNet; ours are a few percent of that, and our items are not the same.
  trained on English: English 16.63 / 48.16 / 51.0, German 7.43 / 26.79 / 26.9
  trained on German: English 13.20 / 44.61 / 44.3, German 11.97 / 38.45 / 56.2
  trained on all, with Italian: English 17.23 / 48.83 / 51.9, German 12.94 / 41.32 / 51.3"""


@dataclass(frozen=True)
class _Run:
    files: Files
    cache: Path

    @property
    def languages(self) -> list[str]:
        return [source for source, target in self.files if source == target]

    def data(self, setups: Iterable[str], languages: Iterable[str] | None = None) -> Data:
        keys = [
            Key(language, language, setup, task)
            for language in (self.languages if languages is None else languages)
            for setup in setups
            for task in ((OPEN, GIVEN) if setup in (BUILT, SHIPPED) else (OPEN,))
        ]
        return {str(key): found for key, found in queries(self.files, self.cache, keys).items()}


def _names(data: Data, without: tuple[str, ...] = ()) -> list[str]:
    firsts = (next(query.names for query in found if query.names) for found in data.values())
    return [
        name for name in dict.fromkeys(n for names in firsts for n in names) if not name.startswith(without)
    ]


def _learner(names: Sequence[str], trees: int = _TREES, **changes: object) -> folds.Learner:
    return partial(training.fit, names=names, trees=trees, changes=_SETTINGS | changes)


def _by_feature(data: Data, name: str) -> Scored:
    return {
        key: [(query, query.columns[name] if query.texts else np.zeros(0)) for query in found]
        for key, found in data.items()
    }


def _shipped_models(run: _Run, save: bool = False) -> None:
    """Cross-validate each of the four shipped models in ten folds. With ``save``, also write them."""
    lean, built = run.data([SHIPPED, NO_THESAURUS, THESAURUS_ALONE]), run.data([BUILT])
    print_figures("frequency baseline", _by_feature(lean, "frequency.own"))
    print_figures("the thesauri's support alone", _by_feature(lean, "relation.support"))
    plans = {}
    for kind in learned.SYNONYM_KINDS:
        data = built if learned.WITH_CORPUS in kind else lean
        plans[kind] = data, _learner(_names(data, () if learned.WITH_ENCODER in kind else ("encoder.",)))
    done = on_every_core(
        {kind: partial(folds.cross_validated, *plan, _FOLDS) for kind, plan in plans.items()}
    )
    for kind, (data, learn) in plans.items() if save else ():
        shown = [row for name, rows in done[kind].items() if OPEN in name for row in rows if len(row[1]) > 1]
        model = training.calibrated(learn([query for found in data.values() for query in found]), shown)
        model.save(learned.model_file(learned.SHIPPED, kind))


def _from(trained: Data, tested: Data, learn: folds.Learner) -> Scored:
    model = learn([query for found in trained.values() for query in found])
    return {
        name: [(query, training.scores_of(model, query)) for query in found] for name, found in tested.items()
    }


def _transfer(run: _Run) -> None:
    """Train on each language, on the others and on all. As in the paper, the encoder is not used."""
    whole = run.data([BUILT])
    learn = _learner(_names(whole, ("encoder.",)))
    print_figures("frequency baseline", _by_feature(whole, "frequency.own"))
    jobs = {"trained on all": partial(folds.cross_validated, whole, learn, _FOLDS)}
    for language in run.languages:
        own = {name: found for name, found in whole.items() if name.startswith(f"{language}-")}
        others = {name: found for name, found in whole.items() if name not in own}
        jobs[f"trained on {language}"] = partial(folds.cross_validated, own, learn, _FOLDS)
        if others:
            jobs[f"trained on all but {language}"] = partial(_from, others, own, learn)
        if len(run.languages) > 2:
            jobs[f"trained on {language}, for the others"] = partial(_from, own, others, learn)
    on_every_core(jobs)
    print(_PUBLISHED)


def _quick(data: Data, without: tuple[str, ...] = (), **changes: object) -> Scored:
    return folds.cross_validated(data, _learner(_names(data, without), 80, learning_rate=0.16, **changes), 4)


def _ablation(run: _Run) -> None:
    """Leave out one feature group at a time, with corpus and encoder, in four folds and with fewer trees."""
    data = run.data([BUILT])
    groups = {"nothing": (), **_ABLATED, "all three corpus groups": _CORPUS_GROUPS}
    on_every_core({f"without {name}": partial(_quick, data, dropped) for name, dropped in groups.items()})


def _learners(run: _Run) -> None:
    """LambdaMART against the same trees fitted to each candidate's label alone."""
    data = run.data([BUILT])
    on_every_core({"LambdaMART": partial(_quick, data), "pointwise": partial(_quick, data, (), **_POINTWISE)})


def _about_the_data(run: _Run) -> None:
    """Substitute variance and candidate recall, on every item: nothing here is trained."""
    for language in run.languages:
        for setup in (SHIPPED, NO_THESAURUS, THESAURUS_ALONE):
            pair = pair_of(key := Key(language, language, setup, OPEN))
            cases = cases_of(pair, run.files, OPEN)
            if setup == SHIPPED:
                print(f"{language}: substitute variance {substitution.substitute_variance(cases):.2f}")
            firsts = {(case.lemma, case.pos): case for case in reversed(cases)}
            answers = {word: rank(pair, case.click, "dictionary") for word, case in firsts.items()}
            lists = {
                "all": {word: candidates_of(pair, a.clicked.analyses, None) for word, a in answers.items()},
                "ranked": {word: [s.candidate for s in a.translations] for word, a in answers.items()},
            }
            for name, by_word in lists.items():
                offered = [[candidate.text for candidate in by_word[c.lemma, c.pos]] for c in cases]
                recall, size = (
                    substitution.candidate_recall(cases, offered),
                    sum(map(len, offered)) / len(cases),
                )
                print(f"  {key}, {name}: {size:.0f} candidates, recall {recall:.1%}", flush=True)


def _across_tasks(run: _Run) -> None:
    """Test whether synonym data help translation, and the reverse. This also needs a pair such as en-es."""
    keys = [Key(source, target, SHIPPED, OPEN) for source, target in run.files if source != target]
    if not keys:
        raise click.UsageError("Name translation data too, such as en-es=FOLDER.")
    tasks = {
        "translation": {str(key): found for key, found in queries(run.files, run.cache, keys).items()},
        "synonym": run.data([SHIPPED]),
    }

    def by_lemma(query: TrainingQuery) -> TrainingQuery:
        # The sets share lemmas and sentences. A lemma is held out of all of them at once.
        return replace(query, case=replace(query.case, document=query.case.lemma.casefold()))

    def alone(trained: Data, tested: Data) -> Scored:
        lemmas = {query.case.document for found in tested.values() for query in found}
        unshared = {
            name: [q for q in found if q.case.document not in lemmas] for name, found in trained.items()
        }
        common = set(_names(tested))
        return _from(unshared, tested, _learner([name for name in _names(trained) if name in common]))

    tasks = {
        task: {name: list(map(by_lemma, found)) for name, found in d.items()} for task, d in tasks.items()
    }
    one, other = tasks.values()
    jobs: dict[str, Callable[[], Scored]] = {"trained on both": partial(_quick, {**one, **other})}
    for (task, own), tested in zip(tasks.items(), (other, one), strict=True):
        jobs[f"trained on {task} data"] = partial(_quick, own)
        jobs[f"trained on {task} data, for the other task"] = partial(alone, own, tested)
    # No setting was tuned for this experiment, so the figures use all lemmas and not only the reported half.
    on_every_core(jobs, everything=True)


_EXPERIMENTS: dict[str, Callable[[_Run], None]] = {
    "folds": _shipped_models,
    "train": partial(_shipped_models, save=True),
    "transfer": _transfer,
    "ablation": _ablation,
    "learners": _learners,
    "data": _about_the_data,
    "across-tasks": _across_tasks,
}


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(_EXPERIMENTS)))
@click.argument("sets", metavar="PAIR=PATH[,PATH]...", nargs=-1, required=True)
def main(name: str, sets: Sequence[str]) -> None:
    named = (spec.partition("=") for spec in sets)
    files = {pair_codes(pair): [Path(path) for path in listed.split(",")] for pair, _, listed in named}
    _EXPERIMENTS[name](_Run(files, paths.instance_folder() / "experiments"))


if __name__ == "__main__":
    main()
