"""The rows of Lute 3's term export."""

import re
from collections.abc import Iterable, Mapping

from ordvis import limits
from ordvis.errors import UserError
from ordvis.resources.codes import known_languages, language_code
from webapp.study.word_files import NOTE_SEPARATOR, ImportedWord, time_of

NEEDED = ("term", "language")
TIMES = ("added",)
# Lute exports the numbers, and its import also takes the letters. Status 0 is a word that only occurred in a
# text, which Ordvis treats as new.
_STATUSES = {
    "0": "",
    **dict.fromkeys(("", "1", "2", "3", "4"), "learning"),
    **dict.fromkeys(("5", "99", "w"), "known"),
    **dict.fromkeys(("98", "i"), "ignored"),
}


class UnclearLanguages(Exception):
    """The person has to say which languages these names stand for."""

    def __init__(self, names: list[str], chosen: Mapping[str, str]) -> None:
        super().__init__(names)
        self.names, self.chosen = names, chosen


def language_codes(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Map Lute's language names, which its users choose freely, to codes.

    Raises ``UnclearLanguages`` for a name that is unknown or ambiguous, such as Norwegian.
    """
    clear = {name.casefold(): code for code, name in known_languages().items() if language_code(code) == code}
    codes = {name: chosen.get(name) or clear.get(name.casefold(), "") for name in names}
    if unclear := sorted(name for name, code in codes.items() if not code):
        raise UnclearLanguages(unclear, chosen)
    return {name: language_code(code) for name, code in codes.items()}


def _term(cell: str) -> str:
    # Lute puts a zero-width space between the tokens of a phrase.
    return " ".join(cell.replace("\u200b", "").split())


def lute_word(row: dict[str, str], source: str, target: str) -> ImportedWord | None:
    """Parse a row, or return None for status 0.

    If the term has exactly one parent, that is its headword. Several parents are the parts of a compound or
    phrase.
    """
    status = _STATUSES.get(row.get("status", "").strip().lower().removesuffix(".0"))
    if status is None:
        raise UserError("“%(status)s” is not a Lute status. Use 1 to 5, 98 or 99.", status=row["status"][:40])
    if not status:
        return None
    # Only Lute's export has the column "added". A file written for Lute's import separates the parents by
    # commas.
    parents = [
        _term(parent) for parent in re.split(";;" if "added" in row else ";;|,", row.get("parent", ""))
    ]
    # A translation may be a whole dictionary entry. Its first line becomes the translation, and the rest the
    # gloss.
    translation, _, gloss = row.get("translation", "").strip().partition("\n")
    if len(translation) > limits.SAVED_WORD_CHARACTERS:
        translation, gloss = translation[: limits.SAVED_WORD_CHARACTERS - 1] + "…", row["translation"]
    notes = (
        row.get("pronunciation", "").strip(),
        row.get("tags", "").strip().replace(";;", ", "),
        " + ".join(parents) if len(parents) > 1 else "",
    )
    return ImportedWord(
        source,
        target,
        _term(row.get("term", "")),
        translation.strip(),
        status,
        headword=parents[0] if len(parents) == 1 else "",
        gloss=" ".join(gloss.split()),
        note=NOTE_SEPARATOR.join(filter(None, notes)),
        # Lute writes the local time of the computer that it runs on, and names no zone.
        created_at=time_of(row.get("added", ""), zone=None),
    )
