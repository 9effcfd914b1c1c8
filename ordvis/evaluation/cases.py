"""One click with its right answers, whichever data set it came from."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ordvis.lexicon.spelling import fold
from ordvis.ranking.click import Click


@dataclass(frozen=True)
class Case:
    click: Click
    # Cases with the same lemma are kept together in folds and bootstrap samples.
    lemma: str
    pos: str
    # Maps each ``answer_key`` to its credit: SemEval's count, a gold set's score, or 1 for a right answer.
    gold: Mapping[str, float]
    # The document that the click is from, where the data say. In running text, it is the sentence.
    document: str = ""
    # For running text, this replaces ``gold``. It holds the words linked to this one, or the translation of
    # its line.
    reference: str = ""

    @property
    def word(self) -> str:
        return self.click.text[slice(*self.click.span)]

    @property
    def cluster(self) -> str:
        """The cases of one cluster stay on the same side of a split."""
        return self.document or self.lemma

    def credit(self, answer: str) -> float:
        return self.gold.get(answer_key(answer), 0.0)


def item_id(text: str, start: int, end: int) -> str:
    """An item's id, which depends only on the passage and the word's place in it.

    >>> item_id("Die Bank.", 4, 8)[:5]
    'Bank-'
    """
    digest = hashlib.sha256(f"{start} {end} {text}".encode()).hexdigest()
    return f"{'_'.join(text[start:end].split())}-{digest[:12]}"


def with_ids(cases: Iterable[Case]) -> Iterator[Case]:
    """Give each case an id. If the data repeat an item, the repeats get a number after it."""
    seen: Counter[str] = Counter()
    for case in cases:
        name = item_id(case.click.text, *case.click.span)
        seen[name] += 1
        yield replace(case, click=replace(case.click, id=name if seen[name] == 1 else f"{name}-{seen[name]}"))


def answer_key(answer: str) -> str:
    """The key by which answers match. It ignores case, and diacritics, which SemEval-2010's gold lacks.

    >>> answer_key("Versión")
    'version'
    """
    return "".join(
        letter for letter in unicodedata.normalize("NFD", fold(answer)) if not unicodedata.combining(letter)
    )
