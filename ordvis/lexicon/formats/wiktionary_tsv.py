"""Wiktionary extracts with a line per word: ``headword|form|form``, a tab, and the article."""

import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.formats.wiktionary_html import article, form_kind, form_links
from ordvis.lexicon.model import Record
from ordvis.util.files import decode

# A form that is listed under more lemmas than this is an auxiliary or a heading from the inflection tables.
_LEMMAS_PER_FORM = 20


def read(path: Path, source: str, target: str, encoding: str | None = None) -> Iterator[Record]:
    shared = _shared_forms(path, encoding)
    for (lemma, *forms), markup in _rows(path, encoding):
        found = article(lemma, markup, target)
        yield from found
        # An auxiliary verb is itself among the shared forms. It keeps those that begin with its own first
        # letter.
        auxiliary = lemma in shared and any(record.pos == "VERB" for record in found)
        own = [form for form in forms if form not in shared or (auxiliary and form[0] == lemma[0])]
        yield from form_links(lemma, own, *form_kind(markup, found))


def _shared_forms(path: Path, encoding: str | None) -> set[str]:
    # Only short forms are counted, which keeps the count small for files with millions of forms.
    counts = Counter(word for words, _ in _rows(path, encoding) for word in set(words) if 0 < len(word) <= 7)
    return {word for word, count in counts.items() if count > _LEMMAS_PER_FORM}


def _unquoted(cell: str) -> str:
    """A cell as it was before a spreadsheet saved it."""
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell


def _opened(path: Path, encoding: str | None) -> IO[str]:
    """The format is UTF-8, which is streamed. A file in an encoding that the user names is read whole."""
    if encoding:
        return io.StringIO(decode(whole(path), path.name, encoding), newline=None)
    return path.open(encoding="utf-8-sig")


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[list[str], str]]:
    row, start = "", 0
    try:
        with _opened(path, encoding) as lines:
            for number, line in enumerate(lines, 1):
                if row and "\t<i>" in line:
                    break
                if not row:
                    if not line.strip() or (line.startswith("#") and "\t" not in line):
                        continue
                    start = number
                # A row continues on the next line until its lists are closed. Some rows have forms but no
                # article.
                row = f"{row} {line}".strip(" \n")
                words, tab, markup = row.partition("\t")
                if tab and markup.count("<ol>") <= markup.count("</ol>"):
                    if words.startswith("<i>"):
                        break
                    if words := _unquoted(words).strip():
                        yield words.split("|"), _unquoted(markup)
                    row = ""
                elif not tab:
                    break
    except UnicodeDecodeError as error:
        raise UserError("%(name)s is not text in UTF-8. Save it as UTF-8.", name=path.name) from error
    if row:
        raise UserError(
            "%(name)s, line %(line)s: expected a word, a tab and a whole entry. Download the file again.",
            name=path.name,
            line=start,
        )
