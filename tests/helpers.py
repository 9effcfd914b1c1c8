"""Small builders that the tests share."""

from webapp.languages.pair import Pair
from webapp.lexicon.lookup import Lexicon
from webapp.lexicon.model import Entry, Sense, Source
from webapp.lexicon.storage import DictionaryFile, write_dictionaries
from webapp.ranking.click import Click
from webapp.ranking.rank import rank
from webapp.text.words import Span


def marked(text):
    """ "ei [dyne]" → the fields of a click on dyne."""
    return {
        "text": text.replace("[", "").replace("]", ""),
        "start": text.index("["),
        "end": text.index("]") - 1,
    }


def click_on(text, **fields):
    click = marked(text)
    return Click(click["text"], Span(click["start"], click["end"]), **fields)


def ranking_of(pair, text, ranker="best", **fields):
    return rank(pair, click_on(text, **fields), ranker).ranking


def texts(ranking):
    return [scored.candidate.text for scored in ranking.translations]


def entry(lemma, pos, senses, **fields):
    """``senses`` is written "duvet, quilt; dune"."""
    return Entry(lemma, pos, tuple(Sense(tuple(sense.split(", "))) for sense in senses.split("; ")), **fields)


def tiny_pair(folder, source, records, target="en", table=None):
    path = folder / f"{source}-{target}.sqlite"
    write_dictionaries(path, [(Source("Tiny"), records)])
    return Pair(source, target, Lexicon([DictionaryFile(path)]), table)
