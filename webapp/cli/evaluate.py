"""The ``evaluate`` command."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar, cast

import click
from tqdm import tqdm

from ordvis.errors import UserError
from ordvis.evaluation.data_sets import FORMATS, read_data_set
from ordvis.evaluation.runs import run_evaluation
from ordvis.evaluation.sources import with_sources
from ordvis.evaluation.splits import SPLITS
from ordvis.ranking.inputs import Settings
from ordvis.ranking.rankers.registry import RANKERS
from webapp.cli.options import (
    EXISTING_FILE,
    languages,
    print_json,
    source_option,
    target_option,
    write_output,
)
from webapp.cli.words import reach_option, window_option

_Item = TypeVar("_Item")


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@source_option
@target_option
@click.option(
    "--format", type=click.Choice(FORMATS), help="The format of the data. By default it is detected."
)
@click.option(
    "--ranker",
    "rankers",
    multiple=True,
    type=click.Choice(list(RANKERS)),
    help="A ranker to score beside the baselines. Repeat the option for several. The default is best.",
)
@window_option
@reach_option
@click.option(
    "--candidates",
    type=click.Choice(["given", "dictionary"]),
    help="Rank the translations that the data give, or those in the dictionary. The default is given for "
    "MuCoW and gold sets, and dictionary for other data.",
)
@click.option(
    "--source",
    "names",
    multiple=True,
    metavar="NAME",
    help="Use only this dictionary. Repeat the option for several.",
)
@click.option("--split", type=click.Choice(SPLITS), help="Score only this part of the data.")
@click.option(
    "--items",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a JSON line for each item, with its id and the first ranker's translations.",
)
@click.option(
    "--predictions",
    metavar="IN",
    multiple=True,
    type=EXISTING_FILE,
    help="Also score another system's answers. The file has a JSON line for each item, with id and "
    "translations. Repeat the option for several systems.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def evaluate(
    files: tuple[Path, ...],
    source: str,
    target: str,
    format: str | None,
    rankers: tuple[str, ...],
    window: int,
    reach: int | None,
    candidates: str | None,
    names: tuple[str, ...],
    split: str | None,
    items: Path | None,
    predictions: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Score rankers on test data.

    The data can be word alignments, a text and its translation, SemEval files, MuCoW files, or a gold set.
    """
    if items and items.exists() and any(map(items.samefile, [*files, *predictions])):
        raise UserError(
            "--items would overwrite %(name)s, which this run reads. Choose another file.", name=items.name
        )
    whole = languages().pair(source, target)
    pair = with_sources(whole, names, languages()) if names else whole
    given = None if candidates is None else candidates == "given"
    # The cases are chosen with all the pair's dictionaries, so that runs with different --source options can
    # be compared.
    data = read_data_set(whole, files, format, given, lambda lines: _watched(lines, "Reading", " lines"))
    settings = Settings(window, reach)
    evaluation = run_evaluation(
        pair, data, rankers, predictions, split, settings, lambda cases: _watched(cases, "Ranking", " items")
    )
    if items:
        write_output(
            items, "".join(json.dumps(i, ensure_ascii=False) + "\n" for i in evaluation.items()).encode()
        )
    if str(items) == "-":
        # The items went to standard output, so the report goes to standard error.
        click.echo(str(evaluation), err=True)
    elif as_json:
        print_json(evaluation.to_dict())
        for warning in evaluation.warnings:
            click.echo(f"Warning: {warning}", err=True)
    else:
        click.echo(str(evaluation))


def _watched(items: list[_Item], title: str, unit: str) -> Collection[_Item]:
    """Wrap the items in a progress bar, which appears on standard error if the work takes a while."""
    return cast(Collection[_Item], tqdm(items, desc=title, unit=unit, delay=1, mininterval=1))
