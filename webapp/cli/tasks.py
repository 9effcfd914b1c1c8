"""The ``task create`` command."""

from pathlib import Path

import click

from ordvis.errors import UserError
from webapp import limits
from webapp.annotation.tasks import checked_settings, create_task
from webapp.cli.options import EXISTING_FILE, database, languages, source_option, target_option
from webapp.reading.task_files import picked_from_file


@click.group()
def task() -> None:
    """Make rating tasks."""


@task.command()
@click.argument("file", type=EXISTING_FILE)
@source_option
@target_option
@click.option("--title", help="The task's title. By default it is the file's name.")
@click.option(
    "--raters",
    default=3,
    show_default=True,
    type=click.IntRange(1, limits.TASK_RATERS),
    help="How many people should rate each item.",
)
@click.option("--encoding", help="The encoding of FILE, such as windows-1251. By default it is detected.")
def create(
    file: Path, source: str, target: str, title: str | None, raters: int, encoding: str | None
) -> None:
    """Make a task of the words in a JSONL, CSV or XLSX file, and print its number.

    Each row needs the field “text”, and either “word” or both “start” and “end”. The fields “lemma”, “pos”
    and “candidates” are optional.
    """
    settings = checked_settings(title or file.stem, raters)
    picked = picked_from_file(languages().pair(source, target), file, encoding)
    if picked.untranslated:
        click.echo(f"Left out, since there is nothing to rate: {', '.join(picked.untranslated)}.", err=True)
    if not picked.questions:
        raise UserError("%(name)s has no word with something to rate, so no task was made.", name=file.name)
    with database() as db:
        number = create_task(db, *settings, picked.questions)
    click.echo(f"Items: {len(picked.questions)}. Run “ordvis serve” and open /tasks/{number}.", err=True)
    click.echo(number)
