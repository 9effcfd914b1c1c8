"""OpenThesaurus's text export: a line for each meaning, with its words between semicolons."""

import re
from collections.abc import Iterator
from pathlib import Path

from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.formats.thesaurus_terms import member, unquoted
from ordvis.lexicon.model import Source
from ordvis.lexicon.synsets import Group
from ordvis.util.files import decode

ABOUT = Source("OpenThesaurus", "Daniel Naber and contributors", "LGPL 2.1 or later", ordered=False)
# A semicolon inside brackets is not a separator.
_SEPARATOR = re.compile(r";(?![^()]{0,200}\))")


def read(path: Path, language: str, encoding: str | None = None) -> Iterator[Group]:
    is_empty = True
    for number, line in enumerate(decode(whole(path), path.name, encoding).splitlines()):
        if not line.lstrip(' "').startswith("#"):
            found = [member(unquoted(term)) for term in _SEPARATOR.split(line)]
            if len({term.word for term in found} - {""}) > 1:
                is_empty = False
                yield Group(str(number), "", found)
    if is_empty:
        raise UserError("%(name)s must have semicolons between its words. Save it that way.", name=path.name)
