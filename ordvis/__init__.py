"""Ordvis ranks a word's dictionary translations for the sentence that it stands in.

>>> import ordvis
>>> result = ordvis.load("nn", "en").rank(text="Ho las ei bok om fuglar.", start=10, end=13)
>>> result.translations[0].text
'book'

The names in ``__all__`` are public. Every module inside this package is private, and may change in any
release. docs/guides/python.md is the guide.
"""

from ordvis.dictionary_import import DictionaryRow, import_dictionary, register_format
from ordvis.errors import UserError
from ordvis.evaluation.runs import Evaluation
from ordvis.ranking.result import Result, Translation
from ordvis.translator import Query, Token, Translator, load, register_ranker

__all__ = [
    "DictionaryRow",
    "Evaluation",
    "Query",
    "Result",
    "Token",
    "Translation",
    "Translator",
    "UserError",
    "import_dictionary",
    "load",
    "register_format",
    "register_ranker",
]
