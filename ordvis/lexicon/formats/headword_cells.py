"""Headwords as textbooks print them: "die Tür, -en", "katt (en)", "å skrive"."""

import re
import unicodedata
from dataclasses import dataclass, field

import simplemma
from rapidfuzz import fuzz
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ordvis.lexicon.formats.gloss_phrases import INFINITIVES
from ordvis.lexicon.word_classes import gender_of, word_class

# Each article, and after a colon the gender that it shows.
_WRITTEN_ARTICLES = {
    "ca": "el:m la:f l' els:m les:f un:m una:f",
    "da": "en:c et:n",
    "de": "der:m die:f das:n ein eine:f",
    "el": "ο:m η:f το:n",
    "en": "a an the",
    "es": "el:m la:f los:m las:f un:m una:f",
    "fr": "le:m la:f l' les un:m une:f",
    "it": "il:m lo:m la:f l' i:m gli:m le:f un:m uno:m una:f un':f",
    "nb": "en:m ei:f et:n",
    "nl": "de:c het:n een",
    "nn": "ein:m ei:f eit:n",
    "pt": "o:m a:f os:m as:f um:m uma:f",
    "sv": "en:c ett:n",
}
_ARTICLES = {
    code: dict(article.partition(":")[::2] for article in written.split())
    for code, written in _WRITTEN_ARTICLES.items()
}
# These only look like an article and its noun, or like an infinitive.
_FIXED_PHRASES = re.compile(
    r"a (lot|few|bit|little|while)|the (same|most)|to (the|an?|and) .*|un (peu|poco|po')|um pouco|"
    r"een beetje|(en|ein) (del|gang|gong|gång)|å (ja|nei)",
    re.IGNORECASE,
)
_OPENING = re.compile(r"\(?([^\s()']+'?)\)?\s*(.+)")
_NOUN_PHRASE = re.compile(r"\S+( (de|du|del|di|da|do|à) \S+| d'\S+)?")
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}")
_LOOSE_MARK = re.compile(r"(?<=[^\s,]) (?=[-–¨]\w|(?:m|f|n|nt|m/f)\.?$)|/(?=-?(?:a|in)$)")
_ENDING = re.compile(r"(?=.*[-–~¨])([-–~¨\"]+) ?(\w*)")
_PLURAL = re.compile(r"pl(?:ural)?\b[.:]? ?", re.IGNORECASE)
_UMLAUT = re.compile(r"(au|[aou])(?=[^aou]*$)", re.IGNORECASE)
_SIMILAR_PERCENT = 70


@dataclass
class Headword:
    lemma: str
    pos: str = ""
    genders: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    # Other words with the same translations.
    variants: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def parse_headword(cell: str, pos: str, language: str) -> Headword:
    """Parse the cell that holds the word. ``pos`` is the word class given in another cell, if any.

    >>> found = parse_headword("die Tür, -en", "", "de")
    >>> found.lemma, found.pos, found.genders, found.forms
    ('Tür', 'NOUN', ['f'], ['Türen'])
    """
    if cell.isalpha():
        return Headword(cell, pos)
    cell = " ".join(cell.replace("’", "'").split())
    bracketed = [item.strip() for found in _BRACKETED.findall(cell) for item in "".join(found).split(",")]
    bare = " ".join(_BRACKETED.sub("", cell).split())
    first, *listed = (item.strip() for item in _LOOSE_MARK.sub(_as_item, bare).split(","))
    word = _without_opening(first, pos, language)
    has_opening = word.lemma != first
    others = [item for item in listed if item and not _add_grammar(word, item, language)]
    if not word.lemma or (others and not has_opening and len(others) == len(listed)):
        # The comma belongs to a phrase, as in "ja, bitte".
        word, others = Headword(bare or cell, pos), []
    word.variants = [_without_opening(item, pos, language).lemma for item in others]
    word.notes = [item for item in bracketed if item and not _add_grammar(word, item, language)]
    return word


