"""Word's DOCX files, as they read with tracked changes accepted.

Elements are matched by their local names, because Word's "Strict" files use other namespaces for them.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ordvis.documents.formats.archive import Archive
from ordvis.documents.formats.parts import (
    Document,
    Paragraph,
    broken,
    chapters_by_heading,
    is_footnote_mark,
    local_name,
    opening_heading,
    tidy,
)

# Word stores these names in English whatever language it shows them in.
_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)
_STYLES = "word/styles.xml"
# A text box is stored twice, the second time as a fallback for older programs.
_NOT_SHOWN = {"del", "moveFrom", "rt", "Fallback", "oMath"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(data: bytes, name: str, _encoding: str | None) -> Document:
    file = Archive(data, name, "DOCX")
    paths = file.find(r"word/document\d*\.xml")
    if not paths or (body := file.read_xml(paths[0]).find("{*}body")) is None:
        raise broken(name, "DOCX")
    found = list(_paragraphs(body, _heading_levels(file)))
    # The title in the file's properties is ignored, since it is mostly left over from a template.
    return Document(opening_heading(found), chapters_by_heading(found))


def _heading_levels(file: Archive) -> dict[str | None, int]:
    styles = file.read_xml(_STYLES).iterfind("{*}style") if _STYLES in file else ()
    return {
        _attribute(style, "styleId"): int(match[1])
        for style in styles
        if (match := _HEADING.fullmatch(_attribute(style.find("{*}name")) or ""))
    }


def _paragraphs(body: Element, levels: dict[str | None, int]) -> Iterator[Paragraph]:
    drop_cap = ""
    for paragraph in _shown(body, "p"):
        text = drop_cap + _text(paragraph)
        # Word keeps a drop cap in a paragraph of its own, before the rest of its word.
        is_drop_cap = _attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
        drop_cap = text if is_drop_cap else ""
        if not is_drop_cap and (text := tidy(text.split("\n"))):
            yield Paragraph(text, levels.get(_attribute(paragraph.find("{*}pPr/{*}pStyle")) or "", 0))


def _text(paragraph: Element) -> str:
    pieces = [""]
    # A text box inside the paragraph has paragraphs of its own.
    for run in _shown(paragraph, "r", stop_at="p"):
        text = "".join(
            part.text or "" if local_name(part) == "t" else _SIGNS.get(local_name(part), "") for part in run
        )
        if text and not _is_hidden(run) and not (_is_raised(run) and is_footnote_mark(text, pieces[-1])):
            pieces.append(text)
    return "".join(pieces)


def _shown(parent: Element, wanted: str, stop_at: str = "") -> Iterator[Element]:
    for child in parent:
        if (tag := local_name(child)) == wanted:
            yield child
        if len(child) and tag != stop_at and tag not in _NOT_SHOWN:
            yield from _shown(child, wanted, stop_at)


def _is_hidden(run: Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and _attribute(vanish) not in ("0", "false", "off")


def _is_raised(run: Element) -> bool:
    return _attribute(run.find("{*}rPr/{*}vertAlign")) == "superscript"


def _attribute(element: Element | None, name: str = "val") -> str | None:
    """The value of an attribute, which Word puts in the same namespace as its element."""
    return None if element is None else element.get(element.tag.removesuffix(local_name(element)) + name)
