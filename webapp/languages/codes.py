"""Language codes and names."""

import re
from functools import cache

from babel import Locale, localedata
from babel.core import get_global

from webapp.errors import UserError
from webapp.languages.catalogue import listings

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
_ALIASES = {"no": "nb", "nor": "nb", "fil": "tl", "tgl": "tl", "hbs": "sh"}


def language_code(tag: str) -> str:
    """The language of a BCP 47 tag. Regions and scripts share their language's dictionaries.

    >>> language_code("de-AT"), language_code("NO"), language_code("swe")
    ('de', 'nb', 'sv')
    """
    match = _TAG.fullmatch(tag.strip().lower())
    if not match:
        raise UserError("“%(tag)s” is not a language code such as nn, de or en.", tag=tag[:40])
    code = match[1]
    if len(code) == 3 and code not in _ALIASES and (code, "en") not in listings():
        code = get_global("language_aliases").get(code, code).partition("_")[0]
    return _ALIASES.get(code, code)


def pair_codes(name: str) -> tuple[str, str]:
    """The two languages of a name such as "de-en"."""
    if name.count("-") != 1:
        raise UserError("“%(name)s” is not a language pair such as de-en.", name=name[:40])
    source, target = map(language_code, name.split("-"))
    return source, target


def language_name(code: str, reader: str = "en") -> str:
    name = Locale.parse(reader).languages.get(code) or Locale("en").languages.get(code)
    listed = listings().get((code, "en"))
    return str(name or (listed.language if listed else code))


@cache
def own_name(code: str) -> str:
    """What a language calls itself, or "" where Babel does not say.

    >>> own_name("cy"), own_name("got")
    ('Cymraeg', '')
    """
    if not localedata.exists(code):
        return ""
    return str(localedata.load(code, merge_inherited=False).get("languages", {}).get(code, ""))


def known_languages(reader: str = "en") -> dict[str, str]:
    """Each code's name."""
    codes = {*Locale("en").languages, *(source for source, _ in listings())}
    return {code: language_name(code, reader) for code in sorted(codes) if "_" not in code}


def code_or_name(typed: str, reader: str = "en") -> str:
    """
    >>> code_or_name(" german"), code_or_name("Ido"), code_or_name("pt-BR")
    ('de', 'io', 'pt')
    """
    codes = {name.casefold(): code for code, name in known_languages(reader).items()}
    return language_code(codes.get(typed.strip().casefold(), typed))
