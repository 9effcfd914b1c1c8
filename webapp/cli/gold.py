"""``export``."""

from pathlib import Path

import click

from webapp.annotation.exports import GOLD_FORMATS
from webapp.annotation.gold import WEIGHTS, gold_rows
from webapp.cli.options import database, output_option, write_output


@click.command()
@click.option(
    "--format", "name", default="csv", show_default=True, type=click.Choice(list(GOLD_FORMATS), False)
)
@click.option(
    "--gold", default="all", show_default=True, type=click.Choice(list(WEIGHTS)), help="Whose ratings count."
)
@output_option
def export(name: str, gold: str, output: Path | None) -> None:
    """Write the gold set."""
    with database() as db:
        rows = list(gold_rows(db, gold))
    write_output(output, GOLD_FORMATS[name].write(rows))
    click.echo(f"Exported {len(rows)} rated translations.", err=True)
