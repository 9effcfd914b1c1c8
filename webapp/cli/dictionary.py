"""The ``dictionary`` commands."""

from pathlib import Path

import click

from webapp.cli.induction import pivot, reverse
from webapp.cli.languages import announce, announce_thesaurus
from webapp.cli.options import languages, source_option, target_option
from webapp.cli.progress import progress_bars
from webapp.languages.adding import import_dictionary
from webapp.languages.thesaurus_adding import import_thesaurus, thesaurus_to_import


@click.group(commands=[pivot, reverse])
def dictionary() -> None:
    """Install your own dictionaries, or make new ones from others."""


@dictionary.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@source_option
@target_option
def import_(file: Path, source: str, target: str) -> None:
    """Install FILE, in place of an earlier one of the same name.

    FILE is a CSV or TSV word list, Wiktextract JSONL, StarDict (.ifo), dictd (.index), FreeDict TEI,
    a Yomitan zip or an Apertium bidix. With one language as both --from and --to, it may be a thesaurus:
    WordNet, WN-LMF, an Open Multilingual Wordnet tab file, OpenThesaurus or MyThes.
    """
    if thesaurus := thesaurus_to_import(file, source, target):
        with progress_bars() as report:
            words = import_thesaurus(languages().instance, thesaurus, source, report)
        announce_thesaurus(source, words)
        return
    with progress_bars() as report:
        entries = import_dictionary(languages(), file, source, target, report)
    announce(source, target, entries)
