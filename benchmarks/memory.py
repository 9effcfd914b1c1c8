"""Measure the server's memory in long use of several pairs and the encoder. See docs/reference/speed.md.

Each argument is a pair and a text in its source language, such as de-en=novel.txt.
"""

import itertools
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import driver
from driver import Browser

_CLICKS_A_PAGE = 30
# After so many clicks, the memory should be under so many megabytes.
_TARGETS = {1_200: 450, 20_000: 550}


def _reading(browser: Browser, pair: str, file: Path) -> Iterator[list[str]]:
    """Open one page after another, and give the addresses of some words on each."""
    fields = {"text": "", "title": "", "pair": pair}
    first, chance = browser.upload("/texts", fields, "file", file.name, file.read_bytes()), random.Random(0)
    for number in itertools.cycle(range(1, driver.page_count(first.text) + 1)):
        paths = [path for _, path in driver.word_paths(browser.get(f"{first.path}/{number}").text)]
        yield chance.sample(paths, min(len(paths), _CLICKS_A_PAGE))


@click.command(help=__doc__)
@click.argument("texts", nargs=-1, required=True)
@click.option("--clicks", default=20_000, type=click.IntRange(1), show_default=True)
@click.option("--no-synonyms", is_flag=True, help="As if the reader had folded “In other words”.")
@click.option("--mirror", type=click.Path(exists=True, path_type=Path), help="As for ordvis add.")
def main(texts: tuple[str, ...], clicks: int, no_synonyms: bool, mirror: Path | None) -> None:
    files = {pair: Path(file) for pair, _, file in (text.partition("=") for text in texts)}
    with tempfile.TemporaryDirectory() as scratch:
        for name in (*files, "encoder"):
            driver.provide(Path(scratch), name, mirror)
        with driver.ordvis(Path(scratch)) as server:
            readers = [_reading(server.browser, pair, file) for pair, file in files.items()]
            paths = itertools.chain.from_iterable(map(next, itertools.cycle(readers)))
            for done, path in enumerate(itertools.islice(paths, clicks), 1):
                panel = server.browser.get(path, driver.HTMX).text
                if not no_synonyms and (synonyms := driver.synonyms_path(panel)):
                    server.browser.get(synonyms)
                if done in _TARGETS or done % 5_000 == 0 or done == clicks:
                    megabytes, most = server.proportional_megabytes(), _TARGETS.get(done)
                    verdict = f" (under {most}: {'met' if megabytes < most else 'MISSED'})" if most else ""
                    print(f"After {done:,} clicks: {megabytes:.0f} MB (PSS){verdict}", flush=True)


if __name__ == "__main__":
    main()
