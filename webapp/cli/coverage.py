"""The ``coverage`` command."""

from pathlib import Path

import click

from ordvis.evaluation import coverage as measure
from ordvis.evaluation.treebank import read_treebank
from webapp.cli.options import EXISTING_FILE, as_language, languages, print_json, source_option


@click.command()
@click.argument("file", type=EXISTING_FILE)
@source_option
@click.option(
    "--to",
    "target",
    metavar="LANG",
    callback=as_language,
    help="The translations' language. By default it is English, or else that of an installed pair.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def coverage(file: Path, source: str, target: str | None, as_json: bool) -> None:
    """Measure how many words of a treebank get a translation.

    Every noun, verb, adjective and adverb of the CoNLL-U FILE is looked up. The report also says how many get
    the right lemma and part of speech.
    """
    pair = languages().pair(source, target) if target else languages().pair_from(source)
    figures = measure.coverage(pair, read_treebank(file))
    if as_json:
        print_json(figures)
        return
    click.echo(f"Of {figures['words']:,} nouns, verbs, adjectives and adverbs:")
    for name, description in measure.MEASURES.items():
        click.echo(f"{figures[name]:6.1f}% get {description}")
