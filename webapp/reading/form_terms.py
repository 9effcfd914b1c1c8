"""Which of a form's features a learner is told. templates/reader/grammar.html has the words for them."""

from collections.abc import Mapping

_CASES = (
    "Nom",
    "Acc",
    "Dat",
    "Gen",
    "Ins",
    "Loc",
    "Voc",
    "Par",
    "Abl",
    "Ess",
    "Ine",
    "Ela",
    "Ill",
    "Ade",
    "All",
)


def terms_for(pos: str, features: Mapping[str, str], is_inflected: bool) -> list[str]:
    """The grammatical terms that describe a form, the most informative first.

    A form that is spelt like its lemma gets only the terms that a learner would not assume.

    >>> terms_for("VERB", {"Tense": "Past", "Person": "3", "Number": "Plur", "Mood": "Ind"}, True)
    ['Tense=Past', 'Person=3 Plur']
    >>> terms_for("NOUN", {"Number": "Sing", "Case": "Nom", "Gender": "Fem"}, False)
    []
    """
    if pos in ("VERB", "AUX"):
        return _of_verb(pos, features, is_inflected)
    case = [f"Case={features['Case']}"] if features.get("Case") in _CASES else []
    number = features.get("Number")
    if pos == "NOUN":
        if features.get("Definite") == "Def" and number in ("Sing", "Plur"):
            return [f"Definite={number}", *case]
        return ["Number=Plur", *case] if number == "Plur" else case if is_inflected else []
    if not is_inflected or pos not in ("ADJ", "ADV", "DET", "PRON"):
        return []
    degree = [f"Degree={features['Degree']}"] if features.get("Degree") in ("Cmp", "Sup") else []
    if number == "Plur":
        return [*degree, "Number=Plur", *case]
    gender = [f"Gender={features['Gender']}"] if features.get("Gender") in ("Masc", "Fem", "Neut") else []
    return [*degree, *gender, *case]


def _of_verb(pos: str, features: Mapping[str, str], is_inflected: bool) -> list[str]:
    form, mood, tense = (features.get(name, "") for name in ("VerbForm", "Mood", "Tense"))
    # Some treebanks mark an auxiliary as passive for the verb that it helps.
    passive = ["Voice=Pass"] if pos == "VERB" and features.get("Voice") == "Pass" else []
    if form == "Part":
        return [f"Participle={tense}" if tense in ("Pres", "Past") else "VerbForm=Part"]
    if form in ("Inf", "Sup", "Ger"):
        return [f"VerbForm={form}", *passive] if is_inflected else []
    if mood in ("Imp", "Cnd", "Sub"):
        # The tense of these moods seldom says when something happens.
        main = f"Mood={mood}"
    elif tense in ("Pres", "Past", "Imp", "Fut", "Pqp"):
        main = f"Tense={tense}"
    else:
        return []
    person, number = features.get("Person"), features.get("Number")
    has_person = person in ("1", "2", "3") and number in ("Sing", "Plur")
    return [main, *passive, *([f"Person={person} {number}"] if has_person else [])]
