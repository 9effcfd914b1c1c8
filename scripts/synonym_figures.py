"""Running the synonym experiments in parallel, and printing their figures."""

import multiprocessing
from collections.abc import Callable, Mapping

from synonym_data import GIVEN

from ordvis.evaluation import folds, substitution
from ordvis.evaluation.folds import Scored
from ordvis.evaluation.measures import MEASURES


def print_figures(title: str, scored: Scored, everything: bool = False) -> None:
    print(f"\n{title}")
    for name, rows in scored.items():
        rows = [row for row in rows if everything or folds.is_reported(row[0])]
        single, measures = substitution.single_words(rows), MEASURES["semeval"]
        if GIVEN in name:
            shown = {"GAP": (single, "gap")}
        elif name[:2] == name[3:5]:
            shown = {"best": (rows, "best"), "oot": (rows, "oot")}
            shown |= {"single words: best": (single, "best"), "oot ": (single, "oot")}
        elif rows[0][0].case.click.candidates is None:
            shown = {"best": (rows, "best")}
        else:
            shown, measures = {"first right": (rows, "first_right")}, MEASURES["mucow"]
        figures = {label: folds.figure_of(used, measures[key]) for label, (used, key) in shown.items()}
        cells = (f"{k.strip()} {f.value:.1f} ({f.low:.1f} to {f.high:.1f})" for k, f in figures.items() if f)
        print(f"  {name} ({len(rows)}):", *cells, flush=True)


_jobs: list[Callable[[], Scored]] = []


def _done(number: int) -> Scored:
    return _jobs[number]()


def on_every_core(jobs: Mapping[str, Callable[[], Scored]], everything: bool = False) -> dict[str, Scored]:
    """Run the jobs and print their figures. The workers are forked, so the queries need not be copied."""
    _jobs[:] = jobs.values()
    done = {}
    with multiprocessing.get_context("fork").Pool() as pool:
        for title, scored in zip(jobs, pool.imap(_done, range(len(jobs))), strict=True):
            print_figures(title, scored, everything)
            done[title] = scored
    return done
