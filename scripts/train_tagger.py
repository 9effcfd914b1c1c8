"""Train the built-in tagger: python scripts/train_tagger.py [--measure] LANG=TREEBANK...

The pairs come from ORDVIS_INSTANCE. Every third sentence is learned with the starter dictionary alone, as a
new user has it. With --measure nothing is written: the first quarter of each treebank is measured, with
weights learned from the rest.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ordvis import paths
from ordvis.evaluation.coverage import coverage
from ordvis.evaluation.tagger_training import Example, examples, train
from ordvis.evaluation.treebank import GoldSentence, read_treebank
from ordvis.nlp.crf import weights_file, weights_for
from ordvis.nlp.tagger import BuiltinTagger
from ordvis.pair import Pair
from ordvis.resources.installed import Languages

_Treebanks = dict[str, list[GoldSentence]]


def _examples(treebanks: _Treebanks, installed: Languages, bundled: Languages) -> Iterator[Example]:
    for language, sentences in treebanks.items():
        full = installed.pair_from(language)
        small = bundled.pair_from(language) if (language, full.target) in bundled.pairs() else full
        yield from examples(small.morphology, sentences[::3])
        yield from examples(full.morphology, [*sentences[1::3], *sentences[2::3]])


def _measure(treebanks: _Treebanks, installed: Languages, bundled: Languages) -> None:
    """Train, and measure on each treebank's first quarter, which keeps a document's sentences together."""
    rest = {language: sentences[len(sentences) // 4 :] for language, sentences in treebanks.items()}
    tables = train(list(_examples(rest, installed, bundled)))
    for language, sentences in treebanks.items():
        pair, weights = installed.pair_from(language), weights_for(tables, language)
        retrained = Pair(
            pair.language,
            pair.target_language,
            pair.lexicon,
            pair.models,
            partial(BuiltinTagger, weights=weights),
        )
        print(language, coverage(retrained, sentences[: len(sentences) // 4]), flush=True)


def main(arguments: list[str]) -> None:
    named = (argument.split("=", 1) for argument in arguments if argument != "--measure")
    treebanks = {language: read_treebank(Path(file)) for language, file in named}
    with tempfile.TemporaryDirectory() as empty:
        installed, bundled = Languages(paths.instance_folder()), Languages(Path(empty))
        if "--measure" in arguments:
            _measure(treebanks, installed, bundled)
            return
        tables = train(list(_examples(treebanks, installed, bundled)))
    for name, weights in tables.items():
        weights_file(name).write_text(json.dumps(weights, ensure_ascii=False, separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
