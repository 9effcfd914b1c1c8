"""Language codes and names."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cache

import langcodes
import regex
from babel import Locale
from babel.core import get_global

from ordvis import paths
from ordvis.errors import UserError
from ordvis.resources.catalogue import listings

OWN_NAMES = paths.DICTIONARIES / "own_names.json"
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
_ALIASES = {"no": "nb", "nor": "nb", "fil": "tl", "tgl": "tl", "hbs": "sh"}
# Babel's names for these begin with "Norwegian", which people often leave out.
_SHORT_NAMES = {"nn": "Nynorsk", "nb": "Bokmål"}
_NAMES_BABEL_LACKS = {
    "afb": "Gulf Arabic",
    "apc": "North Levantine Arabic",
    "kix": "Khiamniungan Naga",
    "rsk": "Pannonian Rusyn",
}
# ISO 639's codes for "several", "undetermined" and "no language".
_NOT_LANGUAGES = frozenset(("mul", "und", "zxx"))
_LONGEST_NAME = 100
# A language's name is understood in these languages, which are those of the app's interface.
_NAMING_LANGUAGES = ("en", "de", "es", "nn")


def _never(_code: str) -> bool:
    return False


def language_code(typed: str, is_in_use: Callable[[str], bool] = _never) -> str:
    """The code of a language that someone gave as a BCP 47 tag or by name.

    An unknown code is refused, unless ``is_in_use`` says that something is stored under it.

    >>> [language_code(typed) for typed in ("de-AT", "NO", "swe", " german", "Cymraeg", "alemán")]
    ['de', 'nb', 'sv', 'de', 'cy', 'de']
    """
    text = typed.strip()[:_LONGEST_NAME]
    code = code_of_tag(text)
    # A few names look like codes: "Ga" is spoken in Ghana, and "ga" is the code of Irish.
    if code and len(text) <= 3 and not text.istitle() and _is_language(code):
        return code
    if named := _code_of_name(text):
        return named
    if code and (_is_language(code) or is_in_use(code)):
        return code
    raise UserError(
        "“%(tag)s” is not a language code or name. Give a name such as German or a code such as de. "
        "A language that has no code can use one from qaa to qtz.",
        tag=typed[:40],
    )


def code_of_tag(tag: str) -> str:
    """The language of a BCP 47 tag, whether registered or not, or "" if the text is not a tag.

    Region and script are dropped, since they share the language's dictionaries.
    """
    match = _TAG.fullmatch(tag.lower())
    if not match:
        return ""
    code = match[1]
    if len(code) == 3 and code not in _ALIASES and (code, "en") not in listings():
        code = get_global("language_aliases").get(code, code).partition("_")[0]
    return _ALIASES.get(code, code)


@cache
def _is_language(code: str) -> bool:
    # Babel has the codes that are newer than langcodes' copy of the registry.
    is_registered = langcodes.tag_is_valid(code) or code in get_global("likely_subtags")
    return is_registered and code not in _NOT_LANGUAGES


def pair_codes(name: str, is_in_use: Callable[[str], bool] = _never) -> tuple[str, str]:
    """The two languages of a pair's name.

    >>> pair_codes("de-en"), pair_codes("Serbo-Croatian-English")
    (('de', 'en'), ('sh', 'en'))
    """
    parts = name[: 2 * _LONGEST_NAME].split("-")
    for cut in range(1, len(parts)):
        halves = parts[:cut], parts[cut:]
        # A half may contain a hyphen only if it is a language's name.
        if all(len(half) == 1 or _code_of_name("-".join(half)) for half in halves):
            source, target = (language_code("-".join(half), is_in_use) for half in halves)
            return source, target
    raise UserError("“%(name)s” is not a language pair such as de-en.", name=name[:40])


def language_name(code: str, reader: str = "en") -> str:
    name = Locale.parse(reader).languages.get(code) or Locale("en").languages.get(code)
    listed = listings().get((code, "en"))
    return str(name or (listed.language if listed else _NAMES_BABEL_LACKS.get(code, code)))


def own_name(code: str) -> str:
    """What a language calls itself, or "" where Babel does not say.

    >>> own_name("cy"), own_name("got")
    ('Cymraeg', '')
    """
    return _own_names().get(code, "")


@cache
def _own_names() -> dict[str, str]:
    return dict(json.loads(OWN_NAMES.read_bytes()))


def known_languages(reader: str = "en") -> dict[str, str]:
    """Map each language code to its name in the ``reader`` language."""
    codes = {
        *Locale("en").languages,
        *(source for source, _ in listings()),
        *_NAMES_BABEL_LACKS,
    } - _NOT_LANGUAGES
    return {code: language_name(code, reader) for code in sorted(codes) if "_" not in code}


def _code_of_name(name: str) -> str | None:
    key = _name_key(name)
    listed = (source for (source, _), listing in listings().items() if _name_key(listing.language) == key)
    return _babel_names().get(key) or next(listed, None)


@cache
def _babel_names() -> dict[str, str]:
    """Map each name in an interface language, or in the language itself, to a code. The first one wins."""
    in_interface = [Locale(reader).languages for reader in _NAMING_LANGUAGES]
    found: dict[str, str] = {}
    for names in (*in_interface, _SHORT_NAMES, _NAMES_BABEL_LACKS, _own_names()):
        for code, name in names.items():
            if code not in _NOT_LANGUAGES:
                found.setdefault(_name_key(name), code_of_tag(code))
    return found


def _name_key(name: str) -> str:
    return " ".join(search_words(name))


def search_words(text: str) -> list[str]:
    """
    >>> search_words("Føroyskt, Volapük")
    ['foroyskt', 'volapuk']
    """
    plain = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text.casefold().replace("ø", "o")))
    return list(regex.findall(r"\w+", plain))
