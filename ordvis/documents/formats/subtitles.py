"""SRT and WebVTT subtitles. Each cue becomes a paragraph."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pysubs2

from ordvis.documents.formats.parts import Chapter, Document, broken, check_cue, check_length, tidy
from ordvis.util.files import decode, unescape

_TIMING = re.compile(r"\s*[\d:.,]+\s*-->")
_NO_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_RUBY_READING = re.compile(r"<rt\b[^<>]*>[^<]*(</rt>)?")
_KARAOKE_TIME = re.compile(r"<[\d:.]+>")
# The most lines that rolling captions show at once.
_ROLLING_LINES = 4
# This replaces each cue's times. They are not needed, and pysubs2 parses them more strictly than players do.
_ANY_TIMING = "00:00:00,000 --> 00:00:00,000"


def read(data: bytes, name: str, encoding: str | None) -> Document:
    source = decode(data, name, encoding)
    check_length(len(source), name)
    is_vtt = source.lstrip().startswith("WEBVTT") or name.lower().endswith(".vtt")
    cues = pysubs2.SSAFile.from_string("\n".join(_cue_lines(source, is_vtt, name)), format_="srt")
    if not cues and source.strip() and not source.lstrip().startswith("WEBVTT"):
        raise broken(name, "VTT" if is_vtt else "SRT")
    said = [lines for cue in cues if (lines := tidy(unescape(cue.plaintext).split("\n")).splitlines())]
    return Document("", [Chapter("", "\n\n".join(" ".join(lines) for lines in _unrolled(said) if lines))])


def _unrolled(cues: Sequence[list[str]]) -> Sequence[list[str]]:
    """Remove the repeated lines of rolling captions, in which a cue repeats the last lines of the one before.

    In ordinary subtitles a repeated line is really said twice, and is kept. Captions count as rolling if at
    least a third of the cues repeat lines.
    """
    repeated = [_overlap(before, cue) for before, cue in pairwise([[], *cues])]
    continues = any(0 < count < len(cue) for count, cue in zip(repeated, cues, strict=True))
    if not continues or sum(map(bool, repeated)) < len(cues) / 3:
        return cues
    return [cue[count:] for count, cue in zip(repeated, cues, strict=True)]


def _overlap(before: list[str], cue: list[str]) -> int:
    most = min(len(before), len(cue), _ROLLING_LINES)
    return next((count for count in range(most, 0, -1) if before[-count:] == cue[:count]), 0)


def _cue_lines(source: str, is_vtt: bool, name: str) -> Iterator[str]:
    """The cues as plain SRT. pysubs2 would take WebVTT's notes, styles and cue names for speech."""
    lines = [" ".join(line.split()) for line in source.splitlines()]
    in_cue = False
    number = length = 0
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if _TIMING.match(line):
            in_cue = True
            number, length = number + 1, 0
            yield f"\n{number}\n{_ANY_TIMING}"
        elif is_vtt and not before and _NO_CUE.match(line):
            in_cue = False
        elif in_cue and line and not (_TIMING.match(after) and (line.isdigit() or (is_vtt and not before))):
            check_cue(length := length + len(line), name)
            # The braces are an empty style override. They keep a line such as "1984" from being read as a
            # cue's number.
            yield _KARAOKE_TIME.sub("", _RUBY_READING.sub("", line)) + "{}"
