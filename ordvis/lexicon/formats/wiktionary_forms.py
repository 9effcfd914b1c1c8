"""What the grammar tags that Wiktionary gives to a word's forms mean."""

# An item with one of these tags is not an inflected form, but a note or a separate word.
_NO_FORM = {
    *("table-tags", "inflection-template", "class", "auxiliary", "romanization", "transliteration"),
    *("error-unrecognized-form", "multiword-construction", "also", "classifier", "counter"),
    *("diminutive", "augmentative", "abbreviation"),
}
# The forms that dictionaries print after a headword: for each, the tags that may mark it.
_MAIN_FORMS = {
    ("de", "NOUN"): ("genitive", "plural"),
    ("de", "VERB"): ("present singular third-person", "past", "participle past"),
    **{
        (code, "NOUN"): ("definite singular", "indefinite plural", "definite plural") for code in ("nn", "nb")
    },
    **{(code, "VERB"): ("present", "past", "participle past") for code in ("nn", "nb")},
    **{(code, "NOUN"): ("plural",) for code in ("en", "es", "fr", "it", "nl", "pt")},
    ("en", "VERB"): ("past", "participle past"),
}


def marks_a_form(tags: set[str], pos: str) -> bool:
    """Whether the tags mark an inflected form. The "feminine" of a noun is a separate noun."""
    is_counterpart = pos == "NOUN" and tags in ({"feminine"}, {"masculine"})
    return not (tags & _NO_FORM or is_counterpart)


def main_forms(forms: list[tuple[str, set[str]]], language: str, pos: str) -> tuple[str, ...]:
    slots = _MAIN_FORMS.get((language, pos), ())
    found = tuple(next((form for form, tags in forms if tags == set(slot.split())), "-") for slot in slots)
    return found if set(found) - {"-"} else ()
