"""Articles of the form ``<i>noun</i><br><ol><li>gloss</li></ol>``, and plainer ones."""

import re
from collections.abc import Iterable, Iterator

from ordvis.lexicon.formats import glosses, plain_articles
from ordvis.lexicon.model import Entry, Link, Record
from ordvis.lexicon.word_classes import word_class
from ordvis.util.files import unescape

_BLOCK = re.compile(r"<i>([^<]*)</i><br><ol>(.*?)</ol>", re.S)
_BREAK = re.compile(r"</?(?:li|br|p|div|def)\b[^<>]*>|\n", re.I)
_TAG = re.compile(r"<k>[^<]*</k>|<[^<>]*>")


def article(lemma: str, markup: str, target: str) -> list[Record]:
    if not (blocks := _BLOCK.findall(markup)):
        return list(plain_articles.records(lemma, _lines(markup), target))
    return [
        record
        for name, body in blocks
        for record in glosses.records(lemma, word_class(name), _lines(body), target)
    ]


def _lines(markup: str) -> list[str]:
    return [unescape(_TAG.sub("", line)) for line in _BREAK.split(markup) if line]


def form_kind(markup: str, found: list[Record]) -> tuple[str, str]:
    """The ``pos`` and ``how`` for the links from an article's forms.

    An article lists the forms of all its word classes and pointers together. If it has several, the forms are
    "pooled".
    """
    classes = {record.pos for record in found}
    if len(classes) == 1 and all(isinstance(r, Entry) for r in found) and "form of" not in markup:
        return classes.pop(), "form"
    return "", "pooled"


def form_links(lemma: str, forms: Iterable[str], pos: str, how: str) -> Iterator[Link]:
    for form in forms:
        form = form.strip(" !")
        if form.strip("-") and form != lemma and ":" not in form and form.count(" ") <= lemma.count(" "):
            yield Link(form, lemma, pos, how)
            if not _MARKS.search(lemma) and (plain := form.translate(_UNMARKED)) != form:
                yield Link(plain, lemma, pos, how)


# Stress, length and vowel marks that dictionaries print and running text leaves out.
_UNMARKED = str.maketrans(
    "āēīōūȳ", "aeiouy", "\u0300\u0301\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0670"
)
_MARKS = re.compile(f"[{''.join(map(chr, _UNMARKED))}]")
