"""The ``tokens`` and ``rank`` commands."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from ordvis import pipeline
from ordvis.documents.address import is_address
from ordvis.documents.reader import open_address, read_document, text_of
from ordvis.errors import UserError
from ordvis.lexicon.lookup import Lexicon
from ordvis.nlp.lang import language_for
from ordvis.pair import Models, Pair
from ordvis.ranking.click import click_from_json, id_of
from ordvis.ranking.inputs import Settings
from ordvis.ranking.rankers.pagerank import LESK_REACH
from ordvis.ranking.rankers.registry import RANKERS
from ordvis.translator import Translator
from ordvis.util.nesting import parse_json
from webapp import limits
from webapp.cli.options import EXISTING_FILE, languages, print_json, source_option, target_option

ranker_option = click.option(
    "--ranker",
    default="best",
    show_default=True,
    type=click.Choice(list(RANKERS)),
    help="The ranking method.",
)
# The window has a limit because the graph grows with its square.
window_option = click.option(
    "--window",
    default=Settings().window,
    show_default=True,
    type=click.IntRange(0, limits.WINDOW_WORDS),
    help="How many content words on each side of the word count as its context.",
)
reach_option = click.option(
    "--reach",
    type=click.IntRange(1, limits.REACH_WORDS),
    help="How many content words apart two words may be for the PageRank graph to link their translations. "
    f"The default is 2, or {LESK_REACH} for pagerank-lesk.",
)


@click.command()
@click.argument("file")
@source_option
@click.option("--encoding", help="The encoding of FILE, such as windows-1251. By default it is detected.")
def tokens(file: str, source: str, encoding: str | None) -> None:
    """Print each word of a text with its lemma and part of speech.

    FILE is a file or an http(s) address. The output has one JSON line for each word.
    """
    if is_address(file):
        text = text_of(open_address(file, encoding))
    else:
        text = read_document(EXISTING_FILE(file), encoding)
    if any(language == source for language, _ in languages().pairs()):
        pair = languages().pair_from(source)
    else:
        click.echo(
            f"No dictionary for {source} is installed, so lemmas and tags are rough guesses.", err=True
        )
        pair = Pair(language_for(source), language_for("en"), Lexicon([]), Models())
    for token in Translator(pair).tokens(text):
        print_json(token.to_dict())


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@source_option
@target_option
@ranker_option
@window_option
@reach_option
def rank(file: BinaryIO, source: str, target: str, ranker: str, window: int, reach: int | None) -> None:
    """Rank the translations of words in their sentences.

    Each line of FILE, or of standard input, is a JSON object that marks one word, such as
    {"text": "Der Zug kommt.", "start": 4, "end": 7}. One JSON line is printed for each.
    """
    pair = languages().pair(source, target)
    failed = False
    for number, line in _lines(file):
        echoed: dict[str, object] = {}
        try:
            fields = _parsed(line)
            if isinstance(fields, dict) and id_of(fields) is not None:
                echoed["id"] = fields["id"]
            print_json(
                pipeline.rank(pair, click_from_json(fields), ranker, Settings(window, reach)).to_dict()
            )
        except UserError as error:
            failed = True
            print_json(echoed | {"error": str(error)})
            click.echo(f"Line {number}: {error}", err=True)
    sys.exit(failed)


def _lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Numbered lines that are not blank. Of a line past the limit, only the start is kept."""
    for number, line in enumerate(iter(lambda: file.readline(limits.REQUEST_BYTES + 1), b""), 1):
        rest = line
        while len(rest) > limits.REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(limits.REQUEST_BYTES + 1)
        if line.strip():
            yield number, line


def _parsed(line: bytes) -> object:
    if len(line) > limits.REQUEST_BYTES:
        raise UserError("The line is longer than %(most)s bytes.", most=f"{limits.REQUEST_BYTES:,}")
    try:
        return parse_json(line.decode("utf-8-sig"))
    except ValueError as error:
        raise UserError("The line is not JSON in UTF-8: %(cause)s", cause=error) from error
