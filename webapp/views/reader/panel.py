"""Rendering the word panel."""

from collections.abc import Iterator
from dataclasses import replace

from flask import copy_current_request_context, render_template, url_for

from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair
from ordvis.ranking.click import Click
from webapp.http.context import db, person
from webapp.library.chosen_lemmas import WordLocation, chosen_lemma
from webapp.library.texts import Text
from webapp.reading.page import runs_of
from webapp.reading.panel import Panel, marked_span, panel_for
from webapp.reading.readings import resized
from webapp.reading.reasons import certainty_of
from webapp.reading.substitutes import click_for_substitutes, may_have_substitutes
from webapp.views.reader.fragments import PLACEHOLDERS, Fragment, fragment_key, new_fragment, shared_fragment
from webapp.views.reader.sentences import model_server


def with_chosen_lemma(text: Text, number: int, asked: Click) -> tuple[Click, bool]:
    """Return the click, and whether the reader has chosen a lemma here.

    That choice applies unless the request names an analysis itself.
    """
    lemma, pos = chosen_lemma(db(), WordLocation(text.id, person(), number, *asked.span))
    is_chosen = bool(lemma or pos)
    return replace(asked, lemma=lemma, pos=pos) if is_chosen and _is_plain(asked) else asked, is_chosen


def _is_plain(click: Click) -> bool:
    return not (click.lemma or click.pos or click.alone)


def panel_fragment(pair: Pair, text: Text, number: int, asked: Click, ranker: str) -> Fragment:
    click, is_chosen = with_chosen_lemma(text, number, asked)

    def render() -> Fragment:
        body, panel = click.text, panel_for(db(), person(), pair, click, ranker)
        html = render_template(
            "reader/panel.html",
            **PLACEHOLDERS,
            text=text,
            number=number,
            pair=pair,
            is_plain=_is_plain(asked),
            click=click,
            ranker=ranker,
            panel=panel,
            certainty=certainty_of(panel.result),
            is_chosen=is_chosen,
            resized={span: body[slice(*span)] for span in resized(body, marked_span(body, panel.spans))},
            substitutes_url=_substitutes_url(text, number, body, panel, ranker),
            occurrence=vars(panel.occurrence),
            is_as_in_text=_is_plain(asked)
            and (panel.is_expression or (panel.is_word and body[slice(*click.span)].isalpha())),
        )
        headwords = tuple(dict.fromkeys([panel.occurrence.headword, *panel.headwords.values()]))
        return Fragment(
            html, panel.first_showing, panel.showing, panel.decisions, panel.has_ratings, headwords
        )

    key = fragment_key(
        pair, "panel", text.id, number, click, _is_plain(asked), is_chosen, ranker, model_server()
    )
    return shared_fragment(key) or new_fragment(key, render)


def _substitutes_url(text: Text, number: int, body: str, panel: Panel, ranker: str) -> str:
    """The URL of the "In other words" section, or "" if the word gets none.

    A text that is read with a thesaurus as its dictionary gets none, since its panel already shows synonyms.
    """
    if text.source == text.target or not may_have_substitutes(panel.first_analysis):
        return ""
    click = click_for_substitutes(body, panel.spans, panel.first_analysis)
    asked = {**click.span._asdict(), "lemma": click.lemma, "pos": click.pos, "ranker": ranker}
    return url_for("substitutes.section", text_id=text.id, number=number, **asked)


def rendering_panels(pair: Pair, text: Text, number: int, body: str) -> Iterator[object]:
    """Work for the background: each step renders one word's panel, as if this reader had clicked it."""

    @copy_current_request_context
    def render(span: Span) -> None:
        panel_fragment(pair, text, number, Click(body, span), "best")

    return (render(run.span) for run in runs_of(pair, body) if run.span)
