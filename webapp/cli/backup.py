"""``backup`` and ``restore``."""

import sqlite3
from contextlib import AbstractContextManager, closing
from datetime import UTC, datetime
from pathlib import Path

import click

from webapp import paths
from webapp.errors import UserError
from webapp.faults import is_busy
from webapp.store import restoring
from webapp.store.backups import back_up, backup_name, backups, backups_folder, read_only, write_copy
from webapp.store.database import connect, database_file

# What the user made and no download brings back.
_OWN_FILES = ("languages/*/own-*.sqlite", "thesauri/*/own-*.sqlite", "tables/[!.]*", "rankers/[0-9]*")


@click.command()
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A file or folder, in place of backups/."
)
def backup(output: Path | None) -> None:
    """Copy the database, also while the app runs, and print the copy's path."""
    instance = paths.instance_folder()
    present = database_file(instance)
    if not present.exists():
        raise UserError("There is no database in %(folder)s yet.", folder=instance)
    # Not migrated first: a backup is what one wants before an upgrade.
    with _opened(instance) as connection:
        if output is None:
            path = back_up(connection, instance, "manual")
        else:
            path = _destination(output, present)
            write_copy(connection, path, instance)
    click.echo(path)
    if own := sorted(found for pattern in _OWN_FILES for found in instance.glob(pattern)):
        click.echo("A backup holds the database alone. To keep these too, copy them:", err=True)
        click.echo("\n".join(f"  {found}" for found in own), err=True)


def _opened(instance: Path) -> AbstractContextManager[sqlite3.Connection]:
    try:
        return closing(connect(instance).conn)
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
        # A disk that is full or has turned read-only is just when a copy elsewhere is wanted.
        return read_only(database_file(instance))


def _destination(output: Path, present: Path) -> Path:
    path = (output / backup_name("manual", datetime.now(UTC)) if output.is_dir() else output).resolve()
    is_in_use = path.parent == present.parent.resolve() and path.name.startswith(present.name)
    # Another database's log would be played into the backup.
    has_log = Path(f"{path}-wal").exists()
    if str(output) == "-" or is_in_use or has_log or (path.exists() and not path.is_file()):
        raise UserError("A backup cannot be written to %(path)s. Name another file.", path=output)
    return path


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path | None) -> None:
    """Put the backup FILE in the database's place. Without FILE, list the backups."""
    instance = paths.instance_folder()
    if file is None:
        _list(instance)
        return
    path = next(filter(Path.is_file, (file, backups_folder(instance) / file)), None)
    if path is None:
        raise UserError("There is no file %(path)s. “ordvis restore” lists the backups.", path=file)
    kept = restoring.restore(instance, path)
    click.echo(f"Restored {path}.")
    if kept:
        click.echo(f"The database that was there is kept as {kept}.")
    click.echo(
        "Accounts, passwords and invitations are as they were then. Installed languages and trained "
        "rankers are unchanged.",
        err=True,
    )


def _list(instance: Path) -> None:
    found = backups(instance)
    for made, kind, path in found:
        size = path.stat().st_size / 1e6
        click.echo(f"{made.astimezone():%Y-%m-%d %H:%M}  {kind:<14}  {size:7.1f} MB  {path}")
    hint = (
        "To restore one, stop Ordvis and run “ordvis restore FILE”."
        if found
        else f"There are no backups in {backups_folder(instance)}."
    )
    click.echo(hint, err=True)
