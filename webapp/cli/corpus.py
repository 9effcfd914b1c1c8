"""The ``corpus build`` command."""

import codecs
from pathlib import Path

import click

from ordvis.resources.changes import announce_change
from ordvis.util.optional import require_scipy
from webapp.cli.options import EXISTING_FILE, as_language, languages


@click.group()
def corpus() -> None:
    """Build ranking statistics from a corpus of texts."""


@corpus.command()
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--language", "--lang", required=True, metavar="LANG", callback=as_language, help="The corpus's language."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the table to this file instead of installing it.",
)
@click.option(
    "--megabytes",
    default=15.0,
    show_default=True,
    type=click.FloatRange(0.1, 40),
    help="The largest size that the table may have.",
)
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of FILES.")
@click.option("--credit", default="", help="The corpus's authors and licence, to be stored in the table.")
@click.option("--parse", is_flag=True, help="Parse plain text with the language's Stanza model.")
@click.option("--table-only", is_flag=True, help="Skip the statistics that rank synonyms.")
def build(
    files: tuple[Path, ...],
    language: str,
    output: Path | None,
    megabytes: float,
    encoding: str,
    credit: str,
    parse: bool,
    table_only: bool,
) -> None:
    """Build an association table from FILES, and use it for every pair into that language.

    The table records which words occur together. Statistics for ranking the language's synonyms are written
    beside it.

    FILES are plain text or CoNLL-U, also compressed (.gz, .bz2, .xz, .zip), or Leipzig archives (.tar.gz).
    """
    require_scipy()
    # Imported here because SciPy is slow to load.
    from ordvis.corpus.build import build_table
    from ordvis.corpus.statistics import Statistics, statistics_beside
    from ordvis.resources.stanza_models import load_parser

    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise click.BadParameter(str(error), param_hint="--encoding") from error
    parser = load_parser(languages().instance, language) if parse else None
    output = output or languages().own_table(language)
    about = build_table(
        files,
        output,
        language,
        int(megabytes * 1e6),
        encoding,
        credit,
        with_statistics=not table_only,
        parser=parser,
    )
    announce_change(languages().instance)
    click.echo(f"{output}: {about['pairs']:,} pairs from {about['words']:,} words")
    if not table_only:
        path = statistics_beside(output)
        contexts = Statistics(path).about["contexts"]
        click.echo(f"{path}: n-grams, thesaurus and embeddings, with {contexts} contexts")
