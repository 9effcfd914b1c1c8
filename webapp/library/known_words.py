"""How often each headword occurs in a text, and how much of that a person knows."""

import json
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.lexicon.lookup import Lexicon
from ordvis.nlp.analyser import Analyser
from ordvis.nlp.headwords import headword_of
from ordvis.nlp.tokens import AnalysedToken, Analysis
from webapp.library.texts import Text
from webapp.store.database import writing
from webapp.store.rows import insert_rows

NOT_VOCABULARY = ("PROPN", "NUM")
# An analysis with at least this weight may well be the one that the ranker prefers to the tagger's first.
LIKELY = 0.3

# Raise this when the way of counting changes, and every text is counted again.
_VERSION = 1
_NEXT_PAGE = """SELECT number, body FROM texts JOIN pages ON text = id AND number = counted_pages + 1
    WHERE (id, source, target) = (?, ?, ?) AND deleted_at IS NULL"""
# NULL for a headword that has no status.
_IS_KNOWN = """SELECT min(status != 'learning') FROM vocabulary
    WHERE person = :person AND source = :source AND vocabulary.headword = {headword}"""
# A page may tint a word under another of its analyses, or under the lemma that the person chose for it (see
# webapp/reading/word_status.py). That is the headword which the person marks known, so the share has to count
# it too.
_SHARE = f"""
    WITH known_by_choice AS (
        SELECT substr(body, chosen.start + 1, chosen."end" - chosen.start)
        FROM chosen_lemmas AS chosen JOIN pages ON pages.text = chosen.text AND number = chosen.page
        WHERE chosen.text = :text AND chosen.person = :person
        AND (chosen.pos IN {NOT_VOCABULARY} OR ({_IS_KNOWN.format(headword="chosen.lemma")}))
    )
    SELECT counted_pages * (count_version = {_VERSION}), coalesce(sum(count), 0),
    coalesce(sum(count * coalesce(
        ({_IS_KNOWN.format(headword="text_words.headword")}),
        (SELECT min(status != 'learning') FROM json_each(others) AS other CROSS JOIN vocabulary
         WHERE person = :person AND source = :source AND vocabulary.headword = other.key
         AND (other.value OR lower(substr(sentence, start + 1, "end" - start)) = lower(spelling))),
        spelling IN known_by_choice
    )), 0)
    FROM texts LEFT JOIN text_words ON text = id AND counted_pages = pages AND count_version = {_VERSION}
    WHERE id = :text"""


class Share(NamedTuple):
    counted_pages: int
    # Running words, without names and numbers. Both are 0 until every page is counted.
    words: int
    known: int


def analyses_of(token: AnalysedToken) -> tuple[Analysis, ...]:
    """What a word may stand for, likeliest first. Each word of a fixed expression stands for the whole."""
    if token.unit is None:
        return token.analyses
    return (
        (token.unit.analysis,) if token.unit.analysis.weight == 1 else (*token.analyses, token.unit.analysis)
    )


def share_of(db: Database, person: int, text: Text) -> Share:
    """A headword is known if it has a status, and none of its senses is still being learned."""
    return Share(*db.execute(_SHARE, {"person": person, "text": text.id, "source": text.source}).fetchone())


def _headwords(lexicon: Lexicon, analyses: tuple[Analysis, ...]) -> tuple[str, str]:
    """The columns ``headword`` and ``others`` of the table text_words."""
    headword = headword_of(lexicon, analyses[0])
    others: dict[str, bool] = {}
    for analysis in analyses[1:]:
        if (other := headword_of(lexicon, analysis)) != headword:
            others[other] = others.get(other, False) or bool(analysis.weight >= LIKELY)
    return headword, json.dumps(others, ensure_ascii=False, sort_keys=True)


def _drop_outdated_count(db: Database, text: Text) -> None:
    if db.execute("SELECT 1 FROM texts WHERE id = ? AND count_version != ?", [text.id, _VERSION]).fetchone():
        with writing(db):
            db.execute("DELETE FROM text_words WHERE text = ?", [text.id])
            db.execute(
                "UPDATE texts SET counted_pages = 0, count_version = ? WHERE id = ?", [_VERSION, text.id]
            )


def count_next_page(
    db: Database, text: Text, analyser: Analyser, lexicon: Lexicon, pause: Callable[[], None] = lambda: None
) -> bool:
    """Count the words of the next page, or return False if none is left.

    ``pause`` is called for every word.
    """
    _drop_outdated_count(db, text)
    which = [text.id, text.source, text.target]
    page = db.execute(_NEXT_PAGE, which).fetchone()
    if not page:
        return False
    number, body = page
    counts: Counter[tuple[str, str, str]] = Counter()
    for token in analyser.tokens(body):
        pause()
        analyses, spelling = analyses_of(token), body[slice(*token.span)]
        if analyses[0].pos not in NOT_VOCABULARY and any(map(str.isalpha, spelling)):
            counts[(*_headwords(lexicon, analyses), spelling)] += 1
    with writing(db):
        # The text may have been edited, or moved to another pair, while the page was tagged.
        if db.execute(_NEXT_PAGE, which).fetchone() == page:
            insert_rows(
                db,
                """INSERT INTO text_words (text, headword, others, spelling, count) VALUES {}
                ON CONFLICT DO UPDATE SET count = count + excluded.count""",
                [(text.id, *word, count) for word, count in counts.items()],
            )
            db.execute("UPDATE texts SET counted_pages = ? WHERE id = ?", [number, text.id])
    return True
