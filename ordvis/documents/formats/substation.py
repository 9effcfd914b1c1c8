"""ASS and SSA subtitles. Each line of dialogue becomes a paragraph, in the order of their times."""

import re
from collections.abc import Iterator

from pysubs2 import SSAEvent, make_time

from ordvis.documents.formats.parts import Chapter, Document, broken, check_cue, check_length, tidy
from ordvis.util.files import decode

# These fields are assumed if the file has no "Format" line.
_USUAL_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
_TIME = re.compile(r"\s*-?(\d{1,3}):(\d\d?):(\d\d?(?:\.\d{1,3})?)\s*")


def read(data: bytes, name: str, encoding: str | None) -> Document:
    source = decode(data, name, encoding)
    events = sorted(_events(source, name))
    if not events and "[script info]" not in source.lower():
        raise broken(name, "ASS")
    # An outline or a shadow is made by showing the same text again on another layer.
    said = dict.fromkeys((event.start, tidy([event.plaintext])) for event in events if event.is_text)
    return Document("", [Chapter("", "\n\n".join(text for _, text in said if text))])


def _events(source: str, name: str) -> Iterator[SSAEvent]:
    """Parse the dialogue lines. pysubs2's reader ignores the "Format" line, and fails on a faulty style."""
    fields = _USUAL_FIELDS
    characters = 0
    for line in source.splitlines():
        kind, _, values = line.strip().partition(":")
        if kind == "Format" and values.lower().endswith("text"):
            fields = [field.strip() for field in values.lower().split(",")]
        elif kind == "Dialogue":
            check_cue(len(line), name)
            check_length(characters := characters + len(line), name)
            event = dict(zip(fields, values.split(",", len(fields) - 1), strict=False))
            if "text" not in event or not (start := _TIME.fullmatch(event.get("start", ""))):
                raise broken(name, "ASS")
            hours, minutes, seconds = map(float, start.groups())
            yield SSAEvent(start=make_time(h=hours, m=minutes, s=seconds), text=event["text"])
