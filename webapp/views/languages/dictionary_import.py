"""Uploading one's own dictionary or thesaurus, previewing a word list, and asking before one is replaced."""

import re
from contextlib import ExitStack
from dataclasses import replace
from typing import cast

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats.columns import COLUMN_KINDS
from ordvis.lexicon.formats.word_list_preview import preview
from ordvis.resources import add_dictionary, own_dictionaries
from ordvis.resources.own_dictionaries import Installed, OwnFile
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.files import ENCODINGS
from ordvis.util.progress import Report
from webapp.http.access import allow
from webapp.http.context import jobs, languages, may, message_of
from webapp.languages.waiting_uploads import Upload, WaitingUploads
from webapp.views.languages import page as languages_page
from webapp.views.languages.job_names import job_name

blueprint = Blueprint("dictionary_import", __name__)
blueprint.add_app_template_global(lambda: ENCODINGS, "dictionary_encodings")


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["waiting_uploads"] = WaitingUploads()


def _waiting() -> WaitingUploads:
    return cast(WaitingUploads, current_app.extensions["waiting_uploads"])


@blueprint.url_value_preprocessor
def _allow_large_upload(endpoint: str | None, _values: object) -> None:
    # Set this early because the CSRF check reads the form before the view runs.
    if endpoint == "dictionary_import.upload" and may("teacher"):
        request.max_content_length = limits.DICTIONARY_UPLOAD_BYTES


@blueprint.post("/languages/upload")
@allow("teacher")
def upload() -> ResponseReturnValue:
    """Install the file at once, unless it would replace another or the form asks for a preview."""
    try:
        with ExitStack() as folder:
            file = _saved(folder)
            if _would_replace(file) or ("preview" in request.form and file.is_word_list()):
                token = _waiting().add(Upload(file, folder.pop_all()))
                return redirect(url_for(".confirm", token=token), 303)
            _start(Upload(file, folder.pop_all()))
    except UserError as error:
        return languages_page.page(message_of(error)), 400
    return _to_languages()


@blueprint.get("/languages/upload/<token>")
@allow("teacher")
def confirm(token: str) -> ResponseReturnValue:
    if not (waiting := _waiting().find(token)):
        return _gone()
    return render_template("dictionary_import/confirm.html", **_facts(token, waiting.file))


@blueprint.post("/ui/languages/upload/<token>")
@allow("teacher")
def changed(token: str) -> ResponseReturnValue:
    if not (waiting := _waiting().find(token)):
        return "", {"HX-Refresh": "true"}
    return render_template("dictionary_import/form.html", **_facts(token, _with_choices(waiting.file)))


@blueprint.post("/languages/upload/<token>/install")
@allow("teacher")
def install(token: str) -> ResponseReturnValue:
    if not (waiting := _waiting().find(token)):
        # The second click of a double click finds that the first has already started the job.
        is_repeated = jobs().find(request.form.get("job", "")) is not None
        return _to_languages() if is_repeated else _gone()
    file = _with_choices(waiting.file)
    facts = _facts(token, file)
    if not facts["can_install"] or (facts["would_replace"] and "replace" not in request.form):
        return render_template("dictionary_import/confirm.html", **facts), 400
    try:
        if _waiting().remove(token):
            _start(replace(waiting, file=file))
    except UserError as error:
        return languages_page.page(message_of(error)), 400
    return _to_languages()


@blueprint.post("/languages/upload/<token>/cancel")
@allow("teacher")
def cancel(token: str) -> ResponseReturnValue:
    if waiting := _waiting().remove(token):
        waiting.folder.close()
    return _to_languages()


def _to_languages() -> ResponseReturnValue:
    return redirect(url_for("languages.page"), 303)


def _gone() -> ResponseReturnValue:
    message = gettext(
        "That upload has already been installed, was cancelled or has expired. If it is not listed as "
        "installed, upload it again."
    )
    return languages_page.page(message), 410


def _saved(cleanup: ExitStack) -> OwnFile:
    """Save the form's files in a scratch folder, which ``cleanup`` deletes."""
    # The form for thesauri has one language.
    wants_thesaurus = "language" in request.form
    ends = ("language", "language") if wants_thesaurus else ("from", "to")
    source, target = (languages().code(request.form.get(end, "")) for end in ends)
    uploads = {_safe_name(file.filename): file for file in request.files.getlist("files") if file.filename}
    if not uploads:
        raise UserError("Choose a dictionary file first.")
    folder = cleanup.enter_context(scratch_folder(languages().instance))
    main = add_dictionary.main_file(folder / name for name in uploads)
    for name, sent in uploads.items():
        sent.save(folder / name)
    file = _with_choices(OwnFile(main, source, target))
    if wants_thesaurus and not file.thesaurus():
        raise UserError(
            "%(name)s is in no thesaurus format that Ordvis reads. If it is an archive, unpack it first. "
            "Upload a word list as your own dictionary, with one language as both “from” and “to”.",
            name=main.name,
        )
    return file


def _safe_name(name: str) -> str:
    r"""A safe file name for an upload.

    Werkzeug's ``secure_filename`` would drop every letter outside ASCII, and users see this name.

    >>> _safe_name("..\\..\\слова: 1.csv"), _safe_name("../..")
    ('слова_ 1.csv', 'dictionary')
    """
    last = re.split(r"[/\\]", name)[-1]
    return (
        re.sub(r"[^\w .()-]", "_", last).encode()[-180:].decode(errors="ignore").strip(". ") or "dictionary"
    )


def _with_choices(file: OwnFile) -> OwnFile:
    kinds = request.form.getlist("column")[: limits.WORD_LIST_COLUMNS]
    return replace(
        file,
        encoding=request.form.get("encoding", file.encoding) or None,
        columns=tuple(kind if kind in COLUMN_KINDS else "" for kind in kinds),
        has_header="header" in request.form,
    )


def _would_replace(file: OwnFile) -> bool:
    return file.destination(languages()).exists()


def _job_name(file: OwnFile) -> str:
    return job_name("thesaurus" if file.thesaurus() else "own", file.source, file.target)


def _facts(token: str, file: OwnFile) -> dict[str, object]:
    """What the page that asks for confirmation shows."""
    shown, problem = None, ""
    try:
        shown = preview(file.word_list()) if file.is_word_list() else None
    except UserError as error:
        problem = message_of(error)
    return {
        "token": token,
        "file": file,
        "job": _job_name(file),
        "would_replace": _would_replace(file),
        "preview": shown,
        "problem": problem,
        "can_install": bool(shown.count.taken) if shown else not problem,
    }


def _start(upload: Upload) -> None:
    """Start the job that installs an upload. The job deletes the upload's folder when it ends."""
    into = languages()

    def work(report: Report) -> Installed:
        with upload.folder:
            return own_dictionaries.install(into, upload.file, report)

    if not jobs().start(_job_name(upload.file), work):
        upload.folder.close()
        raise UserError("Another file is being installed for this pair. Try again when it is done.")
