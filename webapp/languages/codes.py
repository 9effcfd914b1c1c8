"""Language codes and names."""

import re

from babel import Locale

from webapp.errors import UserError

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")
_ALIASES = {"no": "nb"}


def language_code(tag: str) -> str:
    """The language of a BCP 47 tag. Regions and scripts share their language's dictionaries.

    >>> language_code("de-AT"), language_code("NO")
    ('de', 'nb')
    """
    match = _TAG.fullmatch(tag.strip().lower())
    if not match:
        raise UserError("“%(tag)s” is not a language code such as nn, de or en.", tag=tag[:40])
    return _ALIASES.get(match[1], match[1])


def pair_codes(name: str) -> tuple[str, str]:
    """The two languages of a name such as "de-en"."""
    if name.count("-") != 1:
        raise UserError("“%(name)s” is not a language pair such as de-en.", name=name[:40])
    source, target = map(language_code, name.split("-"))
    return source, target


def language_name(code: str, reader: str = "en") -> str:
    return str(Locale.parse(reader).languages.get(code) or Locale("en").languages.get(code, code))
