"""The ``dictionary`` commands."""

from pathlib import Path

import click

from ordvis.lexicon.formats.word_list import RowCount
from ordvis.resources.own_dictionaries import OwnFile, install
from webapp.cli.induction import pivot, reverse
from webapp.cli.languages import announce, announce_thesaurus
from webapp.cli.options import languages, source_option, target_option
from webapp.cli.progress import progress_bars


@click.group(commands=[pivot, reverse])
def dictionary() -> None:
    """Install your own dictionaries, or make new ones from others."""


@dictionary.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@source_option
@target_option
@click.option(
    "--encoding", help="The encoding of a plain-text FILE, such as windows-1251. By default it is detected."
)
def import_(file: Path, source: str, target: str, encoding: str | None) -> None:
    """Install FILE as a dictionary. It replaces an earlier file of the same name.

    FILE is a CSV or TSV word list, Anki notes, Wiktextract JSONL, StarDict (.ifo), dictd (.index), FreeDict
    TEI, a Yomitan zip or an Apertium bidix. With one language as both --from and --to, it may be a thesaurus:
    WordNet, WN-LMF, an Open Multilingual Wordnet tab file, OpenThesaurus or MyThes.
    """
    own = OwnFile(file, source, target, encoding)
    replaces = own.destination(languages()).exists()
    with progress_bars() as report:
        installed = install(languages(), own, report)
    if own.thesaurus():
        announce_thesaurus(source, installed.size)
    else:
        announce(source, target, installed.size)
    if installed.rows:
        _announce_rows(installed.rows)
    if replaces:
        click.echo("It replaces an earlier file of the same name.", err=True)


def _announce_rows(rows: RowCount) -> None:
    click.echo(f"Rows taken: {rows.taken:,}. Rows skipped: {rows.skipped:,}.")
    for row in rows.first_skipped:
        click.echo(f"Skipped line {row.line}: {row.problem}", err=True)
    if more := rows.skipped - len(rows.first_skipped):
        click.echo(f"Skipped {more:,} more.", err=True)
