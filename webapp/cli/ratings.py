"""The ``ratings export`` and ``ratings import`` commands."""

from pathlib import Path

import click

from ordvis import paths
from ordvis.spreadsheets.dates import DATE_ORDERS
from webapp.annotation.importing import import_file
from webapp.annotation.raw import raw_file, raw_rows
from webapp.annotation.raw_parsing import ImportOptions
from webapp.cli.options import EXISTING_FILE, database, output_option, write_output


@click.group()
def ratings() -> None:
    """Export and import the raw ratings."""


@ratings.command("export")
@output_option
@click.option("--names", is_flag=True, help="Show the raters' names, not their pseudonyms.")
def export_raw(output: Path | None, names: bool) -> None:
    """Write every rating as CSV, or as XLSX if the output ends in .xlsx."""
    with database() as db:
        rows = raw_rows(db, names)
    write_output(output, raw_file(rows, output is not None and output.suffix.lower() == ".xlsx"))
    click.echo(f"Exported {len(rows)} ratings.", err=True)


@ratings.command("import")
@click.argument("file", type=EXISTING_FILE)
@click.option("--encoding", help="The encoding of FILE, such as windows-1251. By default it is detected.")
@click.option(
    "--date-order",
    type=click.Choice(DATE_ORDERS, False),
    help="Whether the day or the month comes first in 01/02/2026. By default the other dates decide.",
)
def import_raw(file: Path, encoding: str | None, date_order: str | None) -> None:
    """Add the ratings in a CSV, TSV or XLSX file."""
    options = ImportOptions(encoding, date_order)
    with database() as db:
        summary = import_file(db, paths.instance_folder(), file, file.name, options)
    click.echo(f"Ratings: {summary.added} added, {summary.changed} changed, {summary.unchanged} unchanged.")
    if summary.kept_native:
        click.echo(
            "People whose native languages in the file were ignored, because their accounts say otherwise: "
            f"{summary.kept_native}.",
            err=True,
        )
