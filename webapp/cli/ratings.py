"""``ratings export`` and ``ratings import``."""

from pathlib import Path

import click

from webapp.annotation.importing import import_ratings
from webapp.annotation.raw import raw_file, raw_rows
from webapp.annotation.raw_reading import check_size
from webapp.cli.options import EXISTING_FILE, database, languages, output_option, write_output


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
def import_raw(file: Path) -> None:
    """Add the ratings in a CSV, TSV or XLSX file."""
    check_size(file.stat().st_size, file.name)
    with database() as db:
        summary = import_ratings(db, languages(), file.read_bytes(), file.name)
    click.echo(f"Ratings: {summary.added} added, {summary.changed} changed, {summary.unchanged} unchanged.")
    if summary.kept_native:
        click.echo(
            f"People who keep the native languages set in their accounts: {summary.kept_native}.", err=True
        )
