"""The glosses of CEDICT, EDICT and JMdict: short English phrases with notes in brackets."""

import re
from collections.abc import Iterable

from ordvis.lexicon.model import ROLE, Sense

_BRACKETS = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
_LEAD_IN = re.compile(
    r"^(?:to (?!the |an? )|fig\. (?:to )?|lit\. (?:to )?|(?:an?|the) (?!(?:few|little|lot|bit|same)\b))"
)
_PLACEHOLDER = re.compile(r" (?:sb|sth|someone|something)(?: or (?:sb|sth))?(?= |$)|\.\.\.|…|[!?]+$")
_DESCRIBES_USE = re.compile(
    r"(?:classifier|counter|measure word) for |"
    r"(?:[\w-]+ )*particle (?:indicating|used|for|expressing|marking) "
)
_TRANSLATION_WORDS = 4


def sense_of(glosses: Iterable[str], labels: tuple[str, ...] = ()) -> Sense | None:
    """Make one sense of these glosses. A long phrase is used as a translation only if there is no short one.

    >>> sense = sense_of(["to wear (clothes)", "to put on"])
    >>> sense.translations, sense.gloss
    (('wear', 'put on'), 'clothes')
    """
    short: list[str] = []
    long: list[str] = []
    notes: list[str] = []
    for gloss in glosses:
        if "(" in gloss:
            notes += _BRACKETS.findall(gloss)
            gloss = _BRACKETS.sub("", gloss)
        if bare := " ".join(_PLACEHOLDER.sub(" ", _LEAD_IN.sub("", gloss.strip())).split()):
            (short if bare.count(" ") < _TRANSLATION_WORDS else long).append(bare)
    if not (short or long):
        return Sense((notes[0],), labels=(*labels, ROLE)) if notes else None
    translations = tuple(dict.fromkeys(short or long[:1]))
    if _DESCRIBES_USE.match(translations[0]):
        labels = (*labels, ROLE)
    return Sense(translations, "; ".join(dict.fromkeys([*notes, *long[not short :]])), labels)
