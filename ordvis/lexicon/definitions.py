"""What dictionaries say about a word in whole phrases. These are shown, and never ranked as translations."""

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.storage import DictionaryFile

_MOST = 6


def definitions_of(lexicon: Lexicon, lemma: str, pos: str) -> tuple[str, ...]:
    """The lemma's definitions, narrowed to this word class where possible.

    For a word that has only definitions, ``lemma`` may be an inflected form.
    """
    found = []
    for file in lexicon.files:
        if isinstance(file, DictionaryFile) and file.has_definitions:
            own = file.definitions(fold(lemma))
            links = [] if own or lexicon.classes(lemma) else file.links(fold(lemma))
            found += own or [row for link in links for row in file.definitions(fold(link.lemma))]
    if lexicon.classes(lemma) or any(tag == pos for tag, _ in found):
        found = [(tag, text) for tag, text in found if tag in (pos, "")]
    return tuple(dict.fromkeys(text for _, text in found))[:_MOST]
