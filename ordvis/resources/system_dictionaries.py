"""The dictionaries that the operating system has installed: FreeDict's for dictd, and EDICT."""

import re
from pathlib import Path

from babel.core import get_global

from ordvis.lexicon.model import Source
from ordvis.resources.codes import code_of_tag

FOLDERS = (Path("/usr/share/dictd"), Path("/usr/local/share/dictd"), Path("/usr/share/dict"))
CREDIT = "FreeDict contributors"
LICENCE = "Mostly GPL or CC BY-SA: see the system package"
EDICT = Path("/usr/share/edict/edict")
EDICT_SOURCE = Source("EDICT", "Electronic Dictionary Research and Development Group", "CC BY-SA 3.0")
# ISO 639-2 has a second code for these languages, which FreeDict does not use.
_BIBLIOGRAPHIC = re.compile("alb|arm|baq|bur|chi|cze|dut|fre|geo|ger|gre|ice|mac|mao|may|per|rum|slo|tib|wel")
# Babel maps several three-letter codes to each of these languages. These are the ones that FreeDict uses.
_PREFERRED = {
    "ar": "ara", "et": "est", "fa": "fas", "hr": "hrv", "ku": "kur", "lv": "lav", "ms": "msa", "ro": "ron",
    "sq": "sqi", "sr": "srp", "zh": "zho",
}  # fmt: skip


def freedicts() -> dict[tuple[str, str], Path]:
    """Each pair's index file."""
    return {
        (code_of_tag(match[1]), code_of_tag(match[2])): path
        for folder in FOLDERS
        for path in sorted(folder.glob("freedict-*.index"))
        if (match := re.fullmatch("freedict-([a-z]{3})-([a-z]{3})", path.stem))
    }


def sources() -> dict[tuple[str, str], Source]:
    """The dictionary that the system has for each pair."""
    found = dict.fromkeys(freedicts(), Source("FreeDict", CREDIT, LICENCE))
    return found | ({("ja", "en"): EDICT_SOURCE} if has_edict("ja", "en") else {})


def has_edict(source: str, target: str) -> bool:
    return (source, target) == ("ja", "en") and EDICT.is_file()


def debian_package(source: str, target: str) -> str:
    """The name that Debian's package for the pair would have.

    >>> debian_package("nl", "de")
    'dict-freedict-nld-deu'
    """
    if (source, target) == ("ja", "en"):
        return "edict"
    return f"dict-freedict-{_three_letters(source)}-{_three_letters(target)}"


def _three_letters(code: str) -> str:
    longer = [alias for alias, short in get_global("language_aliases").items() if short == code]
    usable = [alias for alias in longer if len(alias) == 3 and not _BIBLIOGRAPHIC.fullmatch(alias)]
    return _PREFERRED.get(code) or next(iter(usable), code)
