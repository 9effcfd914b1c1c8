"""Everything that is particular to a language. Private.

Most languages need only a file in dictionaries/grammar/. One that needs code gets a module here with a
subclass of ``Language``, and a line in ``_SUBCLASSES``.
"""

from functools import cache
from pathlib import Path

from ordvis.nlp.lang.arabic import Arabic
from ordvis.nlp.lang.french import French
from ordvis.nlp.lang.german import German
from ordvis.nlp.lang.greek import Greek
from ordvis.nlp.lang.korean import Korean
from ordvis.nlp.lang.language import Language
from ordvis.nlp.lang.lemmatiser import intact_trie
from ordvis.nlp.lang.stemmed import StemmedLanguage
from ordvis.nlp.lang.turkish import Azerbaijani, Turkish
from ordvis.nlp.lang.unspaced import Chinese, Japanese

__all__ = ["Language", "has_affix_rules", "language_for"]

_SUBCLASSES: dict[str, type[Language]] = {
    "ar": Arabic,
    "az": Azerbaijani,
    "de": German,
    "el": Greek,
    "fr": French,
    "ja": Japanese,
    "ko": Korean,
    "tr": Turkish,
    "zh": Chinese,
}


def language_for(code: str, instance: Path | None = None) -> Language:
    """The shared ``Language`` for a code. With ``instance``, its lemmatiser uses the list unpacked there."""
    return _language(code, intact_trie(instance, code) if instance else None)


@cache
def _language(code: str, trie: Path | None) -> Language:
    return _SUBCLASSES.get(code, Language)(code, trie)


def has_affix_rules(code: str) -> bool:
    return issubclass(_SUBCLASSES.get(code, Language), StemmedLanguage)
