"""The ``agreement`` command."""

import click

from webapp.annotation import agreement as measuring
from webapp.annotation.gold import GoldChoice
from webapp.annotation.reliability import gold_warnings
from webapp.cli.options import database, print_json, selection_of


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--task", type=click.IntRange(1, 2**63 - 1), metavar="ID", help="Use only the words of this task."
)
@click.option("--pair", metavar="PAIR", help="Use only this language pair, such as nn-en.")
@click.option("--no-reader", is_flag=True, help="Leave out ratings made in the reader.")
def agreement(as_json: bool, task: int | None, pair: str | None, no_reader: bool) -> None:
    """Show how well the raters agree."""
    with database() as db:
        selection = selection_of(db, task, pair, no_reader)
        found = measuring.agreement(db, selection)
        warnings = gold_warnings(db, GoldChoice(selection=selection))
        names = dict(db.execute("SELECT id, pseudonym FROM people").fetchall())
    if as_json:
        print_json(_as_json(found, names))
    else:
        click.echo(_as_text(found, names))
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def _as_json(found: measuring.Agreement, names: dict[int, str]) -> dict[str, object]:
    pairs = [
        {"a": names[pair.a], "b": names[pair.b], "items": pair.items, "kappa": pair.kappa}
        for pair in found.pairs
    ]
    return {"pairs": pairs, "alpha": found.alpha, "labels": found.labels, "confusion": found.confusion}


def _as_text(found: measuring.Agreement, names: dict[int, str]) -> str:
    lines = [
        f"{names[pair.a]}  {names[pair.b]}  {pair.items:6} shared  "
        f"weighted kappa: {measuring.format_agreement(pair.kappa)}"
        for pair in found.pairs
    ]
    return "\n".join([*lines, f"Krippendorff's alpha (interval): {measuring.format_agreement(found.alpha)}"])
