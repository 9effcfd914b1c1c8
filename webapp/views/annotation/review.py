"""The teacher's review: agreement, conflicts, and the rankers' scores."""

from contextlib import closing
from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import request

from ordvis.evaluation.own_gold import PairScores, score_rankers
from ordvis.ranking.rankers.learned import trained_rankers
from ordvis.util.progress import Report
from webapp.annotation.agreement import Agreement, Kappa, agreement
from webapp.annotation.background_work import run_in_child_if_large
from webapp.annotation.conflicts import Conflict, conflicts, details
from webapp.annotation.decisions import decide
from webapp.annotation.gold import gold_rows
from webapp.annotation.overview import mixes_kinds, overview
from webapp.http.access import allow
from webapp.http.context import db, jobs, languages, person
from webapp.http.traffic import traffic
from webapp.store.database import connect
from webapp.views.annotation.selection import filter_choices, selection

blueprint = Blueprint("review", __name__)
CONFLICTS_A_PAGE = 20
MOST_RATERS_SHOWN = 40
# A figure that is based on fewer units than this is shown in grey.
SOLID_UNITS = 10


def _listed() -> list[Conflict]:
    return conflicts(db(), selection(), with_agreed=request.args.get("show") == "all")


def _filter() -> dict[str, str]:
    """The filter's fields, for links that keep it."""
    return {name: request.args[name] for name in ("task", "pair", "reader", "show") if request.args.get(name)}


@blueprint.get("/review")
@allow("teacher")
def page() -> str:
    chosen = selection()
    traffic().leave()
    found = run_in_child_if_large(languages().instance, agreement, chosen)
    word_class = request.args.get("pos", "")
    word_class = word_class if word_class in found.word_classes else ""
    busiest = sorted(found.raters, key=lambda rater: -found.raters[rater])[:MOST_RATERS_SHOWN]
    names = dict(db().execute("SELECT id, coalesce(name, pseudonym) FROM people").fetchall())
    return render_template(
        "review/page.html",
        choices=filter_choices(),
        kept=_filter(),
        overview=overview(db(), chosen),
        overview_mixes=mixes_kinds(db(), chosen),
        agreement=found,
        word_class=word_class,
        raters=sorted(((rater, names.get(rater, "")) for rater in busiest), key=lambda r: r[1].casefold()),
        kappas=_kappas(found, set(busiest), word_class),
        solid_units=SOLID_UNITS,
        unsettled=sum(not conflict.decision for conflict in conflicts(db(), chosen)),
    )


def _kappas(found: Agreement, raters: set[int], word_class: str) -> dict[tuple[int, int], Kappa]:
    return {
        (pair.a, pair.b): (
            pair.word_classes.get(word_class, Kappa(0, None)) if word_class else Kappa(pair.items, pair.kappa)
        )
        for pair in found.pairs
        if pair.a in raters and pair.b in raters
    }


@blueprint.get("/review/conflicts")
@allow("teacher")
def conflict_list() -> str:
    chosen, after = selection(), request.args.get("after", 0, type=int)
    traffic().leave()
    found = _listed()
    earlier = [conflict.position for conflict in found if conflict.position <= after]
    later = found[len(earlier) :]
    shown = later[:CONFLICTS_A_PAGE]
    return render_template(
        "review/conflicts.html",
        choices=filter_choices(),
        kept=_filter(),
        found=found,
        shown=[(each, details(db(), each.item, each.translation, chosen)) for each in shown],
        previous=earlier[-CONFLICTS_A_PAGE:][0] - 1 if earlier else None,
        following=shown[-1].position if len(later) > len(shown) else None,
    )


@blueprint.post("/ui/review/decisions/<id:item>")
@allow("teacher")
def settle(item: int) -> ResponseReturnValue:
    chosen, translation, decision = selection(), request.form["translation"], request.form["decision"]
    about = details(db(), item, translation, chosen) or abort(404)
    decide(db(), person(), item, translation, decision)
    if not request.htmx:
        return redirect(url_for(".conflict_list", **_filter()), 303)  # type: ignore[arg-type]
    return render_template(
        "review/decided.html",
        conflict={"item": item, "translation": translation, "decision": decision},
        about=about,
        key=request.form.get("key", 0, type=int),
        kept=_filter(),
        found=_listed(),
    )


def _job_name() -> str:
    """One job for each filter, so that a page never shows another filter's scores."""
    return f"scoring {selection()}"


@blueprint.get("/ui/review/rankers")
@allow("teacher")
def scores() -> str:
    job = jobs().find(_job_name())
    return render_template(
        "review/rankers.html",
        # The template gets a copy, so that the job cannot finish while it is being rendered.
        job=job and replace(job),
        kept=_filter(),
        is_retrained=trained_rankers(languages().own_models) is not None,
    )


@blueprint.post("/ui/review/rankers")
@allow("teacher")
def score() -> str:
    installed, chosen = languages(), selection()

    def work(report: Report) -> list[PairScores]:
        with closing(connect(installed.instance)) as own:
            rows = list(gold_rows(own, "all", chosen))
        return score_rankers(installed, rows, report)

    jobs().start(_job_name(), work, queue="rankers")
    return scores()