def genders_in(cell: str, language: str) -> list[str]:
    """The genders that a cell such as "m/f" or "das" gives. The list is empty if it holds anything else."""
    articles = _ARTICLES.get(language, {})
    names = re.findall(r"[^\s,./]+", cell.lower().replace("’", "'"))
    if not all(name in articles or gender_of([name]) for name in names):
        return []
    return [articles.get(name, gender_of([name])) for name in names]


def _as_item(mark: re.Match[str]) -> str:
    return ", -" if mark[0] == "/" else ", "


def _without_opening(text: str, pos: str, language: str) -> Headword:
    """Remove a leading article, which marks a noun, or an infinitive marker, which marks a verb."""
    found = _OPENING.fullmatch(text) if re.search("[ ']", text) else None
    if not found or (not pos and _FIXED_PHRASES.fullmatch(text)):
        return Headword(text, pos)
    opening, rest = found[1].lower(), found[2]
    if pos in ("", "VERB") and opening == INFINITIVES.get(language):
        return Headword(rest, "VERB")
    articles = _ARTICLES.get(language, {})
    is_noun = _NOUN_PHRASE.fullmatch(rest) and (language != "de" or rest[0].isupper())
    if all(name in articles for name in opening.split("/")) and (pos == "NOUN" or (not pos and is_noun)):
        # Feminine nouns with a stressed first "a" take "el" in Spanish: el agua.
        is_unsure = language == "es" and re.fullmatch(r"h?[aá]\w*a", rest)
        return Headword(rest, "NOUN", [] if is_unsure else genders_in(opening, language))
    return Headword(text, pos)


def _add_grammar(word: Headword, item: str, language: str) -> bool:
    """Add the gender, word class, ending or form that the item gives. Return False if it gives none."""
    if plural := _PLURAL.match(item):
        item = item[plural.end() :]
        if not item:
            # The article of a plural, such as German "die", shows no gender.
            word.genders.clear()
            return True
    # "n." means noun. A bare "n" means neuter in a language that has that gender, and noun in the others.
    names_class = item == "n." or (item == "n" and "n" not in _ARTICLES.get(language, {}).values())
    if not names_class and word.pos in ("", "NOUN") and (genders := genders_in(item, language)):
        word.pos, word.genders = "NOUN", [*filter(None, word.genders)] or genders
    elif word_class(item) and (len(item) <= 4 or item.lower().startswith(("adj", "adv", "pre", "pro"))):
        word.pos = word.pos or word_class(item)
    elif ending := _ENDING.fullmatch(item):
        word.forms += _with_ending(word.lemma, ending[2], "¨" in ending[1] or '"' in ending[1], language)
    elif _is_form(form := item.rpartition(" ")[2], word.lemma, language) and item.count(" ") < 2:
        word.forms.append(form)
    else:
        return False
    return True


def _with_ending(lemma: str, ending: str, has_umlaut: bool, language: str) -> list[str]:
    """The forms that an ending makes. There may be two, since it may replace a final vowel (jente, -a)."""
    if has_umlaut:
        lemma = unicodedata.normalize("NFC", _UMLAUT.sub(lambda v: f"{v[0][0]}\u0308{v[0][1:]}", lemma, 1))
    may_replace = len(lemma) > 3 and lemma[-1] in "aeo" and ending.startswith(tuple("aeio"))
    forms = [lemma + ending, *([lemma[:-1] + ending] if may_replace else [])]
    if may_replace and language in SUPPORTED_LANGUAGES:
        return [form for form in forms if simplemma.is_known(form, language, low_memory=True)] or forms
    return forms


def _is_form(form: str, lemma: str, language: str) -> bool:
    if not form.isalpha() or " " in lemma:
        return False
    if language in SUPPORTED_LANGUAGES and simplemma.lemmatize(form, language, low_memory=True) == lemma:
        return True
    return fuzz.ratio(form, lemma, processor=_without_accents) >= _SIMILAR_PERCENT


def _without_accents(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.lower())))
