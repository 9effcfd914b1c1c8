"""Learning the form model and the encoder's head from treebanks."""

import random
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordvis import paths
from ordvis.evaluation.treebank import GoldSentence, GoldWord
from ordvis.inflection.dictionary import parsed_features
from ordvis.inflection.forms import BREAK, Form, cues_of, form_at
from ordvis.inflection.weights import FEATURES, WORD_CLASS, Weights

_BATCH = 256
_LEAST_COUNT = 2
_SMALLEST_WEIGHT = 0.06
# The share of nouns whose gender is hidden in training, since some dictionaries give no gender.
_WITHOUT_GENDER = 0.5
# Each regular ending is attached to this many of a treebank's verbs, and each irregular form is repeated this
# many times.
_REGULAR_VERBS, _REPEATS = 8, 3
# The Nynorsk treebank marks only the plural and the indefinite form of a noun. These are the values that it
# leaves out.
_UNWRITTEN = {"nn": {"Number": "Sing", "Definite": "Def"}}


class Example(NamedTuple):
    form: Form
    features: dict[str, str]


def with_defaults(language: str, sentence: GoldSentence) -> GoldSentence:
    """The sentence with the features that its treebank leaves unwritten."""
    defaults = _UNWRITTEN.get(language, {})
    words = [
        word._replace(features=tuple((defaults | dict(word.features)).items()))
        if word.pos == "NOUN" and "Gender" in dict(word.features)
        else word
        for word in sentence.words
    ]
    return sentence._replace(words=words)


def words_of(sentence: GoldSentence) -> list[GoldWord]:
    return [word for word in sentence.words if word.pos != "PUNCT"]


def _treebank_examples(sentences: Sequence[GoldSentence], chance: random.Random) -> Iterator[Example]:
    for sentence in sentences:
        words = words_of(sentence)
        spans = [word.span for word in words]
        for at, word in enumerate(words):
            form, features = form_at(sentence.text, spans, at, word.lemma, word.pos), dict(word.features)
            if word.pos == "NOUN" and chance.random() > _WITHOUT_GENDER:
                form = form._replace(gender=features.get("Gender", ""))
            # A finite verb with neither mood nor tense is incompletely annotated, and is skipped.
            if features.get("VerbForm") != "Fin" or features.keys() & {"Mood", "Tense"}:
                yield Example(form, features)


