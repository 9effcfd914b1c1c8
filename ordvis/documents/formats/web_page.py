"""A web page: its article without the site around it, or all its text if it is not an article."""

import warnings
from collections.abc import Iterable, Iterator

import regex
from selectolax.lexbor import LexborHTMLParser

from ordvis import limits
from ordvis.documents.formats import html
from ordvis.documents.formats.parts import Document, Paragraph, chapter_of
from ordvis.documents.formats.stylesheets import Styles

# A page with at least this many links is part of a site. A standalone book or letter has fewer, and no menus.
_FEWEST_LINKS = 5
_LINKS = "a[href]:not([href^='#'])"
_SITE_PARTS = "nav, aside, footer, [role=navigation], [role=dialog]"
_DECLARES_ARTICLE = "[itemprop=articleBody], meta[property='og:type'][content=article]"
_OWN_ADDRESSES = "link[rel=canonical], meta[property='og:url']"
_ROOT = regex.compile(r"https?://[^/]+/?")
# In bytes of UTF-8, so that a Chinese sentence counts for about as much as an English one.
_PROSE, _SHORTEST_ARTICLE, _SHORTEST_DECLARED_ARTICLE = 80, 400, 120
_LONGEST_TEASER = 400
_FEWEST_TEASERS = 4
# Thai and Lao end a sentence with a space.
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}\p{Thai}\p{Lao}]")


def read(data: bytes, name: str, encoding: str | None) -> Document:
    return document(html.parse(data, name, encoding))


def document(page: LexborHTMLParser, sheets: Iterable[bytes] = ()) -> Document:
    whole = html.document(page, sheets)
    is_of_a_site = len(page.css(_LINKS)) >= _FEWEST_LINKS or page.css_first(_SITE_PARTS) is not None
    is_book = sum(len(chapter.text) for chapter in whole.chapters) > limits.ARTICLE_CHARACTERS
    if is_book or not is_of_a_site or _is_front_page(page):
        return whole
    shortest = (
        _SHORTEST_DECLARED_ARTICLE if page.css_first(f"article, {_DECLARES_ARTICLE}") else _SHORTEST_ARTICLE
    )
    for title, found in _articles(page):
        sizes = (len(paragraph.text.encode()) for paragraph in found if _SENTENCE_END.search(paragraph.text))
        if sum(size for size in sizes if size >= _PROSE) >= shortest:
            return Document(title or whole.title, [chapter_of(found)])
    return whole


def _is_front_page(page: LexborHTMLParser) -> bool:
    """Whether the page declares itself the front page of its site, or consists mostly of article teasers."""
    addresses = [
        node.attrs.get("href") or node.attrs.get("content") or "" for node in page.css(_OWN_ADDRESSES)
    ]
    if addresses and all(map(_ROOT.fullmatch, addresses)) and not page.css_first(_DECLARES_ARTICLE):
        return True
    teasers = [node for node in page.css("article") if node.css_first("h1 a, h2 a, h3 a, a h2, a h3")]
    teased = [len(p.text()) for node in teasers for p in node.css("p")]
    rest = sum(len(p.text()) for p in page.css("p")) - sum(teased)
    return len(teasers) >= _FEWEST_TEASERS and max([rest, *teased]) < _LONGEST_TEASER


def _articles(page: LexborHTMLParser) -> Iterator[tuple[str, list[Paragraph]]]:
    """Yield the article's title and text twice: by trafilatura's strict rules, and then by its usual ones."""
    # Imported here because it is slow to load, and only a site's pages need it.
    with warnings.catch_warnings(action="ignore"):
        # On import it warns that its downloads cannot use SOCKS. Ordvis does not use its downloads.
        import trafilatura

    html.remove_marks(page)
    if (tree := trafilatura.load_html(page.html or "")) is None:
        return
    title = trafilatura.extract_metadata(tree, extensive=False).title or ""
    for is_strict in (True, False):
        markup = trafilatura.extract(
            tree,
            output_format="html",
            include_comments=False,
            favor_precision=is_strict,
            include_formatting=True,
        )
        yield title, html.paragraphs(LexborHTMLParser(markup or ""), Styles([]))
