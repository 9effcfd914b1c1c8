"""Adding and removing the encoder, and offering it on the first page."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import request

from ordvis.encoder.runtime import LANGUAGES
from ordvis.resources import encoder_model, encoder_use
from ordvis.resources.download import default_mirror
from webapp.http.access import allow
from webapp.http.context import jobs, languages, may
from webapp.views.languages.job_names import ENCODER_JOB
from webapp.views.library.pair_choices import by_names

blueprint = Blueprint("encoder", __name__)


def encoder_facts() -> dict[str, object]:
    pairs = sorted(languages().pairs(), key=by_names)
    helped = [pair for pair in pairs if encoder_use.helps(languages(), *pair)]
    return _state() | {
        "languages": LANGUAGES,
        "helped": helped,
        "unhelped": [pair for pair in pairs if pair not in helped and pair[0] != pair[1]],
    }


def _state() -> dict[str, object]:
    return {
        # The job is read first, so that if it has finished, "installed" below is already true.
        "job": jobs().poll(ENCODER_JOB),
        "installed": encoder_model.stamp(languages().instance) is not None,
        "model": encoder_model,
    }


@blueprint.app_template_global()
def encoder_offer() -> dict[str, object] | None:
    """What the first page shows: the offer, or how the installation that it started is going."""
    if may("teacher") and (jobs().find(ENCODER_JOB) or encoder_use.is_offered(languages().instance)):
        return _state()
    return None


@blueprint.post("/languages/encoder/add")
@allow("teacher")
def add() -> ResponseReturnValue:
    into = languages()
    jobs().start(ENCODER_JOB, lambda report: encoder_use.add_encoder(into, report, default_mirror()))
    if not request.htmx:
        return redirect(url_for("languages.page", _anchor="encoder"), 303)
    return offer() if "offer" in request.form else state()


@blueprint.get("/ui/languages/encoder")
@allow("teacher")
def state() -> str:
    return render_template("languages/encoder_state.html", encoder=_state())


@blueprint.get("/ui/languages/encoder/offer")
@allow("teacher")
def offer() -> str:
    return render_template("languages/encoder_offer.html", encoder=_state())


@blueprint.post("/languages/encoder/decline")
@allow("teacher")
def decline() -> ResponseReturnValue:
    encoder_use.decline(languages().instance)
    return "" if request.htmx else redirect(url_for("library.home"), 303)


@blueprint.post("/languages/encoder/remove")
@allow("teacher")
def remove() -> ResponseReturnValue:
    languages().remove_encoder()
    return redirect(url_for("languages.page", _anchor="encoder"), 303)
