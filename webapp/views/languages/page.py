"""The Languages page, with installing and removing languages, and suggesting the pair for a text."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale, gettext
from htmx_flask import request

from ordvis.documents.address import is_address
from ordvis.errors import UserError
from ordvis.resources import add_dictionary, add_thesaurus
from ordvis.resources.add_plan import Outcome, add_plan, required_plan
from ordvis.resources.changes import announce_change
from ordvis.resources.codes import known_languages, own_name
from ordvis.resources.download import default_mirror
from ordvis.resources.inventory import InstalledPair, installed_pairs
from ordvis.resources.language_detection import suggest_pair
from ordvis.resources.offers import Offer, search
from ordvis.resources.system_dictionaries import debian_package
from ordvis.resources.thesaurus_offers import ThesaurusOffer, thesaurus_offers
from ordvis.util.progress import Report
from webapp.http.access import allow
from webapp.http.context import back_to_page, jobs, languages, may, message_of
from webapp.http.source_names import source_text
from webapp.views.languages.choosing import choice
from webapp.views.languages.encoder import encoder_facts
from webapp.views.languages.job_names import ENCODER_JOB, is_for_a_pair, job_name
from webapp.views.library.pair_choices import DEFAULT_PAIR_NAME, by_names

blueprint = Blueprint("languages", __name__)
blueprint.add_app_template_filter(own_name)
blueprint.add_app_template_filter(source_text)
blueprint.add_app_template_filter(message_of, "message")


def _offers() -> list[Offer]:
    found = search(languages(), request.args.get("q", ""), str(get_locale()))
    return [offer for offer in found if offer.kind != "own"]


def _installed() -> list[InstalledPair]:
    return sorted(installed_pairs(languages()), key=lambda pair: by_names((pair.source, pair.target)))


def _thesauri() -> list[ThesaurusOffer]:
    found = thesaurus_offers(languages().instance, reader=str(get_locale()))
    return [offer for offer in found if offer.state != "catalogue" or may("teacher")]


@blueprint.get("/languages")
@allow("learner")
def page(upload_error: str = "") -> str:
    # Files may have been copied into the instance by hand.
    announce_change(languages().instance)
    if not may("teacher"):
        return render_template("languages/for_readers.html", pairs=_installed(), thesauri=_thesauri())
    return render_template(
        "languages/page.html",
        jobs=list(filter(None, (jobs().poll(job.name) for job in jobs().all() if is_for_a_pair(job.name)))),
        encoder=encoder_facts(),
        choice=choice(),
        pairs=_installed(),
        offers=_offers(),
        thesauri=_thesauri(),
        # The names are capitalised, because a few such as "ga" would otherwise be read as codes.
        names=sorted(name[0].upper() + name[1:] for name in known_languages(str(get_locale())).values()),
        upload_error=upload_error,
    )


@blueprint.get("/ui/languages/installed")
@allow("learner")
def installed() -> str:
    return render_template("languages/installed.html", pairs=_installed())


@blueprint.get("/ui/languages/catalogue")
@allow("teacher")
def catalogue() -> str:
    return render_template("languages/catalogue.html", offers=_offers())


@blueprint.post("/languages/<pair>/add/<any(catalogue, system):kind>")
@allow("teacher")
def add(pair: str, kind: str) -> ResponseReturnValue:
    source, target = languages().pair_codes(pair)
    into, name = languages(), job_name(kind, source, target)

    mirror = default_mirror()

    def work(report: Report) -> Outcome:
        if kind == "system":
            add_dictionary.add_system_pair(into, source, target, report)
            return Outcome()
        return add_plan(into, required_plan(into, source, target, mirror), report, mirror)

    jobs().start(name, work)
    return progress(name) if request.htmx else redirect(url_for(".page"), 303)


@blueprint.get("/ui/languages/jobs/<name>")
@allow("teacher")
def progress(name: str) -> ResponseReturnValue:
    job = jobs().poll(name) if is_for_a_pair(name) else None
    succeeded = job and job.finished and not job.error
    headers = {"HX-Trigger": "languages-changed"} if succeeded else {}
    return render_template("languages/job.html", job=job), headers


@blueprint.post("/ui/languages/jobs/<name>/cancel")
@allow("teacher")
def cancel(name: str) -> ResponseReturnValue:
    if name == ENCODER_JOB or is_for_a_pair(name):
        jobs().cancel(name)
    return "", 204


@blueprint.get("/ui/languages/thesauri")
@allow("learner")
def thesauri() -> str:
    return render_template("languages/thesauri.html", thesauri=_thesauri())


@blueprint.post("/languages/thesauri/<language>/add")
@allow("teacher")
def install_thesaurus(language: str) -> ResponseReturnValue:
    code, instance = languages().code(language), languages().instance

    def work(report: Report) -> None:
        add_thesaurus.add_thesaurus(instance, code, report, default_mirror())

    jobs().start(job_name("thesaurus", code, code), work)
    return redirect(url_for(".page"), 303)


@blueprint.post("/languages/thesauri/<language>/remove")
@allow("teacher")
def remove_thesaurus(language: str) -> ResponseReturnValue:
    name = request.form.get("file")
    if not add_thesaurus.remove_thesauri(languages().instance, languages().code(language), name):
        raise UserError("%(name)s is not installed.", name=name or language)
    return back_to_page(gettext("Removed. Your texts and ratings are kept."))


@blueprint.post("/languages/<pair>/remove")
@allow("teacher")
def remove(pair: str) -> ResponseReturnValue:
    languages().remove(*languages().pair_codes(pair), request.form.get("file"))
    return back_to_page(gettext("Removed. Your texts and ratings are kept."))


@blueprint.post("/ui/languages/suggest")
@allow("learner")
def suggest() -> str:
    chosen = languages().pair_codes(request.form.get("pair", DEFAULT_PAIR_NAME))
    text = request.form.get("text", "")
    suggestion = None if is_address(text) else suggest_pair(languages(), text, chosen)
    if suggestion is None:
        return ""
    offer = suggestion.offer
    job = jobs().find(job_name(offer.kind, offer.source, offer.target)) if offer and may("teacher") else None
    return render_template(
        "languages/suggestion.html",
        suggestion=suggestion,
        job=jobs().poll(job.name) if job and not job.finished else None,
        package=debian_package(suggestion.language, "en"),
    )
