"""Put a class on a real server, while the teacher imports and exports. See docs/reference/speed.md."""

import json
import math
import sys
import tempfile
import threading
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import driver
import history
from lesson import Pupil, Record, log_in, percentiles, run_clicks, stored_ratings, teach

from webapp.store.database import connect, migrate

_WORDS = 100_000
_TARGET_MS, _TARGET_MB = 150, 300
_STEP_SECONDS, _STEP_PEOPLE, _MOST_PEOPLE = 10, 10, 200


@dataclass(frozen=True)
class Plan:
    text: str
    pair: str = "de-en"
    people: int = 30
    seconds: int = 120
    earlier_ratings: int = 100_000
    synonyms: bool = True
    saturate: bool = False


def _prepare(instance: Path, plan: Plan) -> tuple[list[int], str, int]:
    """The people, and the address and the number of pages of their book."""
    migrate(instance)
    with closing(connect(instance)) as db:
        people = history.add_class(
            db, max(plan.people, _MOST_PEOPLE * plan.saturate), plan.pair.split("-")[0]
        )
        history.add_ratings(db, plan.text, plan.pair, people[: plan.people + 1], plan.earlier_ratings)
    with driver.ordvis(instance, "--classroom") as server, closing(log_in(server.port, "teacher")) as teacher:
        first = driver.import_book(teacher, plan.text, plan.pair)
        teacher.post(f"{first.path}/assign")
        # A system's thesaurus is compiled once, on first use, which is not in this lesson.
        panels = (teacher.get(path).text for _, path in driver.word_paths(first.text))
        teacher.get(next(filter(None, map(driver.synonyms_path, panels)), "/"))
    return people[1:], first.path, driver.page_count(first.text)


def run(instance: Path, plan: Plan) -> dict[str, Any]:
    people, book, pages = _prepare(instance, plan)
    record, steps, earlier = Record(), [], stored_ratings(instance)
    with driver.ordvis(instance, "--classroom") as server, closing(log_in(server.port, "teacher")) as browser:
        pupils = [Pupil(server.port, at, people[at], book, pages) for at in range(plan.people)]
        teacher = threading.Thread(
            target=teach, args=[browser, record, plan.text, plan.pair, plan.seconds / 20]
        )
        teacher.start()
        worked = server.processor_seconds()
        run_clicks(pupils, record, plan.seconds, plan.synonyms)
        worked = server.processor_seconds() - worked
        teacher.join()
        peak, own_peak = server.peak_megabytes(), server.own_peak_megabytes()
        new = stored_ratings(instance) - earlier
        locked = server.log.read_text().count("database is locked")
        for count in range(plan.people, _MOST_PEOPLE + 1, _STEP_PEOPLE) if plan.saturate else ():
            pupils += [Pupil(server.port, at, people[at], book, pages) for at in range(len(pupils), count)]
            server.settle()
            run_clicks(pupils, step := Record(), _STEP_SECONDS, plan.synonyms)
            steps.append({"people": count, "errors": len(step.errors), **percentiles(step.spans["click"])})
            if step.errors or step.refused or steps[-1]["p95"] >= _TARGET_MS:
                break
        for pupil in pupils:
            pupil.leave()
    busy = [span for kind, spans in record.spans.items() if kind.startswith("teacher") for span in spans]
    meanwhile = [click for click in record.spans["click"] if any(a <= click[0] <= b for a, b in busy)]
    spans = {**record.spans, "click while the teacher waits": meanwhile}
    return {
        "ms": {kind: percentiles(spans[kind]) for kind in sorted(spans) if spans[kind]},
        "errors": record.errors + ["refused"] * record.refused,
        "locked": locked,
        "acknowledged": len(record.acknowledged),
        "stored": len(new),
        "lost": len(record.acknowledged - new),
        "synonyms_put_off": record.synonyms_put_off,
        "processor_seconds": worked,
        "peak_mb": peak,
        "peak_without_children_mb": own_peak,
        "steps": steps,
    }


def _row(name: str, row: dict[str, float]) -> str:
    return f"{name:32}{row['n']:6}" + "".join(
        f"{row.get(key, math.nan):8.0f}" for key in ("p50", "p95", "p99", "max")
    )


def show(found: dict[str, Any], plan: Plan) -> None:
    print(f"{plan.people} people for {plan.seconds} s, with {plan.earlier_ratings:,} earlier ratings")
    print(f"{'Milliseconds':32}     n     p50     p95     p99     max")
    print(*(_row(kind, row) for kind, row in found["ms"].items()), sep="\n")
    print(f"The server put off {found['synonyms_put_off']} requests for synonyms, because it was busy.")
    print(f"It used {found['processor_seconds']:.0f} s of processor time, its children's included.")
    print(f"Without them, its peak memory was {found['peak_without_children_mb']:.0f} MB.")
    p95 = found["ms"].get("click", {}).get("p95", math.inf)
    targets = {
        f"95th-percentile click: {p95:.0f} ms (under {_TARGET_MS})": p95 < _TARGET_MS,
        f"Errors: {len(found['errors'])} {' '.join(found['errors'][:3])}".strip(): not found["errors"],
        f"“database is locked” in the log: {found['locked']}": not found["locked"],
        "Ratings: {acknowledged} acknowledged, {stored} stored, {lost} lost".format(**found): not found[
            "lost"
        ],
        f"Peak memory: {found['peak_mb']:.0f} MB (under {_TARGET_MB})": found["peak_mb"] < _TARGET_MB,
    }
    print(*(f"{'met' if met else 'MISSED':8}{line}" for line, met in targets.items()), sep="\n")
    if found["steps"]:
        print(f"Steps of {_STEP_SECONDS} s with no teacher, until the target fails or {_MOST_PEOPLE} click:")
        print(
            *(_row("{people} people, {errors} errors".format(**step), step) for step in found["steps"]),
            sep="\n",
        )


@click.command(help=__doc__)
@click.argument("text_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--people", default=Plan.people, type=click.IntRange(1), show_default=True)
@click.option("--seconds", default=Plan.seconds, type=click.IntRange(1), show_default=True)
@click.option("--saturate", is_flag=True, help="Then add people in steps until the target fails.")
@click.option("--no-synonyms", is_flag=True, help="As if everyone had folded “In other words”.")
@click.option("--mirror", type=click.Path(exists=True, path_type=Path), help="As for ordvis add.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def main(
    text_file: Path,
    people: int,
    seconds: int,
    saturate: bool,
    no_synonyms: bool,
    mirror: Path | None,
    as_json: bool,
) -> None:
    text = driver.first_words(text_file, _WORDS)
    plan = Plan(text, people=people, seconds=seconds, synonyms=not no_synonyms, saturate=saturate)
    with tempfile.TemporaryDirectory() as scratch:
        driver.provide(Path(scratch), plan.pair, mirror)
        found = run(Path(scratch), plan)
        if found["errors"]:
            print(Path(scratch, "server.log").read_text(), file=sys.stderr)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        show(found, plan)


if __name__ == "__main__":
    main()
