"""All the text of an HTML page, or of the XHTML inside a book."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ordvis import limits
from ordvis.documents.formats.html_depth import check_depth
from ordvis.documents.formats.parts import (
    Document,
    Paragraph,
    chapters_by_heading,
    check_tags,
    is_footnote_mark,
    opening_heading,
    tidy,
)
from ordvis.documents.formats.stylesheets import Styles
from ordvis.util.files import decode, unescape

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl"),
    *("dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li"),
    *("main", "menu", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_NOT_PROSE = {
    *("audio", "button", "canvas", "datalist", "dialog", "head", "iframe", "math", "nav", "noembed"),
    *("noframes", "noscript", "rp", "rt", "rtc", "script", "select", "style", "svg", "template"),
    *("textarea", "title", "video"),
}
# These roles mark page numbers and footnote marks, which stand inside sentences and would join a word.
_NOT_PROSE_ROLES = {"navigation", "doc-pagebreak", "doc-noteref", "pagebreak", "noteref"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SELF_CLOSING = re.compile(r"<(?!br\b)([a-z][\w:-]*+)([^<>]*?)/>", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)
# Two line breaks in a row are how older pages end a paragraph.
_EMPTY_LINE = re.compile(r"\n\s*\n")
# Marks where an element that is styled as a block begins or ends. Two of these in a row make one line break,
# whereas two <br> end the paragraph.
_LINE_END = "\u2028"
# The text of a link to a note: 1, [12], a, *, [note 3].
_NOTE_LINK = re.compile(r"[\[(]?(\d{1,3}(, ?\d{1,3})*|[a-z]|[*†‡]+)[\])]?|\[[\w. ]{1,15}\]")
_ENDS_A_WORD = re.compile(r"[^\s(\[]")
# A footnote mark is a few nodes at most.
_MARK_NODES = 12


def document(page: LexborHTMLParser, sheets: Iterable[bytes] = ()) -> Document:
    found = paragraphs(page, Styles([*sheets, *inline_sheets(page)]))
    title = page.css_first("head > title")
    return Document(
        (title.text().strip() if title else "") or opening_heading(found), chapters_by_heading(found)
    )


def parse(data: bytes, name: str, encoding: str | None = None) -> LexborHTMLParser:
    markup = _CDATA.sub(lambda match: escape(match[1]), decode(data, name, encoding))
    # An HTML parser does not close XHTML's <title/> or <script/>, and would take the rest of the page as its
    # content.
    return tree(_SELF_CLOSING.sub(r"<\1\2></\1>", markup), name)


def tree(markup: str, name: str) -> LexborHTMLParser:
    check_tags(markup.count("<"), limits.HTML_TAGS, name)
    check_depth(markup, name)
    return LexborHTMLParser(markup)


def inline_sheets(page: LexborHTMLParser) -> tuple[bytes, ...]:
    return tuple(unescape(style.text()).encode() for style in page.css("style"))


def paragraphs(page: LexborHTMLParser, styles: Styles) -> list[Paragraph]:
    found = []
    pieces: list[str] = []
    anchors: list[str] = []
    level = preformatted = 0
    for node, entering in _walk(page.body):
        tag = node.tag or ""
        is_line = node.is_element_node and (styles.enter(node) if entering else styles.leave())
        if node.is_text_node:
            text = node.text_content or ""
            pieces.append(text if preformatted else text.replace("\n", " "))
        elif tag == "br" and entering:
            pieces.append("\n")
        elif tag in _BLOCKS:
            for part in _EMPTY_LINE.split("".join(pieces)) if not level else ["".join(pieces)]:
                if text := tidy(part.splitlines()):
                    found.append(Paragraph(text, level, tuple(anchors)))
                    anchors.clear()
            pieces.clear()
            if tag in _HEADINGS:
                level = _HEADINGS[tag] if entering else 0
            elif tag == "pre":
                preformatted += 1 if entering else -1
        elif is_line:
            pieces.append(_LINE_END)
        if entering and node.is_element_node and (anchor := node.id or node.attrs.get("name")):
            anchors.append(anchor)
    return found


def _walk(root: LexborNode | None) -> Iterator[tuple[LexborNode, bool]]:
    """Yield each visible node with True when it is entered, and each element with False when it is left.

    This uses a stack, because pages can nest too deeply for recursion.
    """
    stack = [(root, True)] if root else []
    before = ""
    while stack:
        node, entering = stack.pop()
        if node.is_text_node:
            before = (before + (node.text_content or ""))[-3:]
        elif node.tag in _BLOCKS or node.tag == "br":
            before = ""
        elif entering and node.tag in ("a", "sup") and _is_note_reference(node, before):
            continue
        yield node, entering
        if entering and node.is_element_node:
            stack.append((node, False))
            children = [child for child in node.iter(include_text=True) if _is_shown(child)]
            stack.extend((child, True) for child in reversed(children))


def remove_marks(page: LexborHTMLParser) -> None:
    """Remove the footnote marks and ruby readings, which would otherwise become part of the words."""
    marks = [
        node
        for node in page.css("a, sup")
        if _is_note_reference(node, node.prev.text()[-3:] if node.prev else "")
    ]
    for node in [*marks, *page.css("rt, rp")]:
        node.decompose(recursive=False)


def _is_note_reference(element: LexborNode, before: str) -> bool:
    """Whether a link or a superscript that follows the text ``before`` is a footnote's mark."""
    nodes = list(islice(element.traverse(include_text=True), _MARK_NODES + 1))
    if len(nodes) > _MARK_NODES:
        return False
    text = element.text().strip()
    is_raised = any(node.tag == "sup" for node in nodes)
    if any(node.tag == "a" and "#" in (node.attributes.get("href") or "") for node in nodes):
        # A mark may be raised by CSS instead of <sup>. It is then recognised by having no space before it.
        return bool(_NOTE_LINK.fullmatch(text) and (is_raised or _ENDS_A_WORD.match(before[-1:])))
    return is_raised and is_footnote_mark(text, before)


def _is_shown(node: LexborNode) -> bool:
    if not node.is_element_node:
        return node.is_text_node
    attributes = node.attributes
    roles = f"{attributes.get('role')} {attributes.get('epub:type')}".split()
    return not (
        node.tag in _NOT_PROSE
        # Wikipedia's folded sections are hidden "until-found", and are part of the article.
        or attributes.get("hidden", "until-found") != "until-found"
        or _HIDING.search(attributes.get("style") or "")
        or _NOT_PROSE_ROLES.intersection(roles)
    )
