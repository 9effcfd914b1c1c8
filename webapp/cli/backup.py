"""The ``backup`` and ``restore`` commands."""

import sqlite3
from contextlib import AbstractContextManager, closing
from datetime import UTC, datetime
from pathlib import Path

import click

from ordvis import paths
from ordvis.errors import UserError
from ordvis.resources.bundled import DEFAULT_PAIR
from ordvis.resources.installed import Languages
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.disk_errors import explaining, is_busy
from webapp.store import restoring
from webapp.store.backups import back_up, back_up_to, backup_name, backups, backups_folder, read_only
from webapp.store.database import connect, database_file


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write to this file or folder instead of backups/.",
)
def backup(output: Path | None) -> None:
    """Back up your data to one file, and print its path.

    The backup holds everything that cannot be downloaded again. You can make it while Ordvis is running.
    """
    instance = paths.instance_folder()
    present = database_file(instance)
    if not present.exists():
        raise UserError("There is no database in %(folder)s yet.", folder=instance)
    # The database is not migrated first, since a backup is often made just before an upgrade.
    with _opened(instance) as connection:
        if output is None:
            path = back_up(connection, instance, "manual")
        else:
            path = _destination(output, present)
            back_up_to(connection, instance, path)
    click.echo(path)


def _opened(instance: Path) -> AbstractContextManager[sqlite3.Connection]:
    try:
        return closing(connect(instance).conn)
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
        # The disk may be full or read-only, which is when a copy elsewhere is most needed.
        return read_only(database_file(instance))


def _destination(output: Path, present: Path) -> Path:
    path = (output / backup_name("manual", datetime.now(UTC)) if output.is_dir() else output).resolve()
    is_in_use = path.parent == present.parent.resolve() and path.name.startswith(present.name)
    # SQLite would apply another database's write-ahead log to the backup.
    has_log = Path(f"{path}-wal").exists()
    if str(output) == "-" or is_in_use or has_log or (path.exists() and not path.is_file()):
        raise UserError("A backup cannot be written to %(path)s. Name another file.", path=output)
    return path


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path | None) -> None:
    """Restore the backup FILE. Without FILE, list the backups."""
    instance = paths.instance_folder()
    if file is None:
        _list(instance)
        return
    path = next(filter(Path.is_file, (file, backups_folder(instance) / file)), None)
    if path is None:
        raise UserError("There is no file %(path)s. “ordvis restore” lists the backups.", path=file)
    with explaining(instance), scratch_folder(instance) as scratch:
        restored = restoring.restore(instance, path, scratch)
    click.echo(f"Restored {path}.")
    for kept in restored.kept:
        click.echo(f"The data that it replaced are kept as {kept}.")
    _report(instance, restored)


def _report(instance: Path, restored: restoring.Restored) -> None:
    lines = ["Accounts, passwords and invitations are as they were when the backup was made."]
    if restored.files is None:
        lines.append(
            "This backup holds the database alone. It has none of your own dictionaries, thesauri, tables or "
            f"trained rankers, nor the secret key. On a new machine, copy them into {instance} from the old "
            "instance folder."
        )
    elif restored.files:
        lines += ["These files were restored too:", *(f"  {name}" for name in restored.files)]
    # Only a full backup lists its downloads, but the texts in any backup tell which pairs they need.
    if downloads := restored.downloads if restored.files is not None else _missing_pairs(instance):
        lines += ["These must be downloaded again:", *(f"  ordvis add {name}" for name in downloads)]
    click.echo("\n".join(lines), err=True)


def _missing_pairs(instance: Path) -> list[str]:
    with closing(connect(instance)) as db:
        used = set(db.execute("SELECT source, target FROM texts WHERE source != target"))
    # A pair with only its starter dictionary is listed too, since a full one may have been installed before.
    missing = used - {DEFAULT_PAIR, *Languages(instance).added_pairs()}
    return sorted(f"{source}-{target}" for source, target in missing)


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
