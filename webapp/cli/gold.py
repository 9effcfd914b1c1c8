"""The ``export`` command."""

import os
from functools import partial
from pathlib import Path

import click

from ordvis.evaluation.splits import SPLITS
from webapp import limits
from webapp.annotation.data_card import data_card
from webapp.annotation.exports import GOLD_FORMATS, semeval_folder
from webapp.annotation.gold import WEIGHTS, GoldChoice, exported_rows, without_private
from webapp.annotation.reliability import gold_warnings
from webapp.annotation.semeval_files import semeval_files
from webapp.cli.options import database, languages, selection_of, write_output


@click.command()
@click.option(
    "--format",
    "name",
    type=click.Choice(list(GOLD_FORMATS), False),
    help="The file format. By default it follows the suffix of --output, or else is csv.",
)
@click.option(
    "--gold", default="all", show_default=True, type=click.Choice(list(WEIGHTS)), help="Whose ratings count."
)
@click.option(
    "--task", type=click.IntRange(1, 2**31), metavar="ID", help="Export only the words of this task."
)
@click.option("--pair", metavar="FROM-TO", help="Export only this language pair.")
@click.option(
    "--min-raters",
    default=1,
    type=click.IntRange(1, limits.GOLD_MINIMUM_RATERS),
    metavar="N",
    help="Leave out translations that have fewer than N ratings.",
)
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    help="Export only this part of the data. All the words of one lemma are in the same part.",
)
@click.option("--no-reader", is_flag=True, help="Leave out ratings made in the reader.")
@click.option(
    "--private/--no-private",
    default=None,
    help="Include passages from private texts. The default is no in a classroom, and yes without accounts.",
)
@click.option(
    "-o", "--output", default="-", type=click.Path(), help="Write to this path instead of standard output."
)
def export(
    name: str | None,
    gold: str,
    task: int | None,
    pair: str | None,
    min_raters: int,
    split: str | None,
    no_reader: bool,
    private: bool | None,
    output: str,
) -> None:
    """Write the gold set, or its data card."""
    path = Path(output)
    name = name or next(
        (n for n, known in GOLD_FORMATS.items() if known.suffix == path.suffix.lower()), "csv"
    )
    with database() as db:
        selection = without_private(db, selection_of(db, task, pair, no_reader), private)
        choice = GoldChoice(gold, selection, min_raters, split)
        rows = exported_rows(db, languages(), choice)
        warnings = gold_warnings(db, choice)
        card = partial(data_card, db, languages(), choice, rows)
        is_folder = path.is_dir() or output.endswith(("/", os.sep))
        if name != "semeval" and is_folder:
            path /= f"gold{GOLD_FORMATS[name].suffix}"
        if name != "semeval" or output == "-" or path.suffix.lower() == ".zip":
            files = {path: GOLD_FORMATS[name].write(rows, card)}
        elif is_folder:
            files = {path / file: data for file, data in semeval_folder(rows, card).items()}
        else:
            files = _beside(path, semeval_files(rows))
    for file, data in files.items():
        write_output(file, data)
    where = "" if output == "-" else f" to {', '.join(map(str, files))}"
    done = "Wrote the data card of" if name == "card" else "Exported"
    click.echo(f"{done} {len(rows)} rated translations{where}.", err=True)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    if selection.withheld:
        click.echo(
            f"Words left out as private: {len(selection.withheld)}. --private includes them.", err=True
        )


def _beside(path: Path, pairs: dict[str, dict[str, bytes]]) -> dict[Path, bytes]:
    stem = path.stem if path.suffix.lower() in (".xml", ".gold") else path.name
    return {
        path.with_name(f"{stem}.{pair}{suffix}" if len(pairs) > 1 else stem + suffix): data
        for pair, both in pairs.items()
        for suffix, data in both.items()
    }
