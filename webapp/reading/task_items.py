"""Three ways to pick a task's items from a text: by place, by lemma, and where the ranker is least sure."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

import regex
from sqlite_utils import Database

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.segmentation import Span, word_spans
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from ordvis.ranking.result import Result
from ordvis.util.progress import Report
from webapp import limits
from webapp.annotation.ratings import Item
from webapp.annotation.tasks import Question, check_size
from webapp.library.chosen_lemmas import WordLocation, chosen_lemma
from webapp.library.texts import Text, page_body
from webapp.reading.panel import item_of, spans_of
from webapp.reading.substitutes import click_for_substitutes

# These bound the work on a long book.
SEARCHED_PAGES = 300
SAMPLED_PAGES = 30
SAMPLED_WORDS = 400
MOST_PER_LEMMA = 2
MOST_SYNONYMS = 10
_SPARE_TRIES = 30
_SEPARATOR = regex.compile(r"[,;\t\r\n，、،]")
_PADDING = regex.compile(r"""^(?:\d+[.)]\s|[\s\ufeff"'“”«»•*]|[-–]\s)+|[\s"“”«».]+$""")
_T = TypeVar("_T")


class WordPosition(NamedTuple):
    page: int
    span: Span


@dataclass
class Picked:
    questions: list[Question] = field(default_factory=list)
    # Words or lemmas that gave no items or too few, which are reported to the teacher.
    not_found: list[str] = field(default_factory=list)
    untranslated: list[str] = field(default_factory=list)
    too_few: list[str] = field(default_factory=list)


class Picker:
    """With ``synonyms``, the questions hold that pair's substitutes in place of the translations.

    A long book takes seconds, so ``pause`` is called between steps, and ``report`` is told of the
    steps "search" and "rank".
    """

    def __init__(
        self,
        db: Database,
        pair: Pair,
        text: Text,
        synonyms: Pair | None = None,
        pause: Callable[[], None] = lambda: None,
        report: Report = lambda *_: None,
    ) -> None:
        self._pause, self._report = pause, report
        self._db, self._pair, self._text, self._synonyms = db, pair, text, synonyms
        self._body = cache(lambda number: page_body(db, text, number))

    def _reporting(self, step: str, things: Sequence[_T]) -> Iterator[_T]:
        for done, thing in enumerate(things):
            self._report(step, done, len(things))
            yield thing

    def _pages(self, most: int) -> Iterator[int]:
        return self._reporting("search", _spread(range(1, self._text.pages + 1), most))

    def _ask(self, place: WordPosition) -> tuple[Question, Result]:
        """What the text's owner sees when she clicks there in the reader."""
        self._pause()
        body = self._body(place.page)
        lemma, pos = chosen_lemma(
            self._db, WordLocation(self._text.id, self._text.owner, place.page, *place.span)
        )
        answer = rank(self._pair, Click(body, place.span, lemma, pos))
        offered = answer.translations
        if self._synonyms:
            click = click_for_substitutes(body, spans_of(answer), answer.analysis)
            answer = rank(self._synonyms, click)
            offered = answer.translations[:MOST_SYNONYMS]
        analysis = answer.analysis
        texts = {" ".join(scored.text.split()) for scored in offered}
        ratable = sorted(text for text in texts if len(text) <= engine_limits.TRANSLATION_CHARACTERS)
        item = item_of(self._synonyms or self._pair, body, answer)
        return Question(item, analysis.lemma, analysis.pos, tuple(ratable)), answer

    def at(self, places: Sequence[WordPosition]) -> Picked:
        check_size(len(places))
        if not all(1 <= place.page <= self._text.pages for place in places):
            raise UserError(
                "A picked word is on a page that the text no longer has. Clear the picked words and pick "
                "them again."
            )
        asked = [self._ask(place)[0] for place in self._reporting("rank", sorted(places))]
        return Picked(
            [question for question in asked if question.candidates],
            untranslated=list(dict.fromkeys(question.lemma for question in asked if not question.candidates)),
        )

    def by_lemma(self, listed: str, contexts: int) -> Picked:
        if not 1 <= contexts <= limits.CONTEXTS_PER_LEMMA:
            raise UserError(
                "Contexts per lemma must be a whole number from 1 to %(most)s.",
                most=limits.CONTEXTS_PER_LEMMA,
            )
        lemmas = _lemmas_in(listed)
        check_size(len(lemmas) * contexts)
        places, picked = self._places_by_name(), Picked()
        for lemma in self._reporting("rank", lemmas):
            first = lemma.split()[0]
            starts = {place for name in self._names_of_form(first) for place in places.get(name, ())}
            tried = sorted(starts)
            # Only if no word has this lemma is it taken for an inflected form.
            found = self._contexts(self._names(lemma), tried, contexts) or self._contexts(
                self._names_of_form(lemma), tried, contexts
            )
            usable = [question for question in found if question.candidates]
            picked.questions += usable
            if len(usable) < contexts:
                (picked.too_few if usable else picked.untranslated if found else picked.not_found).append(
                    lemma
                )
        return picked

    def _names(self, lemma: str) -> set[str]:
        """The lemma's key, and the keys of the lemmas that it is a variant spelling of."""
        key = fold(lemma)
        links = (link for file in self._pair.lexicon.files for link in file.links(key))
        return {key} | {fold(link.lemma) for link in links if link.how == "variant"}

    def _names_of_form(self, form: str) -> set[str]:
        options = self._pair.morphology
        lemmas = {form, *(option.lemma for option in options.of(options.spelling(form) or form))}
        return {name for lemma in lemmas for name in self._names(lemma)}

    def _places_by_name(self) -> dict[str, list[WordPosition]]:
        """The positions where each lemma may occur, judged by spelling alone.

        Tagging is slow, so it is done later, and only at the few positions that are tried.
        """
        names_of = cache(self._names_of_form)
        places = defaultdict(list)
        for number in self._pages(SEARCHED_PAGES):
            body = self._body(number)
            for start, end in word_spans(body):
                self._pause()
                # The tagger splits an elided word from the word after it, as in l'eau.
                host = start + max(map(body[start : end - 1].rfind, "'’")) + 1
                for span in {Span(start, end), Span(host, end)}:
                    for name in names_of(body[slice(*span)]):
                        places[name].append(WordPosition(number, span))
        return places

    def _contexts(self, names: set[str], places: Sequence[WordPosition], most: int) -> list[Question]:
        evenly = _spread(places, most)
        spare = random.Random(0).sample(places, min(len(places), 3 * most + _SPARE_TRIES))
        found: dict[Item, tuple[WordPosition, Question]] = {}
        for place in dict.fromkeys([*evenly, *spare]):
            question, _ = self._ask(place)
            if names & self._names(question.lemma):
                found.setdefault(question.item, (place, question))
            if len(found) == most:
                break
        return [question for _, question in sorted(found.values(), key=lambda pair: pair[0])]

    def least_sure(self, count: int) -> Picked:
        if not 1 <= count <= limits.UNSURE_WORDS:
            raise UserError(
                "The number of words must be a whole number from 1 to %(most)s.", most=limits.UNSURE_WORDS
            )
        places = [place for number in self._pages(SAMPLED_PAGES) for place in self._ambiguous(number)]
        sample = self._reporting("rank", _spread(places, SAMPLED_WORDS))
        asked = sorted(map(self._ask, sample), key=lambda pair: _confidence(pair[1]))
        taken: Counter[str] = Counter()

        def has_room(question: Question) -> bool:
            taken[question.lemma] += 1
            return taken[question.lemma] <= MOST_PER_LEMMA

        distinct = {q.item: q for q, _ in asked if self._is_ambiguous(q.lemma, q.pos) and q.candidates}
        return Picked(list(islice(filter(has_room, distinct.values()), count)))

    def _ambiguous(self, number: int) -> Iterable[WordPosition]:
        for token in self._pair.analyser.tokens(self._body(number)):
            self._pause()
            if self._is_ambiguous(token.analyses[0].lemma, token.analyses[0].pos):
                yield WordPosition(number, token.span)

    def _is_ambiguous(self, lemma: str, pos: str) -> bool:
        word = self._pair.lexicon.word(lemma, pos) if pos in CONTENT_CLASSES else None
        return word is not None and len(word.senses) > 1 and len(word.translations) > 1


def _confidence(ranking: Result) -> float:
    """The winner's share of the scores stands in where the ranker gives no confidence."""
    if ranking.confidence is not None:
        return ranking.confidence
    return ranking.translations[0].score if ranking.translations else 1.0


def _spread(things: Sequence[_T], most: int) -> list[_T]:
    """Divide the sequence into at most ``most`` equal parts, and take the middle item of each."""
    count = min(most, len(things))
    return [things[(2 * at + 1) * len(things) // (2 * count)] for at in range(count)]


def _lemmas_in(listed: str) -> list[str]:
    """The distinct lemmas of a pasted list, without its bullets, numbers and quotes."""
    lemmas: dict[str, str] = {}
    for entry in _SEPARATOR.splititer(listed):
        if len(entry) > engine_limits.WORD_CHARACTERS:
            raise UserError(
                "“%(start)s…” is too long for a lemma. Put one on each line, or commas between them.",
                start=entry[:30],
            )
        if lemma := " ".join(_PADDING.sub("", entry).split()):
            lemmas.setdefault(fold(lemma), lemma)
    if not lemmas:
        raise UserError("List at least one lemma: one on each line, or with commas between them.")
    return list(lemmas.values())
