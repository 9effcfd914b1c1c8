"""The engine as a library: loading a language pair, and ranking or tokenising with it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ordvis import paths
from ordvis.errors import UserError
from ordvis.evaluation.data_sets import read_data_set
from ordvis.evaluation.runs import Evaluation, run_evaluation
from ordvis.inflection.head import with_encoder_classes
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import click_from_json
from ordvis.ranking.inputs import RankingInput, Scores
from ordvis.ranking.rankers.registry import RANKERS, without_features
from ordvis.ranking.result import Result
from ordvis.resources.installed import Languages

_BUILT_IN_RANKERS = frozenset(RANKERS)


@dataclass(frozen=True)
class Token:
    """A word of a text, with its likeliest analysis."""

    text: str
    lemma: str
    pos: str
    start: int
    end: int
    # The lemma of the expression or split verb that the word is part of, if any.
    unit: str = ""

    def to_dict(self) -> dict[str, Any]:
        """The line that ``ordvis tokens`` prints."""
        return {name: value for name, value in vars(self).items() if name != "unit" or value}


@dataclass(frozen=True)
class Query:
    """The input of a registered ranker: a word in its sentence, and the translations to score."""

    source: str
    target: str
    sentence: str
    # The word's place in the sentence. For a verb with a separate particle, this is the first part.
    start: int
    end: int
    lemma: str
    pos: str
    # The translations to score, in dictionary order.
    candidates: tuple[str, ...]
    # The first translation of each nearby content word that has one, in the order of the text.
    context: tuple[str, ...]


class Translator:
    """One language pair, as ``load`` gives it. Threads may share it."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair

    def rank(
        self,
        text: str,
        start: int,
        end: int,
        *,
        lemma: str | None = None,
        pos: str | None = None,
        candidates: Sequence[str] | None = None,
        ranker: str = "best",
        id: object = None,
    ) -> Result:
        """Rank the translations of ``text[start:end]``.

        ``lemma`` and ``pos`` override the tagger, and ``candidates`` replaces the dictionary's list.
        The result repeats ``id``.

        >>> result = load("nn", "en").rank(text="Ho las ei bok om fuglar.", start=10, end=13)
        >>> result.lemma, result.pos, result.translations[0].text
        ('bok', 'NOUN', 'book')
        """
        fields = {
            "text": text,
            "start": start,
            "end": end,
            "lemma": lemma,
            "pos": pos,
            "candidates": candidates,
            "id": id,
        }
        return rank(self._pair, click_from_json(fields), ranker)

    def rank_all(self, items: Iterable[Mapping[str, Any]], *, ranker: str = "best") -> Iterator[Result]:
        """Rank each item in turn. An item has the fields of a line of ``ordvis rank``.

        >>> items = [{"id": 7, "text": "Hunden søv.", "start": 0, "end": 6}]
        >>> [(result.id, result.translations[0].text) for result in load("nn", "en").rank_all(items)]
        [(7, 'dog')]
        """
        return (rank(self._pair, click_from_json(dict(item)), ranker) for item in items)

    def tokens(self, text: str) -> Iterator[Token]:
        """The words of a text in order, without punctuation.

        >>> [token.lemma for token in load("nn", "en").tokens("Hunden søv.")]
        ['hund', 'sove']
        """
        pair = self._pair
        for sentence in pair.language.sentences(text):
            for token in with_encoder_classes(pair, text, sentence, pair.analyser.sentence(text, sentence)):
                first, (start, end) = token.analyses[0], token.span
                unit = token.unit.analysis.lemma if token.unit else ""
                yield Token(text[start:end], first.lemma, first.stated_pos, start, end, unit)

    def evaluate(
        self,
        *files: str | os.PathLike[str],
        rankers: Sequence[str] = (),
        predictions: Sequence[str | os.PathLike[str]] = (),
        split: str | None = None,
        format: str | None = None,
        candidates: str | None = None,
    ) -> Evaluation:
        """Score rankers, registered ones included. The arguments are those of ``ordvis evaluate``."""
        if isinstance(rankers, str) or isinstance(predictions, str | os.PathLike):
            raise UserError("“rankers” and “predictions” must be lists.")
        if candidates not in (None, "given", "dictionary"):
            raise UserError("“candidates” must be “given” or “dictionary”.")
        given = None if candidates is None else candidates == "given"
        data = read_data_set(self._pair, list(map(Path, files)), format, given)
        return run_evaluation(self._pair, data, rankers, list(map(Path, predictions)), split)


def load(source: str, target: str, instance: str | os.PathLike[str] | None = None) -> Translator:
    """Open a language pair that is bundled or installed. Equal languages give synonyms.

    ``instance`` is the folder of installed languages. By default it is the one that the ``ordvis`` command
    uses. Nothing is downloaded. Corrections made in the app are not applied, since they are in its database.
    """
    folder = paths.instance_folder() if instance is None else Path(instance).expanduser().resolve()
    return Translator(Languages(folder).pair(source, target))


def register_ranker(name: str, score: Callable[[Query], Sequence[float]]) -> None:
    """Make ``ranker=name`` available in this process.

    ``score`` gives a number for each candidate, and the highest comes first. Ties keep the dictionary's
    order. A result's scores are the softmax of these numbers.

    >>> register_ranker("longest", lambda query: [len(text) for text in query.candidates])
    >>> result = load("nn", "en").rank("ei bok", 3, 6, candidates=["book", "volume"], ranker="longest")
    >>> result.translations[0].text
    'volume'
    """
    if name in _BUILT_IN_RANKERS:
        raise UserError("“%(name)s” is the name of a built-in ranker. Choose another.", name=name)

    def scores_of(inputs: RankingInput) -> Scores:
        numbers = np.array(list(score(_query(inputs))), dtype=np.float64)
        if numbers.shape != (len(inputs.candidates),) or not np.isfinite(numbers).all():
            raise UserError(
                "The ranker “%(name)s” must give one finite number for each candidate.", name=name
            )
        return Scores(np.exp(numbers - numbers.max()))

    RANKERS[name] = without_features(scores_of)


def _query(inputs: RankingInput) -> Query:
    analysis = inputs.candidates[0].analysis
    return Query(
        inputs.pair.source,
        inputs.pair.target,
        inputs.sentence,
        *inputs.spans[0],
        analysis.lemma,
        analysis.stated_pos,
        tuple(candidate.text for candidate in inputs.candidates),
        tuple(word.translations[0] for word in inputs.neighbours.values() if word.translations),
    )
