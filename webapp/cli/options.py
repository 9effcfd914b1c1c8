"""Arguments and helpers that several commands share."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from sqlite_utils import Database

from ordvis import paths
from ordvis.errors import UserError
from ordvis.resources.installed import Languages
from ordvis.util.files import replacing
from webapp.annotation.selection import Selection
from webapp.languages.installed import AppLanguages
from webapp.store.database import connect, migrate

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def as_language(_context: click.Context, _parameter: click.Parameter, tag: str | None) -> str | None:
    return None if tag is None else languages().code(tag)


source_option = click.option(
    "--from", "source", required=True, metavar="LANG", callback=as_language, help="The text's language."
)
target_option = click.option(
    "--to", "target", required=True, metavar="LANG", callback=as_language, help="The translations' language."
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)


def languages() -> Languages:
    return AppLanguages(paths.instance_folder())


@contextmanager
def database() -> Iterator[Database]:
    migrate(paths.instance_folder())
    with closing(connect(paths.instance_folder())) as db:
        yield db


def selection_of(db: Database, task: int | None, pair: str | None, no_reader: bool) -> Selection:
    """The ratings that --task, --pair and --no-reader select."""
    selection = Selection(task, languages().pair_codes(pair) if pair else None, not no_reader)
    if task and not db.execute("SELECT 1 FROM tasks WHERE id = ?", [task]).fetchone():
        raise UserError("There is no task %(id)s. A task's number is in the address of its page.", id=task)
    return selection


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def write_output(path: Path | None, data: bytes) -> None:
    if path is None or str(path) == "-":
        click.echo(data, nl=False)
    elif path.exists() and not path.is_file():
        path.write_bytes(data)
    else:
        with replacing(path.resolve()) as scratch:
            scratch.write_bytes(data)
