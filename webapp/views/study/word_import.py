"""Importing a file of words, as a job with progress."""

import time
from typing import cast

from flask import Blueprint, current_app, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale, gettext

from ordvis.errors import UserError
from ordvis.resources.codes import known_languages
from ordvis.util.progress import Report
from webapp import limits
from webapp.http.access import allow
from webapp.http.context import jobs, languages, person
from webapp.http.traffic import traffic
from webapp.study.importing import WordsImportSummary, import_words
from webapp.study.lute import UnclearLanguages

blueprint = Blueprint("word_import", __name__)
# An upload waits this long for its job. Most files are done by then, so no progress bar is needed.
_WAIT_SECONDS = 5


def _job_name() -> str:
    return f"import-words-{person()}"


def _language_choices() -> list[tuple[str, str]]:
    names = known_languages(str(get_locale()))
    choices = ((code, name) for code, name in names.items() if languages().code(code) == code)
    return sorted(choices, key=lambda choice: choice[1].casefold())


def _report(summary: WordsImportSummary) -> str:
    sentences = [gettext("Words added: %(count)s.", count=summary.added)]
    if count := summary.updated:
        sentences.append(gettext("Saved words that got a new status or note: %(count)s.", count=count))
    if count := summary.unchanged:
        sentences.append(gettext("Rows that were in your list already: %(count)s.", count=count))
    if count := summary.joined:
        sentences.append(
            gettext("Inflected forms that were merged into their headword’s entry: %(count)s.", count=count)
        )
    if count := summary.unmarked:
        sentences.append(
            gettext("Terms left out because they have no status in Lute: %(count)s.", count=count)
        )
    if count := summary.unclear_dates:
        sentences.append(gettext("Dates left out because they were unclear: %(count)s.", count=count))
    return " ".join(sentences)


@blueprint.get("/words/import")
@allow("learner")
def page() -> str:
    """The import form. It also shows the progress or outcome of an import that the person left."""
    return render_template(
        "study/import.html",
        choices=_language_choices(),
        most=limits.WORDS_FILE_BYTES // 10**6,
        job=jobs().find(_job_name()),
    )


@blueprint.post("/ui/words/import")
@allow("learner")
def upload() -> ResponseReturnValue:
    """Answers with a fragment, so that the file stays chosen while the person answers a question."""
    if not (file := request.files.get("file")):
        raise UserError("Choose a CSV, TSV or XLSX file to import.")
    data, name, encoding = file.read(), file.filename or "", request.form.get("encoding") or None
    target = languages().code(request.form.get("target", "en"))
    chosen = dict(zip(request.form.getlist("name"), request.form.getlist("code"), strict=False))
    connections, installed, importer = current_app.extensions["connections"], languages(), person()
    yield_to_requests = traffic().yield_to_requests

    def work(report: Report) -> WordsImportSummary | UnclearLanguages:
        def step(what: str, done: int, total: int | None) -> None:
            yield_to_requests()
            report(what, done, total)

        with connections.connection() as db:
            try:
                return import_words(db, installed, importer, data, name, target, chosen, step, encoding)
            except UnclearLanguages as unclear:
                return unclear

    if not jobs().start(_job_name(), work, queue="database"):
        return render_template("study/import_progress.html", job=jobs().find(_job_name()), is_earlier=True)
    job, deadline = jobs().find(_job_name()), time.monotonic() + _WAIT_SECONDS
    while job and not job.finished and time.monotonic() < deadline:
        time.sleep(0.02)
    return progress()


@blueprint.get("/ui/words/import")
@allow("learner")
def progress() -> ResponseReturnValue:
    if not (job := jobs().poll(_job_name())):
        return ""
    if not job.finished:
        return render_template("study/import_progress.html", job=job)
    if job.error:
        raise job.error
    if isinstance(unclear := job.result, UnclearLanguages):
        return render_template(
            "study/which_language.html",
            names=unclear.names,
            chosen=unclear.chosen,
            choices=_language_choices(),
        )
    flash(_report(cast(WordsImportSummary, job.result)))
    return "", 204, {"HX-Redirect": url_for("vocabulary.page")}


@blueprint.post("/ui/words/import/cancel")
@allow("learner")
def cancel() -> ResponseReturnValue:
    jobs().cancel(_job_name())
    return "", 204
