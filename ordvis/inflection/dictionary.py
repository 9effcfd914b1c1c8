"""What a dictionary's entry says about a form: a noun's gender and article, and the main forms."""

import re
import tomllib
from functools import cache
from typing import Any

from ordvis import paths
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import Word

_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut", "c": "Com"}


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((paths.DICTIONARIES / "inflection" / "entries.toml").read_text("utf-8"))


def _table(language: str) -> dict[str, Any]:
    table: dict[str, Any] = _tables().get(language.partition("-")[0], {})
    return table


def parsed_features(written: str) -> dict[str, str]:
    """
    >>> parsed_features("Tense=Past VerbForm=Fin")
    {'Tense': 'Past', 'VerbForm': 'Fin'}
    """
    return dict(item.split("=") for item in written.split())


def genders_of(language: str, word: Word | None, spelling: str) -> list[str]:
    """A noun's genders as UD writes them. There are several if the dictionary allows several."""
    if not (word and word.gender and word.pos == "NOUN"):
        return []
    table, letters = _table(language), word.gender.split("/")
    feminine = table.get("feminine_ending")
    if feminine and re.search(feminine, spelling) and not re.search(feminine, fold(word.lemma)):
        letters.append("f")
    if table.get("has_common_gender"):
        letters = ["n" if letter == "n" else "c" for letter in letters]
    return list(dict.fromkeys(_GENDERS[letter] for letter in letters if letter in _GENDERS))


def article_of(language: str, word: Word) -> str:
    """The article that learners memorise with the noun, or "" where there is none or it hides the gender."""
    table = _table(language)
    articles = table.get("articles", {})
    if word.pos != "NOUN" or not word.gender or not articles:
        return ""
    for exception in table.get("articles_by_start", ()):
        if re.match(exception["start"], fold(word.lemma)):
            articles = articles | exception
    return "/".join(
        dict.fromkeys(articles[letter] for letter in word.gender.split("/") if letter in articles)
    )


def main_form_features(language: str, word: Word | None, spelling: str) -> list[dict[str, str]]:
    """The features of each of the word's main forms that is spelt like this."""
    if word is None:
        return []
    slots = _table(language).get("main_forms", {}).get(word.pos, ())
    found = []
    # Dictionaries differ in the forms that they put first, so the two lists are matched from the end.
    for form, slot in zip(reversed(word.main_forms), reversed(slots), strict=False):
        features, _, endings = slot.partition(" + ")
        if spelling in (fold(form) + ending for ending in ("", *endings.split())):
            found.append(parsed_features(features))
    if spelling != fold(word.lemma):
        return found
    # Where a main form is spelt like the lemma, only the neighbours can tell the two apart.
    has_own_plural = word.pos == "NOUN" and slots and word.main_forms and "-" not in word.main_forms
    return [{"Number": "Sing"}] if has_own_plural and not found else []
