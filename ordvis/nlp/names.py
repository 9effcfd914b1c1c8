"""Deciding which capitalised words are names, and which are ordinary words that a learner needs translated.

Treebanks mark the words of "Ministerio de Defensa" as names, so the tagger alone finds too many.
"""

from collections.abc import Sequence
from dataclasses import replace

from ordvis.nlp.morphology import Morphology, PossibleAnalysis
from ordvis.nlp.tokens import AnalysedToken, Analysis

# The weight that the other analyses, including the name, keep when a word is taken as an ordinary one.
_STILL_A_NAME = 0.05
# A longer noun after a name belongs to an institution's name, as in "Københavns Universitet".
_LONGEST_SURNAME = 7


def with_names_checked(
    sentence: str, tokens: Sequence[AnalysedToken], morphology: Morphology
) -> Sequence[AnalysedToken]:
    if not any(map(_is_tagged_as_name, tokens)):
        return tokens
    spellings = [morphology.spelling(sentence[slice(*token.span)]) for token in tokens]
    ordinary = [
        _ordinary_analyses(token, spelling, morphology) if _is_tagged_as_name(token) else []
        for token, spelling in zip(tokens, spellings, strict=True)
    ]
    is_name = [_is_tagged_as_name(token) and not found for token, found in zip(tokens, ordinary, strict=True)]

    def is_beside(at: int, other: int) -> bool:
        left, right = sorted((at, other))
        return (
            left >= 0
            and right < len(tokens)
            and sentence[tokens[left].span.end : tokens[right].span.start].isspace()
        )

    checked = list(tokens)
    for at, analyses in enumerate(ordinary):
        if not analyses:
            continue
        capitalised = [n for n in (at - 1, at + 1) if is_beside(at, n) and spellings[n][0].isupper()]
        is_noun = any(analysis.pos == "NOUN" for analysis in analyses)
        # A noun before a name is a title, such as "President". A word after a name is a surname.
        may_be_surname = len(spellings[at]) <= _LONGEST_SURNAME or morphology.grammar.capitalises_nouns
        in_name = any(is_name[n] and ((n < at and may_be_surname) or not is_noun) for n in capitalised)
        # Inside a sentence, a verb or a pronoun with a capital is a name that happens to be spelt like it.
        is_chance = at > 0 and is_beside(at, at - 1) and not capitalised and not _can_have_a_capital(analyses)
        if in_name or is_chance:
            is_name[at] = True
        else:
            checked[at] = _led_by(analyses, tokens[at])
    return checked


def _is_tagged_as_name(token: AnalysedToken) -> bool:
    return token.analyses[0].pos == "PROPN"


def _can_have_a_capital(analyses: Sequence[Analysis]) -> bool:
    return any(analysis.pos in ("NOUN", "ADJ") for analysis in analyses)


def _ordinary_analyses(token: AnalysedToken, spelling: str, morphology: Morphology) -> list[Analysis]:
    """The token's analyses as an ordinary dictionary word. There are none if it is listed as a name."""
    lexicon, name = morphology.lexicon, token.analyses[0].lemma
    if "PROPN" in lexicon.classes(name) or (spelling.isupper() and len(spelling) < 5):
        return []
    # A rare word is often spelt like a name by chance: a jorge is a cockchafer.
    firm = {
        option[:2]
        for option in morphology.of(spelling)
        # A name may look like a noun's form by chance, but seldom like a verb's.
        if (option.is_attested or "regular" in option.cues or option.pos == "VERB" or not lexicon.starter)
        and option.is_listed
        and ("starter" in option.cues or _is_common_outside_starter(option, spelling, morphology))
    }
    return [a for a in token.analyses if a.pos != "PROPN" and (a.lemma, a.pos) in firm]


def _is_common_outside_starter(option: PossibleAnalysis, spelling: str, morphology: Morphology) -> bool:
    """A loan such as "mark" only seems common, because the same word is common in the target language."""
    word = morphology.lexicon.word(option.lemma, option.pos)
    is_loan = bool(word and word.translations[0].text == spelling.lower())
    return morphology.is_common(option.lemma, option.pos) and not (is_loan and morphology.lexicon.starter)


def _led_by(chosen: Sequence[Analysis], token: AnalysedToken) -> AnalysedToken:
    others = [analysis for analysis in token.analyses if analysis not in chosen]
    return replace(token, analyses=(*_scaled(chosen, 1 - _STILL_A_NAME), *_scaled(others, _STILL_A_NAME)))


def _scaled(analyses: Sequence[Analysis], total: float) -> list[Analysis]:
    scale = total / max(sum(analysis.weight for analysis in analyses), 1e-300)
    return [replace(analysis, weight=analysis.weight * scale) for analysis in analyses]
