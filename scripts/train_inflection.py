"""Train or measure the models that read a word's features. dictionaries/README.md gives the commands.

Dictionaries and the encoder come from ORDVIS_INSTANCE. Measuring writes no model: the first quarter of each
treebank is measured, with weights learned from the rest.
"""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from ordvis import paths
from ordvis.encoder.runtime import Encoder
from ordvis.evaluation import tagger_training
from ordvis.evaluation.inflection_measures import class_accuracy, feature_figures, head_figures
from ordvis.evaluation.inflection_training import train_form_model, train_head, with_defaults, words_of
from ordvis.evaluation.treebank import GoldSentence, GoldWord, read_treebank
from ordvis.inflection.head import HEAD, scores_for, word_vectors
from ordvis.inflection.weights import Weights
from ordvis.lexicon.lookup import Lexicon
from ordvis.nlp.crf import weights_for
from ordvis.nlp.lang import language_for
from ordvis.nlp.tagger import BuiltinTagger
from ordvis.pair import Models, Pair
from ordvis.resources import encoder_model
from ordvis.resources.installed import Languages

# About this many words are encoded from a treebank's first quarter, and from the rest.
_ENCODED_WORDS = (1_000, 3_000)
_TIMES_AS_MANY = {"de": 3, "en": 3}
_MEASURED_WORDS = 4_000
_TAGGER_WORDS = 12_000
_STRENGTHS = (0.0, 0.5, 1.0, 1.5, 2.0)


@cache
def _installed() -> Languages:
    return Languages(paths.instance_folder())


@cache
def _encoder() -> Encoder:
    return Encoder(encoder_model.folder(paths.instance_folder()))


def _sample(sentences: list[GoldSentence], words: int) -> list[GoldSentence]:
    return sentences[:: max(1, round(sum(len(sentence.words) for sentence in sentences) / words))]


class Treebank:
    def __init__(self, argument: str, kept: Path | None) -> None:
        self.language, _, file = argument.partition("=")
        self.sentences = [with_defaults(self.language, sentence) for sentence in read_treebank(Path(file))]
        # The held-out quarter is contiguous, which keeps a document's sentences together.
        quarter = len(self.sentences) // 4
        self.held_out, self.rest = self.sentences[:quarter], self.sentences[quarter:]
        times = _TIMES_AS_MANY.get(self.language, 1)
        parts = zip((self.held_out, self.rest), _ENCODED_WORDS, strict=True)
        self.encoded = [_sample(part, words * times) for part, words in parts]
        self._kept = kept and kept / f"{self.language}.npz"

    def pair(self) -> Pair:
        if any(source == self.language for source, _ in _installed().pairs()):
            return _installed().pair_from(self.language)
        return Pair(language_for(self.language), language_for("en"), Lexicon([]), Models())

    def words(self, part: int) -> list[GoldWord]:
        return [word for sentence in self.encoded[part] for word in words_of(sentence)]

    def vectors(self, part: int) -> NDArray[np.float16]:
        if not (self._kept and self._kept.exists()):
            if not self._kept:
                raise click.UsageError("The encoder's head needs a folder for --vectors.")
            encoder = _encoder()
            rows = (
                [word_vectors(encoder, s.text, [word.span for word in words_of(s)]) for s in sentences]
                for sentences in self.encoded
            )
            np.savez(self._kept, *(np.concatenate(own).astype(np.float16) for own in rows))
        with np.load(self._kept) as file:
            vectors: NDArray[np.float16] = file[f"arr_{part}"]
        return vectors


def _head(treebanks: Sequence[Treebank], parts: Sequence[int]) -> Weights:
    vectors = np.concatenate([bank.vectors(part) for bank in treebanks for part in parts])
    return train_head(vectors, [word for bank in treebanks for part in parts for word in bank.words(part)])


def _forms(treebanks: Sequence[Treebank], _: Sequence[str]) -> None:
    for bank in treebanks:
        if model := train_form_model(bank.language, bank.sentences):
            model.write(bank.language)


def _measure_forms(treebanks: Sequence[Treebank], _: Sequence[str]) -> None:
    for bank in treebanks:
        if model := train_form_model(bank.language, bank.rest):
            figures = feature_figures(bank.pair(), _sample(bank.held_out, _MEASURED_WORDS), model)
            print(bank.language, figures, flush=True)


def _measure_unseen(treebanks: Sequence[Treebank], _: Sequence[str]) -> None:
    seen = _head(treebanks, [1])
    for bank in treebanks:
        # The two written standards of Norwegian are left out together.
        others = [other for other in treebanks if other is not bank and not _are_norwegian(bank, other)]
        heads = {"seen": seen, "unseen": _head(others, [1])}
        figures = {name: head_figures(head, bank.vectors(0), bank.words(0)) for name, head in heads.items()}
        print(bank.language, figures, flush=True)


def _are_norwegian(*banks: Treebank) -> bool:
    return all(bank.language in ("nb", "nn") for bank in banks)


def _measure_joined(treebanks: Sequence[Treebank], languages: Sequence[str]) -> None:
    """Measure the models together. The tagger is retrained, as the shipped one has seen the test quarter."""
    head = _head(treebanks, [1])
    chosen = [bank for bank in treebanks if bank.language in languages]
    examples = (tagger_training.examples(b.pair().morphology, _sample(b.rest, _TAGGER_WORDS)) for b in chosen)
    tables = tagger_training.train([example for own in examples for example in own])
    for bank in chosen:
        old, tagger = bank.pair(), partial(BuiltinTagger, weights=weights_for(tables, bank.language))
        pair = Pair(old.language, old.target_language, old.lexicon, old.models, tagger)
        sentences, scores = bank.encoded[0], scores_for(head, bank.vectors(0))
        model = train_form_model(bank.language, bank.rest)
        print(bank.language, {s: class_accuracy(pair, sentences, scores, s) for s in _STRENGTHS})
        print("  without the encoder", feature_figures(pair, sentences, model))
        print("  with it", feature_figures(pair, sentences, model, scores), flush=True)


_JOBS = {
    "forms": _forms,
    "head": lambda treebanks, _: _head(treebanks, [0, 1]).write(HEAD),
    "measure-forms": _measure_forms,
    "measure-unseen": _measure_unseen,
    "measure-joined": _measure_joined,
}


@click.command(help=__doc__)
@click.argument("job", type=click.Choice(list(_JOBS)))
@click.argument("treebanks", metavar="LANG=TREEBANK...", nargs=-1, required=True)
@click.option(
    "--vectors",
    type=click.Path(True, file_okay=False, path_type=Path),
    help="A folder in which the encoder's vectors are cached.",
)
@click.option("--language", "languages", multiple=True, help="A language for measure-joined to report.")
def main(job: str, treebanks: Sequence[str], vectors: Path | None, languages: Sequence[str]) -> None:
    _JOBS[job]([Treebank(argument, vectors) for argument in treebanks], languages)


if __name__ == "__main__":
    main()
