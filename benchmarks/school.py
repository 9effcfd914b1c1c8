"""Find how many readers a server carries, on shared texts or on their own. See docs/reference/speed.md."""

import json
import math
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import driver
import history
from lesson import Pupil, Record, log_in, percentiles, run_clicks, stored_ratings

from webapp.library.paging import pages_of
from webapp.library.texts import add_text
from webapp.store.database import connect, migrate

_PAIR = "de-en"
_CLASS_SIZE, _PAGES_A_TEXT, _WORDS_A_PAGE = 30, 6, 420
_TARGET_MS = 100


def _add_texts(instance: Path, file: Path, readers: int, is_shared: bool) -> list[tuple[int, int]]:
    """Each reader's id and text. No two texts have a page in common."""
    count = math.ceil(readers / _CLASS_SIZE) if is_shared else readers
    pages = list(pages_of(driver.first_words(file, count * _PAGES_A_TEXT * _WORDS_A_PAGE)))
    bodies = ["".join(pages[at * _PAGES_A_TEXT :][:_PAGES_A_TEXT]) for at in range(count)]
    migrate(instance)
    with closing(connect(instance)) as db:
        teacher, *people = history.add_class(db, readers, "de")
        owners = [teacher] * count if is_shared else people
        texts = [add_text(db, who, "", body, "de", "en") for who, body in zip(owners, bodies, strict=True)]
    return [(person, texts[at // _CLASS_SIZE if is_shared else at]) for at, person in enumerate(people)]


def run(instance: Path, file: Path, readers: int, is_shared: bool, seconds: int, pace: int) -> dict[str, Any]:
    texts, record = _add_texts(instance, file, readers, is_shared), Record()
    with driver.ordvis(instance, "--classroom") as server, closing(log_in(server.port, "teacher")) as teacher:
        teacher.get("/")
        for text in {text for _, text in texts} if is_shared else ():
            teacher.post(f"/texts/{text}/assign")
        pupils = [
            Pupil(server.port, at, person, f"/texts/{text}", _PAGES_A_TEXT - 1, first_page=1)
            for at, (person, text) in enumerate(texts)
        ]
        # A system's thesaurus is compiled once, on first use, which is not in this lesson.
        pupils[0].ask_for_synonyms_once()
        server.settle()
        began, worked = time.perf_counter(), server.processor_seconds()
        run_clicks(pupils, record, seconds, synonyms=True, pace=pace)
        cores = (server.processor_seconds() - worked) / (time.perf_counter() - began)
        memory = server.proportional_megabytes()
        for pupil in pupils:
            pupil.leave()
    return {
        "ms": {kind: percentiles(spans) for kind, spans in sorted(record.spans.items())},
        "errors": record.errors,
        "refused": record.refused,
        "synonyms_put_off": record.synonyms_put_off,
        "acknowledged": len(record.acknowledged),
        "lost": len(record.acknowledged - stored_ratings(instance)),
        "cores_used": cores,
        "pss_mb": memory,
    }


def show(found: dict[str, Any]) -> None:
    print(f"{'Milliseconds':14}     n     p50     p95     p99     max")
    for kind, row in found["ms"].items():
        print(f"{kind:14}{row['n']:6}" + "".join(f"{row[key]:8.0f}" for key in ("p50", "p95", "p99", "max")))
    print("{refused} requests were refused, and {synonyms_put_off} for synonyms put off.".format(**found))
    print("Ratings: {acknowledged} acknowledged, {lost} lost.".format(**found))
    print(f"Errors: {len(found['errors'])}", *found["errors"][:3])
    print("The server used {cores_used:.2f} cores and {pss_mb:.0f} MB (PSS).".format(**found))
    is_met = found["ms"]["click"]["p95"] < _TARGET_MS and not (found["refused"] or found["errors"])
    print(f"95% of the clicks within {_TARGET_MS} ms, and none refused: {'met' if is_met else 'MISSED'}")


@click.command(help=__doc__)
@click.argument("text_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--readers", default=150, type=click.IntRange(1), show_default=True)
@click.option(
    "--pace", default=1, type=click.IntRange(1), help="Seconds between a reader's clicks. Default: 1."
)
@click.option("--own-texts", is_flag=True, help="Give each reader a text. By default 30 share one.")
@click.option("--encoder", is_flag=True, help="Install the encoder too.")
@click.option("--seconds", default=90, type=click.IntRange(1), show_default=True)
@click.option("--mirror", type=click.Path(exists=True, path_type=Path), help="As for ordvis add.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def main(
    text_file: Path,
    readers: int,
    pace: int,
    own_texts: bool,
    encoder: bool,
    seconds: int,
    mirror: Path | None,
    as_json: bool,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in (_PAIR, "encoder") if encoder else (_PAIR,):
            driver.provide(Path(scratch), name, mirror)
        found = run(Path(scratch), text_file, readers, not own_texts, seconds, pace)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        show(found)


if __name__ == "__main__":
    main()
