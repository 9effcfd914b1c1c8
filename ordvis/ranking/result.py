"""What the engine answers for one click."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ordvis.inflection.features import Place, features_at
from ordvis.lexicon.model import CONTENT_CLASSES, Sense
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import Analysis
from ordvis.ranking.candidates import Candidate, ClickedWord
from ordvis.ranking.context import Neighbour
from ordvis.ranking.inputs import RankingInput, Scores
from ordvis.ranking.synonyms import is_easier

# The share of the first sense's score that another sense needs to make it a close call.
_CLOSE = 0.6
# The source name of a translation that comes from the encoder and not from a dictionary.
SUGGESTION = "Encoder suggestion"


@dataclass(frozen=True)
class Translation:
    """One ranked translation. ``text``, ``score``, ``lemma``, ``pos``, ``gloss``, ``labels`` and ``sources``
    are public.
    """

    text: str
    # The scores of one result add up to 1.
    score: float
    candidate: Candidate = field(repr=False)
    # The numbers of the word's senses that it stands for. The first translation's are in order of fit.
    sense_numbers: tuple[int, ...] = field(default=(), repr=False)
    # In a pair that goes through English, the English translation that it was carried over from.
    via: "Translation | None" = field(default=None, repr=False)

    @property
    def lemma(self) -> str:
        return self.candidate.analysis.lemma

    @property
    def pos(self) -> str:
        return self.candidate.analysis.stated_pos

    @property
    def gloss(self) -> str:
        return self._sense.gloss

    @property
    def labels(self) -> list[str]:
        return list(self._sense.labels)

    @property
    def sources(self) -> list[str]:
        """The names of the dictionaries that list it."""
        if self.candidate.is_suggestion:
            return [SUGGESTION]
        return [source.name for source in self.candidate.listed.sources] if self.candidate.listed else []

    @property
    def _sense(self) -> Sense:
        word = self.candidate.word
        return word.senses[self.sense_numbers[0]] if word and self.sense_numbers else Sense(())


@dataclass(frozen=True)
class Result:
    """The answer to a click. ``lemma``, ``pos``, ``translations``, ``confidence``, ``features``, ``parts``,
    ``id`` and ``to_dict`` are public.
    """

    # The analysis that the first translation belongs to.
    analysis: Analysis
    clicked: ClickedWord = field(repr=False)
    sentence: Span = field(repr=False)
    # The sentence, and the one on each side of it.
    passage: Span = field(repr=False)
    # Best first, and empty for an unknown word.
    translations: Sequence[Translation] = ()
    # The context words that support the first translation, strongest first.
    supporters: Sequence[Neighbour] = field(default=(), repr=False)
    used_context: bool = field(default=False, repr=False)
    inputs: RankingInput | None = field(default=None, repr=False)
    scored: Scores | None = field(default=None, repr=False)
    # For a compound or phrase that no dictionary lists: a result for each of its parts.
    parts: Sequence["Result"] = ()
    # The click's own id, if it had one.
    id: object = None
    # None for a selection that is not one whole word.
    place: Place | None = field(default=None, repr=False, compare=False)
    # What the dictionaries say about the word in whole phrases, which are not ranked.
    definitions: Sequence[str] = field(default=(), repr=False)
    # In a pair that goes through English, the ranking in English.
    english: "Result | None" = field(default=None, repr=False)

    @cached_property
    def features(self) -> dict[str, str]:
        """The clicked form's UD features, as far as they are known: ``{"Number": "Plur"}``."""
        return features_at(self.place, self.analysis) if self.place else {}

    @property
    def lemma(self) -> str:
        return self.analysis.lemma

    @property
    def pos(self) -> str:
        return self.analysis.stated_pos

    @property
    def confidence(self) -> float | None:
        """The calibrated chance that the first translation is right, from a ranker that knows it."""
        is_phrase = bool(self.parts) and self.analysis.pos == "X"
        return self.scored.confidence if self.scored and not is_phrase else None

    @property
    def is_close(self) -> bool:
        """Whether another sense scores nearly as well as the first translation's."""
        shares: dict[object, float] = {}
        for translation in self.translations:
            sense = translation.candidate.sense_key
            shares[sense] = shares.get(sense, 0.0) + translation.score
        first, *others = shares.values() or [1.0]
        return max(others, default=0.0) >= _CLOSE * first

    @property
    def is_tied(self) -> bool:
        """Whether more context could help to choose among the senses of a content word."""
        if len(self.translations) < 2 or self.translations[0].candidate.is_called_for:
            return False
        return self.analysis.pos in CONTENT_CLASSES and (self.is_close or not self.used_context)

    def to_dict(self) -> dict[str, Any]:
        """The answer of ``ordvis rank`` and of the HTTP API."""
        answer: dict[str, Any] = {} if self.id is None else {"id": self.id}
        answer |= {
            "lemma": self.lemma,
            "pos": self.pos,
            "features": self.features,
            "translations": list(map(self._translation_dict, self.translations)),
            "confidence": self.confidence and round(self.confidence, 4),
            "used_context": self.used_context,
            "support": [
                {"text": word.spelling, "start": word.span.start, "end": word.span.end}
                for word in self.supporters
            ],
        }
        if self.definitions:
            answer["definitions"] = list(self.definitions)
        if self.english:
            answer["via"] = {"language": "en", "translations": [t.text for t in self.english.translations]}
        return answer | ({"parts": [part.to_dict() for part in self.parts]} if self.parts else {})

    def _translation_dict(self, translation: Translation) -> dict[str, Any]:
        fields = {
            "text": translation.text,
            "score": round(translation.score, 6),
            "lemma": translation.lemma,
            "pos": translation.pos,
            "gloss": translation.gloss,
            "labels": translation.labels,
            "sources": translation.sources,
        }
        if translation.via:
            fields["via"] = translation.via.text
        if not (self.inputs and self.inputs.pair.is_monolingual):
            return fields
        listed = translation.candidate.listed
        relation = (listed.places[0].relation or "synonym") if listed else ""
        return fields | {"relation": relation, "easier": is_easier(self.inputs.pair, translation.candidate)}
