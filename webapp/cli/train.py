"""The ``train`` command."""

import click

from ordvis.evaluation import retraining
from ordvis.ranking.rankers.learned import PLAIN
from webapp.annotation.gold import gold_rows
from webapp.cli.options import database, languages


@click.command()
@click.option("--undo", is_flag=True, help="Go back to the model that was in use before the last training.")
def train(undo: bool) -> None:
    """Retrain the ranker on your ratings.

    The new model is used only if it does better on lemmas that were held out of its training.
    """
    if undo:
        is_shipped = retraining.undo(languages())
        click.echo(
            "The model that comes with Ordvis is in use again."
            if is_shipped
            else "The previous model is in use again."
        )
        return
    with database() as db:
        rows = list(gold_rows(db))
    click.echo(f"Training on {len(rows):,} rated translations ...", err=True)
    for outcome in retraining.retrain(languages(), rows, lambda *_: None):
        click.echo(
            f"{'Without' if outcome.kind == PLAIN else 'With'} the encoder, on {outcome.items} words of "
            f"{outcome.lemmas} held-out lemmas: {outcome.before:.1f} before, {outcome.after:.1f} after. "
            + (
                "The new model is now in use. “ordvis train --undo” goes back to the old one."
                if outcome.adopted
                else "That is not clearly better, so nothing has changed."
            )
        )
