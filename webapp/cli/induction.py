"""The ``dictionary reverse`` and ``dictionary pivot`` commands."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from ordvis.errors import UserError
from ordvis.lexicon import induction
from ordvis.lexicon.formats.detect import open_dictionary
from ordvis.lexicon.model import Record, Source
from ordvis.lexicon.open_files import replace_file
from ordvis.lexicon.storage import DictionaryFile, write_dictionaries
from ordvis.resources.codes import language_name
from ordvis.resources.temporary_folders import scratch_folder
from webapp.cli.options import EXISTING_FILE, as_language, languages, source_option, target_option


def _input(file: Path | None, source: str, target: str) -> tuple[list[Source], Iterable[Record]]:
    """A dictionary file, or else the installed pair."""
    if file:
        about, records = open_dictionary(file, source, target)
        return [about], records
    lexicon = languages().pair(source, target).lexicon
    files = [opened for opened in lexicon.files if isinstance(opened, DictionaryFile)]
    edited = [s for s in lexicon.sources if not s.induced and any(s in opened.sources for opened in files)]
    if not edited:
        raise UserError(
            "%(pair)s has only dictionaries that were themselves made from others. Name a dictionary file.",
            pair=f"{source}-{target}",
        )
    return edited, chain.from_iterable(opened.records() for opened in files)


def _install(name: str, parents: list[Source], records: Iterable[Record], source: str, target: str) -> None:
    model_written = any(parent.model_written for parent in parents)
    about = replace(induction.induced_from(name, parents), model_written=model_written, ordered=False)
    with scratch_folder(languages().instance) as scratch:
        entries = write_dictionaries(scratch / "built.sqlite", [(about, records)])
        replace_file(scratch / "built.sqlite", languages().own_file(source, target, name))
    click.echo(f"Installed {source}-{target}: {name}, {entries:,} entries")


@click.command()
@click.argument("file", type=EXISTING_FILE, required=False)
@source_option
@target_option
def reverse(file: Path | None, source: str, target: str) -> None:
    """Make a dictionary by reversing another, and install it.

    FILE translates from the --to language into the --from language. Without FILE, the installed pair in that
    direction is reversed.
    """
    parents, records = _input(file, target, source)
    _install(f"{parents[0].name}, reversed", parents, induction.reverse(records), source, target)


@click.command()
@click.argument("first", type=EXISTING_FILE, required=False)
@click.argument("second", type=EXISTING_FILE, required=False)
@source_option
@click.option(
    "--via", required=True, metavar="LANG", callback=as_language, help="The language that the two share."
)
@target_option
def pivot(first: Path | None, second: Path | None, source: str, via: str, target: str) -> None:
    """Make a dictionary by chaining two others, and install it.

    FIRST translates from the --from language into the --via language, and SECOND from that into the --to
    language. If a file is left out, the installed pair is used instead.
    """
    (left, inward), (right, onward) = _input(first, source, via), _input(second, via, target)
    name = f"{right[0].name}, through {language_name(via)}"
    _install(name, left + right, induction.pivot(inward, onward, via), source, target)
