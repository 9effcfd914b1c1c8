"""A word's UD features: the form model, the encoder's head and the dictionary, joined."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ordvis.inflection.dictionary import genders_of, main_form_features
from ordvis.inflection.forms import Form, form_at, form_scores, shipped_form_model
from ordvis.inflection.head import head_scores
from ordvis.inflection.weights import FEATURES, Labels, Weights, normalised
from ordvis.lexicon.words import Word
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken, Analysis
from ordvis.pair import Pair

_SURE = 0.9
# These features are stated at a lower probability. Nearly every noun has a number and every finite verb a
# tense, so a wrong one is seldom chosen by chance.
_SURE_ENOUGH = {("NOUN", "Number"): 0.7, ("VERB", "Tense"): 0.7, ("AUX", "Tense"): 0.7}
# The encoder head's probability is raised to this power before it multiplies the form model's.
_HEAD_SHARE = 0.5
# The features that are taken from the encoder's head in a language that has no form model.
_CARRIED_OVER = {"NOUN": ("Number",), "VERB": ("Tense", "VerbForm"), "AUX": ("Tense", "VerbForm")}
# If the spelling is one of the dictionary's main forms, this is added to the log odds of that form's
# features.
_MAIN_FORM = 4.0
_UNSEEN = math.log(1e-4)


class Place(NamedTuple):
    """Where a word stands: in ``tokens``, which are those of one sentence of the text."""

    pair: Pair
    text: str
    sentence: Span
    tokens: Sequence[AnalysedToken]
    at: int
    may_use_encoder: bool


def features_at(place: Place, analysis: Analysis) -> dict[str, str]:
    """The features that are known well enough to be stated, if the word is understood as ``analysis``."""
    pair, text, sentence, tokens, at, may_use_encoder = place
    if (unit := tokens[at].unit) and analysis.lemma == unit.analysis.lemma:
        # An expression or a split verb is inflected in the word that gives it its class.
        if not (heads := _words_of_class(tokens, unit.spans, analysis.pos)):
            return {}
        at, analysis = heads[0]
    form = form_at(text, [token.span for token in tokens], at, analysis.lemma, analysis.stated_pos)
    span = tokens[at].span.shifted(-sentence.start)
    heard = head_scores(pair, text[slice(*sentence)], [span]) if may_use_encoder else None
    word = pair.lexicon.word(analysis.lemma, analysis.pos)
    if last := analysis.parts[-1:]:
        # A compound has the gender of its last part.
        word = word or pair.lexicon.word(last[0].lemma, last[0].pos)
    return joined_features(
        pair.source, form, word, shipped_form_model(pair.source), heard[0] if heard else {}
    )


def _words_of_class(
    tokens: Sequence[AnalysedToken], spans: Sequence[Span], pos: str
) -> list[tuple[int, Analysis]]:
    wanted = {"VERB": ("VERB", "AUX"), "NOUN": ("NOUN",)}.get(pos, ())
    own = [(at, a) for at, token in enumerate(tokens) if token.span in spans for a in token.analyses]
    return sorted(((at, a) for at, a in own if a.pos in wanted), key=lambda found: -round(found[1].weight))


def joined_features(
    language: str, form: Form, word: Word | None, model: Weights | None, from_head: Labels
) -> dict[str, str]:
    genders = genders_of(language, word, form.spelling) if form.pos == "NOUN" else []
    gender = genders[0] if len(genders) == 1 else ""
    if model:
        scores = form_scores(model, form._replace(gender=gender))
        for feature in scores.keys() & from_head.keys():
            for value in scores[feature]:
                scores[feature][value] += _HEAD_SHARE * from_head[feature].get(value, _UNSEEN)
    else:
        scores = {f: dict(from_head[f]) for f in _CARRIED_OVER.get(form.pos, ()) if f in from_head}
    main_forms = main_form_features(language, word, form.spelling)
    for feature, value in {item for features in main_forms for item in features.items()}:
        values = scores.setdefault(feature, {"": 0.0})
        values[value] = values.get(value, 0.0) + _MAIN_FORM
    stated = {}
    for feature, values in scores.items():
        value, score = max(normalised(values).items(), key=lambda item: item[1])
        if value and math.exp(score) >= _SURE_ENOUGH.get((form.pos, feature), _SURE):
            stated[feature] = value
    if gender:
        stated["Gender"] = gender
    elif genders and stated.get("Gender") not in genders:
        stated.pop("Gender", None)
    return {feature: stated[feature] for feature in FEATURES if feature in stated}
