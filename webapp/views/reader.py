"""A page of a text, the word panel, and "Why?"."""

from flask import Blueprint, abort, render_template, request

from webapp.languages.pair import Pair
from webapp.library.texts import Text, page_body
from webapp.ranking.click import Click
from webapp.ranking.rank import rank
from webapp.reading.drawing import WIDTH, draw
from webapp.reading.page import runs_of
from webapp.reading.panel import panel_for
from webapp.text.words import Span
from webapp.views.library import own_text
from webapp.views.ratings import sealed
from webapp.views.shared import db, languages, person

blueprint = Blueprint("reader", __name__)


def _open(text_id: int, number: int) -> tuple[Text, Pair, str]:
    text = own_text(text_id)
    if number > text.pages:
        abort(404)
    return text, languages().pair(text.source, text.target), page_body(db(), text, number)


def _click(body: str) -> Click:
    asked = request.args
    span = Span(asked.get("start", -1, int), asked.get("end", -1, int))
    return Click(body, span, asked.get("lemma", "").strip(), asked.get("pos", ""), alone="alone" in asked)


def _ranker() -> str:
    return request.args.get("ranker", "best")


@blueprint.get("/texts/<id:text_id>", defaults={"number": 1})
@blueprint.get("/texts/<id:text_id>/<id:number>")
def page(text_id: int, number: int) -> str:
    text, pair, body = _open(text_id, number)
    return render_template("reader/page.html", text=text, number=number, runs=runs_of(pair, body))


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/word")
def word(text_id: int, number: int) -> str:
    text, pair, body = _open(text_id, number)
    click = _click(body)
    panel = panel_for(db(), person(), pair, click, _ranker())
    return render_template(
        "reader/panel.html",
        text=text,
        number=number,
        pair=pair,
        click=click,
        ranker=_ranker(),
        panel=panel,
        card=sealed(panel.showing),
    )


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/why")
def why(text_id: int, number: int) -> str:
    text, pair, body = _open(text_id, number)
    ranking = rank(pair, _click(body), _ranker()).ranking
    return render_template("reader/why.html", text=text, ranking=ranking, drawing=draw(ranking), width=WIDTH)