def _conjugated(language: str, seen: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    """Examples for the forms in conjugations.toml, each in the context of a finite verb of the treebank."""
    tables = tomllib.loads((paths.DICTIONARIES / "inflection" / "conjugations.toml").read_text("utf-8"))
    tenses = tables.get(language, {})
    subjects = tenses.pop("subjects", "").split()
    places = [example.form for example in seen if example.features.get("VerbForm") == "Fin"]
    verbs = sorted({form.lemma for form in places})
    for tense, rows in tenses.items() if places else ():
        for key, row in rows.items():
            alike = [verb for verb in verbs if verb.endswith(key[1:])]
            for person, written in enumerate(row.split()):
                features = parsed_features(
                    f"{tense} VerbForm=Fin Person={person % 3 + 1} Number={'Sing' if person < 3 else 'Plur'}"
                )
                if key.startswith("-"):
                    chosen = chance.sample(alike, min(len(alike), _REGULAR_VERBS))
                    spelt = [(verb.removesuffix(key[1:]) + written, verb) for verb in chosen]
                else:
                    spelt = [(written, key)] * _REPEATS
                for spelling, lemma in spelt if written != "-" else ():
                    form = chance.choice(places)._replace(spelling=spelling, lemma=lemma)
                    if subjects:
                        subject = BREAK if features["Mood"] == "Imp" else subjects[person]
                        form = form._replace(before=(subject, *form.before[-2:]))
                    yield Example(form, features)


def train_form_model(language: str, sentences: Sequence[GoldSentence]) -> Weights | None:
    """Train a language's form model. Return None if the treebank has too few features to learn from."""
    from scipy.sparse import csr_array

    chance = random.Random(0)
    examples = list(_treebank_examples(sentences, chance))
    if sum(not example.features.keys().isdisjoint(FEATURES) for example in examples) < len(examples) / 5:
        return None
    examples += list(_conjugated(language, examples, chance))
    cues = [cues_of(example.form) for example in examples]
    counts = Counter(cue for own in cues for cue in own)
    names = [cue for cue, count in counts.items() if count >= _LEAST_COUNT]
    rows = {cue: row for row, cue in enumerate(names)}
    numbers = [[rows[cue] for cue in own if cue in rows] for own in cues]
    starts = np.cumsum([0, *map(len, numbers)])
    inputs = csr_array((np.ones(starts[-1], np.float32), np.concatenate(numbers).astype(int), starts))
    labels, matrix = _fitted(inputs, [example.features for example in examples], FEATURES, 0.4, 6)
    matrix[np.abs(matrix) < _SMALLEST_WEIGHT] = 0
    used = np.flatnonzero(matrix.any(axis=1))
    return Weights(labels, matrix[used], [names[row] for row in used])


def train_head(vectors: NDArray[np.floating], words: Sequence[GoldWord]) -> Weights:
    """Train the encoder's classifier head. ``vectors`` has a row for each of the words."""
    inputs = np.ones((len(vectors), vectors.shape[1] + 1), np.float32)
    inputs[:, :-1] = vectors
    mean, spread = inputs[:, :-1].mean(axis=0), inputs[:, :-1].std(axis=0) + 1e-6
    inputs[:, :-1] -= mean
    inputs[:, :-1] /= spread
    answers = [{WORD_CLASS: word.pos, **dict(word.features)} for word in words]
    labels, matrix = _fitted(inputs, answers, (WORD_CLASS, *FEATURES), 0.04, 4)
    # Fold the standardisation into the weights, so that they apply to raw vectors.
    matrix[:-1] /= spread[:, None]
    matrix[-1] -= mean @ matrix[:-1]
    return Weights(labels, matrix)


def _fitted(
    inputs: Any, answers: Sequence[Mapping[str, str]], features: Sequence[str], rate: float, epochs: int
) -> tuple[list[str], NDArray[np.float32]]:
    """One softmax regression for each feature, learned together by AdaGrad. ``inputs`` may be sparse."""
    labels: list[str] = []
    starts, targets = [], []
    for feature in features:
        values, chosen = np.unique([answer.get(feature, "") for answer in answers], return_inverse=True)
        if len(values) > 1:
            starts.append(len(labels))
            targets.append(chosen + len(labels))
            labels += [f"{feature}={value}" for value in values]
    right, widths = np.array(targets).T, np.diff([*starts, len(labels)])
    matrix = np.zeros((inputs.shape[1], len(labels)), np.float32)
    # Starting AdaGrad's sums above zero keeps a rare cue from getting a large weight.
    squares = np.full_like(matrix, 0.2)
    generator = np.random.default_rng(0)
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(generator.permutation(len(answers)), len(answers) // _BATCH + 1)
    ]
    # The learning rate falls to zero. Otherwise the last batches would have too much effect on the
    # probabilities of ambiguous forms.
    for batch, step in zip(batches, np.linspace(rate, 0, len(batches)).tolist(), strict=True):
        own = inputs[batch]
        rows = slice(None) if isinstance(own, np.ndarray) else np.unique(own.indices)
        own = own[:, rows]
        scores = own @ matrix[rows]
        errors = np.exp(scores - np.maximum.reduceat(scores, starts, axis=1).repeat(widths, axis=1))
        errors /= np.add.reduceat(errors, starts, axis=1).repeat(widths, axis=1)
        errors[np.arange(len(batch))[:, None], right[batch]] -= 1
        gradient = own.T @ errors
        squares[rows] += gradient**2
        matrix[rows] -= step * gradient / np.sqrt(squares[rows])
    return labels, matrix
