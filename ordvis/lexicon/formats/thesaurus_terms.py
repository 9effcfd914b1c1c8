"""The bare word in a term of a thesaurus, such as "(sich) verziehen (ugs.)"."""

import re

from ordvis import limits
from ordvis.lexicon.spelling import clean
from ordvis.lexicon.synsets import Member

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PLACEHOLDER = re.compile(r"(?<!\S)((jd[mns]?|jmd[mns]?|etw)\./?)+(?!\S)|(?<!\S)(\.\.\.|…)(?!\S)")
# What is left of an affix such as "Haus...", or of a note that was never closed.
_NO_WORD = re.compile(r"\.\.\.|[…()\[\]]")
_REGISTER = re.compile(
    r"\([^()]*\b(ugs|derb|vulg|geh|veralte\w+|selten|regional|österr|schweiz|\w+deutsch|abwertend|salopp"
    r"|scherzhaft|jargon|muntlig|colloquial|informal|slang|vulgar|archaic|dated)\b",
    re.IGNORECASE,
)


def unquoted(cell: str) -> str:
    """Remove the quotation marks that a spreadsheet adds. These formats use none, so a lone one is kept."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell


def member(term: str) -> Member:
    """Parse a term. The word of the result is "" if the term is not a word.

    >>> member("(sich) verziehen (ugs., fig.)")[::3], member("jdn./etw. mögen").word, member("Haus...").word
    (('verziehen', True), 'mögen', '')
    """
    term = term[: limits.GLOSS_CHARACTERS]
    if term.isalpha():
        return Member(clean(term))
    # Brackets are removed twice, since a note may contain another.
    word = clean(_PLACEHOLDER.sub("", _BRACKETED.sub("", _BRACKETED.sub("", term)))).strip(" ,")
    is_word = any(map(str.isalnum, word)) and not _NO_WORD.search(word)
    return Member(word if is_word else "", marked=bool(_REGISTER.search(term)))
