"""An instance's own changes to its dictionaries, applied at look-up so that they outlive a reinstall."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ordvis.lexicon.model import Entry


class Correction(NamedTuple):
    id: int
    lemma: str
    pos: str
    # The translation that is wrong, or "" for the whole entry.
    wrong: str
    # The translation to show instead, or "" to hide the wrong one.
    replacement: str

    @property
    def is_addition(self) -> bool:
        """Whether this adds a translation. An addition is stored as a translation that replaces itself."""
        return bool(self.wrong) and self.wrong == self.replacement


def corrected(entry: Entry, corrections: Iterable[Correction]) -> Entry:
    """The entry after each correction in turn. It may be left with no senses."""
    for correction in corrections:
        if entry.pos in (correction.pos, "") and not correction.is_addition:
            senses = (replace(s, translations=_changed(s.translations, correction)) for s in entry.senses)
            entry = replace(entry, senses=tuple(sense for sense in senses if sense.translations))
    return entry


def _changed(texts: tuple[str, ...], correction: Correction) -> tuple[str, ...]:
    changed = (correction.replacement if correction.wrong.lower() in ("", t.lower()) else t for t in texts)
    return tuple(dict.fromkeys(filter(None, changed)))
