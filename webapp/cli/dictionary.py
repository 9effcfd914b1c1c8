"""The ``dictionary`` commands."""

from pathlib import Path

import click

from webapp.cli.induction import pivot, reverse
from webapp.cli.languages import announce
from webapp.cli.options import EXISTING_FILE, languages, source_option, target_option
from webapp.cli.progress import progress_bars
from webapp.languages.adding import import_dictionary


@click.group(commands=[pivot, reverse])
def dictionary() -> None:
    """Install your own dictionaries, or make new ones from others."""


@dictionary.command("import")
@click.argument("file", type=EXISTING_FILE)
@source_option
@target_option
def import_(file: Path, source: str, target: str) -> None:
    """Install FILE, in place of an earlier one of the same name.

    FILE is a CSV or TSV word list, Wiktextract JSONL, StarDict (.ifo), dictd (.index), FreeDict TEI,
    a Yomitan zip or an Apertium bidix.
    """
    with progress_bars() as report:
        entries = import_dictionary(languages(), file, source, target, report)
    announce(source, target, entries)
