"""Time agreement and export as commands: python benchmarks/ratings_time.py [RATERS [RATERS_PER_ITEM]].

A scratch database is filled with 100,000 seeded random ratings. Each time includes starting Python.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from pathlib import Path

from sqlite_utils import Database

from webapp.annotation.exports import GOLD_FORMATS
from webapp.annotation.ratings import RATINGS, Item, item_id
from webapp.store.database import connect, migrate, now, writing

_RATINGS = 100_000
_TRANSLATIONS = ("duvet", "quilt", "blanket", "eiderdown", "dune", "cover", "bedding", "comforter")
_PASSAGE = (
    "Det var kaldt på hytta den natta, og vinden tok i veggene. Ho drog dyna over hovudet og prøvde å sove. "
    "Om morgonen låg snøen heilt opp til glaset, og ingen av dei hadde lyst til å stå opp. Side {}."
)


def _ratings(db: Database, raters: int, per_item: int) -> Iterator[tuple[object, ...]]:
    chance, start, shown = random.Random(0), _PASSAGE.index("dyna"), json.dumps(_TRANSLATIONS)
    for number in count():
        item = item_id(db, Item("nn", "en", _PASSAGE.format(number), start, start + len("dyna")))
        word = f"lemma{number // 5}", ("NOUN", "VERB", "ADJ", "ADV")[number // 5 % 4]
        usual = {translation: chance.choice(RATINGS[:3]) for translation in _TRANSLATIONS}
        for person in chance.sample(range(1, raters + 1), per_item):
            for translation in _TRANSLATIONS:
                rating = usual[translation] if chance.random() < 0.7 else chance.choice(RATINGS)
                yield item, person, translation, rating, *word, shown, "queue", now(), None


def fill(instance: Path, raters: int, per_item: int) -> None:
    migrate(instance)
    with closing(connect(instance)) as db, writing(db):
        people = [[person] for person in range(1, raters + 1)]
        db.conn.executemany("INSERT OR IGNORE INTO people (id) VALUES (?)", people)
        db.conn.executemany("INSERT INTO native_languages VALUES (?, 'nn')", people[::2])
        rows = list(islice(_ratings(db, raters, per_item), _RATINGS))
        db.conn.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _processor_time() -> float:
    return os.times().children_user + os.times().children_system


def main(raters: int = 30, per_item: int = 3) -> None:
    commands = [["agreement", "--json"], *(["export", "--format", name] for name in GOLD_FORMATS)]
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch), raters, per_item)
        print(f"{_RATINGS:,} ratings by {raters} raters, {per_item} for each item")
        for command in (*commands, ["ratings", "export"]):
            output = [] if command[0] == "agreement" else ["-o", str(Path(scratch) / "exported")]
            started, worked = time.perf_counter(), _processor_time()
            subprocess.run(
                [sys.executable, "-m", "webapp", *command, *output],
                env=os.environ | {"ORDVIS_INSTANCE": scratch},
                capture_output=True,
                check=True,
            )
            elapsed, worked = time.perf_counter() - started, _processor_time() - worked
            print(f"{elapsed:5.2f} s ({worked:.2f} s of processor time)  ordvis {' '.join(command)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
