"""A request to rank one word, and its JSON form."""

import json
from dataclasses import dataclass, field
from typing import Any

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.model import WORD_CLASSES
from ordvis.lexicon.word_classes import word_class
from ordvis.nlp.segmentation import Span

_LONGEST_SELECTION = limits.TRANSLATION_CHARACTERS


@dataclass(frozen=True)
class Click:
    text: str
    span: Span
    # These two override the tagger.
    lemma: str = ""
    pos: str = ""
    # Replaces the dictionary's list.
    candidates: tuple[str, ...] | None = None
    # Whether to translate only what is marked, even if it is part of an expression or of a longer word.
    alone: bool = False
    # The caller's own name for the click, which the result repeats.
    id: object = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if len(self.text) > limits.TEXT_CHARACTERS:
            raise UserError(
                "The text is longer than %(most)s characters.", most=f"{limits.TEXT_CHARACTERS:,}"
            )
        if not 0 <= self.span.start < self.span.end <= len(self.text):
            raise UserError(
                "“start” and “end” must mark a part of the text: 0 ≤ start < end ≤ %(length)s.",
                length=len(self.text),
            )
        if max(self.span.end - self.span.start, len(self.lemma)) > _LONGEST_SELECTION:
            raise UserError("A word or phrase can have at most %(most)s characters.", most=_LONGEST_SELECTION)
        if not self.text[slice(*self.span)].strip():
            raise UserError("“start” and “end” mark only white space.")
        if self.pos and self.pos not in WORD_CLASSES:
            raise UserError("“pos” must be a UD tag such as NOUN, VERB, ADJ or ADV.")


def click_from_json(fields: object) -> Click:
    if not isinstance(fields, dict):
        raise UserError("Expected a JSON object with text, start and end.")
    start, end = fields.get("start"), fields.get("end")
    if type(start) is not int or type(end) is not int:
        raise UserError("“start” and “end” must be whole numbers.")
    pos = string_field(fields, "pos", "")
    return Click(
        string_field(fields, "text"),
        Span(start, end),
        string_field(fields, "lemma", "").strip(),
        pos.upper() if pos.upper() in WORD_CLASSES else word_class(pos) or pos,
        _candidates(fields.get("candidates")),
        id=id_of(fields),
    )


def id_of(fields: dict[str, Any]) -> object:
    """Any JSON value will do, if it can be written out again."""
    try:
        json.dumps(fields.get("id"), ensure_ascii=False, allow_nan=False).encode()
    except (TypeError, ValueError) as error:
        raise UserError("“id” must be a JSON value, such as a string or a number.") from error
    return fields.get("id")


def string_field(fields: dict[str, Any], name: str, default: str | None = None) -> str:
    value = default if fields.get(name) is None else fields[name]
    return _string(value, name)


def _string(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise UserError("%(name)s must be a string.", name=name)
    try:
        value.encode()
    except UnicodeError as error:
        raise UserError("%(name)s holds half of a surrogate pair, which is not text.", name=name) from error
    return value


def _candidates(listed: object) -> tuple[str, ...] | None:
    if listed is None:
        return None
    if not isinstance(listed, list | tuple) or len(listed) > limits.CANDIDATES:
        raise UserError("“candidates” must be a list of at most %(most)s strings.", most=limits.CANDIDATES)
    texts = tuple(_string(text, "A candidate") for text in listed)
    if not all(0 < len(text) <= limits.TRANSLATION_CHARACTERS for text in texts):
        raise UserError("A candidate must have 1 to %(most)s characters.", most=limits.TRANSLATION_CHARACTERS)
    return texts
