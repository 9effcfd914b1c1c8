"""The paragraphs, chapters and documents that every reader builds, and the checks and errors they share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ordvis import limits
from ordvis.errors import UserError
from ordvis.util.nesting import check_xml

_DEEPEST_CHAPTER_HEADING = 3
_NOTE_NUMBERS = re.compile(r"\[?\d{1,3}([,–-] ?\d{1,3})*[\])]?\s*")
# A superscript number is a footnote mark after three letters or after punctuation. After fewer letters it is
# more likely a power, as in km².
_BEFORE_A_NOTE = re.compile(r"([^\W\d]{3}|[.,;:!?…\"'»«”“’])\Z")


class Chapter(NamedTuple):
    """One chapter. Its title may be empty. Its heading is also the first paragraph of ``text``."""

    title: str
    text: str


class Document(NamedTuple):
    title: str
    chapters: list[Chapter]


class Paragraph(NamedTuple):
    text: str
    # 1 for the largest heading, 0 for no heading.
    level: int = 0
    # The names by which a table of contents can point here.
    anchors: tuple[str, ...] = ()


def chapter_of(paragraphs: Sequence[Paragraph], title: str = "") -> Chapter:
    heading = next((paragraph.text for paragraph in paragraphs if paragraph.level), "")
    return Chapter(title or heading, "\n\n".join(paragraph.text for paragraph in paragraphs))


def chapters_by_heading(paragraphs: Sequence[Paragraph]) -> list[Chapter]:
    """Start a chapter at each heading of the highest level that occurs more than once.

    A level that occurs only once is the title of the whole document.
    """
    counts = Counter(paragraph.level for paragraph in paragraphs)
    cut = next((level for level in range(1, _DEEPEST_CHAPTER_HEADING + 1) if counts[level] > 1), 0)
    groups: list[list[Paragraph]] = [[]]
    for paragraph in paragraphs:
        if 0 < paragraph.level <= cut:
            groups.append([])
        groups[-1].append(paragraph)
    chapters = []
    waiting: list[Paragraph] = []
    for group in groups:
        waiting += group
        # A heading with no text under it joins the next chapter, so that it is not alone on a page.
        if len(group) > 1 or (group and not group[0].level):
            chapters.append(chapter_of(waiting, group[0].text if group[0].level else ""))
            waiting = []
    return [*chapters, chapter_of(waiting)] if waiting else chapters


def opening_heading(paragraphs: Sequence[Paragraph]) -> str:
    """The document's title, if it opens with a heading larger than all others, and otherwise ""."""
    if paragraphs and all(not 0 < other.level <= paragraphs[0].level for other in paragraphs[1:]):
        return paragraphs[0].text if paragraphs[0].level else ""
    return ""


def tidy(lines: Iterable[str]) -> str:
    """Join the lines that are not blank, and reduce each run of white space to one space."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def is_footnote_mark(raised: str, before: str) -> bool:
    """Whether a superscript points to a note, given the text before it."""
    return bool(_NOTE_NUMBERS.fullmatch(raised) and _BEFORE_A_NOTE.search(before[-3:]))


def parse_xml(xml: bytes, name: str, kind: str) -> Element:
    check_xml(xml, name)
    try:
        root: Element = fromstring(xml)
    except (ParseError, LookupError, ValueError) as error:
        raise broken(name, kind) from error
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return element.tag.rpartition("}")[2]


def check_cue(characters: int, name: str) -> None:
    if characters > limits.CUE_CHARACTERS:
        raise UserError(
            "%(name)s has a subtitle of more than %(most)s characters. Save it as plain text.",
            name=name,
            most=f"{limits.CUE_CHARACTERS:,}",
        )


def check_length(characters: int, name: str) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise UserError(
            "%(name)s is longer than %(most)s characters. Split it into several files.",
            name=name,
            most=f"{limits.TEXT_CHARACTERS:,}",
        )


def check_tags(tags: int, most: int, name: str) -> None:
    if tags > most:
        raise UserError(
            "%(name)s has more than %(most)s tags of markup. Split it, or save it as plain text.",
            name=name,
            most=f"{most:,}",
        )


def broken(name: str, kind: str) -> UserError:
    return UserError(
        "%(name)s is damaged, or is not a real %(kind)s file. Download or save it again.",
        name=name,
        kind=kind,
    )


def unpacks_too_far(name: str) -> UserError:
    return UserError(
        "%(name)s is too large to read safely once it is unpacked. Save it as plain text.",
        name=name,
    )


def locked_by_password(name: str) -> UserError:
    return UserError(
        "%(name)s is locked with a password or encrypted. Save a copy without the lock.", name=name
    )


def locked_by_drm(name: str) -> UserError:
    return UserError(
        "%(name)s is locked with DRM, so its text cannot be read. Use a DRM-free copy.", name=name
    )
