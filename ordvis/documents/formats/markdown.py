"""Markdown, which is rendered to HTML and then read as a page."""

import re

from markdown_it import MarkdownIt

from ordvis import limits
from ordvis.documents.formats.html import paragraphs, tree
from ordvis.documents.formats.parts import (
    Document,
    chapters_by_heading,
    check_length,
    check_tags,
    opening_heading,
)
from ordvis.documents.formats.stylesheets import Styles
from ordvis.util.files import decode

# Front matter must begin with a key. Otherwise a text between two horizontal rules would be mistaken for it.
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|[ \t]*\n)*[\w-]+[ \t]*[:=])((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_TITLE = re.compile(r"^title[ \t]*[:=](.*)", re.MULTILINE | re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]:?")


def read(data: bytes, name: str, encoding: str | None) -> Document:
    source = decode(data, name, encoding).replace("\r\n", "\n").replace("\r", "\n")
    check_length(len(source), name)
    check_tags(sum(map(source.count, "\n*_[<>|`&\\")), limits.MARKDOWN_SIGNS, name)
    title = ""
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        if stated := _TITLE.search(front[2]):
            title = stated[1].strip(" \t\"'")
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = tree(parser.render(_FOOTNOTE_MARK.sub("", source)), name)
    page.strip_tags(["pre"])
    for link in page.css("a"):
        if link.text() == link.attrs.get("href"):
            link.decompose()
    found = paragraphs(page, Styles())
    return Document(title or opening_heading(found), chapters_by_heading(found))
